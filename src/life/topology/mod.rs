//! The shape of a world: its size, and how its edges are joined.

mod edges;
mod suffix;
#[cfg(test)]
mod tests;
mod topology;

pub use edges::Edges;
#[cfg(feature = "program")]
pub use topology::Axis;
pub use topology::Topology;
