//! The two halves of the kernel: a [`Logic`] applies a rule, and a [`Column`] supplies the rows that it is applied to.
//!
//! A column's rows are dealt out to the lanes in runs: with `n` vectors, row `r` is in lane `r / n` of vector `r % n`.
//! The rows above and below those of one vector are then simply the vectors before and after it, so rows move between
//! lanes only at the ends of the column.

use super::lanes::{Lanes, Rows};

/// Three views of one vector of rows: each cell's western neighbour, the cell itself, and its eastern neighbour.
pub type Across<S> = [Rows<S>; 3];

/// A stack of rows of 64 cells. The first row follows the last, unless the column overrides [`Column::ends`].
pub trait Column<S: Lanes> {
    /// Returns the length of the column in vectors, which is at least one.
    fn len(&self) -> usize;

    fn read(&self, simd: S, index: usize) -> Across<S>;

    /// Writes the next generation of the vector at `index`. The caller must not read that vector afterwards.
    fn write(&mut self, index: usize, rows: Rows<S>);

    /// Returns the rows above those of the first vector, and the rows below those of the last vector.
    #[inline(always)]
    fn ends(&self, simd: S) -> [Across<S>; 2] {
        rotate_ends::<S>(self.read(simd, self.len() - 1), self.read(simd, 0))
    }
}

pub trait Logic<S: Lanes> {
    /// Advances `column` by one generation.
    fn step(&mut self, simd: S, column: impl Column<S>);
}

/// Rotates the rows of `last` to the next lane, and those of `first` to the previous lane. They then line up as the
/// rows above the first vector and below the last.
#[inline(always)]
pub fn rotate_ends<S: Lanes>(mut last: Across<S>, mut first: Across<S>) -> [Across<S>; 2] {
    for (last, first) in last.iter_mut().zip(&mut first) {
        *last = S::to_next_lane(*last);
        *first = S::to_previous_lane(*first);
    }
    [last, first]
}
