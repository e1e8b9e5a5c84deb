//! Wraps an engine, notices when its world has begun to repeat, perhaps in another place, and then skips whole periods.
//!
//! The search uses Brent's method. It keeps one snapshot and compares later snapshots with it. Each comparison is
//! called a look. The kept snapshot is replaced from time to time, and each is kept twice as long as the one before.

use super::interface::{Engine, Work};
use crate::life::{Cells, Error, MemoryBudget, Point, Progress, Rule, TILE_BYTES, Topology, WidePoint, WorldState};

pub struct SkipRepeats<E> {
    engine: E,
    rule: Rule,
    topology: Topology,
    budget: MemoryBudget,
    /// The generations from one look to the next. The number is even, so that a rule which alternates between odd and
    /// even generations is in the same phase at every look.
    interval: u128,
    search: RepeatSearch,
}

#[derive(Default)]
struct RepeatSearch {
    /// The generations done since the last look.
    since_look: u128,
    kept: Option<WorldState>,
    looks_since_kept: u128,
    /// The number of looks after which the kept snapshot is replaced.
    looks_to_keep: u128,
    repeat: Option<Repeat>,
}

#[derive(Clone, Copy)]
struct Repeat {
    /// The generations between the two snapshots that matched, which is a multiple of the interval and of the true
    /// period.
    period: u128,
    /// How far the cells move in `period` generations.
    shift: Point,
}

impl<E: Engine> SkipRepeats<E> {
    /// Wraps `engine`. Advancing by `interval` generations should take much longer than making a snapshot.
    pub fn new(engine: E, rule: Rule, topology: Topology, interval: u128, budget: MemoryBudget) -> Self {
        Self { engine, rule, topology, budget, interval, search: RepeatSearch::default() }
    }

    /// Takes a snapshot and compares it with the kept one. Records a repeat if they match, and otherwise replaces the
    /// kept snapshot if its time is up.
    fn look(&mut self) {
        let state =
            WorldState { cells: self.engine.snapshot(), rule: self.rule, topology: self.topology, generation: 0 };
        let search = &mut self.search;
        search.since_look = 0;
        search.looks_since_kept += 1;
        if let Some(shift) = search.kept.as_ref().and_then(|kept| kept.shift_to(&state)) {
            search.repeat = Some(Repeat { period: search.looks_since_kept * self.interval, shift });
            search.kept = None;
        } else if search.looks_since_kept >= search.looks_to_keep {
            // The kept snapshot is a fourth copy of the cells, beside the engine's two and the next snapshot.
            let bytes = 4 * TILE_BYTES * state.cells.tile_count() * state.cells.planes().len() as u64;
            search.kept = self.budget.check(bytes).is_ok().then_some(state);
            search.looks_to_keep = search.looks_since_kept * 2;
            search.looks_since_kept = 0;
        }
    }

    /// Skips all the whole periods in `remaining`, and moves the cells to match. If it fails, nothing has changed.
    fn skip(
        &mut self,
        Repeat { period, shift }: Repeat,
        remaining: &mut u128,
        progress: &Progress,
    ) -> Result<(), Error> {
        let periods = *remaining / period;
        if periods > 0 && shift != Point::default() {
            let distance = |step: i64| i64::try_from(periods).ok()?.checked_mul(step);
            let x = distance(shift.x).ok_or(Error::CoordinateLimit)?;
            let y = distance(shift.y).ok_or(Error::CoordinateLimit)?;
            let moved = self.engine.snapshot().moved(WidePoint::new(x.into(), y.into()));
            moved.occupied().check_limit()?;
            self.engine.load(&moved, progress)?;
        }
        *remaining %= period;
        Ok(())
    }
}

impl<E: Engine> Engine for SkipRepeats<E> {
    fn advance(&mut self, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
        while *remaining > 0 {
            if let Some(repeat) = self.search.repeat {
                self.skip(repeat, remaining, work.progress)?;
                return self.engine.advance(remaining, work);
            }
            let asked = (self.interval - self.search.since_look).min(*remaining);
            let mut left = asked;
            let outcome = self.engine.advance(&mut left, work);
            *remaining -= asked - left;
            self.search.since_look += asked - left;
            if self.search.since_look == self.interval {
                self.look();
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
        self.search = RepeatSearch::default();
        self.engine.load(cells, progress)
    }
}
