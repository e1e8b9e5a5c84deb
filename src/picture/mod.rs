//! Cells in view to colours. It costs time by the pixel, never by the population.

mod colour;
mod compose;
mod density;
mod icon;
#[cfg(test)]
mod tests;
mod viewport;

pub use colour::{CellColours, Colour};
pub use compose::Picture;
pub use icon::icon;
pub use viewport::{Viewport, whole};
