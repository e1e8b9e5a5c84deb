//! Running random soups until they settle, and counting what they leave.

mod dish;
mod recipe;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

pub use dish::{Appearance, first_appearance};
pub use recipe::{Recipe, SHAPES, Shape};
pub use tally::Tally;
pub use workers::search;
