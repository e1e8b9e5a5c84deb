//! Tracks which rows of a tile need work. A *band* is four rows.
//!
//! A change spreads by at most one band in a visit. So only the bands in or beside a change can come out differently,
//! and working those out needs one more band on each side. For example, if a glider has changed bands 5 and 6, then
//! bands 3 to 8 are read and bands 4 to 7 are written. The kernel gets six bands in place of sixteen.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. A
//! visit advances a tile by up to four generations.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::ops::BitOrAssign;

use super::cells::{HALO, SIDE};

/// The cells of one band, which has as many rows as the halo is deep.
pub type Band = [u64; HALO];

/// A set of bands. From the lowest, the bits are the northern halo, the tile's own fourteen bands, and the southern
/// halo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bands(u16);

impl Bands {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    pub const NORTH_HALO: Self = Self(1);
    pub const SOUTH_HALO: Self = Self(2 << (SIDE / HALO));

    /// Returns the tile's own band `index`, counted from 0, if `is_wanted`. Otherwise the set is empty.
    #[inline(always)]
    pub fn own_if(is_wanted: bool, index: usize) -> Self {
        Self(u16::from(is_wanted) << 1 << index)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Returns these bands together with the bands just above and below them.
    #[inline(always)]
    pub fn spread(self) -> Self {
        Self(self.0 << 1 | self.0 | self.0 >> 1)
    }

    /// Keeps only the bands that hold some of the tile's own rows in `first..end`.
    #[inline(always)]
    pub fn with_rows(self, first: usize, end: usize) -> Self {
        Self(self.0 & ((2 << end.div_ceil(HALO)) - (2 << (first / HALO))))
    }

    /// Returns the index, counted from 0, of each band in the set that is not a halo.
    #[inline(always)]
    pub fn own(self) -> impl Iterator<Item = usize> {
        let mut bits = self.with_rows(0, SIDE).0 >> 1;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            index
        })
    }

    /// Counts the bands in the set that lie north of the tile's own band `index`.
    #[inline(always)]
    pub fn count_before(self, index: usize) -> usize {
        (self.0 & ((2 << index) - 1)).count_ones() as usize
    }
}

impl BitOrAssign for Bands {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
