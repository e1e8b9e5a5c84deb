//! The few things that the kernel asks of a processor's vectors.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

/// A row of 64 cells in each lane.
pub type Rows<S> = <S as Lanes>::Rows;

/// A value of such a type shows that the processor has its vectors.
pub trait Lanes: Copy {
    type Rows: Copy
        + BitAnd<Output = Self::Rows>
        + BitOr<Output = Self::Rows>
        + BitXor<Output = Self::Rows>
        + BitAndAssign
        + BitOrAssign
        + Not<Output = Self::Rows>
        + Shl<u32, Output = Self::Rows>
        + Shr<u32, Output = Self::Rows>;

    /// 2, 4 or 8.
    const COUNT: usize;

    fn splat(self, row: u64) -> Self::Rows;

    /// The vector at `index` of those in `rows`.
    fn load(self, rows: &[u64], index: usize) -> Self::Rows;

    fn store(vector: Self::Rows, rows: &mut [u64], index: usize);

    /// The last lane goes to the first.
    fn to_next_lane(rows: Self::Rows) -> Self::Rows;

    fn to_previous_lane(rows: Self::Rows) -> Self::Rows;

    /// A lane from each in turn.
    fn interleave(first: Self::Rows, second: Self::Rows) -> (Self::Rows, Self::Rows);

    fn deinterleave(low: Self::Rows, high: Self::Rows) -> (Self::Rows, Self::Rows);

    /// The three-input gate with truth table `TABLE`, on a processor that has such an instruction.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, _: Self::Rows, _: Self::Rows, _: Self::Rows) -> Option<Self::Rows> {
        None
    }
}

impl<S: Simd> Lanes for S {
    type Rows = S::u64s;

    const COUNT: usize = S::u64s::LEN;

    #[inline(always)]
    fn splat(self, row: u64) -> S::u64s {
        S::u64s::splat(self, row)
    }

    // By arrays, so that the compiler can see that an index below a count of vectors is in bounds.
    #[inline(always)]
    fn load(self, rows: &[u64], index: usize) -> S::u64s {
        let lanes: &[u64] = match Self::COUNT {
            2 => &rows.as_chunks::<2>().0[index],
            4 => &rows.as_chunks::<4>().0[index],
            _ => &rows.as_chunks::<8>().0[index],
        };
        S::u64s::from_slice(self, lanes)
    }

    #[inline(always)]
    fn store(vector: S::u64s, rows: &mut [u64], index: usize) {
        vector.store_slice(match Self::COUNT {
            2 => &mut rows.as_chunks_mut::<2>().0[index],
            4 => &mut rows.as_chunks_mut::<4>().0[index],
            _ => &mut rows.as_chunks_mut::<8>().0[index],
        });
    }

    #[inline(always)]
    fn to_next_lane(rows: S::u64s) -> S::u64s {
        rows.rotate_elements_right::<1>()
    }

    #[inline(always)]
    fn to_previous_lane(rows: S::u64s) -> S::u64s {
        rows.rotate_elements_left::<1>()
    }

    #[inline(always)]
    fn interleave(first: S::u64s, second: S::u64s) -> (S::u64s, S::u64s) {
        first.interleave(second)
    }

    #[inline(always)]
    fn deinterleave(low: S::u64s, high: S::u64s) -> (S::u64s, S::u64s) {
        low.deinterleave(high)
    }
}
