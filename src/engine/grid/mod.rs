//! The dense engine for bounded worlds: packed bits, with a ring of ghost cells that the edges fill.

mod bands;
mod sample;
mod sheet;

pub use bands::Grid;
