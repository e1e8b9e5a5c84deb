//! Checking the console log of someone else's Life program.
//!
//! `formats::printed` finds blocks of rows. `grids` makes generations of them, and `readings` adds the other ways in
//! which they might be meant. `replay` holds each reading to the rules, and `diagnosis` looks for a `program` with known
//! `mistakes` that prints the same. That is a `trial`. `check` decides between the trials, and `report` is the answer.

mod assignment;
mod check;
mod class;
mod diagnosis;
mod grids;
mod heading;
mod kit;
mod likeness;
mod mistakes;
mod program;
mod readings;
mod reference;
mod replay;
mod report;
mod table;
mod trial;
mod unlimited;

pub use assignment::Assignment;
pub use check::check;
pub use class::{Checked, check_files, logs_among};
pub use kit::{telling_grid, write_kit};
pub use likeness::{Likeness, likeness};
pub use mistakes::Diagnosis;
pub use reference::write_reference;
pub use report::{Fault, Grade, Report};
pub use table::CsvTable;
