//! Noticing that a world has begun to repeat, by Brent's method, and then skipping whole periods.

use super::interface::{Engine, Work};
use crate::life::{Cells, Error, MemoryBudget, Progress, TILE_BYTES};

/// Generations from one look to the next. The period found is a multiple of this and of the true one, so it is even.
const LOOK_EVERY: u128 = 1024;

pub struct SkipRepeats<E> {
    engine: E,
    budget: MemoryBudget,
    /// Generations since the last look.
    since_look: u128,
    search: Search,
}

#[derive(Default)]
struct Search {
    kept: Option<Cells>,
    looks_since_kept: u128,
    patience: u128,
    period: Option<u128>,
}

impl Search {
    /// Cells are compared whole, never by hash.
    fn look(&mut self, cells: Cells, budget: MemoryBudget) {
        self.looks_since_kept += 1;
        if self.kept.as_ref() == Some(&cells) {
            self.period = Some(self.looks_since_kept * LOOK_EVERY);
            self.kept = None;
        } else if self.looks_since_kept >= self.patience {
            // Beside an engine's two copies and a snapshot.
            let bytes = 4 * TILE_BYTES * cells.tile_count() * cells.planes().len() as u64;
            self.kept = budget.check(bytes).is_ok().then_some(cells);
            self.patience = self.looks_since_kept * 2;
            self.looks_since_kept = 0;
        }
    }
}

impl<E> SkipRepeats<E> {
    pub fn new(engine: E, budget: MemoryBudget) -> Self {
        Self { engine, budget, since_look: 0, search: Search::default() }
    }
}

impl<E: Engine> Engine for SkipRepeats<E> {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        while *remaining > 0 {
            if let Some(period) = self.search.period {
                *remaining %= period;
                return self.engine.advance(remaining, work);
            }
            let asked = (LOOK_EVERY - self.since_look).min(*remaining);
            let mut left = asked;
            let outcome = self.engine.advance(&mut left, work);
            *remaining -= asked - left;
            self.since_look += asked - left;
            if self.since_look == LOOK_EVERY {
                self.since_look = 0;
                self.search.look(self.engine.snapshot(), self.budget);
            }
            outcome?;
            if work.is_overdue() {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Cells {
        self.engine.snapshot()
    }

    fn set_generation(&mut self, generation: u128) {
        self.engine.set_generation(generation);
    }

    fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.since_look = 0;
        self.search = Search::default();
        self.engine.load(cells, progress)
    }
}
