//! What a rule does, and the column of rows that it does it to.
//!
//! The rows are dealt out to the lanes in runs: with `n` vectors, row `r` is in lane `r / n` of vector `r % n`. The
//! rows above and below a vector's are then the vectors before and after it, so lanes are shifted only at the ends.

use super::lanes::{Lanes, Rows};

/// Some rows three times over: each cell's western neighbour, the cell, and its eastern neighbour.
pub type Across<S> = [Rows<S>; 3];

/// Rows of 64 cells, of which the first follows the last unless the column has other ends.
pub trait Column<S: Lanes> {
    /// In vectors. At least one.
    fn len(&self) -> usize;

    fn read(&self, simd: S, index: usize) -> Across<S>;

    /// Sets a vector of the next generation. It may not be read after that.
    fn write(&mut self, index: usize, rows: Rows<S>);

    /// What lies above the first vector, and below the last.
    #[inline(always)]
    fn ends(&self, simd: S) -> [Across<S>; 2] {
        turned::<S>(self.read(simd, self.len() - 1), self.read(simd, 0))
    }
}

pub trait Logic<S: Lanes> {
    /// Advances `column` by one generation.
    fn step(&mut self, simd: S, column: impl Column<S>);
}

/// Moves the last vector to the next lanes, and the first to the previous ones.
#[inline(always)]
pub fn turned<S: Lanes>(mut last: Across<S>, mut first: Across<S>) -> [Across<S>; 2] {
    for (last, first) in last.iter_mut().zip(&mut first) {
        *last = S::to_next_lane(*last);
        *first = S::to_previous_lane(*first);
    }
    [last, first]
}
