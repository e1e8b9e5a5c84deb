//! Visiting the tiles that are awake.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::array;

use super::cells::{Cells, HALO, OWN, Reach, SIDE};
use super::map::{Slot, VOID};
use crate::engine::kernel::{Job, Lanes, Logic, advance_block};

/// What a share of a pass found out about the next one.
#[derive(Default)]
pub struct Wakes {
    /// A byte for each slot, 1 if it must be visited. Bytes, because setting one needs no read.
    pub flags: Vec<u8>,
    /// Tiles that reached into a neighbour which does not exist.
    pub spills: Vec<(Slot, Reach)>,
}

/// Visits `slots`, whose cells in the buffer being written are `back`, starting from slot `first`.
pub struct Pass<'a> {
    pub slots: &'a [Slot],
    pub front: &'a [Cells],
    pub back: &'a mut [Cells],
    pub first: usize,
    pub neighbours: &'a [[Slot; 8]],
    pub generations: usize,
    pub wakes: &'a mut Wakes,
}

impl Job for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) {
        let Wakes { flags, spills } = self.wakes;
        for &slot in self.slots {
            let around = &self.neighbours[slot as usize];
            let mut block = gather(simd, self.front, slot, around);
            advance_block(simd, logic, &mut block, self.generations);
            let (is_changed, reach) = store(simd, &block, &mut self.back[slot as usize - self.first]);
            flags[slot as usize] |= u8::from(is_changed);
            let mut has_spilled = false;
            for (direction, &neighbour) in around.iter().enumerate() {
                let is_reached = reach.includes(direction);
                flags[if is_reached { neighbour } else { VOID } as usize] = 1;
                has_spilled |= is_reached && neighbour == VOID;
            }
            if has_spilled {
                spills.push((slot, reach));
            }
        }
    }
}

/// The tile's own rows, then the four south of it, then the four north: the kernel joins last to first.
#[inline(always)]
fn gather<S: Lanes>(simd: S, front: &[Cells], slot: Slot, around: &[Slot; 8]) -> [u64; 64] {
    const ACROSS: u32 = 56;
    let [north_west, north, north_east, west, east, south_west, south, south_east] =
        array::from_fn(|direction| &front[around[direction] as usize].0);
    let own = &front[slot as usize].0;
    let mut block = [0; 64];
    for index in 0..SIDE / S::COUNT {
        let joined = simd.load(own, index) | simd.load(west, index) >> ACROSS | simd.load(east, index) << ACROSS;
        S::store(joined, &mut block, index);
    }
    let [middle, western, eastern] =
        [halo_rows(south, north), halo_rows(south_west, north_west), halo_rows(south_east, north_east)];
    for index in 0..2 * HALO / S::COUNT {
        let joined =
            simd.load(&middle, index) | simd.load(&western, index) >> ACROSS | simd.load(&eastern, index) << ACROSS;
        S::store(joined, &mut block[SIDE..], index);
    }
    block
}

#[inline(always)]
fn halo_rows(south: &[u64; SIDE], north: &[u64; SIDE]) -> [u64; 2 * HALO] {
    bytemuck::cast([south.as_chunks::<HALO>().0[0], north.as_chunks::<HALO>().0[SIDE / HALO - 1]])
}

/// Writes the block's own cells over `cells`, and tells whether and where they differ.
#[inline(always)]
fn store<S: Lanes>(simd: S, block: &[u64; 64], cells: &mut Cells) -> (bool, Reach) {
    let mut changes = [0; SIDE];
    let mut all = simd.splat(0);
    for index in 0..SIDE / S::COUNT {
        let new = simd.load(block, index) & simd.splat(OWN);
        let change = new ^ simd.load(&cells.0, index);
        all |= change;
        S::store(change, &mut changes, index);
        S::store(new, &mut cells.0, index);
    }
    let mut lanes = [0; 8];
    S::store(all, &mut lanes, 0);
    let all = union(&lanes[..S::COUNT]);
    (all != 0, Reach::of_unions(union(&changes[..HALO]), all, union(&changes[SIDE - HALO..])))
}

#[inline(always)]
fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}
