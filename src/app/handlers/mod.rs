//! Carries out commands, with one handler for each group of them. Each handler borrows only what it needs. Its `match`
//! has no wildcard, so the compiler asks for an arm for every new command.

mod edit;
mod file;
mod forum_notes;
mod run;
mod view;

pub use edit::EditHandler;
pub use file::FileHandler;
pub use run::RunHandler;
pub use view::ViewHandler;
