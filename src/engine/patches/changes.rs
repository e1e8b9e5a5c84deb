//! Records which cells of a patch changed in the last generation.
//!
//! A patch is a square of 64 × 64 cells, the unit in which this engine stores a world.

use crate::life::Tile;

pub struct Changes {
    /// A bit for each cell that has changed.
    cells: Tile,
    /// A bit for each row that has a change.
    pub rows: u64,
    /// A bit for each row whose first cell has changed.
    pub west_rows: u64,
    /// A bit for each row whose last cell has changed.
    pub east_rows: u64,
    /// The number of cells given to [`Self::add`] since the last `clear` or `replace`. A rule that calls `replace` does
    /// not use the count.
    pub count: u32,
}

/// Returns the index of each bit that is set, lowest first.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % 64);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Changes {
    pub const NONE: Self = Self { cells: [0; 64], rows: 0, west_rows: 0, east_rows: 0, count: 0 };

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the caller's vectors")]
    pub fn replace(&mut self, cells: &Tile) {
        let (mut rows, mut west_rows, mut east_rows) = (0, 0, 0);
        for (y, &row) in cells.iter().enumerate() {
            rows |= u64::from(row != 0) << y;
            west_rows |= (row & 1) << y;
            east_rows |= (row >> 63) << y;
        }
        self.cells = *cells;
        self.count = 0;
        [self.rows, self.west_rows, self.east_rows] = [rows, west_rows, east_rows];
    }

    #[inline]
    pub fn row(&self, y: usize) -> u64 {
        self.cells[y]
    }

    /// Records changes in row `y`, which has a bit in `cells` for each.
    #[inline]
    pub fn add(&mut self, y: usize, cells: u64) {
        self.cells[y] |= cells;
        self.count += cells.count_ones();
        self.rows |= u64::from(cells != 0) << y;
        self.west_rows |= (cells & 1) << y;
        self.east_rows |= (cells >> 63) << y;
    }

    #[inline]
    pub fn clear(&mut self) {
        for y in set_bits(self.rows) {
            self.cells[y] = 0;
        }
        [self.rows, self.west_rows, self.east_rows] = [0; 3];
        self.count = 0;
    }

    /// Returns the patches that these changes can affect, as a bit for this patch and each of the eight round it. The
    /// bits are in reading order, lowest first.
    #[inline]
    pub fn reach(&self) -> u64 {
        let column = |rows: u64| (rows & 1) | u64::from(rows != 0) << 3 | (rows >> 63) << 6;
        column(self.west_rows) | column(self.rows) << 1 | column(self.east_rows) << 2
    }
}
