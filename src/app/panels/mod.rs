//! The panels round the canvas.

pub mod bottom;
pub mod menu;
pub mod side;
