//! The modal dialogs. The dialogs for opening, saving and closing files are in `files/` instead.

mod choice;
mod dialog;
mod edge_shapes;
mod go_to;
mod help;
mod one_line;
mod palette;
mod picture;
mod picture_options;
mod picture_preview;
mod reading;
mod rule;
mod size;
mod type_text;
mod word;
mod worksheet;
mod worksheet_plan;
mod worksheet_preview;

pub use choice::ChoiceDialog;
pub use dialog::Dialog;
pub use go_to::{CHOOSE_STRIDE, GO_TO_CELL, GO_TO_GENERATION};
pub use palette::CommandPalette;
pub use picture::PictureDialog;
pub use picture_options::{options_as_on_screen, pace_on_screen};
pub use reading::{LogSource, ReadingDialog, ReadingSubject};
pub use rule::RulePicker;
pub use size::SizeDialog;
pub use type_text::{TextDestination, TypeTextDialog};
pub use word::WordDialog;
pub use worksheet::WorksheetDialog;
pub use worksheet_plan::PuzzleTab;
