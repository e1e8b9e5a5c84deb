//! The features of a 3 × 3 block that a rule's cases may ask about. Each is a circuit that works on one cell or on
//! vectors of cells.
//!
//! Asking about the neighbours one by one serves any rule. But a letter of an isotropic rule, such as the `i` of `3i`,
//! then takes up to eight patterns, one for each way of turning or reflecting it. So there are also invariants:
//! features that no turn or reflection changes. With the neighbour count, they tell every letter from every other. For
//! example, `3i` is a run of three neighbours with two corners side by side.
//!
//! The edges are the four neighbours that share a side with the cell, and the corners are the other four.

use std::ops::{BitAnd, BitOr, BitXor};

/// A cell's eight neighbours, clockwise from the north-west.
pub type Neighbours<T> = [T; 8];

/// The bit that each neighbour has in the nine-bit number of a block.
pub const NEIGHBOUR_BITS: Neighbours<u8> = [8, 7, 6, 3, 0, 1, 2, 5];

/// The number of features that [`invariants`] returns.
pub const INVARIANTS: usize = 7;

/// A value that a circuit can work on: a `bool` for one cell, or a vector with a bit for each of many cells.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Bits for T {}

/// Counts the live neighbours modulo 8. Returns the ones, twos and fours bits of the count.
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
    // This is set if an odd number of pairs of a live edge and a live corner touch each other.
    let odd_pairs = ((n ^ s) & (nw ^ ne)) ^ ((e ^ w) & (ne ^ se)) ^ ((s ^ w) & corners.ones);
    let run_of_three = (n & ne & (nw | e)) | (e & se & (ne | s)) | (s & sw & (se | w)) | (w & nw & (sw | n));
    [edges.ones, edges.twos, edges.fours, edges.two_side_by_side, corners.two_side_by_side, odd_pairs, run_of_three]
}

/// A summary of the four edge neighbours, or of the four corners: the bits of their live count, and whether exactly two
/// are alive and are next to each other in the ring.
struct Ring<T> {
    ones: T,
    twos: T,
    fours: T,
    two_side_by_side: T,
}

impl<T: Bits> Ring<T> {
    /// Summarises four cells, which must be given in clockwise order.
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
