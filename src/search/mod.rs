//! Runs random soups until they settle, and counts what they leave.
//!
//! A soup is a small random pattern, and its ash is the objects that it settles into.

mod appearance;
mod clumps;
mod gliders;
mod growers;
mod recipe;
mod soup_runner;
mod soups;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

pub use appearance::{Appearance, first_appearance, lifespans};
pub use recipe::{Recipe, SHAPES, SoupShape};
pub use tally::Tally;
pub use workers::{Search, SearchLimits, Searched, run_search};
