//! Turns the cells in view into coloured pixels. The time taken depends on the number of pixels, never on the
//! population.

mod afterglow;
mod animation;
mod annotating;
mod colour;
mod compose;
mod density;
mod export;
mod fate_strokes;
mod frames;
mod geometry;
mod gif_frames;
mod icons;
mod ink_mask;
mod marks;
mod mixture;
mod options;
mod pace;
mod samples;
mod state_colours;
#[cfg(test)]
mod tests;
mod tiling;
mod viewport;

pub use afterglow::{Afterglow, Colouring};
pub use animation::{Animation, ExportError, MOST_FRAMES};
pub use colour::{CellColours, Colour};
pub use compose::Picture;
pub use export::PictureFormat;
pub use fate_strokes::{LEAST_MARKED_CELL, dying, stroke_width, strokes_of};
pub use geometry::CellGeometry;
pub use icons::icon_pixels;
pub use marks::ExplainObstacle;
pub use options::PictureOptions;
pub use pace::{FEWEST_FRAMES_A_SECOND, LONGEST_STRIDE, MOST_FRAMES_A_SECOND, Pace};
pub use samples::reduced;
pub use state_colours::{ChangedColours, StateColours, annotation_colour, ink_on};
pub use viewport::{Viewport, floor_i128};
