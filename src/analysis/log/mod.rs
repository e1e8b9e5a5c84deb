//! Checks the console log of someone else's Life program.
//!
//! A grid is one picture of the world in the log, and its marks are the characters that stand for live and dead cells.
//! A run is a series of grids from one start, and a step is two grids of a run that follow each other. A reading is one
//! way to interpret the text as grids.
//!
//! `formats::drawing` finds the style of the rows, and `blocks` gathers the rows into rectangles. `grids` turns those
//! into grids, and `readings` adds the other ways in which they might be meant. `trial` judges one reading: `replay`
//! checks its steps against the rules, and `diagnosis` looks for a `program` with known `mistakes` that prints the same
//! grids. If there is none, `case` needs other `evidence` that the log was read rightly. `check` decides between the
//! trials, and `report` holds the answer.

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
mod steps;
mod strays;
mod table;
mod trial;
mod unlimited;

pub use assignment::{Assignment, start_files};
pub use board::Board;
pub use check::{Judgement, check, decode_log, judge_log};
pub use class::{Checked, check_files, logs_among, natural_order};
pub use kit::{telling_board, telling_grid, write_kit};
pub use likeness::{Likeness, likeness};
pub use mistakes::{Diagnosis, SHARED_ROWS_HINT};
pub use program::StudentProgram;
pub use reference::write_reference;
pub use report::{Fault, Grade, LogReport};
pub use steps::{diagnose_steps, usual_successors};
pub use table::{CsvTable, as_text};
