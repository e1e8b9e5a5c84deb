//! The engine for bounded worlds: packed bits, with a ring of ghost cells that the edges fill.

mod bands;
mod repeats;
mod sheet;
mod transposed;

pub use bands::Grid;
pub use transposed::Transposed;
