//! Telling how much of a grid is busy, from a few of its tiles.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use crate::engine::kernel::{Job, Lanes, Logic, advance_block};
use crate::life::Tile;

/// What settles into a period that divides this would sleep on tiles.
const GENERATIONS: usize = 8;
/// The columns that are still right after that many generations.
const MIDDLE: u64 = u64::MAX >> (2 * GENERATIONS) << GENERATIONS;

/// Counts the tiles whose middles have not settled.
pub struct CountBusy<'a>(pub &'a [Tile]);

impl Job for CountBusy<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> usize {
        let mut busy = 0;
        for tile in self.0 {
            let mut later = *tile;
            advance_block(simd, logic, &mut later, GENERATIONS);
            busy += usize::from((GENERATIONS..64 - GENERATIONS).any(|row| (tile[row] ^ later[row]) & MIDDLE != 0));
        }
        busy
    }
}
