//! The painted canvas: the camera, the tools, and all that is drawn over the cells.

mod camera;
mod editor;
mod grid_marks;
mod inspector;
mod overlays;
mod pointer;
mod stroke;
mod widget;

pub use widget::Canvas;
