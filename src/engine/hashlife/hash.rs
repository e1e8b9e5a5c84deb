//! The hashes of squares.
#![expect(clippy::inline_always, reason = "part of a kernel job")]
#![expect(clippy::cast_possible_truncation, reason = "hashes are folded on purpose")]

/// The fractional part of the golden ratio, in 64 bits. Multiplying by it spreads similar numbers far apart.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Another odd number with well-mixed bits, so that the two words of a pair are salted differently.
const SECOND_MULTIPLIER: u64 = 0xd1b5_4a32_d192_ed03;

/// Hashes an even number of words, in pairs. Each pair is salted with its position, so that their order matters.
#[inline(always)]
pub fn hash_words<const WORDS: usize>(words: &[u64; WORDS]) -> u32 {
    let mut sum: u64 = 0;
    for (&[a, b], salt) in words.as_chunks().0.iter().zip(1_u64..) {
        sum = sum.wrapping_add(mix(a, b, salt));
    }
    (sum.wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}

/// Multiplies the two salted words, and folds the 128-bit product into 64 bits.
#[inline(always)]
fn mix(a: u64, b: u64, salt: u64) -> u64 {
    let (a, b) = (a ^ salt.wrapping_mul(GOLDEN_RATIO), b ^ salt.wrapping_mul(SECOND_MULTIPLIER));
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
