//! Visiting the tiles that are awake.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::array;

use super::cells::{HALO, Reach, SIDE, Shape, TileRows, union};
use super::map::{Slot, VOID};
use super::wakes::Wakes;
use crate::engine::kernel::{Job, Lanes, Logic, advance_block};
use crate::life::Edges;

/// Visits `slots`, whose cells in the buffer being written are `back`, starting from slot `first`.
pub struct Pass<'a> {
    pub slots: &'a [Slot],
    pub front: &'a [TileRows],
    pub back: &'a mut [TileRows],
    pub first: usize,
    pub neighbours: &'a [[Slot; 8]],
    pub shapes: &'a [Shape],
    pub edges: Edges,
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
            let shape = self.shapes[slot as usize];
            let mut block = gather(simd, self.front, slot, around, shape);
            let mut left = self.generations;
            while left > 0 {
                let mut generations = left;
                if shape.has_wall() {
                    fill_beyond_walls(&mut block, shape, self.edges);
                    generations = 1;
                }
                advance_block(simd, logic, &mut block, generations);
                left -= generations;
            }
            let (is_changed, reach) = store(simd, &mut block, shape, &mut self.back[slot as usize - self.first]);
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

/// The tile's own rows, then the four south of it, and last the four north: the kernel joins last to first.
#[inline(always)]
fn gather<S: Lanes>(simd: S, front: &[TileRows], slot: Slot, around: &[Slot; 8], shape: Shape) -> [u64; 64] {
    let [north_west, north, north_east, west, east, south_west, south, south_east] =
        array::from_fn(|direction| &front[around[direction] as usize].0);
    let mut block = [0; 64];
    join(simd, [west, &front[slot as usize].0, east], shape, &mut block);
    let halo = [
        &halo_rows(south_west, north_west, shape),
        &halo_rows(south, north, shape),
        &halo_rows(south_east, north_east, shape),
    ];
    join(simd, halo, shape, &mut block[SIDE..]);
    if shape.height() < SIDE {
        block.copy_within(SIDE..SIDE + HALO, shape.height());
    }
    block
}

#[inline(always)]
fn join<S: Lanes, const N: usize>(simd: S, [west, own, east]: [&[u64; N]; 3], shape: Shape, out: &mut [u64]) {
    for index in 0..N / S::COUNT {
        let west = simd.load(west, index) >> u32::from(shape.across.before % 64);
        let east = simd.load(east, index) << u32::from(shape.across.own % 64);
        S::store(west | simd.load(own, index) | east, out, index);
    }
}

#[inline(always)]
fn halo_rows(south: &[u64; SIDE], north: &[u64; SIDE], shape: Shape) -> [u64; 2 * HALO] {
    let north = &north[usize::from(shape.down.before).clamp(HALO, SIDE) - HALO..];
    bytemuck::cast([south.as_chunks::<HALO>().0[0], north.as_chunks::<HALO>().0[0]])
}

/// Sets the cells just beyond the tile's walls, for one generation.
#[inline(always)]
fn fill_beyond_walls(block: &mut [u64; 64], shape: Shape, edges: Edges) {
    let mirrored = if edges == Edges::Mirror { u64::MAX } else { 0 };
    let west = u64::from(shape.across.has_wall_before) << (HALO - 1);
    let east = u64::from(shape.across.has_wall_after) << HALO << shape.across.own;
    for row in &mut *block {
        *row = *row & !(west | east) | (*row >> 1 & west | *row << 1 & east) & mirrored;
    }
    if shape.down.has_wall_before {
        block[63] = block[0] & mirrored;
    }
    if shape.down.has_wall_after {
        block[shape.height()] = block[shape.height() - 1] & mirrored;
    }
}

/// Writes the block's own cells over `cells`, and tells whether and where they differ.
#[inline(always)]
fn store<S: Lanes>(simd: S, block: &mut [u64; 64], shape: Shape, cells: &mut TileRows) -> (bool, Reach) {
    if shape.height() < SIDE {
        block[shape.height()..].fill(0);
    }
    let mut changes = [0; SIDE];
    let mut all = simd.splat(0);
    for index in 0..SIDE / S::COUNT {
        let new = simd.load(block, index) & simd.splat(shape.own_bits());
        let change = new ^ simd.load(&cells.0, index);
        all |= change;
        S::store(change, &mut changes, index);
        S::store(new, &mut cells.0, index);
    }
    let mut lanes = [0; 8];
    S::store(all, &mut lanes, 0);
    let all = union(&lanes[..S::COUNT]);
    (all != 0, Reach::with_union(&changes, all, shape))
}
