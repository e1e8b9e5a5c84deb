//! Gathers cells into a pattern, within a memory budget.
//!
//! The cells are collected in tiles of 64 × 64 bits. When the builder finishes, the tiles become the leaves of a
//! quadtree, whose inner nodes are called branches.

use std::array;

use rustc_hash::FxHashMap;

use super::node::{NODE_BYTES, Node, TILE_BYTES, TILE_LEVEL, Tile};
use super::set::Pattern;
use super::wide::WidePoint;
use crate::life::budget::MemoryBudget;
use crate::life::error::Error;
use crate::life::geometry::{Point, Rect};
use crate::life::progress::Progress;

/// A tile's column and row: its corner divided by 64.
type TileKey = (i64, i64);

/// The bytes that are taken by a tile, its share of the branches above it, and the builder's own records of it.
const BYTES_PER_TILE: u64 = TILE_BYTES + NODE_BYTES / 3 + 64;

pub struct PatternBuilder {
    tiles: Vec<(TileKey, Box<Tile>)>,
    /// The index in `tiles` of each key's tile.
    index: FxHashMap<TileKey, usize>,
    /// The index in `tiles` of the tile that was last used.
    recent: usize,
    budget: MemoryBudget,
}

impl PatternBuilder {
    pub fn new(budget: MemoryBudget) -> Self {
        Self { tiles: Vec::new(), index: FxHashMap::default(), recent: 0, budget }
    }

    /// Makes a builder with no memory limit. This is for an engine, whose budget already allows for its snapshots.
    pub fn unbudgeted() -> Self {
        Self::new(MemoryBudget::BOUNDLESS)
    }

    /// Checks that a pattern of `tiles` tiles could be built within `budget`.
    pub fn check_room(tiles: u64, budget: MemoryBudget) -> Result<(), Error> {
        budget.check(tiles.saturating_mul(BYTES_PER_TILE))
    }

    pub fn tile_count(&self) -> u64 {
        self.tiles.len() as u64
    }

    /// Adds 64 cells: bit n of `bits` is the cell n to the right of `start`.
    #[inline]
    pub fn add_bits(&mut self, start: Point, bits: u64) -> Result<(), Error> {
        let Some(last) = bits.checked_ilog2() else { return Ok(()) };
        if !Rect::UNIVERSE
            .encloses(Rect::spanning(start.offset(bits.trailing_zeros().into(), 0), start.offset(last.into(), 0)))
        {
            return Err(Error::CoordinateLimit);
        }
        let (bit, row) = WidePoint::from(start).in_tile();
        for (column, part) in [(0, bits << bit), (1, bits.unbounded_shr(64 - bit))] {
            if part != 0 {
                self.tile(((start.x >> TILE_LEVEL) + column, start.y >> TILE_LEVEL))[row] |= part;
            }
        }
        Self::check_room(self.tiles.len() as u64, self.budget)
    }

    /// Adds a row of cells, alive or not, from `start` rightwards.
    pub fn add_row(&mut self, mut start: Point, cells: impl Iterator<Item = bool>) -> Result<(), Error> {
        let mut bits = 0;
        let mut filled = 0;
        for alive in cells {
            bits |= u64::from(alive) << filled;
            filled += 1;
            if filled == 64 {
                self.add_bits(start, bits)?;
                start = start.offset(64, 0);
                bits = 0;
                filled = 0;
            }
        }
        self.add_bits(start, bits)
    }

    /// Adds up to 64 rows of 64 cells whose top-left cell is `corner`, without checking the budget or the coordinate
    /// limit.
    pub fn add_rows(&mut self, corner: Point, rows: &[u64]) {
        let (bit, first_row) = WidePoint::from(corner).in_tile();
        let (upper, lower) = rows.split_at(rows.len().min(64 - first_row));
        // The rows may lie across 2 × 2 tiles. The shifts `left` and `right` line a row up with each tile in turn.
        for (down, first_row, rows) in [(0, first_row, upper), (1, 0, lower)] {
            let columns = rows.iter().fold(0, |all, row| all | row);
            for (across, left, right) in [(0, bit, 0), (1, 0, 64 - bit)] {
                if (columns << left).unbounded_shr(right) != 0 {
                    let tile = self.tile(((corner.x >> TILE_LEVEL) + across, (corner.y >> TILE_LEVEL) + down));
                    for (own, row) in tile[first_row..].iter_mut().zip(rows) {
                        *own |= row << left >> right;
                    }
                }
            }
        }
    }

    /// Adds `length` live cells in a row, from `start` rightwards.
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<(), Error> {
        let last = start.x.saturating_add_unsigned(length.saturating_sub(1));
        if !Rect::UNIVERSE.encloses(Rect::spanning(start, Point::new(last, start.y))) {
            return Err(Error::CoordinateLimit);
        }
        Self::check_room(length / 64, self.budget)?;
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> 64_u64.saturating_sub(length - done);
            self.add_bits(start.offset(done.cast_signed(), 0), bits)?;
        }
        Ok(())
    }

    /// Returns the tile at `key`, and first adds an empty one if there is none.
    #[inline]
    fn tile(&mut self, key: TileKey) -> &mut Tile {
        // File readers go along a row, so the wanted tile is usually the one last used or the one made after it.
        let is_wanted = |index: &usize| self.tiles.get(*index).is_some_and(|(known, _)| *known == key);
        self.recent = [self.recent, self.recent + 1].into_iter().find(is_wanted).unwrap_or_else(|| {
            *self.index.entry(key).or_insert_with(|| {
                self.tiles.push((key, Box::new([0; 64])));
                self.tiles.len() - 1
            })
        });
        &mut self.tiles[self.recent].1
    }

    /// Builds the pattern without checking the budget. This is for an engine, whose caller checks the coordinate limit.
    pub fn finish_unchecked(self) -> Pattern {
        Pattern::from_tiles(self.tiles)
    }

    pub fn finish(self) -> Result<Pattern, Error> {
        // Tiles that lie far apart each need a long chain of branches, so the branches are held to the budget too.
        let spare = self.budget.bytes().saturating_sub(self.tiles.len() as u64 * TILE_BYTES);
        assemble(self.tiles, spare / NODE_BYTES).ok_or(self.budget.exceeded())
    }
}

impl Pattern {
    /// Builds a pattern from tiles. Each key is a tile's top-left cell divided by 64, and no two keys may be equal.
    pub(crate) fn from_tiles(tiles: Vec<(TileKey, Box<Tile>)>) -> Self {
        assemble(tiles, u64::MAX).unwrap_or_default()
    }

    pub(crate) fn from_cells(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut builder = PatternBuilder::unbudgeted();
        for cell in cells {
            builder.add_rows(cell, &[1]);
        }
        builder.finish_unchecked()
    }

    /// Returns a pattern in which each cell of `rect` is alive with probability `density`.
    pub(crate) fn random(
        rect: Rect,
        density: f64,
        seed: u64,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let (columns, rows) = (rect.width().div_ceil(64), rect.height().div_ceil(64));
        PatternBuilder::check_room(columns.saturating_mul(rows), budget)?;
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tiles = Vec::new();
        for row in 0..rows.cast_signed() {
            for column in 0..columns.cast_signed() {
                progress.check()?;
                tiles.push(((column, row), Box::new(array::from_fn(|_| random_bits(density, &mut random)))));
            }
        }
        Ok(Self::from_tiles(tiles).moved(rect.top_left().into()).inside(rect))
    }
}

/// Returns 64 bits that are each set with probability `density`. This compares 64 uniform random numbers with `density`
/// at once, one binary digit at a time.
fn random_bits(mut density: f64, random: &mut fastrand::Rng) -> u64 {
    let mut below = 0;
    let mut undecided = u64::MAX;
    while undecided != 0 && density > 0.0 {
        let digits = random.u64(..);
        density *= 2.0;
        if density >= 1.0 {
            density -= 1.0;
            below |= undecided & !digits;
            undecided &= digits;
        } else {
            undecided &= !digits;
        }
    }
    below
}

/// Builds a quadtree over `tiles`. Returns `None` if the tree would need `allowance` inner nodes or more.
fn assemble(tiles: Vec<(TileKey, Box<Tile>)>, mut allowance: u64) -> Option<Pattern> {
    let mut leaves: Vec<(TileKey, Node)> =
        tiles.into_iter().filter_map(|(key, rows)| Some((key, Node::from_tile(rows)?))).collect();
    let reach = leaves.iter().fold(0, |all, ((x, y), _)| all | x.unsigned_abs() | y.unsigned_abs());
    // With the root centred on (0, 0), the squares of each level lie in the same places from one snapshot to the next.
    let depth = u64::BITS - reach.leading_zeros();
    for ((x, y), _) in &mut leaves {
        *x += 1 << depth;
        *y += 1 << depth;
    }
    let root = branch(&mut leaves, depth + 1, &mut allowance);
    let corner = -1_i128 << (depth + u32::from(TILE_LEVEL));
    (allowance > 0).then(|| Pattern::from_root(root, WidePoint::new(corner, corner)))
}

/// Builds the node that is `depth` levels above `leaves`. Each inner node takes one from `allowance`.
fn branch(leaves: &mut [(TileKey, Node)], depth: u32, allowance: &mut u64) -> Option<Node> {
    if leaves.is_empty() || depth == 0 {
        return leaves.first().map(|(_, node)| node.clone());
    }
    *allowance = allowance.checked_sub(1)?;
    let half = 1 << (depth - 1);
    let (north, south) = split(leaves, |(_, y)| y & half == 0);
    let (north_west, north_east) = split(north, |(x, _)| x & half == 0);
    let (south_west, south_east) = split(south, |(x, _)| x & half == 0);
    Node::from_quadrants(
        [north_west, north_east, south_west, south_east].map(|part| branch(part, depth - 1, allowance)),
    )
}

type BuilderLeaves<'a> = &'a mut [(TileKey, Node)];

/// Reorders `leaves` and splits them in two. The first part holds those whose keys satisfy `is_first`.
fn split(leaves: BuilderLeaves<'_>, is_first: impl Fn(TileKey) -> bool) -> (BuilderLeaves<'_>, BuilderLeaves<'_>) {
    let mut firsts = 0;
    for index in 0..leaves.len() {
        if is_first(leaves[index].0) {
            leaves.swap(firsts, index);
            firsts += 1;
        }
    }
    leaves.split_at_mut(firsts)
}
