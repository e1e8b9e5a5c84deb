//! The pages. A side page is used beside the canvas, and a wide page takes the place of the world.

mod check;
mod context;
mod experiments;
mod learn;
mod library;
mod notes;
mod objects;
mod scan;
mod script;
mod shelf_item;
mod shelf_list;
mod shelf_painter;
mod thumbnail;

pub use check::{CheckPage, Logs};
pub use context::PageContext;
pub use experiments::{CrowdingPage, TwinsPage};
pub use learn::LearnPage;
pub use library::LibraryPage;
pub use notes::NotesEditor;
pub use objects::{CountedPart, ObjectsPage, Soups};
pub use script::ScriptPage;
pub use thumbnail::picture_button;
