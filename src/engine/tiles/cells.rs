//! One tile's cells, its shape, and its eight directions.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. A
//! wall is an edge of the world that does not wrap.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

pub const SIDE: usize = 56;
pub const HALO: usize = 4;
/// The bits of a row that lie in the halo of the tile to the west.
const WESTERN_COLUMNS: u64 = ((1 << HALO) - 1) << HALO;

/// A tile's rows from the top. The westernmost cell of a row is in bit [`HALO`], which leaves room for the halo on each
/// side.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct TileRows(pub [u64; SIDE]);

impl TileRows {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    pub fn population(&self) -> u64 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum()
    }
}

/// A tile's size and walls along one axis.
#[derive(Clone, Copy, Default)]
pub struct TileSpan {
    /// The number of cells that the tile has along the axis.
    pub own: u8,
    /// The number of cells that the tile to the west or north has along the axis.
    pub before: u8,
    pub has_wall_before: bool,
    pub has_wall_after: bool,
}

#[derive(Clone, Copy, Default)]
pub struct TileShape {
    pub across: TileSpan,
    pub down: TileSpan,
}

impl TileShape {
    /// Returns a mask of the bits of a row that are the tile's own cells. The other bits stay clear, to take the halo.
    #[inline(always)]
    pub fn own_bits(self) -> u64 {
        ((1 << self.across.own) - 1) << HALO
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        usize::from(self.down.own).clamp(HALO, SIDE)
    }

    #[inline(always)]
    pub fn has_wall(self) -> bool {
        self.across.has_wall_before | self.across.has_wall_after | self.down.has_wall_before | self.down.has_wall_after
    }
}

/// The offsets to a tile's eight neighbours. They are in reading order, and a direction is an index into them.
pub const DIRECTIONS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[inline(always)]
pub fn opposite(direction: usize) -> usize {
    DIRECTIONS.len() - 1 - direction
}

/// Which neighbouring tiles can see certain cells of a tile in their halos. There is one bit for each direction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileReach(u8);

impl TileReach {
    /// Finds the reach of some cells from three bitwise unions: of their first four rows, of all their rows, and of
    /// their last four rows.
    #[inline(always)]
    pub fn of_unions([top, all, bottom]: [u64; 3], shape: TileShape) -> Self {
        let west = |rows: u64| u8::from(rows & WESTERN_COLUMNS != 0);
        let east = |rows: u64| u8::from(rows >> shape.across.own != 0);
        let across = |rows: u64| west(rows) | u8::from(rows != 0) << 1 | east(rows) << 2;
        Self(across(top) | west(all) << 3 | east(all) << 4 | across(bottom) << 5)
    }

    pub fn of(TileRows(rows): &TileRows, shape: TileShape) -> Self {
        Self::of_unions([&rows[..HALO], rows, &rows[shape.height() - HALO..]].map(union), shape)
    }

    #[inline(always)]
    pub fn includes(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }

    pub fn directions(self) -> impl Iterator<Item = usize> {
        (0..DIRECTIONS.len()).filter(move |&direction| self.includes(direction))
    }
}

#[inline(always)]
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}
