//! The modal dialogs, other than those for files.

mod choice;
mod dialog;
mod edge_shapes;
mod go_to;
mod help;
mod marks;
mod palette;
mod picture;
mod rule;
mod size;

pub use choice::ChoiceDialog;
pub use dialog::Dialog;
pub use go_to::GoToDialog;
pub use marks::MarksDialog;
pub use palette::CommandPalette;
pub use picture::{PictureDialog, PictureOptions};
pub use rule::RulePicker;
pub use size::SizeDialog;
