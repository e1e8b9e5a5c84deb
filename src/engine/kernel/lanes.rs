//! The few operations that the kernel needs from a processor's vectors.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

/// A vector with a row of 64 cells in each lane.
pub type Rows<S> = <S as Lanes>::Rows;

/// A kind of vector and its operations. A value of an implementing type proves that the processor has those vectors.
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

    /// The number of lanes in a vector: 2, 4 or 8.
    const COUNT: usize;

    fn splat(self, row: u64) -> Self::Rows;

    /// Loads the vector at `index` from `rows`. The index counts whole vectors, not rows.
    fn load(self, rows: &[u64], index: usize) -> Self::Rows;

    fn store(vector: Self::Rows, rows: &mut [u64], index: usize);

    /// Moves each row to the next lane. The row in the last lane goes to the first.
    fn to_next_lane(rows: Self::Rows) -> Self::Rows;

    fn to_previous_lane(rows: Self::Rows) -> Self::Rows;

    /// Takes a lane from `first` and a lane from `second` in turn. Returns the low half and the high half of the
    /// result.
    fn interleave(first: Self::Rows, second: Self::Rows) -> (Self::Rows, Self::Rows);

    /// Undoes [`Self::interleave`]. Returns the even lanes, and then the odd lanes.
    fn deinterleave(low: Self::Rows, high: Self::Rows) -> (Self::Rows, Self::Rows);

    /// Applies the three-input gate whose truth table is `TABLE`. Returns `None` if this kind of vector has no such
    /// instruction.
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

    // The rows are viewed as arrays, so that the compiler can see that an index below the number of vectors is in
    // bounds.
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
