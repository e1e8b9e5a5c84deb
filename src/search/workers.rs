//! Shares a search among threads. Every search in Petri runs through this file.
//!
//! A *trial* is one numbered attempt, such as a soup or a collision, and a *batch* is the trials that a thread takes at
//! once.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use crate::engine::Jobs;
use crate::life::numbers::to_f64;
use crate::life::{Error, MemoryBudget, Progress};

/// More trials than any search can finish, for a search that runs until it is stopped.
pub const ENDLESS: u64 = 1 << 60;

/// A series of trials. Each depends only on the search and its number, so any thread can run it.
pub trait Search: Sync {
    /// What one thread keeps from batch to batch.
    type Worker<'a>;
    type Batch: Send;
    type Finds: Default + Send;
    const BATCH_SIZE: u64;

    fn trial_count(&self) -> u64;

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> Self::Worker<'a>;

    fn run(&self, worker: &mut Self::Worker<'_>, trials: Range<u64>) -> Result<Self::Batch, Error>;

    /// Adds `batch` to `finds`. Batches arrive in the order of their trials, so the finds never depend on the threads.
    fn add(&self, finds: &mut Self::Finds, batch: Self::Batch);

    /// Returns what is known before the first trial.
    fn known_finds(&self) -> Self::Finds {
        Self::Finds::default()
    }

    /// Whether `finds` are enough, so that the remaining trials need not be run.
    fn is_satisfied(&self, _finds: &Self::Finds) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct SearchLimits {
    pub most_trials: u64,
    /// The number of threads, or `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    pub budget: MemoryBudget,
}

impl SearchLimits {
    /// Allows every trial, on every core.
    pub fn within(budget: MemoryBudget) -> Self {
        Self { most_trials: ENDLESS, threads: None, budget }
    }
}

/// What the first `trials` trials of a search have found.
pub struct Searched<F> {
    pub finds: F,
    pub trials: u64,
}

/// Runs `search`, and shows its finds to `report` as they grow. If the search is stopped, the error is returned beside
/// what was found until then.
pub fn run_search<S: Search>(
    search: &S,
    limits: SearchLimits,
    progress: &Progress,
    report: impl Fn(&Searched<S::Finds>) + Sync,
) -> (Searched<S::Finds>, Result<(), Error>) {
    let mut searched = Searched { finds: search.known_finds(), trials: 0 };
    report(&searched);
    if search.is_satisfied(&searched.finds) {
        return (searched, Ok(()));
    }
    let count = search.trial_count().min(limits.most_trials);
    let start_of = |batch: usize| count.min(batch as u64 * S::BATCH_SIZE);
    let batches = usize::try_from(count.div_ceil(S::BATCH_SIZE)).unwrap_or(usize::MAX / 2);
    let outcome = Jobs { count: batches, threads: limits.threads }.run_in_order(
        || search.worker(limits.budget, progress),
        |worker, number| {
            progress.check()?;
            search.run(worker, start_of(number)..start_of(number + 1))
        },
        |number, batch| {
            search.add(&mut searched.finds, batch);
            searched.trials = start_of(number + 1);
            progress.report(to_f64(searched.trials.into()) / to_f64(count.into()));
            report(&searched);
            if search.is_satisfied(&searched.finds) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    (searched, outcome)
}
