//! Checking the console log of someone else's Life program.

mod board;
mod check;
mod mistakes;
mod parse;

pub use check::{Fault, Report, check, write_reference};
