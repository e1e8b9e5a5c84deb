//! Reads and writes Golly's macrocell format, which lists the distinct nodes of a quadtree, children first.
//!
//! A node of level `n` is a square of `2^n` cells a side. Nodes are numbered from 1 in the order of their lines, and 0
//! stands for an empty square. The tree is never expanded into single cells, so a huge repetitive pattern stays small.

mod placement;
mod read;
mod write;

pub use read::read;
pub use write::write;
