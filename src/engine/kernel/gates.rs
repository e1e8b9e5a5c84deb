//! Three-input logic gates.
//!
//! AVX-512 does any such gate in one instruction. The compiler does not find the shortest circuit by itself, so for
//! AVX-512 the truth tables are given outright.

use super::lanes::{Lanes, Rows};

/// Truth tables. Bit `4a + 2b + c` of a table is the output for the inputs `a`, `b` and `c`.
const ODD_PARITY: i32 = 0x96;
const MAJORITY: i32 = 0xe8;
const A_XOR_B_AND_C: i32 = 0x78;

/// Adds three bits in every position. Returns the ones bit of each sum, and then the twos bit.
#[inline(always)]
pub fn add<S: Lanes>(simd: S, a: Rows<S>, b: Rows<S>, c: Rows<S>) -> (Rows<S>, Rows<S>) {
    match (simd.ternary::<ODD_PARITY>(a, b, c), simd.ternary::<MAJORITY>(a, b, c)) {
        (Some(ones), Some(twos)) => (ones, twos),
        _ => (a ^ b ^ c, (a & b) | ((a ^ b) & c)),
    }
}

/// Returns `value`, flipped wherever both `a` and `b` are set.
#[inline(always)]
pub fn toggle<S: Lanes>(simd: S, value: Rows<S>, a: Rows<S>, b: Rows<S>) -> Rows<S> {
    match simd.ternary::<A_XOR_B_AND_C>(value, a, b) {
        Some(toggled) => toggled,
        None => value ^ (a & b),
    }
}

/// Returns the cells that live under Life: those whose 3 × 3 total, `ones + 2 * (twos_a + twos_b) + 4 * fours`, is 3,
/// or is 4 with `centre` alive. Returns `None` if this kind of vector has no three-input gates.
#[inline(always)]
pub fn ternary_life<S: Lanes>(
    simd: S,
    [ones, twos_a, twos_b, fours]: [Rows<S>; 4],
    centre: Rows<S>,
) -> Option<Rows<S>> {
    // These three tables come from an exhaustive search of three-gate circuits.
    let high = simd.ternary::<0x43>(twos_a, twos_b, fours)?;
    let low = simd.ternary::<0x35>(ones, fours, centre)?;
    simd.ternary::<0x24>(ones, high, low)
}
