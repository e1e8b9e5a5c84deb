//! Decides which rectangles each generation must work out, and shares them among threads.

use std::iter;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::blocks::{ByteBlocks, length};
use super::sums::{Scratch, SumOutcome, Summing};
use crate::engine::interface::{Engine, Settings, Work};
use crate::engine::threads::with_all_awake;
use crate::life::{Cells, Error, Interned, MAX_PLANES, MemoryBudget, Point, Progress, RangeRule, Rect, Topology};

/// The least work in a generation, in simple operations, that is worth sharing among threads.
const WORTH_SHARING: usize = 100_000;
/// The work, in simple operations, between checks of the clock.
const BETWEEN_LOOKS: usize = 300_000;
/// Empty blocks are freed when the number of blocks has doubled since the last freeing, and grown by this many more.
const LEAST_GROWTH: usize = 8;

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

    fn note_change(due: &mut FxHashMap<Point, Rect>, blocks: &ByteBlocks, reached: Rect) {
        for (place, part, _) in blocks.real_parts(reached) {
            due.entry(place).and_modify(|due| *due = due.union(part)).or_insert(part);
        }
    }

    fn effort(&self) -> usize {
        self.due.values().map(|&rect| self.summing.effort(rect)).sum()
    }

    fn is_worth_sharing(&self) -> bool {
        self.effort() >= WORTH_SHARING
            && self.due.values().flat_map(|&rect| self.summing.bands_of(rect)).nth(1).is_some()
    }

    /// Advances until `remaining` is 0. Stops early at the deadline, or if another number of threads would suit the
    /// work.
    fn run(&mut self, remaining: &mut u128, threads: usize, work: Work<'_>) -> Result<(), Error> {
        let was_worth_sharing = self.is_worth_sharing();
        self.scratches.resize_with(self.scratches.len().max(threads), Scratch::default);
        let mut since_look = 0;
        while *remaining > 0 {
            if self.due.is_empty() {
                *remaining = 0;
                break;
            }
            self.make_room(threads)?;
            since_look += self.effort();
            self.step(threads, work.progress)?;
            *remaining -= 1;
            if since_look >= BETWEEN_LOOKS {
                since_look = 0;
                if work.is_overdue() || self.is_worth_sharing() != was_worth_sharing {
                    break;
                }
            }
        }
        Ok(())
    }

    fn make_room(&mut self, threads: usize) -> Result<(), Error> {
        // Each rectangle that is due counts twice: once for its next generation, and once for a block that it may need.
        let largest = self.due.values().map(|&rect| self.summing.bytes_for(rect)).max().unwrap_or(0);
        let due: u64 = self.due.values().map(|rect| rect.width() * rect.height()).sum();
        let bytes =
            |blocks: &ByteBlocks| blocks.len() as u64 * blocks.bytes_each() + 2 * due + largest * threads as u64;
        if self.blocks.len() > 2 * self.count_after_freeing + LEAST_GROWTH
            || self.budget.check(bytes(&self.blocks)).is_err()
        {
            self.blocks.free_empty();
            self.count_after_freeing = self.blocks.len();
        }
        self.budget.check(bytes(&self.blocks))
    }

    /// Advances by one generation. If the step is cancelled, the cells are left as they were.
    fn step(&mut self, threads: usize, progress: &Progress) -> Result<(), Error> {
        let Self { summing, blocks, due, jobs, scratches, generation, .. } = self;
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
            progress.check().map(|()| summing.work_out(blocks, *rect, *generation, scratch, outcome))
        };
        if threads == 1 {
            jobs.iter_mut().try_for_each(|job| work_out(job, &mut scratches[0]))?;
        } else {
            // Rectangles differ a great deal in size, so each thread takes the next when it is free.
            let waiting = Mutex::new(jobs.iter_mut());
            let take = || waiting.lock().ok()?.next();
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
        while *remaining > 0 {
            match self.is_worth_sharing().then(|| work.threads.borrow_pool()).flatten().as_deref() {
                Some(pool) => with_all_awake(pool, || self.run(remaining, pool.current_num_threads(), work))?,
                None => self.run(remaining, 1, work)?,
            }
            if work.is_overdue() {
                break;
            }
        }
        Ok(())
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
