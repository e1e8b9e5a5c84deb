//! Set operations on quadtrees, by whole subtrees wherever that is possible.
//!
//! A square of level n has a side of 2^n cells, and a tile is a leaf of 64 × 64 cells. An empty square is `None`.

use std::array;

use rustc_hash::FxHashMap;

use super::node::{NODE_BYTES, Node, TILE_BYTES, TILE_LEVEL};
use super::tree::{MEMO_BYTES, Tree};
use super::wide::{WidePoint, WideRect};
use crate::life::budget::MemoryBudget;
use crate::life::error::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
}

/// Applies `operation` to `a` and `b`. The result can have a new square for every pair of their squares, so its memory
/// is held to `budget`.
pub fn combine(a: &Tree, b: &Tree, operation: Operation, budget: MemoryBudget) -> Result<Option<Tree>, Error> {
    // `b` is cut up to line up with `a`, so a union puts the larger tree first, where it is not copied.
    let (corner, level) = match operation {
        Operation::Union if b.root.tiles() > a.root.tiles() => return combine(b, a, operation, budget),
        Operation::Union => a.frame(a.bounds().union(b.bounds())),
        Operation::Intersection | Operation::Difference => a.frame(a.bounds()),
    };
    let a = a.square(corner, level);
    let b = b.square_within(corner, level, budget)?;
    let mut combiner = Combiner { operation, memo: FxHashMap::default(), bytes: 0, budget };
    let root = combiner.apply(a.as_ref(), b.as_ref());
    budget.check(combiner.bytes)?;
    Ok(root.map(|root| Tree { root, origin: corner }))
}

struct Combiner {
    operation: Operation,
    /// The result for each pair of nodes that has been combined, by the nodes' addresses.
    memo: FxHashMap<(usize, usize), Option<Node>>,
    bytes: u64,
    budget: MemoryBudget,
}

impl Combiner {
    /// Combines two squares of one level. Once `self.bytes` has passed the budget the result is incomplete, so the
    /// caller must check the budget afterwards.
    fn apply(&mut self, a: Option<&Node>, b: Option<&Node>) -> Option<Node> {
        let (Some(first), Some(second)) = (a, b) else {
            return match self.operation {
                Operation::Union => a.or(b).cloned(),
                Operation::Intersection => None,
                Operation::Difference => a.cloned(),
            };
        };
        if first.address() == second.address() || second.is_full() {
            return match self.operation {
                Operation::Union => b.cloned(),
                Operation::Intersection => a.cloned(),
                Operation::Difference => None,
            };
        }
        let key = (first.address(), second.address());
        if let Some(known) = self.memo.get(&key) {
            return known.clone();
        }
        self.bytes += MEMO_BYTES + if first.level() == TILE_LEVEL { TILE_BYTES } else { NODE_BYTES };
        self.budget.check(self.bytes).ok()?;
        let node = if first.level() == TILE_LEVEL {
            let (a, b) = (Node::rows(a), Node::rows(b));
            Node::from_tile(Box::new(array::from_fn(|y| match self.operation {
                Operation::Union => a[y] | b[y],
                Operation::Intersection => a[y] & b[y],
                Operation::Difference => a[y] & !b[y],
            })))
        } else {
            Node::from_quadrants(array::from_fn(|index| self.apply(Node::child(a, index), Node::child(b, index))))
        };
        self.memo.insert(key, node.clone());
        node
    }
}

/// Returns a tree in which every cell of `area` is alive. The tree needs only a few nodes for each level.
pub fn solid(area: WideRect) -> Option<Tree> {
    let last = area.bottom_right() - area.top_left();
    let level = (TILE_LEVEL..=64).find(|&level| (last.x | last.y) >> level == 0)?;
    let root = filled(last + WidePoint::new(1, 1), level, &mut FxHashMap::default())?;
    Some(Tree { root, origin: area.top_left() })
}

/// Returns a square of `level` whose top-left `size.x` × `size.y` cells are alive.
fn filled(size: WidePoint, level: u8, memo: &mut FxHashMap<(WidePoint, u8), Option<Node>>) -> Option<Node> {
    if size.x <= 0 || size.y <= 0 {
        return None;
    }
    let size = WidePoint::new(size.x.min(1 << level), size.y.min(1 << level));
    if let Some(known) = memo.get(&(size, level)) {
        return known.clone();
    }
    let node = if level == TILE_LEVEL {
        let row = u64::MAX >> (64 - size.x);
        Node::from_tile(Box::new(array::from_fn(|y| if (y as i128) < size.y { row } else { 0 })))
    } else {
        Node::from_quadrants(array::from_fn(|index| {
            filled(size - WidePoint::of_quadrant(index, level), level - 1, memo)
        }))
    };
    memo.insert((size, level), node.clone());
    node
}
