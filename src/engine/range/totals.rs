//! Adds up the neighbourhood totals of 32 cells at once, as two vectors of sums that wrap.
//!
//! A cell's worth is what its state counts for as a neighbour, and its total is the weighted sum of its neighbours'
//! worths. A stencil gives a total as a few lookups in tables of running sums, each multiplied by a factor.
#![expect(clippy::inline_always, reason = "code is compiled for a SIMD level only if it is inlined into the dispatch")]

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u16x16, u32x16};

/// The number of cells that are worked out together.
pub const LANES: usize = 32;
/// The number of cells in one vector of sums.
pub const HALF: usize = LANES / 2;

/// A vector that holds the sums of 16 cells.
pub trait Totals<S: Simd>: SimdInt<S, Element: Pod> {
    fn widened(bytes: u8x32<S>) -> [Self; 2];

    fn narrowed(masks: [Self::Mask; 2]) -> mask8x32<S>;

    /// Returns `value` in every lane, without the high bits that do not fit.
    fn wrapped(simd: S, value: u32) -> Self;
}

impl<S: Simd> Totals<S> for u16x16<S> {
    #[inline(always)]
    fn widened(bytes: u8x32<S>) -> [Self; 2] {
        bytes.widen().into()
    }

    #[inline(always)]
    fn narrowed([low, high]: [Self::Mask; 2]) -> mask8x32<S> {
        low.narrow(high)
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "sums wrap")]
    fn wrapped(simd: S, value: u32) -> Self {
        Self::splat(simd, value as u16)
    }
}

impl<S: Simd> Totals<S> for u32x16<S> {
    #[inline(always)]
    fn widened(bytes: u8x32<S>) -> [Self; 2] {
        let (low, high) = bytes.widen();
        let [low, high] = [low.widen(), high.widen()];
        [low.0.combine(low.1), high.0.combine(high.1)]
    }

    #[inline(always)]
    fn narrowed([low, high]: [Self::Mask; 2]) -> mask8x32<S> {
        let (low, high) = low.narrow(high).to_vector().split();
        mask8x32::from_vector(low.narrow(high))
    }

    #[inline(always)]
    fn wrapped(simd: S, value: u32) -> Self {
        Self::splat(simd, value)
    }
}

/// Turns the worths of 32 cells into running sums: each is the cell's worth plus the worths of all cells before it.
/// `before` holds the sum so far in every lane, and is updated.
#[inline(always)]
pub fn running_sums<S: Simd, T: Totals<S>>(mut sums: u8x32<S>, before: &mut T) -> [T; 2] {
    // Each half is summed alone. No worth is above 15, so the sum of 16 worths fits in a byte.
    let zeros = u8x32::splat(sums.token(), 0);
    sums += zeros.slide_within_blocks::<15>(sums);
    sums += zeros.slide_within_blocks::<14>(sums);
    sums += zeros.slide_within_blocks::<12>(sums);
    sums += zeros.slide_within_blocks::<8>(sums);
    let [low, high] = T::widened(sums);
    let [all_low, all_high] = T::widened(sums.swizzle_dyn_within_blocks(15));
    let halves = [*before + low, *before + all_low + high];
    *before += all_low + all_high;
    halves
}

/// A stencil's lookups as indices into the tables, for the rectangle's first cell. They are grouped by factor, because
/// multiplying is slow and most neighbourhoods have only the factors 1 and -1.
#[derive(Default)]
pub struct LookupIndices {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    multiplied: Vec<(usize, i32)>,
}

impl LookupIndices {
    /// Replaces the lookups with `lookups`, each of which is an index and its factor.
    pub fn set(&mut self, lookups: impl Iterator<Item = (usize, i32)>) {
        self.added.clear();
        self.subtracted.clear();
        self.multiplied.clear();
        for (place, factor) in lookups {
            match factor {
                1 => self.added.push(place),
                -1 => self.subtracted.push(place),
                _ => self.multiplied.push((place, factor)),
            }
        }
    }

    /// Returns the totals of 32 cells. `tables` must be sliced to start at the first cell's offset from the rectangle's
    /// first cell.
    #[inline(always)]
    pub fn add_up<S: Simd, T: Totals<S>>(&self, simd: S, tables: &[T::Element]) -> [T; 2] {
        let [mut low, mut high] = [T::wrapped(simd, 0); 2];
        for &place in &self.added {
            let sums: [T; 2] = load(simd, tables, place);
            low += sums[0];
            high += sums[1];
        }
        for &place in &self.subtracted {
            let sums: [T; 2] = load(simd, tables, place);
            low -= sums[0];
            high -= sums[1];
        }
        for &(place, factor) in &self.multiplied {
            let sums: [T; 2] = load(simd, tables, place);
            let factor = T::wrapped(simd, factor.cast_unsigned());
            low += sums[0] * factor;
            high += sums[1] * factor;
        }
        [low, high]
    }

    /// Returns the two indices that are added and then the two that are subtracted, if those are all the lookups, as
    /// they are for a box.
    pub fn corners(&self) -> Option<[usize; 4]> {
        match (&self.added[..], &self.subtracted[..], &self.multiplied[..]) {
            (&[a, b], &[c, d], []) => Some([a, b, c, d]),
            _ => None,
        }
    }
}

/// Does what [`LookupIndices::add_up`] does, for the four indices from [`LookupIndices::corners`].
#[inline(always)]
pub fn add_corners<S: Simd, T: Totals<S>>(simd: S, tables: &[T::Element], corners: [usize; 4]) -> [T; 2] {
    let [a, b]: [[T; 2]; 2] = [load(simd, tables, corners[0]), load(simd, tables, corners[1])];
    let [c, d]: [[T; 2]; 2] = [load(simd, tables, corners[2]), load(simd, tables, corners[3])];
    [a[0] + b[0] - c[0] - d[0], a[1] + b[1] - c[1] - d[1]]
}

#[inline(always)]
fn load<S: Simd, T: Totals<S>>(simd: S, tables: &[T::Element], place: usize) -> [T; 2] {
    let (low, high) = tables[place..place + LANES].split_at(HALF);
    [T::from_slice(simd, low), T::from_slice(simd, high)]
}

/// A range of consecutive totals.
#[derive(Clone, Copy)]
pub struct TotalsSpan {
    first: u32,
    /// The number of totals in the range after `first`.
    more: u32,
}

impl TotalsSpan {
    pub fn new(first: i32, last: i32) -> Self {
        Self { first: first.cast_unsigned(), more: last.abs_diff(first) }
    }
}

/// Returns a mask of the cells whose totals lie in any of `spans`.
#[inline(always)]
pub fn within<S: Simd, T: Totals<S>>(simd: S, spans: &[TotalsSpan], totals: [T; 2]) -> mask8x32<S> {
    let mut found = [T::Mask::splat(simd, false); 2];
    for span in spans {
        for (found, totals) in found.iter_mut().zip(totals) {
            // A total below the span wraps round to far above it.
            *found |= (totals - T::wrapped(simd, span.first)).simd_le(T::wrapped(simd, span.more));
        }
    }
    T::narrowed(found)
}
