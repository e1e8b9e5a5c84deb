//! Checking the console log of someone else's Life program.
//!
//! `formats::drawing` finds the style of the rows, and `blocks` gathers them. `grids` makes generations of the blocks,
//! and `readings` adds the other ways in which they might be meant. In a `trial`, `replay` holds one reading to the rules,
//! and `diagnosis` looks for a `program` with known `mistakes` that prints the same. If there is none, the `case` needs
//! other `evidence` that the log was read rightly. `check` decides between the trials, and `report` is the answer.

mod assignment;
mod blocks;
mod board;
mod case;
mod check;
mod class;
mod diagnosis;
mod evidence;
mod grids;
mod heading;
mod kit;
mod likeness;
mod mistakes;
mod program;
mod prompts;
mod readings;
mod reference;
mod replay;
mod report;
mod strays;
mod table;
mod trial;
mod unlimited;

pub use assignment::{Assignment, start_files};
pub use check::{Judgement, check, decode_log, judge_log};
pub use class::{Checked, check_files, logs_among};
pub use kit::{telling_grid, write_kit};
pub use likeness::{Likeness, likeness};
pub use mistakes::Diagnosis;
pub use reference::write_reference;
pub use report::{Fault, Grade, Report};
pub use table::CsvTable;
