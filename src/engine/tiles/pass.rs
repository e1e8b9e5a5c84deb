//! Visiting the tiles that are awake.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::array;

use fearless_simd::{prelude::*, u64x4, u64x8};

use super::cells::{Cells, HALO, OWN, Reach, SIDE};
use super::map::{Slot, VOID};
use crate::engine::kernel::{Job, Logic, advance_block};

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
    fn run<S: Simd>(self, simd: S, logic: &mut impl Logic<S>) {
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
fn gather<S: Simd>(simd: S, front: &[Cells], slot: Slot, around: &[Slot; 8]) -> [u64; 64] {
    const ACROSS: u32 = 56;
    let [north_west, north, north_east, west, east, south_west, south, south_east] =
        array::from_fn(|direction| &front[around[direction] as usize].0);
    let own = &front[slot as usize].0;
    let mut block = [0; 64];
    for index in 0..SIDE / 8 {
        let rows = index * 8..index * 8 + 8;
        let joined = u64x8::from_slice(simd, &own[rows.clone()])
            | u64x8::from_slice(simd, &west[rows.clone()]) >> ACROSS
            | u64x8::from_slice(simd, &east[rows.clone()]) << ACROSS;
        joined.store_slice(&mut block[rows]);
    }
    let halo = halo_rows(simd, south, north)
        | halo_rows(simd, south_west, north_west) >> ACROSS
        | halo_rows(simd, south_east, north_east) << ACROSS;
    halo.store_slice(&mut block[SIDE..]);
    block
}

#[inline(always)]
fn halo_rows<S: Simd>(simd: S, south: &[u64; SIDE], north: &[u64; SIDE]) -> u64x8<S> {
    u64x4::from_slice(simd, &south[..HALO]).combine(u64x4::from_slice(simd, &north[SIDE - HALO..]))
}

/// Writes the block's own cells over `cells`, and tells whether and where they differ.
#[inline(always)]
fn store<S: Simd>(simd: S, block: &[u64; 64], cells: &mut Cells) -> (bool, Reach) {
    let mut changes = [u64x8::splat(simd, 0); SIDE / 8];
    let mut all = u64x8::splat(simd, 0);
    for (index, change) in changes.iter_mut().enumerate() {
        let rows = index * 8..index * 8 + 8;
        let new = u64x8::from_slice(simd, &block[rows.clone()]) & OWN;
        *change = new ^ u64x8::from_slice(simd, &cells.0[rows.clone()]);
        all |= *change;
        new.store_slice(&mut cells.0[rows]);
    }
    let (upper, lower) = all.split();
    let all = union(upper | lower);
    (all != 0, Reach::of_unions(union(changes[0].split().0), all, union(changes[SIDE / 8 - 1].split().1)))
}

#[inline(always)]
fn union<S: Simd>(rows: u64x4<S>) -> u64 {
    let (first, second) = rows.split();
    let pair = first | second;
    pair[0] | pair[1]
}
