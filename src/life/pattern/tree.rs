//! A quadtree placed in the plane, and the cutting of any square out of it.

use std::array;

use rustc_hash::FxHashMap;

use super::area::{Area, Corner};
use super::node::{Node, TILE_LEVEL};

#[derive(Clone)]
pub struct Tree {
    pub root: Node,
    /// The root's top-left cell. Squares whose corners are a multiple of their side from here are
    /// "aligned", and cost nothing to cut out.
    pub origin: Corner,
}

impl Tree {
    pub fn bounds(&self) -> Area {
        self.root.bounds().moved(self.origin)
    }

    /// The corner and level of the smallest square that holds `area` and has aligned quadrants.
    pub fn frame(&self, area: Area) -> (Corner, u8) {
        let (min, max) = (area.min - self.origin, area.max - self.origin);
        let mut half = TILE_LEVEL;
        while (max.x >> half) - (min.x >> half) > 1 || (max.y >> half) - (min.y >> half) > 1 {
            half += 1;
        }
        let corner = Corner::new(min.x >> half << half, min.y >> half << half);
        (self.origin + corner, half + 1)
    }

    /// The cells of any square, aligned or not. Repeated parts stay shared.
    pub fn square(&self, corner: Corner, level: u8) -> Option<Node> {
        let offset = corner - self.origin;
        let (column, row) = (offset.x >> level, offset.y >> level);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.aligned(column + dx, row + dy, level));
        let mut cutter = Cutter { offset, memo: FxHashMap::default() };
        cutter.cut(block.each_ref().map(Option::as_ref), level)
    }

    fn aligned(&self, column: i128, row: i128, level: u8) -> Option<Node> {
        let corner = Corner::new(column << level, row << level);
        if !Area::square(corner, level).overlaps(self.root.bounds()) {
            return None;
        }
        let mut node = &self.root;
        while node.level() > level {
            node = Node::child(Some(node), corner.quadrant(node.level()))?;
        }
        (node.level()..level).try_fold(node.clone(), |node, _| Node::from_quadrants([Some(node), None, None, None]))
    }
}

/// Cuts a square, at a fixed offset, out of a 2 × 2 block of squares of its own size.
struct Cutter {
    offset: Corner,
    memo: FxHashMap<[usize; 4], Option<Node>>,
}

impl Cutter {
    fn cut(&mut self, block: [Option<&Node>; 4], level: u8) -> Option<Node> {
        let is_aligned = (self.offset.x | self.offset.y).trailing_zeros() >= level.into();
        if is_aligned || block.iter().all(Option::is_none) {
            return block[0].cloned();
        }
        let key = block.map(|node| node.map_or(0, Node::address));
        if let Some(known) = self.memo.get(&key) {
            return known.clone();
        }
        let node = if level == TILE_LEVEL {
            self.cut_tile(block)
        } else {
            let start = self.offset.quadrant(level);
            Node::from_quadrants(array::from_fn(|quadrant| {
                let inner = array::from_fn(|part| {
                    let x = (start & 1) + (quadrant & 1) + (part & 1);
                    let y = (start >> 1) + (quadrant >> 1) + (part >> 1);
                    Node::child(block[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2)
                });
                self.cut(inner, level - 1)
            }))
        };
        self.memo.insert(key, node.clone());
        node
    }

    fn cut_tile(&self, block: [Option<&Node>; 4]) -> Option<Node> {
        let (bit, first_row) = self.offset.in_tile();
        let tiles = block.map(Node::rows);
        Node::from_tile(Box::new(array::from_fn(|row| {
            let y = first_row + row;
            let (west, east) = (tiles[y / 64 * 2], tiles[y / 64 * 2 + 1]);
            west[y % 64] >> bit | east[y % 64].unbounded_shl(64 - bit)
        })))
    }
}
