mod discoveries;
mod soups;

use std::num::NonZeroUsize;

use super::*;
use crate::life::{MemoryBudget, Progress};

fn limits(most_trials: u64, threads: usize) -> SearchLimits {
    SearchLimits { most_trials, threads: NonZeroUsize::new(threads), budget: MemoryBudget::default() }
}

fn finds<S: Search>(search: &S, most_trials: u64, threads: usize) -> S::Finds {
    let (searched, outcome) = run_search(search, limits(most_trials, threads), &Progress::default(), |_| ());
    outcome.unwrap();
    searched.finds
}
