//! Places a quadtree in the plane, and cuts any square out of it.
//!
//! A square is "aligned" if its offset from the tree's origin is a multiple of its side along both axes. An aligned
//! square can reuse the tree's nodes, so it costs almost nothing to cut out.
//!
//! A square of level n has a side of 2^n cells.

use rustc_hash::FxHashMap;

use super::node::{NODE_BYTES, Node, TILE_BYTES, TILE_LEVEL};
use super::view::SquareView;
use super::wide::{WidePoint, WideRect};
use crate::life::budget::MemoryBudget;
use crate::life::error::Error;

#[derive(Clone)]
pub struct Tree {
    pub root: Node,
    /// The root's top-left cell.
    pub origin: WidePoint,
}

impl Tree {
    pub fn bounds(&self) -> WideRect {
        self.root.bounds().moved(self.origin)
    }

    /// Returns the top-left cell and the level of the smallest square that holds `area` and has aligned quadrants.
    pub fn frame(&self, area: WideRect) -> (WidePoint, u8) {
        let min = area.top_left() - self.origin;
        let max = area.bottom_right() - self.origin;
        // `half` is the level of the quadrants. It grows until `area` spans at most two of them along each axis.
        let mut half = TILE_LEVEL;
        while (max.x >> half) - (min.x >> half) > 1 || (max.y >> half) - (min.y >> half) > 1 {
            half += 1;
        }
        let corner = WidePoint::new(min.x >> half << half, min.y >> half << half);
        (self.origin + corner, half + 1)
    }

    /// Returns the cells of the square of `level` at `corner`, whether it is aligned or not. Repeated parts stay
    /// shared.
    pub fn square(&self, corner: WidePoint, level: u8) -> Option<Node> {
        self.square_within(corner, level, MemoryBudget::BOUNDLESS).unwrap_or_default()
    }

    /// Does the same as [`Self::square`] within `budget`. A square that is not aligned needs a new copy of its cells.
    pub fn square_within(&self, corner: WidePoint, level: u8, budget: MemoryBudget) -> Result<Option<Node>, Error> {
        let mut cutter = TreeCutter { memo: FxHashMap::default(), bytes: 0, budget };
        self.view_square(corner, level, |view| cutter.cut(view))
    }

    /// Calls `look` with a view of the square of `level` at `corner`, without copying the square's cells.
    pub fn view_square<T>(&self, corner: WidePoint, level: u8, look: impl FnOnce(SquareView<'_>) -> T) -> T {
        let offset = corner - self.origin;
        let (column, row) = (offset.x >> level, offset.y >> level);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.aligned(column + dx, row + dy, level));
        look(SquareView::new(block.each_ref().map(Option::as_ref), offset, level))
    }

    /// Returns the aligned square of `level` that is `column` squares across and `row` squares down from the origin. If
    /// the root is smaller than that square, it is padded with empty quadrants.
    fn aligned(&self, column: i128, row: i128, level: u8) -> Option<Node> {
        let corner = WidePoint::new(column << level, row << level);
        if !WideRect::square(corner, level).overlaps(self.root.bounds()) {
            return None;
        }
        let mut node = &self.root;
        while node.level() > level {
            node = Node::child(Some(node), corner.quadrant(node.level()))?;
        }
        (node.level()..level).try_fold(node.clone(), |node, _| Node::from_quadrants([Some(node), None, None, None]))
    }
}

/// The bytes that one square takes in a memo, allowing for a hash table that is half empty.
pub const MEMO_BYTES: u64 = 64;

/// Copies squares that are not aligned out of a tree, and counts the memory that the copies take.
struct TreeCutter {
    memo: FxHashMap<[usize; 4], Option<Node>>,
    bytes: u64,
    budget: MemoryBudget,
}

impl TreeCutter {
    fn cut(&mut self, view: SquareView<'_>) -> Result<Option<Node>, Error> {
        if view.is_aligned() || view.is_empty() {
            return Ok(view.first().cloned());
        }
        if let Some(known) = self.memo.get(&view.key()) {
            return Ok(known.clone());
        }
        let node = if view.level() == TILE_LEVEL {
            Node::from_tile(Box::new(view.tile()))
        } else {
            let mut quadrant = |index| self.cut(view.quadrant(index));
            Node::from_quadrants([quadrant(0)?, quadrant(1)?, quadrant(2)?, quadrant(3)?])
        };
        let node_bytes = if view.level() == TILE_LEVEL { TILE_BYTES } else { NODE_BYTES };
        self.bytes += 2 * MEMO_BYTES + if node.is_some() { node_bytes } else { 0 };
        self.budget.check(self.bytes)?;
        self.memo.insert(view.key(), node.clone());
        Ok(node)
    }
}
