//! The base case, in which the kernel advances four leaves.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use arrayvec::ArrayVec;

use super::leaf::Leaf;
use super::squares::{Id, Squares};
use crate::engine::kernel::{Job, Lanes, Logic, advance_block};

/// The middle of each square after up to 16 generations, with its hash.
pub struct Middles<'a, 'b> {
    pub squares: &'a Squares<'b>,
    pub ids: &'a [Id],
    pub generations: usize,
    pub out: &'a mut ArrayVec<(Leaf, u32), 9>,
}

impl Job for Middles<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) {
        for &id in self.ids {
            let mut block = self.squares.tile(id);
            advance_block(simd, logic, &mut block, self.generations.saturating_sub(8));
            // In the last eight generations, the top and bottom eight rows can no longer reach the middle.
            advance_block(simd, logic, &mut block[8..].as_chunks_mut::<48>().0[0], self.generations.min(8));
            let middle = Leaf::cut(&block, 16, 16);
            let hash = middle.hash();
            self.squares.prefetch_leaf(hash);
            self.out.push((middle, hash));
        }
    }
}
