//! Three-input logic gates.
//!
//! AVX-512 does any of them in one instruction, but the compiler does not find the shortest circuit
//! by itself, so there the truth tables are given outright.

use fearless_simd::prelude::*;

pub type Rows<S> = <S as Simd>::u64s;

/// The gate with truth table `TABLE`, on a processor that has such an instruction.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn ternary<S: Simd, const TABLE: i32>(simd: S, a: Rows<S>, b: Rows<S>, c: Rows<S>) -> Option<Rows<S>> {
    use fearless_simd::{Avx512, u64x8};

    fearless_simd::kernel!(
        #[inline(always)]
        fn gate<const TABLE: i32>(avx: Avx512, a: u64x8<Avx512>, b: u64x8<Avx512>, c: u64x8<Avx512>) -> u64x8<Avx512> {
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(avx)
        }
    );

    let avx = simd.level().as_avx512()?;
    let a = u64x8::from_slice(avx, a.as_slice());
    let b = u64x8::from_slice(avx, b.as_slice());
    let c = u64x8::from_slice(avx, c.as_slice());
    Some(Rows::<S>::from_slice(simd, gate::<TABLE>(avx, a, b, c).as_slice()))
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn ternary<S: Simd, const TABLE: i32>(_: S, _: Rows<S>, _: Rows<S>, _: Rows<S>) -> Option<Rows<S>> {
    None
}

/// The sum of three bits: ones, then twos.
#[inline(always)]
pub fn add<S: Simd>(simd: S, a: Rows<S>, b: Rows<S>, c: Rows<S>) -> (Rows<S>, Rows<S>) {
    match (ternary::<S, 0x96>(simd, a, b, c), ternary::<S, 0xe8>(simd, a, b, c)) {
        (Some(ones), Some(twos)) => (ones, twos),
        _ => (a ^ b ^ c, (a & b) | ((a ^ b) & c)),
    }
}

/// `value`, flipped wherever both `a` and `b` are set.
#[inline(always)]
pub fn toggle<S: Simd>(simd: S, value: Rows<S>, a: Rows<S>, b: Rows<S>) -> Rows<S> {
    match ternary::<S, 0x78>(simd, value, a, b) {
        Some(toggled) => toggled,
        None => value ^ (a & b),
    }
}

/// Whether a block's total, `ones + 2 * (twos_a + twos_b) + 4 * fours`, is 3, or is 4 with `centre` alive.
/// `None` on a processor with no three-input gates.
#[inline(always)]
pub fn ternary_life<S: Simd>(simd: S, [ones, twos_a, twos_b, fours]: [Rows<S>; 4], centre: Rows<S>) -> Option<Rows<S>> {
    // These three tables come from an exhaustive search of three-gate circuits.
    let high = ternary::<S, 0x43>(simd, twos_a, twos_b, fours)?;
    let low = ternary::<S, 0x35>(simd, ones, fours, centre)?;
    ternary::<S, 0x24>(simd, ones, high, low)
}
