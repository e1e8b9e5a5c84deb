//! One thread's share of a pass: it advances the tiles that are awake, and notes which tiles their changes wake.
//!
//! A tile is a square of up to 56 cells a side, and its halo is the ring of its neighbours' cells round it, 4 deep. A
//! pass advances the world by visiting each tile that is awake, which means that it or its halo differs from two passes
//! ago. It reads the front buffer and writes the back buffer. A band is four rows. A slot is a tile's index in the
//! map's vectors. A batch stacks the rows of several tiles for the kernel.
#![expect(clippy::inline_always, reason = "part of a kernel job")]

use std::{array, slice};

use super::bands::{Band, Bands};
use super::batch::{Batch, BatchMember};
use super::cells::{HALO, SIDE, TileReach, TileRows, TileShape, union};
use super::map::{TileSlot, VOID};
use super::wakes::{TileVisit, Wakes};
use crate::engine::kernel::{Job, Lanes, Logic};
use crate::life::Edges;

/// The working memory for one share of a pass.
#[derive(Default)]
pub struct Batches {
    /// The batch for tiles that touch no wall, which is an edge of the world that does not wrap.
    open: Batch,
    walled: Batch,
}

impl Batches {
    #[inline(always)]
    fn for_shape(&mut self, shape: TileShape) -> &mut Batch {
        if shape.has_wall() { &mut self.walled } else { &mut self.open }
    }
}

/// One share of a pass, which makes `visits`.
pub struct TilePass<'a> {
    pub visits: &'a [TileVisit],
    pub front: &'a [TileRows],
    /// The part of the back buffer that this share writes.
    pub back: &'a mut [TileRows],
    /// The slot of `back[0]`.
    pub first: usize,
    pub neighbours: &'a [[TileSlot; 8]],
    pub shapes: &'a [TileShape],
    pub edges: Edges,
    pub generations: usize,
    pub wakes: &'a mut Wakes,
}

impl Job for (TilePass<'_>, &mut Batches) {
    /// The number of rows that were given to the kernel.
    type Output = usize;

    #[inline(always)]
    fn run<S: Lanes>(self, simd: S, logic: &mut impl Logic<S>) -> usize {
        let (mut pass, batches) = self;
        let mut visits = pass.visits.iter();
        let mut rows = 0;
        while let Some(batch) = pass.fill(batches, &mut visits) {
            batch.advance(simd, logic, pass.generations, pass.edges);
            for member in &batch.members {
                pass.store(batch, member);
            }
            rows += batch.length;
            batch.clear();
        }
        rows
    }
}

impl TilePass<'_> {
    /// Adds tiles from `visits` until a batch is full, and returns that batch. Once the visits have run out, it returns
    /// any batch that is not empty.
    #[inline(always)]
    fn fill<'b>(&self, batches: &'b mut Batches, visits: &mut slice::Iter<'_, TileVisit>) -> Option<&'b mut Batch> {
        for &visit in visits {
            let shape = self.shapes[visit.slot as usize];
            let batch = batches.for_shape(shape);
            batch.add(visit, shape, &self.neighbours[visit.slot as usize], self.front);
            if batch.is_full() {
                return Some(batches.for_shape(shape));
            }
        }
        [&mut batches.open, &mut batches.walled].into_iter().find(|batch| batch.length > 0)
    }

    /// Writes a tile's new cells over those of two passes ago, and wakes whatever the differences reach.
    #[inline(always)]
    fn store(&mut self, batch: &Batch, member: &BatchMember) {
        let BatchMember { slot, shape, written, .. } = *member;
        let cells = self.back[slot as usize - self.first].0.as_chunks_mut::<HALO>().0;
        let mut changed = Bands::NONE;
        let mut changed_columns: Band = [0; HALO];
        for index in written.own() {
            let new = batch.band(member, index);
            let change: Band = array::from_fn(|row| new[row] ^ cells[index][row]);
            changed_columns = array::from_fn(|row| changed_columns[row] | change[row]);
            changed |= Bands::own_if(union(&change) != 0, index);
            cells[index] = new;
        }
        // Each changed band is treated as if it had changes in every column where any band has one. This may wake a few
        // more tiles than necessary.
        let changed_columns = union(&changed_columns);
        let within = |first, end| if changed.with_rows(first, end).is_empty() { 0 } else { changed_columns };
        let reach =
            TileReach::of_unions([within(0, HALO), changed_columns, within(shape.height() - HALO, SIDE)], shape);
        self.wake(slot, changed, reach);
    }

    /// Marks the `changed` bands of a tile, and of the neighbours in `reach`, for the next pass. If such a neighbour is
    /// missing, the change is noted as a spill, so that the neighbour is made.
    #[inline(always)]
    fn wake(&mut self, slot: TileSlot, changed: Bands, reach: TileReach) {
        self.wakes.changed[slot as usize] |= changed;
        let mut has_spilled = false;
        for (direction, &neighbour) in self.neighbours[slot as usize].iter().enumerate() {
            // Directions 0 to 2 are to the north, 3 and 4 are beside the tile, and the rest are to the south.
            let changed_in_neighbour = match direction {
                ..3 => Bands::SOUTH_HALO,
                3 | 4 => changed,
                _ => Bands::NORTH_HALO,
            };
            let is_reached = reach.includes(direction);
            self.wakes.changed[neighbour as usize] |= if is_reached { changed_in_neighbour } else { Bands::NONE };
            has_spilled |= is_reached && neighbour == VOID;
        }
        if has_spilled {
            self.wakes.spills.push((slot, reach));
        }
    }
}
