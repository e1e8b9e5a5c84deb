//! The search that runs soups, which are small random patterns, and counts the objects that they settle into.

use std::ops::Range;

use super::recipe::Recipe;
use super::soup_runner::{SoupOutcome, SoupRunner};
use super::tally::Tally;
use super::workers::{ENDLESS, Search};
use crate::life::{Error, MemoryBudget, Progress};

impl Search for Recipe {
    type Worker<'a> = SoupRunner<'a>;
    type Batch = Tally;
    type Finds = Tally;
    const BATCH_SIZE: u64 = 16;

    fn trial_count(&self) -> u64 {
        ENDLESS
    }

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> SoupRunner<'a> {
        SoupRunner::new(self.rule, budget, progress)
    }

    fn run(&self, runner: &mut SoupRunner<'_>, soups: Range<u64>) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        for number in soups {
            let outcome = match runner.settle(self.soup(number)?) {
                Err(Error::OutOfMemory { .. }) => SoupOutcome::Unsettled,
                outcome => outcome?,
            };
            tally.add_soup(number, outcome);
        }
        Ok(tally)
    }

    fn add(&self, tally: &mut Tally, batch: Tally) {
        tally.add(batch);
    }
}
