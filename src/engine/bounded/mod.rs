//! Bounded worlds: the dense engine or tiles, whichever suits the cells.
//!
//! The choice between the dense engine, which costs by a grid's area, and tiles, which cost by what is busy.
//!
//! They share a kernel, so counting is enough and no timing is needed.

mod transposed;

use std::sync::Arc;

use crate::engine::grid::Grid;
use crate::engine::interface::{Engine, TileEngine, Work};
use crate::engine::kernel::Kernel;
use crate::engine::threads::Threads;
use crate::engine::tiles::Tiles;
use crate::life::numbers::to_f64;
use crate::life::{Cells, Edges, Error, MemoryBudget, Progress, Size, TILE_LEVEL, Topology};

pub use transposed::Transposed;

/// A grid with no more cells than this is always dense.
const SMALL: u64 = 1 << 14;
/// What tiles may cost beside the dense engine.
const SPARSE_BELOW: f64 = 0.7;
const DENSE_ABOVE: f64 = 1.2;
/// For the same area, tiles add halos to the kernel's work, and move rows about for this share of Life's time.
const WITH_HALOS: f64 = 1.3;
const MOVING_ROWS: f64 = 0.7;
/// The generations from one review to the next, at first and at most.
const FIRST_REVIEW: u128 = 64;
const LATER_REVIEWS: u128 = 1024;

pub struct Bounded {
    size: Size,
    edges: Edges,
    budget: MemoryBudget,
    kernel: Arc<Kernel>,
    threads: Arc<Threads>,
    cells: Holder,
    /// Generations since loading.
    age: u128,
    /// A sample can make tiles look cheaper than they are. So this falls whenever they have proved too costly, and the
    /// cells do not go to and fro.
    sparse_below: f64,
    random: fastrand::Rng,
}

enum Holder {
    Dense(Box<Grid>),
    Sparse(Box<Tiles>),
}

impl Bounded {
    /// It has no room for cells until some are loaded.
    pub fn new(size: Size, edges: Edges, budget: MemoryBudget, kernel: Arc<Kernel>, threads: Arc<Threads>) -> Self {
        let tiles = Tiles::new(Topology::new(edges, size), Arc::clone(&kernel), budget);
        Self {
            size,
            edges,
            budget,
            kernel,
            threads,
            cells: Holder::Sparse(Box::new(tiles)),
            age: 0,
            sparse_below: SPARSE_BELOW,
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

    /// Beside the dense engine, with this share of the grid busy.
    fn cost_of_tiles(&self, busy: f64) -> f64 {
        busy * (WITH_HALOS + MOVING_ROWS / to_f64(self.kernel.cost() as u128))
    }

    fn make_dense(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        let mut grid = Grid::new(self.size, self.edges, self.budget, &self.kernel, &self.threads)?;
        grid.load(cells, progress)?;
        self.cells = Holder::Dense(Box::new(grid));
        Ok(())
    }

    fn make_sparse(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        let mut tiles = Tiles::new(Topology::new(self.edges, self.size), Arc::clone(&self.kernel), self.budget);
        tiles.load(cells, progress)?;
        self.cells = Holder::Sparse(Box::new(tiles));
        Ok(())
    }

    /// An engine that does not fit in memory is simply not used.
    fn review(&mut self, progress: &Progress) -> Result<(), Error> {
        let mut random = self.random.fork();
        let outcome = match &self.cells {
            Holder::Dense(grid) if self.cost_of_tiles(grid.busy_share(&mut random)) < self.sparse_below => {
                let cells = self.snapshot();
                self.make_sparse(&cells, progress)
            }
            Holder::Sparse(tiles)
                if tiles.can_sleep()
                    && self.cost_of_tiles(self.share(tiles.effort() as u64, Tiles::SIDE)) > DENSE_ABOVE =>
            {
                self.sparse_below = (self.sparse_below / 2.0).max(SPARSE_BELOW / 8.0);
                let cells = self.snapshot();
                self.make_dense(&cells, progress)
            }
            _ => Ok(()),
        };
        if matches!(outcome, Err(Error::OutOfMemory { .. })) { Ok(()) } else { outcome }
    }

    /// A power of two that grows with the age, since a young pattern changes most.
    fn review_interval(&self) -> u128 {
        if self.can_be_sparse() {
            (self.age / 8).next_power_of_two().clamp(FIRST_REVIEW, LATER_REVIEWS)
        } else {
            LATER_REVIEWS
        }
    }
}

impl Engine for Bounded {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        loop {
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
            match outcome {
                Err(Error::OutOfMemory { .. }) => {
                    let cells = self.snapshot();
                    self.make_dense(&cells, work.progress)?;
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

    fn snapshot(&mut self) -> Cells {
        self.engine().snapshot()
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.age = 0;
        self.sparse_below = SPARSE_BELOW;
        let is_sparse =
            self.can_be_sparse() && self.cost_of_tiles(self.share(cells.tile_count(), 1 << TILE_LEVEL)) < SPARSE_BELOW;
        if let Holder::Sparse(tiles) = &mut self.cells
            && tiles.take_edit(cells)?
        {
            return Ok(());
        }
        match &mut self.cells {
            _ if is_sparse => self.make_sparse(cells, progress),
            Holder::Dense(grid) => grid.load(cells, progress),
            Holder::Sparse(_) => match self.make_dense(cells, progress) {
                Err(Error::OutOfMemory { .. }) if self.can_be_sparse() => self.make_sparse(cells, progress),
                other => other,
            },
        }
    }
}
