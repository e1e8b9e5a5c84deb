//! Runs a bounded world on the dense engine, [`Grid`], or on [`Tiles`], whichever suits the cells.
//!
//! The dense engine's cost follows the grid's area, and the cost of tiles follows the part of the grid that is busy.
//! The choice is reviewed from time to time as the world runs.
//!
//! The two engines share a kernel, so counting the busy part is enough, and no timing is needed.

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

/// A grid with no more cells than this always runs on the dense engine.
const ALWAYS_DENSE_CELLS: u64 = 1 << 14;
/// The cells move to tiles if tiles would cost less than this multiple of the dense engine's cost.
const SPARSE_BELOW: f64 = 0.7;
/// The cells move to the dense engine if tiles cost more than this multiple of its cost.
const DENSE_ABOVE: f64 = 1.2;
/// The kernel's work on tiles, as a multiple of its work on the same area of a dense grid. The extra work is the halos,
/// the borders that tiles copy from their neighbours.
const WITH_HALOS: f64 = 1.3;
/// The time that tiles spend on moving rows about, as a share of the kernel's time for the same area under Life.
const MOVING_ROWS: f64 = 0.7;
/// The generations between reviews just after loading.
const SHORTEST_REVIEW_INTERVAL: u128 = 64;
/// The most generations between reviews.
const LONGEST_REVIEW_INTERVAL: u128 = 1024;
/// Between those limits, the interval between reviews is about the pattern's age divided by this number.
const REVIEWS_PER_AGE: u128 = 8;
/// The threshold for moving to tiles never falls below this value.
const LOWEST_SPARSE_BELOW: f64 = SPARSE_BELOW / 8.0;

pub struct Bounded {
    size: Size,
    edges: Edges,
    budget: MemoryBudget,
    kernel: Arc<Kernel>,
    threads: Arc<Threads>,
    cells: BoundedEngine,
    /// The generations done since the cells were loaded.
    age: u128,
    /// The present threshold for moving to tiles, which starts at [`SPARSE_BELOW`]. A sample can make tiles look
    /// cheaper than they are, so the threshold falls whenever they prove too costly. That stops the cells from going to
    /// and fro.
    sparse_below: f64,
    /// The source of the samples by which a dense grid's busy part is estimated.
    random: fastrand::Rng,
}

enum BoundedEngine {
    Dense(Box<Grid>),
    Sparse(Box<Tiles>),
}

impl Bounded {
    /// Creates an engine with no cells. It takes no memory for cells until some are loaded.
    pub fn new(size: Size, edges: Edges, budget: MemoryBudget, kernel: Arc<Kernel>, threads: Arc<Threads>) -> Self {
        let tiles = Tiles::new(Topology::new(edges, size), Arc::clone(&kernel), budget);
        Self {
            size,
            edges,
            budget,
            kernel,
            threads,
            cells: BoundedEngine::Sparse(Box::new(tiles)),
            age: 0,
            sparse_below: SPARSE_BELOW,
            random: fastrand::Rng::with_seed(0),
        }
    }

    #[cfg(test)]
    pub fn is_sparse(&self) -> bool {
        matches!(self.cells, BoundedEngine::Sparse(_))
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.cells {
            BoundedEngine::Dense(grid) => &mut **grid,
            BoundedEngine::Sparse(tiles) => &mut **tiles,
        }
    }

    fn can_be_sparse(&self) -> bool {
        self.size.cells() > ALWAYS_DENSE_CELLS && Tiles::suit(self.size)
    }

    /// Returns the share of the grid that `tiles` squares of side `side` cover. A square at the edge counts whole,
    /// however little of it lies within the grid.
    fn share(&self, tiles: u64, side: usize) -> f64 {
        let all = (self.size.rows() as usize).div_ceil(side) * (self.size.columns() as usize).div_ceil(side);
        to_f64(tiles.into()) / to_f64(all as u128)
    }

    /// Returns the cost of tiles as a multiple of the dense engine's cost, when the share `busy` of the grid is busy.
    fn cost_of_tiles(&self, busy: f64) -> f64 {
        busy * (WITH_HALOS + MOVING_ROWS / to_f64(self.kernel.cost() as u128))
    }

    fn make_dense(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        let mut grid = Grid::new(self.size, self.edges, self.budget, &self.kernel, &self.threads)?;
        grid.load(cells, progress)?;
        self.cells = BoundedEngine::Dense(Box::new(grid));
        Ok(())
    }

    fn make_sparse(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        let mut tiles = Tiles::new(Topology::new(self.edges, self.size), Arc::clone(&self.kernel), self.budget);
        tiles.load(cells, progress)?;
        self.cells = BoundedEngine::Sparse(Box::new(tiles));
        Ok(())
    }

    /// Moves the cells to the other engine if it would be cheaper. If that engine does not fit in memory, the cells
    /// stay where they are.
    fn review(&mut self, progress: &Progress) -> Result<(), Error> {
        let mut random = self.random.fork();
        let outcome = match &self.cells {
            BoundedEngine::Dense(grid) if self.cost_of_tiles(grid.busy_share(&mut random)) < self.sparse_below => {
                let cells = self.snapshot();
                self.make_sparse(&cells, progress)
            }
            BoundedEngine::Sparse(tiles)
                if tiles.can_sleep()
                    && self.cost_of_tiles(self.share(tiles.effort() as u64, Tiles::SIDE)) > DENSE_ABOVE =>
            {
                self.sparse_below = (self.sparse_below / 2.0).max(LOWEST_SPARSE_BELOW);
                let cells = self.snapshot();
                self.make_dense(&cells, progress)
            }
            _ => Ok(()),
        };
        if matches!(outcome, Err(Error::OutOfMemory { .. })) { Ok(()) } else { outcome }
    }

    /// Returns the generations between reviews. The interval is a power of two that grows with `age`, since a young
    /// pattern changes most.
    fn review_interval(&self) -> u128 {
        if self.can_be_sparse() {
            (self.age / REVIEWS_PER_AGE).next_power_of_two().clamp(SHORTEST_REVIEW_INTERVAL, LONGEST_REVIEW_INTERVAL)
        } else {
            LONGEST_REVIEW_INTERVAL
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
                // Tiles have outgrown the budget, but the dense engine, whose size is fixed, may still fit.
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
        if let BoundedEngine::Sparse(tiles) = &mut self.cells
            && tiles.take_edit(cells)?
        {
            return Ok(());
        }
        if is_sparse {
            return self.make_sparse(cells, progress);
        }
        match &mut self.cells {
            BoundedEngine::Dense(grid) => grid.load(cells, progress),
            BoundedEngine::Sparse(_) => match self.make_dense(cells, progress) {
                Err(Error::OutOfMemory { .. }) if self.can_be_sparse() => self.make_sparse(cells, progress),
                other => other,
            },
        }
    }
}
