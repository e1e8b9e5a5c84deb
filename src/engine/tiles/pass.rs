//! Visiting the tiles that are awake.
//!
//! The rows that each needs are stacked in a batch, which the kernel advances as one column. Where two runs of rows meet
//! they spoil each other, but only in the bands at their ends, which are not kept.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::array;
use std::ops::Range;

use super::bands::{Band, Bands};
use super::cells::{HALO, Reach, SIDE, Shape, TileRows, union};
use super::map::{Slot, VOID};
use super::wakes::{Visit, Wakes};
use crate::engine::kernel::{Job, Lanes, Logic, ROW_MULTIPLE, advance_rows};
use crate::life::Edges;

/// Few enough to stay in the nearest cache.
const BATCH_ROWS: usize = 512;
const WHOLE_TILE_ROWS: usize = SIDE + 2 * HALO;

/// Room for a share of a pass to work in. Tiles at a wall go a generation at a time, so they have their own batch.
#[derive(Default)]
pub struct Batches {
    open: Batch,
    walled: Batch,
}

#[repr(align(64))]
struct Rows([u64; BATCH_ROWS]);

#[derive(Default)]
struct Batch {
    rows: Box<Rows>,
    spare: Box<Rows>,
    length: usize,
    members: Vec<Member>,
}

impl Default for Rows {
    fn default() -> Self {
        Self([0; BATCH_ROWS])
    }
}

/// A tile in a batch.
struct Member {
    slot: Slot,
    shape: Shape,
    read: Bands,
    written: Bands,
    rows: Range<usize>,
}

/// Makes `visits`, whose cells in the buffer being written are `back`, starting from slot `first`.
pub struct Pass<'a> {
    pub visits: &'a [Visit],
    pub front: &'a [TileRows],
    pub back: &'a mut [TileRows],
    pub first: usize,
    pub neighbours: &'a [[Slot; 8]],
    pub shapes: &'a [Shape],
    pub edges: Edges,
    pub generations: usize,
    pub wakes: &'a mut Wakes,
}

impl Job for (Pass<'_>, &mut Batches) {
    /// The rows that were worked on.
    type Output = usize;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> usize {
        let (mut pass, batches) = self;
        let mut visits = pass.visits.iter();
        let mut rows = 0;
        while let Some(batch) = pass.fill(batches, &mut visits) {
            let has_walls = batch.members[0].shape.has_wall();
            let (rounds, generations) = if has_walls { (pass.generations, 1) } else { (1, pass.generations) };
            for _ in 0..rounds {
                for member in batch.members.iter().take_while(|_| has_walls) {
                    fill_beyond_walls(&mut batch.rows.0[member.rows.clone()], member, pass.edges);
                }
                let column = &mut batch.rows.0[..batch.length.next_multiple_of(ROW_MULTIPLE)];
                advance_rows(simd, logic, column, &mut batch.spare.0, generations);
            }
            for member in &batch.members {
                pass.store(&batch.rows.0[member.rows.clone()], member);
            }
            batch.members.clear();
            rows += std::mem::take(&mut batch.length);
        }
        rows
    }
}

impl Pass<'_> {
    /// Adds tiles until a batch is full. After the last, gives any batch that is not empty.
    #[inline(always)]
    fn fill<'b>(&self, batches: &'b mut Batches, visits: &mut std::slice::Iter<'_, Visit>) -> Option<&'b mut Batch> {
        let is_full = |batch: &Batch| batch.length + WHOLE_TILE_ROWS > BATCH_ROWS;
        for &visit in visits {
            let shape = self.shapes[visit.slot as usize];
            let batch = if shape.has_wall() { &mut batches.walled } else { &mut batches.open };
            self.gather(visit, shape, batch);
            if is_full(batch) {
                return Some(if shape.has_wall() { &mut batches.walled } else { &mut batches.open });
            }
        }
        [&mut batches.open, &mut batches.walled].into_iter().find(|batch| batch.length > 0)
    }

    #[inline(always)]
    fn gather(&self, Visit { slot, changed }: Visit, shape: Shape, batch: &mut Batch) {
        // The southern halo of a tile that is cut short is not where its bit says.
        let changed = if shape.height() < SIDE { Bands::ALL } else { changed };
        let written = changed.spread().within(0, shape.height());
        let read = if shape.height() < SIDE { Bands::ALL } else { written.spread() };
        let around = &self.neighbours[slot as usize];
        let rows_of = |slot: Slot| &self.front[slot as usize].0;
        let start = batch.length;
        let out = &mut batch.rows.0[start..][..WHOLE_TILE_ROWS];
        let mut length = 0;
        if read.meets(Bands::NORTH_HALO) {
            let first = usize::from(shape.down.before).clamp(HALO, SIDE) - HALO;
            join([rows_of(around[0]), rows_of(around[1]), rows_of(around[2])], first, shape, out);
            length = HALO;
        }
        let beside = [rows_of(around[3]), rows_of(slot), rows_of(around[4])];
        for index in read.own() {
            join(beside, index * HALO, shape, &mut out[length..]);
            length += HALO;
        }
        if read.meets(Bands::SOUTH_HALO) {
            length -= SIDE - shape.height();
            join([rows_of(around[5]), rows_of(around[6]), rows_of(around[7])], 0, shape, &mut out[length..]);
            length += HALO;
        }
        batch.length += length;
        batch.members.push(Member { slot, shape, read, written, rows: start..start + length });
    }

    /// Writes a tile's new cells over those of two passes ago, and wakes whatever the differences reach.
    #[inline(always)]
    fn store(&mut self, rows: &[u64], &Member { slot, shape, read, written, .. }: &Member) {
        let cells = self.back[slot as usize - self.first].0.as_chunks_mut::<HALO>().0;
        let mut changed = Bands::NONE;
        let mut all: Band = [0; HALO];
        for index in written.own() {
            let band = &rows[read.count_before(index) * HALO..][..HALO];
            let mut new: Band = array::from_fn(|row| band[row] & shape.own_bits());
            if (index + 1) * HALO > shape.height() {
                new = array::from_fn(|row| if index * HALO + row < shape.height() { new[row] } else { 0 });
            }
            let change: Band = array::from_fn(|row| new[row] ^ cells[index][row]);
            all = array::from_fn(|row| all[row] | change[row]);
            changed |= Bands::own_if(union(&change) != 0, index);
            cells[index] = new;
        }
        let all = union(&all);
        let within = |first, end| if changed.within(first, end).is_empty() { 0 } else { all };
        let reach = Reach::of_unions([within(0, HALO), all, within(shape.height() - HALO, SIDE)], shape);
        self.wakes.changed[slot as usize] |= changed;
        let mut has_spilled = false;
        for (direction, &neighbour) in self.neighbours[slot as usize].iter().enumerate() {
            let seen = match direction {
                ..3 => Bands::SOUTH_HALO,
                3 | 4 => changed,
                _ => Bands::NORTH_HALO,
            };
            let is_reached = reach.includes(direction);
            self.wakes.changed[neighbour as usize] |= if is_reached { seen } else { Bands::NONE };
            has_spilled |= is_reached & (neighbour == VOID);
        }
        if has_spilled {
            self.wakes.spills.push((slot, reach));
        }
    }
}

/// A band of a tile from row `first` on, with the halo on each side.
#[inline(always)]
fn join([west, own, east]: [&[u64; SIDE]; 3], first: usize, shape: Shape, out: &mut [u64]) {
    let (west, own, east) = (&west[first..][..HALO], &own[first..][..HALO], &east[first..][..HALO]);
    let band: Band =
        array::from_fn(|row| west[row] >> (shape.across.before % 64) | own[row] | east[row] << (shape.across.own % 64));
    out[..HALO].copy_from_slice(&band);
}

/// Sets the cells just beyond a tile's walls, for one generation.
#[inline(always)]
fn fill_beyond_walls(rows: &mut [u64], &Member { shape, read, .. }: &Member, edges: Edges) {
    let mirrored = if edges == Edges::Mirror { u64::MAX } else { 0 };
    let west = u64::from(shape.across.has_wall_before) << (HALO - 1);
    let east = u64::from(shape.across.has_wall_after) << HALO << shape.across.own;
    for row in &mut *rows {
        *row = *row & !(west | east) | (*row >> 1 & west | *row << 1 & east) & mirrored;
    }
    if shape.down.has_wall_before && read.meets(Bands::NORTH_HALO) {
        rows[HALO - 1] = rows[HALO] & mirrored;
    }
    if shape.down.has_wall_after && read.meets(Bands::SOUTH_HALO) {
        let beyond = rows.len() - HALO;
        rows[beyond] = rows[beyond - 1] & mirrored;
    }
}
