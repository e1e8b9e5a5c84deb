//! Drives the engine for one rule and topology in short slices of time, and keeps the cells within the coordinate
//! limit.
//!
//! The coordinate limit is the furthest that a cell may lie from the origin. A leap is a run of generations after which
//! the cells are checked against that limit, and which is taken back if they have passed it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::interface::{Engine, Extent, Settings, Work};
use super::selection::Selection;
use super::threads::Threads;
use crate::life::numbers::to_f64;
use crate::life::{COORDINATE_LIMIT, Cells, Error, Progress, Rule, Topology};

/// The length of a slice of work. Progress is reported after each slice.
const SLICE: Duration = Duration::from_millis(40);
/// The generations in the first leap of a run that might reach the coordinate limit.
const FIRST_LEAP: u128 = 1 << 62;

pub struct Runner {
    engine: Box<dyn Engine>,
    threads: Arc<Threads>,
    is_bounded: bool,
    /// The furthest that anything can travel in one generation, in cells.
    speed: u128,
    /// The generation that the cells are at when the next advance begins.
    generation: u128,
    /// The number of generations for which no cell can reach the coordinate limit.
    safe_generations: u128,
    /// The last cells that were within the limit, kept while the engine holds cells that are past it.
    last_valid: Option<Cells>,
    /// The longest leap to try, in generations, once a leap has passed the limit.
    leap_limit: Option<u128>,
}

impl Runner {
    /// Creates a runner with no cells. Load some before advancing.
    pub fn new(rule: Rule, topology: Topology, settings: &Settings) -> Self {
        let threads = Threads::new(settings.threads);
        Self {
            engine: Selection { rule, topology, settings, threads: &threads }.engine(),
            threads,
            is_bounded: topology.size().is_some(),
            speed: rule.reach().unsigned_abs().into(),
            generation: 0,
            safe_generations: 0,
            last_valid: None,
            leap_limit: None,
        }
    }

    pub fn load(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.leap_limit = None;
        self.reload(cells, progress)
    }

    fn reload(&mut self, cells: &Cells, progress: &Progress) -> Result<(), Error> {
        self.engine.load(cells, progress)?;
        self.safe_generations = margin(cells) / self.speed;
        self.last_valid = None;
        Ok(())
    }

    /// Sets the generation that the next advance starts from, which matters only under a rule that differs between odd
    /// and even generations. Advancing does not update this number.
    pub fn set_generation(&mut self, generation: u128) {
        self.generation = generation;
    }

    pub fn snapshot(&mut self) -> Cells {
        self.last_valid.clone().unwrap_or_else(|| self.engine.snapshot())
    }

    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only a command asks for it"))]
    pub fn extent(&mut self) -> Extent {
        self.last_valid.as_ref().map_or_else(|| self.engine.extent(), |cells| Extent::of(cells.occupied()))
    }

    /// Counts `remaining` down to 0, unless `until` comes first. After any error but a cancel, load before advancing.
    ///
    /// Nothing travels further in a generation than the rule can see, so a run too short to reach the coordinate limit
    /// needs no care. A longer one goes in leaps, and the cells are looked at after each. A leap that passes the limit
    /// is taken back and halved. Say a glider has 100 generations of room and 1,000 are asked for: leaps of 1,000, 500,
    /// 250 and 125 fail, 62 succeeds, and so on down, until a leap of 1 fails at generation 100.
    pub fn advance(&mut self, remaining: &mut u128, progress: &Progress, until: Option<Instant>) -> Result<(), Error> {
        // If `last_valid` is still set, a cancel came while a leap was being taken back, so the reload is done again.
        if let Some(last_valid) = self.last_valid.clone() {
            self.reload(&last_valid, progress)?;
        }
        let job = RunnerJob { total: *remaining, progress, until };
        if self.is_bounded || *remaining <= self.safe_generations {
            let outcome = self.run(remaining, 0, job);
            self.safe_generations = self.safe_generations.saturating_sub(job.total - *remaining);
            return outcome;
        }

        let mut leap = FIRST_LEAP;
        while *remaining > 0 && !job.is_overdue() {
            let before = self.engine.snapshot();
            let asked = self.leap_limit.unwrap_or(leap).min(*remaining);
            let mut left = asked;
            let outcome = self.run(&mut left, *remaining - asked, job);
            let after = self.engine.snapshot();
            if after.occupied().check_limit().is_ok() && outcome != Err(Error::CoordinateLimit) {
                *remaining -= asked - left;
                self.safe_generations = margin(&after) / self.speed;
                outcome?;
                leap = leap.saturating_mul(2);
                continue;
            }
            self.last_valid = Some(before.clone());
            if asked == 1 {
                return Err(Error::CoordinateLimit);
            }
            self.leap_limit = Some(asked / 2);
            self.reload(&before, progress)?;
        }
        Ok(())
    }

    /// Advances in slices. `afterwards` is the number of generations of the job that are left for later calls.
    fn run(&mut self, remaining: &mut u128, afterwards: u128, job: RunnerJob<'_>) -> Result<(), Error> {
        while *remaining > 0 {
            job.progress.check()?;
            let slice_end = Instant::now() + SLICE;
            let work = Work {
                threads: &self.threads,
                progress: job.progress,
                deadline: job.until.map_or(slice_end, |until| until.min(slice_end)),
            };
            self.engine.set_generation(self.generation + (job.total - *remaining - afterwards));
            self.engine.advance(remaining, work)?;
            job.progress.report(1.0 - to_f64(*remaining + afterwards) / to_f64(job.total));
            if job.is_overdue() {
                break;
            }
        }
        Ok(())
    }
}

/// The arguments of one call of [`Runner::advance`].
#[derive(Clone, Copy)]
struct RunnerJob<'a> {
    /// The number of generations that were asked for.
    total: u128,
    progress: &'a Progress,
    until: Option<Instant>,
}

impl RunnerJob<'_> {
    fn is_overdue(self) -> bool {
        self.until.is_some_and(|until| Instant::now() >= until)
    }
}

/// Returns the distance from the live cells to the coordinate limit.
fn margin(cells: &Cells) -> u128 {
    cells.bounds().map_or(u128::MAX, |bounds| {
        let furthest = [bounds.left, bounds.top, bounds.right, bounds.bottom].map(i64::unsigned_abs).into_iter().max();
        COORDINATE_LIMIT.unsigned_abs().saturating_sub(furthest.unwrap_or(0)).into()
    })
}
