//! One tile's cells, and its eight directions.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

pub const SIDE: usize = 56;
pub const HALO: usize = 4;
/// The bits of a row that are the tile's own. The others stay clear, to take the halo.
pub const OWN: u64 = ((1 << SIDE) - 1) << HALO;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Cells(pub [u64; SIDE]);

impl Cells {
    pub const EMPTY: Self = Self([0; SIDE]);
}

/// In reading order, so that direction `7 - n` is opposite to `n`.
pub const DIRECTIONS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Which neighbours have some of a set of cells in their halo: a bit for each direction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach(u8);

impl Reach {
    /// From the union of the top four rows, of all rows, and of the bottom four.
    #[inline(always)]
    pub fn of_unions(top: u64, all: u64, bottom: u64) -> Self {
        let west = |rows: u64| u8::from(rows & (0xf << HALO) != 0);
        let east = |rows: u64| u8::from(rows >> SIDE != 0);
        let across = |rows: u64| west(rows) | u8::from(rows != 0) << 1 | east(rows) << 2;
        Self(across(top) | west(all) << 3 | east(all) << 4 | across(bottom) << 5)
    }

    pub fn of(cells: &Cells) -> Self {
        let union = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
        Self::of_unions(union(&cells.0[..HALO]), union(&cells.0), union(&cells.0[SIDE - HALO..]))
    }

    #[inline(always)]
    pub fn includes(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }

    pub fn directions(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |&direction| self.includes(direction))
    }
}
