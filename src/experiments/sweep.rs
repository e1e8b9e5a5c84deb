//! Runs many random grids over a range of densities, on every core, and records what becomes of each.
//!
//! A grid's *density* is each cell's chance of starting alive, in per cent. A *trial* is the result of one grid. The
//! seed and a grid's number decide its cells, so the threads have no effect on the results.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::random_grids::RandomGrids;
use crate::analysis::{Lifespan, Probe, lifespan};
use crate::engine::{Jobs, Settings};
use crate::life::numbers::to_f64;
use crate::life::{Error, MemoryBudget, Progress, WorldState};

/// The number of different densities, which the grids take in turn.
pub const DENSITIES: u32 = 25;
const LOWEST_DENSITY: u32 = 2;
const DENSITY_STEP: u32 = 4;

/// Everything that decides the results of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SweepPlan {
    pub grids: RandomGrids,
    pub count: u32,
    /// The most generations for which a grid is run.
    pub limit: u32,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    /// The grid's number, counted from 1.
    pub number: u32,
    pub density: u8,
    pub first_population: u128,
    pub end: Lifespan,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sweep {
    pub plan: SweepPlan,
    /// The trials, in the order of their numbers.
    pub trials: Vec<Trial>,
}

fn density_of(number: u32) -> u8 {
    u8::try_from(LOWEST_DENSITY + number.saturating_sub(1) % DENSITIES * DENSITY_STEP).unwrap_or(100)
}

impl SweepPlan {
    /// Makes the grid with this `number`, as it is at the start.
    pub fn grid(self, number: u32, budget: MemoryBudget) -> Result<WorldState, Error> {
        let seed = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(number)).u64(..);
        self.grids.grid(density_of(number), seed, budget)
    }

    /// Runs every grid. If `threads` is `None`, there is a thread for each core.
    pub fn run(self, threads: Option<NonZeroUsize>, budget: MemoryBudget, progress: &Progress) -> Result<Sweep, Error> {
        let new_probe = || Probe::new(Settings::in_background(budget), progress);
        let run_one = |probe: &mut Probe<'_>, index: usize| -> Result<Trial, Error> {
            let number = u32::try_from(index + 1).unwrap_or(self.count);
            let start = self.grid(number, budget)?;
            let end = lifespan(&start, self.limit, probe)?;
            Ok(Trial { number, density: density_of(number), first_population: start.population(), end })
        };
        let mut trials = Vec::new();
        Jobs { count: self.count as usize, threads }.run_in_order(new_probe, run_one, |_, trial| {
            progress.report(f64::from(trial.number) / f64::from(self.count));
            trials.push(trial);
            ControlFlow::Continue(())
        })?;
        Ok(Sweep { plan: self, trials })
    }
}

impl Sweep {
    /// Returns `population` as a percentage of a grid's cells.
    pub fn percentage(&self, population: u128) -> f64 {
        100.0 * to_f64(population) / to_f64(self.plan.grids.cell_count().into())
    }

    /// Returns the generation at which `trial` settled, or the limit if it did not settle.
    pub fn generations_run(&self, trial: &Trial) -> u32 {
        trial.end.settling.map_or(self.plan.limit, |settling| settling.generation)
    }

    /// Returns each density in rising order, with the mean of `measure` over its trials.
    pub fn means(&self, measure: impl Fn(&Trial) -> f64) -> Vec<[f64; 2]> {
        let mean_at = |first: &Trial| {
            let alike = self.trials.iter().filter(|trial| trial.density == first.density);
            let (sum, count) = alike.fold((0.0, 0.0), |(sum, count), trial| (sum + measure(trial), count + 1.0));
            [first.density.into(), sum / count]
        };
        self.trials.iter().take(DENSITIES as usize).map(mean_at).collect()
    }

    /// Writes a row for each trial. A grid that did not settle has no settling generation and no period.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let SweepPlan { grids, limit, seed, .. } = self.plan;
        let mut table = csv::Writer::from_writer(out);
        table.write_record([
            "grid",
            "density_percent",
            "first_population",
            "settled",
            "settling_generation",
            "period",
            "last_population",
            "rule",
            "edges",
            "side",
            "generation_limit",
            "seed",
        ])?;
        let rule = grids.rule.to_string();
        let edges = grids.topology.edges().name();
        let [side, _] = grids.topology.sides();
        for &Trial { number, density, first_population, end } in &self.trials {
            let settled = if end.settling.is_some() { "yes" } else { "no" };
            let generation = end.settling.map(|settling| settling.generation);
            let period = end.settling.map(|settling| settling.period);
            let results = (number, density, first_population, settled, generation, period, end.population);
            table.serialize((results, (&rule, edges, side, limit, seed)))?;
        }
        table.flush()
    }
}
