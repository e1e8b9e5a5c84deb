//! The hashes of squares.
#![expect(clippy::inline_always, reason = "part of a kernel job")]
#![expect(clippy::cast_possible_truncation, reason = "hashes are folded on purpose")]

#[inline(always)]
pub fn hash_words<const WORDS: usize>(words: &[u64; WORDS]) -> u32 {
    let mut sum: u64 = 0;
    for (&[a, b], salt) in words.as_chunks().0.iter().zip(1_u64..) {
        sum = sum.wrapping_add(mix(a, b, salt));
    }
    (sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

#[inline(always)]
fn mix(a: u64, b: u64, salt: u64) -> u64 {
    let (a, b) = (a ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15), b ^ salt.wrapping_mul(0xd1b5_4a32_d192_ed03));
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
