//! Reads a square that need not line up with the squares of a quadtree.
//!
//! A square of level n has a side of 2^n cells, and a tile is a leaf of 64 × 64 cells. Quadrants and blocks of four
//! nodes are in the order north-west, north-east, south-west, south-east.

use std::array;

use super::node::{Node, Tile};
use super::wide::WidePoint;

/// A square that lies across a 2 × 2 block of nodes of its own size.
///
/// Each quadrant of the square lies across a 2 × 2 block of those nodes' children, so a view can be walked down to its
/// tiles with nothing copied. For example, take a square of side 256 at offset (70, 0). Its north-west quadrant starts
/// in the first child of the first node. Its north-east quadrant starts in the second child and ends in the next node.
#[derive(Clone, Copy)]
pub struct SquareView<'a> {
    block: [Option<&'a Node>; 4],
    /// The square's offset from the tree's origin. Only the bits below `level` matter.
    offset: WidePoint,
    level: u8,
}

impl<'a> SquareView<'a> {
    pub(super) fn new(block: [Option<&'a Node>; 4], offset: WidePoint, level: u8) -> Self {
        let view = Self { block, offset, level };
        if view.is_aligned() { Self { block: [block[0], None, None, None], ..view } } else { view }
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    /// Tells whether the square is exactly the [`Self::first`] node.
    pub(super) fn is_aligned(&self) -> bool {
        (self.offset.x | self.offset.y).trailing_zeros() >= self.level.into()
    }

    pub(super) fn first(&self) -> Option<&'a Node> {
        self.block[0]
    }

    /// Tells whether all the nodes under the square are empty. Even if they are not, the square may have no live cell.
    pub fn is_empty(&self) -> bool {
        self.nodes().next().is_none()
    }

    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.block.into_iter().flatten()
    }

    /// Returns a key for memos. Within one walk down from a view, views with equal keys have equal cells.
    pub fn key(&self) -> [usize; 4] {
        self.block.map(|node| node.map_or(0, Node::address))
    }

    /// Returns a view of quadrant `index`. This view must be larger than a tile.
    pub fn quadrant(&self, index: usize) -> Self {
        let start = self.offset.quadrant(self.level);
        let block = array::from_fn(|part| {
            // The block's children form a 4 × 4 grid, in which this part is at (`x`, `y`).
            let x = (start & 1) + (index & 1) + (part & 1);
            let y = (start >> 1) + (index >> 1) + (part >> 1);
            Node::child(self.block[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2)
        });
        Self::new(block, self.offset, self.level - 1)
    }

    /// Returns the cells of the view, which must be the size of a tile.
    pub fn tile(&self) -> Tile {
        let (bit, first_row) = self.offset.in_tile();
        let tiles = self.block.map(Node::rows);
        array::from_fn(|row| {
            let y = first_row + row;
            let (west, east) = (tiles[y / 64 * 2], tiles[y / 64 * 2 + 1]);
            west[y % 64] >> bit | east[y % 64].unbounded_shl(64 - bit)
        })
    }
}
