//! The traits that engines implement, and the settings and limits that they are given.
//!
//! A tile is a small square of cells, about 64 a side. A snapshot is an engine's cells in the form that the rest of the
//! crate uses, [`Cells`].

use std::num::NonZeroUsize;
use std::time::Instant;

use super::kernel::Vectors;
use super::threads::Threads;
use crate::life::{Cells, Error, MemoryBudget, Pattern, Progress, Rect};

/// Which engine advances an unlimited world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// Time tiles and HashLife as the world runs, and use the quicker.
    #[default]
    Auto,
    /// Work through every generation. In a bounded world, this choice turns off the skipping of whole periods.
    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only a command chooses it"))]
    Tiles,
    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only a command chooses it"))]
    HashLife,
}

/// Settings for how a world is advanced. None of them changes the resulting cells.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: EngineChoice,
    /// The number of threads to use. `None` means one for each core.
    pub threads: Option<NonZeroUsize>,
    pub budget: MemoryBudget,
    /// The kind of SIMD vector to compute with.
    pub vectors: Vectors,
}

impl Settings {
    pub fn new(budget: MemoryBudget) -> Self {
        Self { engine: EngineChoice::default(), threads: None, budget, vectors: Vectors::widest() }
    }

    /// Returns settings for looking ahead beside the real run: one thread, and a small share of `budget`.
    #[cfg(feature = "program")]
    pub fn in_background(budget: MemoryBudget) -> Self {
        Self { threads: Some(NonZeroUsize::MIN), ..Self::new(budget.share(crate::life::Share::Analysis)) }
    }
}

#[cfg(test)]
impl Default for Settings {
    fn default() -> Self {
        Self::new(MemoryBudget::default())
    }
}

/// The threads that one slice of work may use, and the progress handle and deadline that stop it.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub threads: &'a Threads,
    pub progress: &'a Progress,
    pub deadline: Instant,
}

impl Work<'_> {
    pub fn is_overdue(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

/// How many cells are not in state 0, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub population: u128,
    pub bounds: Option<Rect>,
}

impl Extent {
    pub fn of(pattern: &Pattern) -> Self {
        Self { population: pattern.population(), bounds: pattern.bounds() }
    }
}

/// A way of storing and advancing cells. An engine always holds one whole generation, whatever interrupts it.
pub trait Engine: Send {
    /// Advances until `remaining` has been counted down to 0, or until soon after the deadline.
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error>;

    fn snapshot(&mut self) -> Cells;

    /// Returns the population and bounds of the cells. An engine may be able to find them without making a snapshot.
    fn extent(&mut self) -> Extent {
        Extent::of(self.snapshot().occupied())
    }

    /// Replaces the engine's cells with `cells`. The engine keeps whatever it has learnt that still holds.
    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error>;

    /// Tells the engine which generation it holds. That matters only under a rule that differs between odd and even
    /// generations.
    fn set_generation(&mut self, _: u128) {}
}

/// What is known beforehand about a [`TileEngine`], for choosing between it and HashLife.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileCosts {
    /// The seconds that one tile is assumed to take for one generation, until the engine has been timed.
    pub pace: f64,
    /// The fewest generations for which HashLife is tried. Few patterns repeat themselves soon enough for it to win a
    /// shorter run.
    pub shortest_trial: f64,
    /// A pattern with more live cells a tile than this is dense, and is seldom regular enough for HashLife to win.
    pub dense: f64,
    /// A pattern of more tiles than this starts on HashLife if it would be costly even to unpack: if it is sparse, or
    /// if its tiles would take several times the pattern's own memory.
    pub large: u64,
    /// A pattern with fewer live cells a tile than this is sparse.
    pub sparse: u128,
}

impl TileCosts {
    /// The costs of tiles that the two-state SIMD kernel advances.
    pub const OF_THE_KERNEL: Self = Self { pace: 6e-8, shortest_trial: 1500.0, dense: 300.0, large: 2048, sparse: 32 };
}

/// An engine that works through every generation of an unlimited world, and so is the alternative to HashLife.
pub trait TileEngine: Engine + Sized {
    const COSTS: TileCosts;

    /// Returns a new engine for the same rule, with no cells.
    fn emptied(&self) -> Self;

    /// Returns roughly how many bytes `cells` would take in this engine.
    fn bytes_for(&self, cells: &Cells) -> u64;

    fn tile_count(&self) -> usize;

    /// Returns the number of cells that are not in state 0.
    fn population(&self) -> u64;

    /// Returns the seconds that a generation would take with no thread to wake and nothing else running, if that is
    /// known.
    fn best_pace(&self, _: Work<'_>) -> Option<f64> {
        None
    }

    /// Loads the given cells by applying their differences from the last snapshot, if the differences are few. Returns
    /// `false` if the cells must be loaded in full instead.
    fn take_edit(&mut self, _: &Cells) -> Result<bool, Error> {
        Ok(false)
    }
}

/// Returns the smaller of `remaining` and `most`.
pub fn at_most(remaining: u128, most: usize) -> usize {
    usize::try_from(remaining).map_or(most, |remaining| remaining.min(most))
}
