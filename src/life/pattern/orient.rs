//! Turns and flips a pattern, node by node.

use std::array;

use rustc_hash::FxHashMap;

use super::node::{Content, Node, Tile};
use super::set::Pattern;
use super::wide::{WidePoint, WideRect};
use crate::life::geometry::{Point, Rect};
use crate::life::orientation::Orientation;

impl Pattern {
    /// Returns the cells as they lie once `frame` has been oriented and its top-left cell put at `corner`.
    pub(crate) fn oriented(&self, orientation: Orientation, frame: Rect, corner: Point) -> Self {
        let Some((root, origin)) = self.root() else { return Self::default() };
        let square = WideRect::square(origin, root.level());
        let frame = WideRect::from(frame);
        // `before` and `after` are the gaps between the root's square and the frame, at the top left and at the bottom
        // right. A flip exchanges the two gaps along its axis.
        let mut before = square.top_left() - frame.top_left();
        let mut after = frame.bottom_right() - square.bottom_right();
        if orientation.swaps_axes {
            before = WidePoint::new(before.y, before.x);
            after = WidePoint::new(after.y, after.x);
        }
        let offset = WidePoint::new(
            if orientation.flips_x { after.x } else { before.x },
            if orientation.flips_y { after.y } else { before.y },
        );
        Self::from_root(orient(root, orientation, &mut FxHashMap::default()), WidePoint::from(corner) + offset)
    }
}

/// Turns and flips `node` within its own square. `memo` holds the nodes already done, by address.
fn orient(node: &Node, orientation: Orientation, memo: &mut FxHashMap<usize, Option<Node>>) -> Option<Node> {
    if orientation == Orientation::UNCHANGED {
        return Some(node.clone());
    }
    if let Some(known) = memo.get(&node.address()) {
        return known.clone();
    }
    let oriented = match node.content() {
        Content::Tile(rows) => Node::from_tile(orient_tile(rows.clone(), orientation)),
        Content::Quadrants(quadrants) => Node::from_quadrants(array::from_fn(|index| {
            // Undoing the flips and then the swap finds the quadrant that lands at `index`.
            let (x, y) = (index & 1 ^ usize::from(orientation.flips_x), index >> 1 ^ usize::from(orientation.flips_y));
            let source = if orientation.swaps_axes { x * 2 + y } else { y * 2 + x };
            orient(quadrants[source].as_ref()?, orientation, memo)
        })),
    };
    memo.insert(node.address(), oriented.clone());
    oriented
}

fn orient_tile(mut rows: Box<Tile>, orientation: Orientation) -> Box<Tile> {
    if orientation.swaps_axes {
        // Swaps the off-diagonal blocks of side 32, then those of side 16 within each, and so on.
        for side in [32, 16, 8, 4, 2, 1] {
            let low_halves = u64::MAX / ((1 << side) + 1);
            for y in (0..64).filter(|y| y & side == 0) {
                let differences = (rows[y] >> side ^ rows[y + side]) & low_halves;
                rows[y] ^= differences << side;
                rows[y + side] ^= differences;
            }
        }
    }
    if orientation.flips_x {
        *rows = rows.map(u64::reverse_bits);
    }
    if orientation.flips_y {
        rows.reverse();
    }
    rows
}
