//! The geometry that the macrocell reader and writer share. A node of level `n` is a square of `2^n` cells a side.

use crate::life::WidePoint;

/// The level of a leaf of 8 × 8 cells.
pub const LEAF_LEVEL: u8 = 3;
/// The index of the south-east child among a node's four children.
const SOUTH_EAST: usize = 3;

/// Returns the top-left cell of a root node of `level`. The format places the root so that its south-east child starts
/// at (0, 1).
pub fn root_corner(level: u8) -> WidePoint {
    WidePoint::new(0, 1) - WidePoint::of_quadrant(SOUTH_EAST, level)
}
