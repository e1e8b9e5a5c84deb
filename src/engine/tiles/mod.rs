//! The sparse engine for unlimited worlds and large grids: tiles that exist only near live cells, and sleep once settled.
//!
//! A tile is 56 cells a side. With a halo of 4 it makes a 64 × 64 block, good for four generations a visit.
//! Every pass reads one buffer and writes the other, so the buffer being written holds the tile as it was two
//! passes ago. A tile whose surroundings are also as they were then would come out the same, and is skipped.
//! That puts still lifes and oscillators of period 2 (and 4 and 8, at four generations a pass) to sleep.
//! The same holds for each band of four rows in a tile that is awake.

mod bands;
mod batch;
mod cells;
mod convert;
mod lattice;
mod map;
mod pass;
mod tiles;
mod wakes;

pub use tiles::Tiles;
