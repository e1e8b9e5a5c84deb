//! The modal dialogs, other than those for files.

mod any;
mod go_to;
mod help;
mod palette;
mod rule;
mod size;

pub use any::Dialog;
