//! The engine for Larger than Life rules, whose neighbourhoods reach many cells away.
//!
//! Cells are bytes in large blocks, and only the rectangles within reach of a change are worked out. This file decides
//! which rectangles those are, and shares them among threads.
//!
//! The reach is the greatest distance at which a cell can be a neighbour. A band is a run of whole rows of a rectangle.

mod blocks;
mod stencil;
mod sums;
mod totals;

use std::iter;

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::blocks::{ByteBlocks, length};
use self::sums::{Scratch, SumOutcome, Summing};
use crate::engine::driver::{self, Stepwise};
use crate::engine::interface::{Engine, Settings, Work};
use crate::life::{Cells, Error, Interned, MAX_PLANES, MemoryBudget, Point, Progress, RangeRule, Rect, Topology};

/// The least work in a generation, in simple operations, that is worth sharing among threads.
const WORTH_SHARING: usize = 100_000;

pub struct RangeEngine {
    summing: Summing,
    blocks: ByteBlocks,
    topology: Topology,
    budget: MemoryBudget,
    generation: u128,
    /// For each block, the bounds of its cells that are within reach of a change.
    due: FxHashMap<Point, Rect>,
    /// The rectangles of `due`, split into bands, each with room for its next generation. Entries at the end may be
    /// spare.
    jobs: Vec<(Rect, SumOutcome)>,
    /// The working memory of each thread.
    scratches: Vec<Scratch>,
    count_after_freeing: usize,
}

impl RangeEngine {
    pub fn new(rule: Interned<RangeRule>, topology: Topology, settings: &Settings) -> Self {
        Self {
            summing: Summing::new(rule, settings.vectors),
            blocks: ByteBlocks::new(rule.reach(), topology),
            topology,
            budget: settings.budget,
            generation: 0,
            due: FxHashMap::default(),
            jobs: Vec::new(),
            scratches: Vec::new(),
            count_after_freeing: 0,
        }
    }

    /// Adds `reached`, the cells within reach of a change, to the rectangles that are due in the blocks that it meets.
    fn note_change(due: &mut FxHashMap<Point, Rect>, blocks: &ByteBlocks, reached: Rect) {
        for (place, part, _) in blocks.real_parts(reached) {
            due.entry(place).and_modify(|due| *due = due.union(part)).or_insert(part);
        }
    }
}

impl Stepwise for RangeEngine {
    const EFFORT_BETWEEN_LOOKS: usize = 300_000;
    const LEAST_GROWTH: usize = 8;

    fn is_settled(&self) -> bool {
        self.due.is_empty()
    }

    /// Estimates the number of simple operations in the next generation.
    fn effort(&self) -> usize {
        self.due.values().map(|&rect| self.summing.effort(rect)).sum()
    }

    fn is_worth_sharing(&self) -> bool {
        let mut bands = self.due.values().flat_map(|&rect| self.summing.bands_of(rect));
        self.effort() >= WORTH_SHARING && bands.nth(1).is_some()
    }

    fn piece_count(&self) -> usize {
        self.blocks.len()
    }

    fn piece_count_after_freeing(&self) -> usize {
        self.count_after_freeing
    }

    fn free_empty(&mut self) {
        self.blocks.free_empty();
        self.count_after_freeing = self.blocks.len();
    }

    fn check_budget(&self, threads: usize) -> Result<(), Error> {
        let block_bytes = self.blocks.len() as u64 * self.blocks.bytes_each();
        let scratch_bytes = self.due.values().map(|&rect| self.summing.bytes_for(rect)).max().unwrap_or(0);
        let due_cells: u64 = self.due.values().map(|rect| rect.width() * rect.height()).sum();
        // Each cell that is due counts twice: once for its next generation, and once for a block that it may need.
        self.budget.check(block_bytes + 2 * due_cells + scratch_bytes * threads as u64)
    }

    fn step(&mut self, threads: usize, progress: &Progress) -> Result<(), Error> {
        let Self { summing, blocks, due, jobs, scratches, generation, .. } = self;
        scratches.resize_with(scratches.len().max(threads), Scratch::default);
        let mut count = 0;
        for band in due.values().flat_map(|&rect| summing.bands_of(rect)) {
            match jobs.get_mut(count) {
                Some((rect, _)) => *rect = band,
                None => jobs.push((band, SumOutcome::default())),
            }
            count += 1;
        }
        let jobs = &mut jobs[..count];
        let work_out = |(rect, outcome): &mut (Rect, SumOutcome), scratch: &mut Scratch| {
            progress.check()?;
            summing.work_out(blocks, *rect, *generation, scratch, outcome);
            Ok::<(), Error>(())
        };
        if threads == 1 {
            jobs.iter_mut().try_for_each(|job| work_out(job, &mut scratches[0]))?;
        } else {
            // Rectangles differ a great deal in size, so each thread takes the next when it is free.
            let waiting = Mutex::new(jobs.iter_mut());
            let take = || waiting.lock().next();
            scratches[..threads]
                .par_iter_mut()
                .try_for_each(|scratch| iter::from_fn(take).try_for_each(|job| work_out(job, scratch)))?;
        }
        due.clear();
        for (rect, SumOutcome { states, pitch, changed }) in jobs {
            let Some(changed) = *changed else { continue };
            let first = length(changed.top.abs_diff(rect.top)) * *pitch + length(changed.left.abs_diff(rect.left));
            blocks.copy_in(changed, &states[first..], *pitch);
            Self::note_change(due, blocks, changed.grown(summing.rule.reach()));
        }
        self.generation += 1;
        Ok(())
    }
}

impl Engine for RangeEngine {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        driver::advance(self, remaining, work)
    }

    fn snapshot(&mut self) -> Cells {
        self.blocks.cells(MAX_PLANES)
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.budget.check(cells.tile_count().saturating_mul(64 * 64))?;
        let reach = self.summing.rule.reach();
        let mut blocks = ByteBlocks::new(reach, self.topology);
        let mut due = FxHashMap::default();
        cells.on_the_lattice().try_for_each_tile(|corner, tile| {
            blocks.copy_in(Rect::sized(corner.clamped(), 64, 64), tile.states().as_flattened(), 64);
            Self::note_change(&mut due, &blocks, tile.occupied.bounds().moved(corner).clamped().grown(reach));
            self.budget.check(blocks.len() as u64 * blocks.bytes_each())?;
            progress.check()
        })?;
        self.count_after_freeing = blocks.len();
        self.blocks = blocks;
        self.due = due;
        Ok(())
    }

    fn set_generation(&mut self, generation: u128) {
        self.generation = generation;
    }
}
