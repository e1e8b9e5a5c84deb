//! The painted canvas: the camera, the tools, and all that is drawn over the cells.

mod arrows;
mod camera;
mod canvas;
mod drafts;
mod editor;
mod explainer;
mod fate_marks;
mod ghost;
mod grid_marks;
mod guess;
mod inspector;
mod legend;
mod overlays;
mod pointer;
mod state_picker;
mod steering;
mod stroke;
mod toolbar;

pub use canvas::Canvas;
pub use ghost::Ghost;
pub use guess::Guess;
