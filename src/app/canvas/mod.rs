//! The painted canvas: the camera, the tools, and all that is drawn over the cells.

mod camera;
mod editor;
mod frame;
mod grid_marks;
mod overlays;
mod paint;
mod pointer;
mod stroke;
mod widget;

pub use widget::Canvas;
