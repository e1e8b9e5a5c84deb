//! The squares of a quadtree. An empty square is `None`, so every node has a live cell.

use std::sync::Arc;

use super::wide::{WidePoint, WideRect};

/// A square of 64 × 64 cells, in which cell (x, y) is bit x of row y.
pub type Tile = [u64; 64];

/// The level of a tile. A square of level n has a side of 2^n cells.
pub const TILE_LEVEL: u8 = 6;

/// The four children of a square, in the order north-west, north-east, south-west, south-east.
pub type Quadrants = [Option<Node>; 4];

/// The bytes that a node takes, with its reference counts and the allocator's header.
pub const NODE_BYTES: u64 = size_of::<Square>() as u64 + 32;

/// The bytes that a tile takes, with its node.
pub const TILE_BYTES: u64 = NODE_BYTES + size_of::<Tile>() as u64 + 16;

#[derive(Clone)]
pub struct Node(Arc<Square>);

#[derive(Clone)]
struct Square {
    level: u8,
    population: u128,
    tiles: u64,
    /// The bounds of the live cells, measured from the square's own top-left cell.
    bounds: WideRect,
    content: Content,
}

#[derive(Clone)]
pub enum Content {
    Tile(Box<Tile>),
    Quadrants(Quadrants),
}

impl Node {
    /// Makes a leaf from `rows`. Returns `None` if they have no live cell.
    pub fn from_tile(rows: Box<Tile>) -> Option<Self> {
        Some(Self(Arc::new(Square {
            level: TILE_LEVEL,
            population: rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>().into(),
            tiles: 1,
            bounds: WideRect::of_rows(&*rows)?,
            content: Content::Tile(rows),
        })))
    }

    /// Joins four children, which must all have the same level. Returns `None` if they are all empty.
    pub fn from_quadrants(quadrants: Quadrants) -> Option<Self> {
        let children = || quadrants.iter().flatten();
        let level = children().next()?.level() + 1;
        let bounds = (0..4)
            .filter_map(|index| Some(quadrants[index].as_ref()?.bounds().moved(WidePoint::of_quadrant(index, level))))
            .reduce(WideRect::union)?;
        Some(Self(Arc::new(Square {
            level,
            // Only a pattern past the coordinate limit can saturate its population.
            population: children().map(Self::population).fold(0, u128::saturating_add),
            tiles: children().map(Self::tiles).fold(0, u64::saturating_add),
            bounds,
            content: Content::Quadrants(quadrants),
        })))
    }

    pub fn level(&self) -> u8 {
        self.0.level
    }

    pub fn population(&self) -> u128 {
        self.0.population
    }

    /// Returns the number of tiles in the square that are not empty, counting a shared tile each time that it occurs.
    pub fn tiles(&self) -> u64 {
        self.0.tiles
    }

    /// Returns the bounds of the live cells, measured from the square's own top-left cell.
    pub fn bounds(&self) -> WideRect {
        self.0.bounds
    }

    pub fn content(&self) -> &Content {
        &self.0.content
    }

    /// Returns the node's identity, as a key for memos. The address is unique only while the node lives.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Tells whether the node has more than one owner, so that a walk of the tree might meet it twice.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(super) fn is_full(&self) -> bool {
        1_u128.checked_shl(2 * u32::from(self.level())) == Some(self.population())
    }

    /// Returns quadrant `index` of `node`. Returns `None` if that quadrant is empty, or if `node` is empty or a tile.
    pub fn child(node: Option<&Self>, index: usize) -> Option<&Self> {
        match node?.content() {
            Content::Quadrants(quadrants) => quadrants[index].as_ref(),
            Content::Tile(_) => None,
        }
    }

    /// Returns the rows of `node`, which should be a tile or empty. Anything but a tile gives rows of dead cells.
    pub fn rows(node: Option<&Self>) -> &Tile {
        match node.map(Self::content) {
            Some(Content::Tile(rows)) => rows,
            _ => &[0; 64],
        }
    }

    /// Returns `node`, a square of `level`, with the cell `at` set to `alive`. Contents that are not shared are changed
    /// in place instead of being copied.
    pub(super) fn with_cell(node: Option<Self>, level: u8, at: WidePoint, alive: bool) -> Option<Self> {
        let content = match node {
            Some(node) => Arc::unwrap_or_clone(node.0).content,
            None if level == TILE_LEVEL => Content::Tile(Box::new([0; 64])),
            None => Content::Quadrants(Quadrants::default()),
        };
        match content {
            Content::Tile(mut rows) => {
                let (bit, row) = at.in_tile();
                rows[row] = rows[row] & !(1 << bit) | u64::from(alive) << bit;
                Self::from_tile(rows)
            }
            Content::Quadrants(mut quadrants) => {
                let child = &mut quadrants[at.quadrant(level)];
                *child = Self::with_cell(child.take(), level - 1, at, alive);
                Self::from_quadrants(quadrants)
            }
        }
    }
}
