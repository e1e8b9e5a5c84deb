//! Estimates how much of a grid is busy, from a few of its tiles.
//!
//! A tile is a square of 64 × 64 cells. The tile engine lets settled rows sleep, which means that it skips them. The
//! busy rows are those that it would still work on.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use crate::engine::kernel::{Job, Lanes, Logic, advance_rows};
use crate::life::Tile;
use crate::life::numbers::to_f64;

/// The generations for which each sample is run. Cells whose period divides this number would sleep in the tile engine.
const GENERATIONS: usize = 8;
/// A mask of the rows, or the columns, of a sample that are still correct after [`GENERATIONS`] generations.
const MIDDLE: u64 = u64::MAX >> (2 * GENERATIONS) << GENERATIONS;

/// The number of rows that the tile engine reads on each side of a change: two of its bands of rows, and on average
/// half of the band that the change is in.
const READ_BESIDE: u32 = 10;

/// A kernel job that returns the share of these tiles' rows that the tile engine would work on, because they are near a
/// change. Only changes in the middle of a tile are seen.
pub struct BusyShare<'a>(pub &'a [Tile]);

impl Job for BusyShare<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> f64 {
        let mut busy = 0;
        for tile in self.0 {
            let mut later = *tile;
            advance_rows(simd, logic, &mut later, &mut [0; 64], GENERATIONS);
            let changed = (0..64).fold(0, |rows, y| rows | u64::from((tile[y] ^ later[y]) & MIDDLE != 0) << y) & MIDDLE;
            busy += (0..READ_BESIDE).fold(changed, |rows, _| rows << 1 | rows | rows >> 1).count_ones();
        }
        f64::from(busy) / to_f64(64 * self.0.len() as u128)
    }
}
