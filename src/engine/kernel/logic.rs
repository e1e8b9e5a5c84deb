//! Rules as circuits.

use fearless_simd::prelude::*;

use super::gates::{Rows, add, life, select};

/// What a circuit keeps of some rows, to be used three times: as the rows above, here and below.
pub type Summary<S> = [Rows<S>; 3];

pub trait Logic<S: Simd> {
    /// `west` and `east` hold each cell's neighbour on that side. By default: their sum, and the cell.
    #[inline(always)]
    fn summarise(&self, simd: S, west: Rows<S>, centre: Rows<S>, east: Rows<S>) -> Summary<S> {
        let (ones, twos) = add(simd, west, centre, east);
        [ones, twos, centre]
    }

    fn next(&mut self, simd: S, above: Summary<S>, here: Summary<S>, below: Summary<S>) -> Rows<S>;
}

/// The 3 × 3 total as bits of weight 1, 2, 2 and 4.
#[inline(always)]
fn total<S: Simd>(simd: S, above: Summary<S>, here: Summary<S>, below: Summary<S>) -> [Rows<S>; 4] {
    let (ones, twos_a) = add(simd, above[0], here[0], below[0]);
    let (twos_b, fours) = add(simd, above[1], here[1], below[1]);
    [ones, twos_a, twos_b, fours]
}

/// B3/S23.
pub struct Life;

impl<S: Simd> Logic<S> for Life {
    #[inline(always)]
    fn next(&mut self, simd: S, above: Summary<S>, here: Summary<S>, below: Summary<S>) -> Rows<S> {
        life(simd, total(simd, above, here, below), here[2])
    }
}

/// Any B/S rule on the eight neighbours.
pub struct Totalistic<S: Simd> {
    /// For each 3 × 3 total, all ones where a dead and where a live cell comes out alive.
    outcomes: [[Rows<S>; 2]; 10],
}

impl<S: Simd> Totalistic<S> {
    #[inline(always)]
    pub fn new(simd: S, birth: u16, survival: u16) -> Self {
        let (no, yes) = (Rows::<S>::splat(simd, 0), Rows::<S>::splat(simd, u64::MAX));
        let mut outcomes = [[no; 2]; 10];
        for (total, outcome) in outcomes.iter_mut().enumerate() {
            outcome[0] = if birth >> total & 1 == 1 { yes } else { no };
            outcome[1] = if survival << 1 >> total & 1 == 1 { yes } else { no };
        }
        Self { outcomes }
    }

    /// The outcome where the total is `even` or one more.
    #[inline(always)]
    fn pair(&self, simd: S, even: usize, ones: Rows<S>, centre: Rows<S>) -> Rows<S> {
        let (low, high) = (self.outcomes[even], self.outcomes[even + 1]);
        select(simd, ones, select(simd, centre, high[1], high[0]), select(simd, centre, low[1], low[0]))
    }
}

impl<S: Simd> Logic<S> for Totalistic<S> {
    #[inline(always)]
    fn next(&mut self, simd: S, above: Summary<S>, here: Summary<S>, below: Summary<S>) -> Rows<S> {
        let [ones, twos_a, twos_b, fours] = total(simd, above, here, below);
        let (twos, carry, centre) = (twos_a ^ twos_b, twos_a & twos_b, here[2]);
        let under_4 = select(simd, twos, self.pair(simd, 2, ones, centre), self.pair(simd, 0, ones, centre));
        let under_8 = select(simd, twos, self.pair(simd, 6, ones, centre), self.pair(simd, 4, ones, centre));
        let from_4 = select(simd, fours & carry, self.pair(simd, 8, ones, centre), under_8);
        select(simd, fours | carry, from_4, under_4)
    }
}
