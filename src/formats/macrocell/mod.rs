//! Golly's macrocell format: a quadtree's distinct nodes, children first. It is never expanded.

mod placement;
mod read;
mod write;

pub use read::read;
pub use write::write;
