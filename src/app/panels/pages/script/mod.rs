//! The Script page.

mod editor;
mod functions;
mod page;

pub use page::ScriptPage;
