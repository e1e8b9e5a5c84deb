//! The search that runs every collision of two gliders, to show what each one makes.

use std::ops::Range;

use super::collisions::Collisions;
use super::soup_runner::{Ash, SoupRunner};
use super::workers::Search;
use crate::analysis::CellList;
use crate::life::{Error, MemoryBudget, Progress};

pub struct PairOutcome {
    pub gliders: CellList,
    /// What the gliders leave, or `None` if it does not settle.
    pub ash: Option<Ash>,
}

impl Search for Collisions {
    type Worker<'a> = SoupRunner<'a>;
    type Batch = Vec<PairOutcome>;
    type Finds = Vec<PairOutcome>;
    const BATCH_SIZE: u64 = 4;

    fn trial_count(&self) -> u64 {
        self.pair_count()
    }

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> SoupRunner<'a> {
        SoupRunner::new(self.rule, budget, progress)
    }

    fn run(&self, runner: &mut SoupRunner<'_>, pairs: Range<u64>) -> Result<Self::Batch, Error> {
        let approaches = pairs.filter_map(|number| self.approach(&self.pair(number)));
        approaches.map(|gliders| Ok(PairOutcome { ash: runner.ash_of(gliders.clone())?, gliders })).collect()
    }

    fn add(&self, outcomes: &mut Self::Finds, batch: Self::Batch) {
        outcomes.extend(batch);
    }
}
