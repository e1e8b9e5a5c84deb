//! Checking the console log of someone else's Life program.

mod board;
mod check;
mod mistakes;
mod parse;
mod reference;

pub use check::{Fault, Report, check};
pub use reference::write_reference;
