//! The kinds of [`Column`] that the kernel advances: a block on its own, a strip between two other strips, a tile among
//! eight other tiles, and a strip that is a world's whole width.
//!
//! Each is 64 cells wide, and they differ in where they find the cells beyond their borders. Rows are either in natural
//! order, from top to bottom, or dealt out to lanes, in the order that `logic.rs` describes.
//!
//! With `n` vectors, dealing puts row `r` in lane `r / n` of vector `r % n`. A tile is 64 rows high, and a strip may
//! have any height.

use std::mem;

use super::lanes::{Lanes, Rows};
use super::logic::{Across, Column, Logic, rotate_ends};
use crate::life::{Edges, Tile};

/// The number of rows given to [`advance_rows`] must be a multiple of this, which is two of the widest vectors.
pub const ROW_MULTIPLE: usize = 16;

/// Advances `rows`, which are in natural order. The cells beyond their sides count as dead, and the first row follows
/// the last, so the border of wrong cells grows by one each generation. `spare` is room to work in, and must be at
/// least as long as `rows`.
#[inline(always)]
pub fn advance_rows<S: Lanes>(
    simd: S,
    logic: &mut impl Logic<S>,
    rows: &mut [u64],
    spare: &mut [u64],
    generations: usize,
) {
    debug_assert!(rows.len().is_multiple_of(ROW_MULTIPLE));
    if generations == 0 {
        return;
    }
    // The rows move between the two buffers an even number of times, and so end in the buffer where they began.
    let (mut spare, mut rows) = (&mut spare[..rows.len()], rows);
    for _ in 0..S::COUNT.ilog2() {
        riffle(simd, rows, spare);
        mem::swap(&mut rows, &mut spare);
    }
    for _ in 0..generations {
        logic.step(simd, SweptBlock(rows));
    }
    for _ in 0..S::COUNT.ilog2() {
        unriffle(simd, rows, spare);
        mem::swap(&mut rows, &mut spare);
    }
}

/// Writes `rows` to `out`, taking a row from the first half and a row from the second half in turn.
#[inline(always)]
fn riffle<S: Lanes>(simd: S, rows: &[u64], out: &mut [u64]) {
    let (first, second) = rows.split_at(rows.len() / 2);
    let halves = first.chunks_exact(S::COUNT).zip(second.chunks_exact(S::COUNT));
    for ((first, second), pair) in halves.zip(out.chunks_exact_mut(2 * S::COUNT)) {
        let (low, high) = S::interleave(simd.load(first, 0), simd.load(second, 0));
        S::store(low, pair, 0);
        S::store(high, pair, 1);
    }
}

/// Undoes [`riffle`]: the even rows go to the first half of `out`, and the odd rows to the second.
#[inline(always)]
fn unriffle<S: Lanes>(simd: S, rows: &[u64], out: &mut [u64]) {
    let (first, second) = out.split_at_mut(rows.len() / 2);
    let halves = first.chunks_exact_mut(S::COUNT).zip(second.chunks_exact_mut(S::COUNT));
    for ((first, second), pair) in halves.zip(rows.chunks_exact(2 * S::COUNT)) {
        let (even, odd) = S::deinterleave(simd.load(pair, 0), simd.load(pair, 1));
        S::store(even, first, 0);
        S::store(odd, second, 0);
    }
}

/// Rows that are advanced in place, with dead cells beyond their sides.
struct SweptBlock<'a>(&'a mut [u64]);

impl<S: Lanes> Column<S> for SweptBlock<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len() / S::COUNT
    }

    #[inline(always)]
    fn read(&self, simd: S, index: usize) -> Across<S> {
        let centre = simd.load(self.0, index);
        [centre << 1, centre, centre >> 1]
    }

    #[inline(always)]
    fn write(&mut self, index: usize, rows: Rows<S>) {
        S::store(rows, self.0, index);
    }
}

/// Writes the next generation of the middle one of three strips to `out`. The first row follows the last. All four
/// slices must be dealt out to lanes already, and have the same length.
#[inline(always)]
pub fn step_strip<S: Lanes>(simd: S, logic: &mut impl Logic<S>, [west, centre, east]: [&[u64]; 3], out: &mut [u64]) {
    let length = out.len();
    logic.step(simd, Strip { west: &west[..length], centre: &centre[..length], east: &east[..length], out });
}

struct Strip<'a> {
    west: &'a [u64],
    centre: &'a [u64],
    east: &'a [u64],
    out: &'a mut [u64],
}

impl<S: Lanes> Column<S> for Strip<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.out.len() / S::COUNT
    }

    #[inline(always)]
    fn read(&self, simd: S, index: usize) -> Across<S> {
        across(simd, [self.west, self.centre, self.east], index)
    }

    #[inline(always)]
    fn write(&mut self, index: usize, rows: Rows<S>) {
        S::store(rows, self.out, index);
    }
}

/// Returns the vector of `centre` at `index`, between the views of its cells' western and eastern neighbours. The
/// lowest bit is the westernmost cell.
#[inline(always)]
fn across<S: Lanes>(simd: S, [west, centre, east]: [&[u64]; 3], index: usize) -> Across<S> {
    let centre = simd.load(centre, index);
    [centre << 1 | simd.load(west, index) >> 63, centre, centre >> 1 | simd.load(east, index) << 63]
}

/// Writes the next generation of the middle one of nine `tiles` to `out`. The tiles are given in reading order. The
/// rows of every tile, and of `out`, are dealt out to lanes.
#[inline(always)]
pub fn step_among<S: Lanes>(simd: S, logic: &mut impl Logic<S>, tiles: [&Tile; 9], out: &mut Tile) {
    let [nw, n, ne, w, own, e, sw, s, se] = tiles;
    logic.step(simd, SurroundedTile { north: [nw, n, ne], middle: [w, own, e], south: [sw, s, se], out });
}

struct SurroundedTile<'a> {
    north: [&'a [u64]; 3],
    middle: [&'a [u64]; 3],
    south: [&'a [u64]; 3],
    out: &'a mut Tile,
}

impl SurroundedTile<'_> {
    /// Returns the middle tile's vector at `index`, with the lane numbered `lane` taken from the `other` row of tiles.
    #[inline(always)]
    fn mixed<S: Lanes>(&self, simd: S, index: usize, other: [&[u64]; 3], lane: usize) -> Across<S> {
        let mut mask = [0; 8];
        mask[lane] = u64::MAX;
        let mask = simd.load(&mask, 0);
        let theirs = across(simd, other, index);
        let mut mixed = self.read(simd, index);
        for (own, &theirs) in mixed.iter_mut().zip(&theirs) {
            *own = (*own & !mask) | (theirs & mask);
        }
        mixed
    }
}

impl<S: Lanes> Column<S> for SurroundedTile<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.out.len() / S::COUNT
    }

    #[inline(always)]
    fn read(&self, simd: S, index: usize) -> Across<S> {
        across(simd, self.middle, index)
    }

    #[inline(always)]
    fn write(&mut self, index: usize, rows: Rows<S>) {
        S::store(rows, self.out, index);
    }

    #[inline(always)]
    fn ends(&self, simd: S) -> [Across<S>; 2] {
        let last = self.out.len() / S::COUNT - 1;
        rotate_ends::<S>(self.mixed(simd, last, self.north, S::COUNT - 1), self.mixed(simd, 0, self.south, 0))
    }
}

/// Puts a tile that is dealt out to lanes back in natural order.
#[inline(always)]
pub fn undeal<S: Lanes>(simd: S, tile: &mut Tile) {
    for _ in 0..S::COUNT.ilog2() {
        unriffle(simd, &{ *tile }, tile);
    }
}

/// Where a row of at most 64 cells finds the cells beyond its ends.
#[derive(Clone, Copy)]
pub struct Ends {
    /// A mask with only the bit of the row's last cell set.
    last: u64,
    /// The distance from each end of the row to the cell that is copied beyond that end.
    distance: u32,
    /// The value 1 if cells are copied beyond the ends, or 0 if the cells there are dead.
    is_live: u64,
}

impl Ends {
    pub fn new(columns: u32, edges: Edges) -> Self {
        let distance = if edges == Edges::Wrap { columns - 1 } else { 0 };
        Self { last: 1 << (columns - 1), distance, is_live: matches!(edges, Edges::Wrap | Edges::Mirror).into() }
    }
}

/// Works like [`step_strip`] for a strip that is the world's whole width, and so needs no strips beside it.
#[inline(always)]
pub fn step_lone_strip<S: Lanes>(simd: S, logic: &mut impl Logic<S>, ends: Ends, rows: &[u64], out: &mut [u64]) {
    logic.step(simd, LoneStrip { ends, rows: &rows[..out.len()], out });
}

struct LoneStrip<'a> {
    ends: Ends,
    rows: &'a [u64],
    out: &'a mut [u64],
}

impl<S: Lanes> Column<S> for LoneStrip<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.out.len() / S::COUNT
    }

    #[inline(always)]
    fn read(&self, simd: S, index: usize) -> Across<S> {
        let Ends { last, distance, is_live } = self.ends;
        let centre = simd.load(self.rows, index) & simd.splat(last | (last - 1));
        let west = centre << 1 | (centre >> distance & simd.splat(is_live));
        let east = centre >> 1 | (centre << distance & simd.splat(last * is_live));
        [west, centre, east]
    }

    #[inline(always)]
    fn write(&mut self, index: usize, rows: Rows<S>) {
        S::store(rows, self.out, index);
    }
}
