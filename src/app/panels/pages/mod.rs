//! The pages of the right panel.

mod check;
mod chips;
mod hover_preview;
mod library;
mod notes;
mod objects;
mod scan;
mod script;
mod shelf_item;
mod shelf_painter;

pub use check::{CheckPage, Logs};
pub use library::LibraryPage;
pub use notes::NotesEditor;
pub use objects::{ObjectsPage, Scope};
pub use script::ScriptPage;
