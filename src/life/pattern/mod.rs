//! `Pattern`: a quadtree with shared nodes, 64 × 64 bit tiles for leaves, and an origin.

mod area;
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

pub use area::{Area, Corner};
pub use builder::PatternBuilder;
pub use node::{Content, NODE_BYTES, Node, TILE_BYTES, TILE_LEVEL, Tile};
pub use set::Pattern;
pub use view::SquareView;
