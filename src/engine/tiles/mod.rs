//! The sparse engine for unlimited worlds and large grids. Tiles exist only near live cells, and sleep once settled.
//!
//! A tile is 56 cells a side. Its *halo* is the ring of cells round it, 4 deep, which belong to its neighbours.
//! Together they make a 64 × 64 block, which is enough to advance the tile by four generations. A *visit* advances one
//! tile, and a *pass* visits every tile that is awake. The *stride* is the number of generations in a pass: four or
//! one. A pass may be split into *shares*, one for each thread.
//!
//! Every pass reads the front buffer and writes the back buffer, which holds the tile as it was two passes ago. A tile
//! whose surroundings are also as they were then would come out the same, so it is skipped: it *sleeps*. Still lifes
//! and oscillators of period 2 therefore sleep, as do those of period 4 and 8 at a stride of four. In a tile that is
//! awake, each band of four rows is skipped on the same grounds.

mod bands;
mod batch;
mod cells;
mod convert;
mod lattice;
mod map;
mod pass;
mod wakes;

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::bands::Bands;
use self::batch::WHOLE_TILE_ROWS;
use self::cells::{HALO, SIDE, TileReach};
use self::convert::{RememberedSnapshot, TILES_PER_CHANGE, flip, pattern_of};
use self::lattice::{HALO_CELLS, TileLattice};
use self::map::{BYTES_PER_TILE, TileMap, TileSlot};
use self::pass::{Batches, TilePass};
use self::wakes::{TileVisit, Wakes};
use crate::engine::interface::{Engine, Extent, TileCosts, TileEngine, Work, at_most};
use crate::engine::kernel::Kernel;
use crate::engine::threads::with_all_awake;
use crate::life::numbers::to_f64;
use crate::life::{Cells, Error, MemoryBudget, Progress, Rect, Size, Topology, WideRect};

/// The least work that is worth giving to a thread. Handing over less costs more than it saves.
const TIME_PER_THREAD: Duration = Duration::from_micros(24);
/// The time that a visit to a whole tile takes under Life on the quickest processor. It is the estimate until visits
/// have been timed, and a lower limit afterwards.
const QUICKEST_VISIT: Duration = Duration::from_nanos(48);
/// About how many rows of work a visit's bookkeeping is worth.
const BOOKKEEPING_ROWS: usize = 16;
/// The number of visits between checks of the clock and the cancel flag.
const VISITS_PER_LOOK: usize = 1024;
/// A run shorter than this is not worth waking every tile for a longer stride.
const SHORT_RUN: u128 = 16;
/// The fixed cost of a pass, measured in visits to whole tiles.
const PASS_OVERHEAD: usize = 8;
const FEWEST_TILES_PER_THREAD: usize = 16;
/// Empty tiles are freed once there have been this many visits for each tile.
const VISITS_BETWEEN_FREEINGS: usize = 256;
/// Empty tiles are also freed when the number of tiles has doubled since the last freeing, and grown by this many more.
const LEAST_GROWTH: usize = 8;

/// The places of the two buffers in `Tiles::remembered`.
const FRONT: usize = 0;
const BACK: usize = 1;

pub struct Tiles {
    map: TileMap,
    kernel: Arc<Kernel>,
    budget: MemoryBudget,
    /// The visits to make next, in the order of their slots.
    awake: Vec<TileVisit>,
    /// What each share of a pass found must be woken. There is always at least one entry.
    wakes: Vec<Wakes>,
    /// The working memory of each share.
    batches: Vec<Batches>,
    /// The number of rows that the last pass gave to the kernel.
    rows_worked: usize,
    /// The tiles that were edited since the last pass. Their cells do not follow from the generation before, so these
    /// tiles stay awake until the edited buffer has been written over, two passes later.
    edited: Vec<TileSlot>,
    /// The last snapshots of the front buffer and the back buffer, while they are worth patching.
    remembered: [Option<RememberedSnapshot>; 2],
    /// The number of generations in a pass. Tiles can sleep only after two passes in a row with the same stride.
    stride: usize,
    passes_at_stride: u64,
    visits_since_freeing: usize,
    /// The number of tiles that the last load or freeing left.
    count_after_freeing: usize,
    /// The lowest average time of a visit, where each average is taken between two checks of the clock.
    visit_time: Option<Duration>,
}

/// The reason why `Tiles::run` stopped.
#[derive(PartialEq, Eq)]
enum Pause {
    /// The generations or the time ran out.
    Done,
    ToChangeThreads,
}

impl Tiles {
    pub const SIDE: usize = SIDE;

    /// Whether a grid of `size` can be run on tiles.
    pub fn suit(size: Size) -> bool {
        size.rows().min(size.columns()) as usize >= HALO
    }

    pub fn new(topology: Topology, kernel: Arc<Kernel>, budget: MemoryBudget) -> Self {
        Self::with_lattice(TileLattice::new(topology), kernel, budget)
    }

    fn with_lattice(lattice: TileLattice, kernel: Arc<Kernel>, budget: MemoryBudget) -> Self {
        Self {
            map: TileMap::new(lattice, budget),
            kernel,
            budget,
            awake: Vec::new(),
            wakes: vec![Wakes::default()],
            batches: Vec::new(),
            rows_worked: 0,
            edited: Vec::new(),
            remembered: [None, None],
            stride: 0,
            passes_at_stride: 0,
            visits_since_freeing: 0,
            count_after_freeing: 0,
            visit_time: None,
        }
    }

    /// Returns the number of tiles that the last pass visited.
    #[cfg(test)]
    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// Returns the work of the last pass, measured in visits to whole tiles.
    pub fn effort(&self) -> usize {
        (self.rows_worked + BOOKKEEPING_ROWS * self.awake.len()).div_ceil(WHOLE_TILE_ROWS + BOOKKEEPING_ROWS)
    }

    /// Whether the last pass could skip settled tiles. The first two passes after a change of stride cannot.
    pub fn can_sleep(&self) -> bool {
        self.passes_at_stride > 2
    }

    /// Runs passes on `shares` threads until the generations or the time run out, or another number of threads would
    /// suit the work better. `longest` is the longest stride to use.
    fn run(&mut self, remaining: &mut u128, longest: usize, work: Work<'_>, shares: usize) -> Result<Pause, Error> {
        let mut visits = 0;
        let mut since = Instant::now();
        while *remaining > 0 {
            let stride = if *remaining >= longest as u128 { longest } else { 1 };
            if stride != self.stride {
                self.stride = stride;
                self.passes_at_stride = 0;
            }
            self.choose_awake()?;
            if self.awake.is_empty() && *remaining >= 2 * stride as u128 {
                // No tile is awake, so the whole world repeats every two passes.
                self.rows_worked = 0;
                *remaining %= 2 * stride as u128;
                continue;
            }
            self.pass(shares);
            *remaining -= stride as u128;
            visits += self.effort() + PASS_OVERHEAD;
            if visits >= VISITS_PER_LOOK {
                let started = mem::replace(&mut since, Instant::now());
                self.note_visits(visits / shares, started);
                visits = 0;
                work.progress.check()?;
                if work.is_overdue() {
                    return Ok(Pause::Done);
                }
                if self.shares_wanted(work) != shares {
                    return Ok(Pause::ToChangeThreads);
                }
            }
        }
        Ok(Pause::Done)
    }

    fn note_visits(&mut self, visits_per_thread: usize, since: Instant) {
        let time = since.elapsed() / u32::try_from(visits_per_thread.max(1)).unwrap_or(u32::MAX);
        self.visit_time = Some(self.visit_time.map_or(time, |least| least.min(time)));
    }

    /// Returns the number of threads that the work of the last pass would keep usefully busy.
    fn shares_wanted(&self, work: Work<'_>) -> usize {
        let quickest = QUICKEST_VISIT.as_nanos() * self.kernel.cost() as u128;
        let tiles_per_thread =
            TIME_PER_THREAD.as_nanos() / self.visit_time.unwrap_or_default().as_nanos().max(quickest);
        match self.effort() / at_most(tiles_per_thread, usize::MAX).max(FEWEST_TILES_PER_THREAD) {
            0 | 1 => 1,
            most => work.threads.count().min(most),
        }
    }

    /// Makes the visits in `awake` on `shares` threads, and swaps the buffers. The visits are in order of slot, which
    /// is a tile's index in the buffers, so each share can have its own part of the back buffer.
    fn pass(&mut self, shares: usize) {
        let TileMap { front, back, neighbours, shapes, lattice, .. } = &mut self.map;
        self.wakes.resize_with(self.wakes.len().max(shares), Wakes::default);
        self.batches.resize_with(self.wakes.len(), Batches::default);
        let mut rest = &mut back[..];
        let mut first = 0;
        let shares_of_visits = self.awake.chunks(self.awake.len().div_ceil(shares).max(1));
        let passes = shares_of_visits.zip(&mut self.wakes).map(|(visits, wakes)| {
            let end = visits.last().map_or(first, |visit| visit.slot as usize + 1);
            let (back, later) = mem::take(&mut rest).split_at_mut(end - first);
            rest = later;
            wakes.make_room(front.len());
            TilePass {
                visits,
                front,
                back,
                first: mem::replace(&mut first, end),
                neighbours,
                shapes,
                edges: lattice.edges,
                generations: self.stride,
                wakes,
            }
        });
        let jobs = passes.zip(&mut self.batches);
        self.rows_worked = if shares > 1 {
            jobs.collect::<Vec<_>>().into_par_iter().map(|job| self.kernel.run(job)).sum()
        } else {
            jobs.map(|job| self.kernel.run(job)).sum()
        };
        mem::swap(front, back);
        self.remembered.swap(FRONT, BACK);
        self.remembered[FRONT] =
            self.remembered[FRONT].take().and_then(|old| old.after_visiting(&self.awake, &self.map));
        for slot in self.edited.drain(..) {
            self.wakes[0].wake(slot);
        }
        self.passes_at_stride += 1;
        self.visits_since_freeing += self.awake.len();
    }

    /// Lists the visits of the next pass, from the changes that the last pass found. After an error it is safe to call
    /// this again.
    fn choose_awake(&mut self) -> Result<(), Error> {
        let Some((all, others)) = self.wakes.split_first_mut() else { return Ok(()) };
        for other in others {
            all.take_from(other);
        }
        if all.make_spilled_tiles(&mut self.map).is_err() {
            self.map.free_empty();
            all.make_spilled_tiles(&mut self.map)?;
        }
        self.awake.clear();
        all.list(&mut self.awake);
        // Freeing looks at every tile, so it waits until that cost is small compared with the work done since the last
        // time.
        let has_run_long = self.visits_since_freeing > VISITS_BETWEEN_FREEINGS * self.map.len();
        let has_grown = self.map.len() > 2 * self.count_after_freeing + LEAST_GROWTH && self.passes_at_stride > 0;
        let has_settled = self.awake.is_empty() && self.visits_since_freeing >= self.map.len().max(1);
        if has_run_long || has_grown || has_settled {
            // A freed tile that is still listed has no neighbours and no cells, so its visit changes nothing.
            self.map.free_empty();
            self.visits_since_freeing = 0;
            self.count_after_freeing = self.map.len();
        }
        if self.passes_at_stride < 2 {
            self.awake.clear();
            self.awake.extend(self.map.iter().map(|(_, slot)| TileVisit { slot, changed: Bands::ALL }));
            self.awake.sort_unstable_by_key(|visit| visit.slot);
        }
        Ok(())
    }
}

impl Engine for Tiles {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        if self.map.is_mostly_free() {
            let cells = self.snapshot();
            let mut fresh = self.emptied();
            fresh.load(&cells, work.progress)?;
            *self = fresh;
        }
        // A change of stride wakes every tile, so a short run that would end at a stride of one stays at it.
        let keeps_short_stride = self.stride == 1 && *remaining < SHORT_RUN && !remaining.is_multiple_of(HALO as u128);
        let longest = if keeps_short_stride { 1 } else { HALO };
        loop {
            let shares = self.shares_wanted(work);
            let pool = if shares > 1 { work.threads.borrow_pool() } else { None };
            let pause = match pool {
                Some(pool) => with_all_awake(&pool, || self.run(remaining, longest, work, shares))?,
                None => self.run(remaining, longest, work, 1)?,
            };
            if pause == Pause::Done {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self) -> Cells {
        let pattern = match self.remembered[FRONT].take() {
            Some(old) => old.patched(&self.map),
            None => pattern_of(&self.map, self.map.iter()),
        };
        let has_room = self.budget.check(2 * BYTES_PER_TILE * self.map.len() as u64).is_ok();
        self.remembered[FRONT] = has_room.then(|| RememberedSnapshot::new(pattern.clone()));
        pattern.into()
    }

    fn extent(&mut self) -> Extent {
        // With the processor's own instructions for counting bits, this count takes no longer than a generation.
        self.kernel.vectors().run(
            #[inline(always)]
            || {
                let mut population = 0;
                let mut bounds: Option<Rect> = None;
                for (place, slot) in self.map.iter() {
                    let rows = &self.map.front[slot as usize].0;
                    let count = self.map.front[slot as usize].population();
                    population += count;
                    let tile = self.map.lattice.rect(place);
                    if count > 0 && bounds.is_none_or(|bounds| !bounds.encloses(tile)) {
                        let Some(area) = WideRect::of_rows(rows) else { continue };
                        let own = area.moved(tile.top_left().offset(-HALO_CELLS, 0).into()).clamped();
                        bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
                    }
                }
                Extent { population: population.into(), bounds }
            },
        )
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        if self.take_edit(cells)? {
            return Ok(());
        }
        let lattice = cells.occupied().bounds().map_or(self.map.lattice, |bounds| self.map.lattice.fitted_to(bounds));
        *self =
            Self { visit_time: self.visit_time, ..Self::with_lattice(lattice, Arc::clone(&self.kernel), self.budget) };
        self.budget.check(self.bytes_for(cells))?;
        self.map.reserve(usize::try_from(cells.tile_count()).unwrap_or(usize::MAX).saturating_mul(2) + 4)?;
        for (corner, rows) in cells.occupied().tiles() {
            progress.check()?;
            flip(&mut self.map, corner, rows, |_, _| ())?;
        }
        for (_, slot) in self.map.iter().collect::<Vec<_>>() {
            progress.check()?;
            let reach = TileReach::of(&self.map.front[slot as usize], self.map.shapes[slot as usize]);
            for direction in reach.directions() {
                self.map.neighbour(slot, direction)?;
            }
        }
        self.count_after_freeing = self.map.len();
        Ok(())
    }
}

impl TileEngine for Tiles {
    const COSTS: TileCosts = TileCosts::OF_THE_KERNEL;

    fn emptied(&self) -> Self {
        Self::with_lattice(self.map.lattice, Arc::clone(&self.kernel), self.budget)
    }

    fn bytes_for(&self, cells: &Cells) -> u64 {
        cells.tile_count().saturating_mul(BYTES_PER_TILE)
    }

    fn tile_count(&self) -> usize {
        self.map.len()
    }

    fn population(&self) -> u64 {
        self.kernel.vectors().run(
            #[inline(always)]
            || {
                let mut population = 0;
                for (_, slot) in self.map.iter() {
                    population += self.map.front[slot as usize].population();
                }
                population
            },
        )
    }

    fn best_pace(&self, work: Work<'_>) -> Option<f64> {
        let visits_per_thread = (self.effort() + PASS_OVERHEAD).div_ceil(self.shares_wanted(work));
        Some(self.visit_time?.as_secs_f64() * to_f64(visits_per_thread as u128) / to_f64(self.stride as u128))
    }

    fn take_edit(&mut self, cells: &Cells) -> Result<bool, Error> {
        let pattern = cells.occupied();
        let most = self.map.len() / TILES_PER_CHANGE;
        if self.remembered[FRONT].is_none() {
            return Ok(false);
        }
        let Some(differences) = self.snapshot().occupied().differences(pattern, most) else { return Ok(false) };
        self.remembered[FRONT] = None;
        let wakes = &mut self.wakes[0];
        for (corner, rows) in &differences {
            flip(&mut self.map, *corner, rows, |slot, reach| {
                wakes.wake(slot);
                wakes.spills.push((slot, reach));
                self.edited.push(slot);
            })?;
        }
        self.remembered[FRONT] = Some(RememberedSnapshot::new(pattern.clone()));
        Ok(true)
    }
}
