//! One handler for each group of commands. Each borrows only what it needs, and matches with no wildcard.

mod edit;
mod file;
mod forum_notes;
mod run;
mod view;

pub use edit::EditHandler;
pub use file::FileHandler;
pub use run::RunHandler;
pub use view::ViewHandler;
