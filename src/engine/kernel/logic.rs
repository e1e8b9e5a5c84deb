//! What a rule does, and the column of rows that it does it to.
//!
//! The rows are dealt out to the lanes in runs: with `n` vectors, row `r` is in lane `r / n` of vector `r % n`. The
//! rows above and below a vector's are then the vectors before and after it, so lanes are shifted only at the ends.

use super::lanes::{Lanes, Rows};

/// Some rows three times over: each cell's western neighbour, the cell, and its eastern neighbour.
pub type Across<S> = [Rows<S>; 3];

/// Rows of 64 cells, of which the first follows the last.
pub trait Column<S: Lanes> {
    /// In vectors. At least one.
    fn len(&self) -> usize;

    fn read(&self, simd: S, index: usize) -> Across<S>;

    /// Sets a vector of the next generation. It may not be read after that.
    fn write(&mut self, index: usize, rows: Rows<S>);
}

pub trait Logic<S: Lanes> {
    /// Advances `column` by one generation.
    fn step(&mut self, simd: S, column: impl Column<S>);
}

/// From the last vector, what lies above the first.
#[inline(always)]
pub fn to_next_lane<S: Lanes, const N: usize>(mut planes: [Rows<S>; N]) -> [Rows<S>; N] {
    for plane in &mut planes {
        *plane = S::to_next_lane(*plane);
    }
    planes
}

/// From the first vector, what lies below the last.
#[inline(always)]
pub fn to_previous_lane<S: Lanes, const N: usize>(mut planes: [Rows<S>; N]) -> [Rows<S>; N] {
    for plane in &mut planes {
        *plane = S::to_previous_lane(*plane);
    }
    planes
}
