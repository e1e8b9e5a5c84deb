//! The pages. A side page is used beside the canvas, and a wide page takes the place of the world.

mod check;
mod context;
mod discover;
mod experiments;
mod learn;
mod library;
mod notes;
mod objects;
mod rule_chart;
mod scan;
mod script;
mod shelf_item;
mod shelf_list;
mod shelf_painter;
mod thumbnail;

pub use check::{CheckPage, Logs};
pub use context::PageContext;
pub use discover::DiscoverPages;
pub use experiments::{CrowdingPage, TwinsPage};
pub use learn::LearnPage;
pub use library::LibraryPage;
pub use notes::NotesEditor;
pub use objects::{CountedPart, ObjectsPage, Soups};
pub use rule_chart::RuleChart;
pub use script::ScriptPage;
pub use thumbnail::picture_button;
