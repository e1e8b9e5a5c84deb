//! The painted canvas: the camera, the tools, and all that is drawn over the cells.

mod aim;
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
mod hand_bar;
mod inspector;
mod legend;
mod overlays;
mod picking;
mod pointer;
mod state_picker;
mod steering;
mod stroke;
mod toolbar;

pub use canvas::Canvas;
pub use ghost::Ghost;
pub use guess::Guess;
