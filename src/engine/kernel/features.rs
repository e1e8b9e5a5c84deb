//! What a rule's cases may ask about a 3 × 3 block, as circuits that work on one cell or on vectors of them.
//!
//! Asking about the neighbours one by one serves any rule, but an isotropic rule's letter is then up to eight patterns,
//! one for each way of turning it. So there are also invariants, which no turn or reflection changes, and which with
//! the count tell every letter from every other. `3i`, for one, is a run of three with two corners side by side.

use std::ops::{BitAnd, BitOr, BitXor};

/// Clockwise from the north-west.
pub type Neighbours<T> = [T; 8];

/// Their bits in a block.
pub const NEIGHBOUR_BITS: Neighbours<u8> = [8, 7, 6, 3, 0, 1, 2, 5];

pub const INVARIANTS: usize = 7;

pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Bits for T {}

/// Modulo 8: ones, twos and fours.
#[inline(always)]
pub fn count<T: Bits>([nw, n, ne, e, se, s, sw, w]: Neighbours<T>) -> [T; 3] {
    let edges = Ring::of(n, e, s, w);
    let corners = Ring::of(nw, ne, se, sw);
    let carry = edges.ones & corners.ones;
    let twos = edges.twos ^ corners.twos;
    let fours = edges.fours ^ corners.fours ^ ((edges.twos & corners.twos) | (twos & carry));
    [edges.ones ^ corners.ones, twos ^ carry, fours]
}

#[inline(always)]
pub fn invariants<T: Bits>([nw, n, ne, e, se, s, sw, w]: Neighbours<T>) -> [T; INVARIANTS] {
    let edges = Ring::of(n, e, s, w);
    let corners = Ring::of(nw, ne, se, sw);
    // Whether the pairs of an edge and a corner that touch are odd in number.
    let odd_pairs = ((n ^ s) & (nw ^ ne)) ^ ((e ^ w) & (ne ^ se)) ^ ((s ^ w) & corners.ones);
    let run_of_three = (n & ne & (nw | e)) | (e & se & (ne | s)) | (s & sw & (se | w)) | (w & nw & (sw | n));
    [edges.ones, edges.twos, edges.fours, edges.two_side_by_side, corners.two_side_by_side, odd_pairs, run_of_three]
}

/// The live cells among the four edges, or among the four corners.
struct Ring<T> {
    ones: T,
    twos: T,
    fours: T,
    two_side_by_side: T,
}

impl<T: Bits> Ring<T> {
    /// Clockwise.
    #[inline(always)]
    fn of(a: T, b: T, c: T, d: T) -> Self {
        let two_side_by_side = (a ^ c) & (b ^ d);
        Self {
            ones: (a ^ c) ^ (b ^ d),
            twos: two_side_by_side | ((a & c) ^ (b & d)),
            fours: (a & c) & (b & d),
            two_side_by_side,
        }
    }
}
