//! What every engine is given, and what it offers.

use std::num::NonZeroUsize;
use std::time::Instant;

use super::kernel::Vectors;
use super::threads::Threads;
use crate::life::{Cells, Error, MemoryBudget, Pattern, Progress, Rect};

/// Which engine advances an unlimited world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    Auto,
    /// Works through every generation. In a bounded world, this turns off skipping whole periods.
    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only a command chooses it"))]
    Tiles,
    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only a command chooses it"))]
    HashLife,
}

/// How to advance. None of it changes the cells.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: EngineChoice,
    /// `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    pub budget: MemoryBudget,
    pub vectors: Vectors,
}

impl Settings {
    pub fn new(budget: MemoryBudget) -> Self {
        Self { engine: EngineChoice::default(), threads: None, budget, vectors: Vectors::widest() }
    }

    /// For looking ahead beside the real run: one thread, and a small share of `budget`.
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

/// The means and limits of one slice of work.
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

/// An engine always holds one whole generation, whatever interrupts it.
pub trait Engine: Send {
    /// Advances until `remaining` has been counted down to 0, or until soon after the deadline.
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error>;

    fn snapshot(&mut self) -> Cells;

    /// That of a snapshot, which an engine may be able to tell without making one.
    fn extent(&mut self) -> Extent {
        Extent::of(self.snapshot().occupied())
    }

    /// Takes other cells, and keeps whatever it has learnt that still holds.
    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error>;

    /// Tells it which generation it holds, which matters only under a rule that alternates.
    fn set_generation(&mut self, _: u128) {}
}

/// What is known beforehand of an engine of tiles, for choosing between it and HashLife.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileCosts {
    /// The seconds that advancing one tile takes, until that has been timed.
    pub pace: f64,
    /// Few patterns begin to repeat themselves soon enough for HashLife to win a run of fewer generations.
    pub shortest_trial: f64,
    /// With more live cells a tile, a pattern is seldom a machine.
    pub dense: f64,
    /// A pattern of more tiles than `large` starts on HashLife if they would be costly even to unpack: if they would take
    /// several times the pattern's own memory, or have fewer than `sparse` cells each.
    pub large: u64,
    pub sparse: u128,
}

impl TileCosts {
    pub const OF_THE_KERNEL: Self = Self { pace: 6e-8, shortest_trial: 1500.0, dense: 300.0, large: 2048, sparse: 32 };
}

/// An engine that works through every generation of an unlimited world, and so is the alternative to HashLife.
pub trait TileEngine: Engine + Sized {
    const COSTS: TileCosts;

    /// Another for the same rule, with no cells.
    fn emptied(&self) -> Self;

    /// About what `cells` would take.
    fn bytes_for(&self, cells: &Cells) -> u64;

    fn tile_count(&self) -> usize;

    /// The cells that are not in state 0.
    fn population(&self) -> u64;

    /// The seconds that a generation would take with no thread to wake and nothing else running, if that is known.
    fn best_pace(&self, _: Work<'_>) -> Option<f64> {
        None
    }

    /// Takes `cells` by their differences from the last snapshot, if they are few, and tells whether they were.
    fn take_edit(&mut self, _: &Cells) -> Result<bool, Error> {
        Ok(false)
    }
}

/// The smaller of `remaining` and `most`.
pub fn at_most(remaining: u128, most: usize) -> usize {
    usize::try_from(remaining).map_or(most, |remaining| remaining.min(most))
}
