//! Background work without threads, so that a test decides what finishes when, and can replay that exactly.

use std::sync::Arc;

use parking_lot::Mutex;

type SimulatedJob = Box<dyn FnOnce() + Send>;

/// Holds the jobs that would have had threads, until the test runs them.
#[derive(Clone, Default)]
pub struct Simulation(Arc<Mutex<Vec<SimulatedJob>>>);

impl Simulation {
    pub(super) fn add(&self, job: SimulatedJob) {
        self.0.lock().push(job);
    }

    /// How many jobs are waiting.
    #[must_use]
    pub fn waiting(&self) -> usize {
        self.0.lock().len()
    }

    /// Runs one waiting job to its end. The oldest has index 0.
    pub fn run(&self, index: usize) {
        let job = self.0.lock().remove(index);
        job();
    }
}
