//! Says where tiles lie in a world, and which tiles are neighbours.
//!
//! In a bounded world, the last column and row of tiles are cut short to fit. They are never made narrower than a halo:
//! the column or row before them gives up cells instead. So a tile's halo always lies within its eight neighbours,
//! which on a torus may be across a seam. A *wall* is an edge of the world that does not wrap.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep.

use std::ops::RangeInclusive;

use super::cells::{HALO, SIDE, TileShape, TileSpan};
use crate::life::{Edges, Point, Rect, Size, Topology};

/// [`SIDE`] in the type of a coordinate.
const SIDE_CELLS: i64 = 56;
/// [`HALO`] in the type of a coordinate.
pub const HALO_CELLS: i64 = 4;
const _: () = assert!(SIDE_CELLS.unsigned_abs() == SIDE as u64 && HALO_CELLS.unsigned_abs() == HALO as u64);

/// A tile's column and row.
pub type TilePlace = (i64, i64);

#[derive(Clone, Copy)]
pub struct TileLattice {
    pub columns: TileAxis,
    pub rows: TileAxis,
    pub edges: Edges,
}

#[derive(Clone, Copy)]
pub struct TileAxis {
    /// The world's length in cells, or `None` if it is unlimited.
    length: Option<i64>,
    wraps: bool,
    /// The coordinate of the first cell of tile 0. In a bounded world it is 0.
    origin: i64,
}

impl TileLattice {
    pub fn new(topology: Topology) -> Self {
        let edges = topology.edges();
        let axis = |side: fn(Size) -> u32| TileAxis {
            length: topology.size().map(|size| side(size).into()),
            wraps: edges == Edges::Wrap,
            origin: 0,
        };
        Self { columns: axis(Size::columns), rows: axis(Size::rows), edges }
    }

    /// Returns the lattice moved so that one tile is centred on `bounds`, if they fit in a tile and the world has no
    /// edges. A small pattern then keeps one tile awake instead of up to four.
    pub fn fitted_to(self, bounds: Rect) -> Self {
        let columns = self.columns.centred_on(bounds.left, bounds.right);
        let rows = self.rows.centred_on(bounds.top, bounds.bottom);
        match (columns, rows) {
            (Some(columns), Some(rows)) => Self { columns, rows, ..self },
            _ => self,
        }
    }

    /// Returns the place that is `(dx, dy)` tiles away, or `None` if it is beyond a wall.
    pub fn neighbour(self, (x, y): TilePlace, (dx, dy): (i64, i64)) -> Option<TilePlace> {
        Some((self.columns.moved(x, dx)?, self.rows.moved(y, dy)?))
    }

    pub fn shape(self, (x, y): TilePlace) -> TileShape {
        TileShape { across: self.columns.span(x), down: self.rows.span(y) }
    }

    pub fn rect(self, (x, y): TilePlace) -> Rect {
        let corner = |more: i64| Point::new(self.columns.start(x + more), self.rows.start(y + more));
        Rect::spanning(corner(0), corner(1).offset(-1, -1))
    }
}

impl TileAxis {
    /// Returns the axis with a tile centred on the cells `first..=last`, or `None` if the axis is bounded or they do
    /// not fit in a tile.
    fn centred_on(self, first: i64, last: i64) -> Option<Self> {
        let origin = (first.midpoint(last) - SIDE_CELLS / 2).rem_euclid(SIDE_CELLS);
        (self.length.is_none() && last < first + SIDE_CELLS).then_some(Self { origin, ..self })
    }

    /// Returns the number of tiles along the axis, or `None` if it is unlimited.
    fn count(self) -> Option<i64> {
        self.length.map(|length| (length + SIDE_CELLS - 1) / SIDE_CELLS)
    }

    /// Returns the coordinate of the first cell of tile `index`. Past the last tile, it returns the world's length.
    fn start(self, index: i64) -> i64 {
        match self.length {
            None => self.origin + index * SIDE_CELLS,
            Some(length) if index * SIDE_CELLS >= length => length,
            Some(length) => (index * SIDE_CELLS).min(length - HALO_CELLS),
        }
    }

    /// Returns the indices of the tiles that may hold any of the 64 cells that start at `first`.
    pub fn covering(self, first: i64) -> RangeInclusive<i64> {
        let [low, high] = [first, first + 63].map(|cell| (cell - self.origin).div_euclid(SIDE_CELLS));
        self.count().map_or(low..=high, |count| low.max(0)..=(high + 1).min(count - 1))
    }

    /// Returns the index of the tile that is `by` tiles from `index`, or `None` if it is beyond a wall.
    fn moved(self, index: i64, by: i64) -> Option<i64> {
        match self.count() {
            Some(count) if self.wraps => Some((index + by).rem_euclid(count)),
            Some(count) => (0..count).contains(&(index + by)).then_some(index + by),
            None => Some(index + by),
        }
    }

    fn span(self, index: i64) -> TileSpan {
        let cells = |index: i64| u8::try_from(self.start(index + 1) - self.start(index)).unwrap_or(0);
        let before = self.moved(index, -1);
        TileSpan {
            own: cells(index),
            before: cells(before.unwrap_or(index)),
            has_wall_before: before.is_none(),
            has_wall_after: self.moved(index, 1).is_none(),
        }
    }
}
