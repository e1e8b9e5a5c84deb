//! Opening, saving and closing, as conversations of dialogs that never block the window and never lose work.

mod chooser;
mod closing;
mod context;
mod exporting;
mod files;
mod folders;
mod lookup;
mod opening;
mod picker;
mod save_plan;
mod saving;
mod writing;

pub use files::{Files, Outcome, PathPurpose};
pub use folders::Folders;
