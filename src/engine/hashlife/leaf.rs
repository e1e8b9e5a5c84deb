//! 32 × 32 leaves, and the hashes of squares.
#![expect(clippy::inline_always, reason = "part of a kernel job")]
#![expect(clippy::cast_possible_truncation, reason = "rows are cut into halves, and hashes folded, on purpose")]

use bytemuck::{Pod, Zeroable};

use crate::life::Tile;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Leaf([u32; 32]);

impl Leaf {
    pub const EMPTY: Self = Self([0; 32]);

    /// The cells of `tile` from (`x`, `y`) on.
    #[inline(always)]
    pub fn cut(tile: &Tile, x: usize, y: usize) -> Self {
        let mut leaf = Self::EMPTY;
        for (own, row) in leaf.0.iter_mut().zip(&tile[y..y + 32]) {
            *own = (row >> x) as u32;
        }
        leaf
    }

    #[inline(always)]
    pub fn join(leaves: &[Self; 4]) -> Tile {
        let mut tile = [0; 64];
        for half in 0..2 {
            for row in 0..32 {
                tile[half * 32 + row] =
                    u64::from(leaves[half * 2].0[row]) | u64::from(leaves[half * 2 + 1].0[row]) << 32;
            }
        }
        tile
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    #[inline(always)]
    pub fn hash(&self) -> u32 {
        let words: &[[u64; 2]; 8] = bytemuck::cast_ref(self);
        let mut sum: u64 = 0;
        for (&[a, b], salt) in words.iter().zip(1_u64..) {
            sum = sum.wrapping_add(mix(a, b, salt));
        }
        finish(sum)
    }
}

/// The hash of four ids.
#[inline(always)]
pub fn hash_ids(ids: [u32; 4]) -> u32 {
    let [a, b]: [u64; 2] = bytemuck::cast(ids);
    finish(mix(a, b, 1))
}

#[inline(always)]
fn mix(a: u64, b: u64, salt: u64) -> u64 {
    let (a, b) = (a ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15), b ^ salt.wrapping_mul(0xd1b5_4a32_d192_ed03));
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn finish(sum: u64) -> u32 {
    (sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
