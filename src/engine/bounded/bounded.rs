//! The choice between the dense engine, which costs by a grid's area, and tiles, which cost by what is busy.
//!
//! They share a kernel, so counting is enough and no timing is needed: a tile that is awake costs about twice as much.

use std::sync::Arc;

use super::repeats::{LOOK_EVERY, Repeats};
use crate::engine::grid::Grid;
use crate::engine::interface::{Engine, EngineChoice, Settings, Work};
use crate::engine::kernel::Kernel;
use crate::engine::threads::Threads;
use crate::engine::tiles::Tiles;
use crate::life::numbers::to_f64;
use crate::life::{Edges, Error, MemoryBudget, Pattern, Progress, Size, TILE_LEVEL, Topology};

/// A grid with no more cells than this is always dense.
const SMALL: u64 = 1 << 14;
/// Shares of the grid that are busy. The gap between them keeps the cells from going to and fro.
const SPARSE_BELOW: f64 = 0.3;
const DENSE_ABOVE: f64 = 0.7;
/// The generations before the first review.
const FIRST_REVIEW: u128 = 64;

pub struct Bounded {
    size: Size,
    edges: Edges,
    budget: MemoryBudget,
    kernel: Arc<Kernel>,
    threads: Arc<Threads>,
    cells: Holder,
    /// Generations since loading, less whole periods.
    age: u128,
    /// `None` when every generation is to be worked through.
    repeats: Option<Repeats>,
    random: fastrand::Rng,
}

enum Holder {
    Dense(Box<Grid>),
    Sparse(Box<Tiles>),
}

impl Bounded {
    /// It has no room for cells until some are loaded.
    pub fn new(size: Size, edges: Edges, settings: &Settings, kernel: Arc<Kernel>, threads: Arc<Threads>) -> Self {
        let budget = settings.budget;
        Self {
            size,
            edges,
            budget,
            kernel,
            threads,
            cells: Holder::Sparse(Box::new(Tiles::new(Topology::new(edges, size), budget))),
            age: 0,
            repeats: (settings.engine != EngineChoice::Tiles).then(Repeats::default),
            random: fastrand::Rng::with_seed(0),
        }
    }

    #[cfg(test)]
    pub fn is_sparse(&self) -> bool {
        matches!(self.cells, Holder::Sparse(_))
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.cells {
            Holder::Dense(grid) => &mut **grid,
            Holder::Sparse(tiles) => &mut **tiles,
        }
    }

    fn can_be_sparse(&self) -> bool {
        self.size.cells() > SMALL && Tiles::suit(self.size)
    }

    /// What `tiles` squares of `side` are of the grid. A square counts whole, however little of it the grid has.
    fn share(&self, tiles: u64, side: usize) -> f64 {
        let all = (self.size.rows() as usize).div_ceil(side) * (self.size.columns() as usize).div_ceil(side);
        to_f64(tiles.into()) / to_f64(all as u128)
    }

    fn make_dense(&mut self, pattern: &Pattern, progress: &Progress) -> Result<(), Error> {
        let mut grid = Grid::new(self.size, self.edges, self.budget, &self.kernel, &self.threads)?;
        grid.load(pattern, progress)?;
        self.cells = Holder::Dense(Box::new(grid));
        Ok(())
    }

    fn make_sparse(&mut self, pattern: &Pattern, progress: &Progress) -> Result<(), Error> {
        let mut tiles = Tiles::new(Topology::new(self.edges, self.size), self.budget);
        tiles.load(pattern, progress)?;
        self.cells = Holder::Sparse(Box::new(tiles));
        Ok(())
    }

    /// An engine that does not fit in memory is simply not used.
    fn review(&mut self, progress: &Progress) -> Result<(), Error> {
        let outcome = match &self.cells {
            Holder::Dense(grid) if grid.busy_share(&self.kernel, &mut self.random) < SPARSE_BELOW => {
                let pattern = self.snapshot();
                self.make_sparse(&pattern, progress)
            }
            Holder::Sparse(tiles)
                if tiles.can_sleep() && self.share(tiles.awake_count() as u64, Tiles::SIDE) > DENSE_ABOVE =>
            {
                let pattern = self.snapshot();
                self.make_dense(&pattern, progress)
            }
            _ => Ok(()),
        };
        if matches!(outcome, Err(Error::OutOfMemory { .. })) { Ok(()) } else { outcome }
    }

    /// A power of two that grows with the age, since a young pattern changes most.
    fn review_interval(&self) -> u128 {
        if self.can_be_sparse() {
            (self.age / 8).next_power_of_two().clamp(FIRST_REVIEW, LOOK_EVERY)
        } else {
            LOOK_EVERY
        }
    }
}

impl Engine for Bounded {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        loop {
            if let Some(period) = self.repeats.as_ref().and_then(Repeats::period) {
                *remaining %= period;
            }
            let interval = self.review_interval();
            let asked = (interval - self.age % interval).min(*remaining);
            if asked == 0 {
                return Ok(());
            }
            let mut left = asked;
            let outcome = self.engine().advance(&mut left, work);
            *remaining -= asked - left;
            self.age += asked - left;
            let is_due = left == 0 && self.age.is_multiple_of(interval);
            if is_due
                && self.age.is_multiple_of(LOOK_EVERY)
                && self.repeats.as_ref().is_some_and(|repeats| repeats.period().is_none())
            {
                let pattern = self.snapshot();
                if let Some(repeats) = &mut self.repeats {
                    repeats.look(pattern, self.budget);
                }
            }
            match outcome {
                Err(Error::OutOfMemory { .. }) => {
                    let pattern = self.snapshot();
                    self.make_dense(&pattern, work.progress)?;
                }
                other => other?,
            }
            work.progress.check()?;
            if is_due && self.can_be_sparse() {
                self.review(work.progress)?;
            }
            if work.is_overdue() {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self) -> Pattern {
        self.engine().snapshot()
    }

    fn load(&mut self, pattern: &Pattern, progress: &Progress) -> Result<(), Error> {
        self.age = 0;
        self.repeats = self.repeats.take().map(|_| Repeats::default());
        let is_sparse = self.can_be_sparse() && self.share(pattern.tile_count(), 1 << TILE_LEVEL) < SPARSE_BELOW;
        if let Holder::Sparse(tiles) = &mut self.cells
            && tiles.patch(pattern)?
        {
            return Ok(());
        }
        match &mut self.cells {
            _ if is_sparse => self.make_sparse(pattern, progress),
            Holder::Dense(grid) => grid.load(pattern, progress),
            Holder::Sparse(_) => match self.make_dense(pattern, progress) {
                Err(Error::OutOfMemory { .. }) if self.can_be_sparse() => self.make_sparse(pattern, progress),
                other => other,
            },
        }
    }
}
