//! Turns the cells in view into coloured pixels. The time taken depends on the number of pixels, never on the
//! population.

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
