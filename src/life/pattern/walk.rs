//! Visits a pattern by tiles, cells and runs.
//!
//! A tile is a leaf of the pattern's quadtree, and holds 64 × 64 cells. A run is an unbroken row of live cells.

use std::iter;

use rustc_hash::FxHashSet;

use super::node::{Content, NODE_BYTES, Node, TILE_BYTES, Tile};
use super::set::Pattern;
use super::wide::{WidePoint, WideRect};
use crate::life::geometry::{Point, Rect};

impl Pattern {
    /// Every live cell, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.tiles().flat_map(|(corner, rows)| {
            (0..).zip(rows).flat_map(move |(y, &row)| {
                runs_in(row).flat_map(move |(start, end)| (start..end).map(move |x| corner.offset(x.into(), y)))
            })
        })
    }

    /// Returns every tile that has a live cell, with its top-left cell.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Point, &Tile)> {
        let mut pending: Vec<(&Node, WidePoint)> = self.root().into_iter().collect();
        iter::from_fn(move || {
            loop {
                let (node, corner) = pending.pop()?;
                match node.content() {
                    Content::Tile(rows) => return Some((corner.clamped(), &**rows)),
                    Content::Quadrants(quadrants) => pending.extend((0..4).rev().filter_map(|index| {
                        Some((quadrants[index].as_ref()?, corner + WidePoint::of_quadrant(index, node.level())))
                    })),
                }
            }
        })
    }

    /// Visits each horizontal run of live cells, as its first cell and its length, in reading order.
    ///
    /// This first makes a list of all the tiles, which can be huge, so check [`Self::tile_count`] before calling it.
    pub(crate) fn try_for_each_run<E>(&self, mut visit: impl FnMut(Point, u64) -> Result<(), E>) -> Result<(), E> {
        let mut tiles: Vec<_> = self.tiles().collect();
        tiles.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        for band in tiles.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            let (first_corner, _) = band[0];
            for (row, y) in (0..64).zip(first_corner.y..) {
                // The start and exclusive end of a run that may carry on into the next tile.
                let mut open: Option<(i64, i64)> = None;
                for (corner, rows) in band {
                    for (start, end) in runs_in(rows[row]) {
                        let start = corner.x + i64::from(start);
                        let end = corner.x + i64::from(end);
                        open = match open {
                            Some((first, last)) if last == start => Some((first, end)),
                            Some((first, last)) => {
                                visit(Point::new(first, y), last.abs_diff(first))?;
                                Some((start, end))
                            }
                            None => Some((start, end)),
                        };
                    }
                }
                if let Some((first, last)) = open {
                    visit(Point::new(first, y), last.abs_diff(first))?;
                }
            }
        }
        Ok(())
    }

    /// Tells whether any live cell lies in `rect`.
    pub(crate) fn touches(&self, rect: Rect) -> bool {
        // `area` is measured from the node's top-left cell. `tried` holds the parts of shared nodes that have been
        // searched already, none of which had a live cell.
        fn touches(node: &Node, area: WideRect, tried: &mut FxHashSet<(usize, WideRect)>) -> bool {
            let Some(area) = area.intersection(node.bounds()) else { return false };
            if area == node.bounds() {
                return true;
            }
            if node.is_shared() && !tried.insert((node.address(), area)) {
                return false;
            }
            match node.content() {
                Content::Tile(rows) => {
                    let (left, top) = area.top_left().in_tile();
                    let (right, bottom) = area.bottom_right().in_tile();
                    rows[top..=bottom].iter().any(|row| row << (63 - right) >> (63 - right + left) != 0)
                }
                Content::Quadrants(quadrants) => (0..4).any(|index| {
                    let area = area.moved(WidePoint::default() - WidePoint::of_quadrant(index, node.level()));
                    quadrants[index].as_ref().is_some_and(|child| touches(child, area, tried))
                }),
            }
        }
        self.root().is_some_and(|(root, origin)| {
            touches(root, WideRect::from(rect).moved(WidePoint::default() - origin), &mut FxHashSet::default())
        })
    }

    /// Returns the bytes that the pattern takes, counting each shared node once.
    pub(crate) fn stored_bytes(&self) -> u64 {
        fn bytes(node: &Node, seen: &mut FxHashSet<usize>) -> u64 {
            if node.is_shared() && !seen.insert(node.address()) {
                return 0;
            }
            match node.content() {
                Content::Tile(_) => TILE_BYTES,
                Content::Quadrants(quadrants) => {
                    NODE_BYTES + quadrants.iter().flatten().map(|child| bytes(child, seen)).sum::<u64>()
                }
            }
        }
        self.root().map_or(0, |(root, _)| bytes(root, &mut FxHashSet::default()))
    }
}

/// Returns the runs of set bits, lowest first. Each run is a start and an exclusive end.
fn runs_in(mut bits: u64) -> impl Iterator<Item = (u32, u32)> {
    iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let start = bits.trailing_zeros();
        let end = start + (bits >> start).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some((start, end))
    })
}
