//! The dense engine for bounded worlds, which stores a bit for every cell of the grid.
//!
//! A ring of ghost cells surrounds the grid. Before each generation, they are filled with whatever the world's kind of
//! edge puts beyond the last real cells.

mod bands;
mod sample;
mod sheet;

pub use bands::Grid;
