//! Cells in view to colours. It costs time by the pixel, never by the population.

mod afterglow;
mod colour;
mod compose;
mod density;
mod export;
mod samples;
mod state_colours;
#[cfg(test)]
mod tests;
mod viewport;

pub use afterglow::{Afterglow, Colouring};
pub use colour::{CellColours, Colour};
pub use compose::Picture;
pub use export::{Animation, ExportError, MOST_FRAMES, PictureFormat, Timing};
pub use samples::reduced;
pub use state_colours::StateColours;
pub use viewport::{Viewport, floor_i128};
