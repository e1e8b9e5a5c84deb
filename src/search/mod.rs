//! Running random soups until they settle, and counting what they leave.

mod appearance;
mod dish;
mod recipe;
mod tally;
#[cfg(test)]
mod tests;
mod workers;

pub use appearance::{Appearance, first_appearance};
pub use recipe::{Recipe, SHAPES, Shape};
pub use tally::Tally;
pub use workers::search;
