//! `Pattern` is a set of cells, stored as a quadtree with shared nodes and an origin.
//!
//! The leaves are tiles of 64 × 64 bits. A square of level n has a side of 2^n cells, so a tile has level 6.

mod builder;
mod combine;
mod differ;
mod node;
mod orient;
mod set;
#[cfg(test)]
mod tests;
mod tree;
mod view;
mod walk;
mod wide;

pub use builder::PatternBuilder;
pub use node::{Content, NODE_BYTES, Node, TILE_BYTES, TILE_LEVEL, Tile};
pub use set::Pattern;
pub use view::SquareView;
pub use wide::{WidePoint, WideRect};
