//! Runs work off the window's thread, and wakes the window when there is a result.
//!
//! In a *simulation*, which tests use, no threads are started. The jobs wait until the test runs them.

mod live_search;
mod priority;
mod query;
mod simulation;
mod task;
mod watch;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;

use crate::formats::RulePlaces;
use crate::life::{Error, MemoryBudget, Progress};

pub use live_search::LiveSearch;
pub use priority::give_way;
pub use query::BackgroundQuery;
pub use simulation::Simulation;
pub use task::{Task, panic_message};
pub use watch::Watch;

/// During a run, background work rests this many times as long as it works.
const REST_PER_WORK: u32 = 24;
/// Background work goes on for at least this long between rests.
const SHORTEST_STINT: Duration = Duration::from_millis(1);
/// A resting task checks this often whether it may go on.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
const SIMULATED_GENERATIONS: u128 = 8;

/// A handle that starts work on other threads, and holds what that work needs from the window.
#[derive(Clone)]
pub struct Background {
    pub rules: RulePlaces,
    /// The size of the memory budget. Every clone of the handle sees a change to it.
    budget_bytes: Arc<AtomicU64>,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Whether the active world is running or doing long work. Work under [`Self::pace`] rests while this is set.
    is_running: Arc<AtomicBool>,
    /// A token for each task. The `Task` and its job each hold the token, so two holders mean that an answer is still
    /// awaited.
    tasks: Arc<Mutex<Vec<Weak<()>>>>,
    simulation: Option<Simulation>,
}

impl Background {
    pub fn new(
        budget: MemoryBudget,
        rules: RulePlaces,
        simulation: Option<Simulation>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self {
            rules,
            budget_bytes: Arc::new(AtomicU64::new(budget.bytes())),
            wake: Arc::new(wake),
            is_running: Arc::default(),
            tasks: Arc::default(),
            simulation,
        }
    }

    pub fn budget(&self) -> MemoryBudget {
        MemoryBudget::from_bytes(self.budget_bytes.load(Ordering::Relaxed))
    }

    /// Changes the memory budget. A task that has already read the budget keeps the earlier one.
    pub fn set_budget(&self, budget: MemoryBudget) {
        self.budget_bytes.store(budget.bytes(), Ordering::Relaxed);
    }

    /// Returns a handle for tasks that may go on indefinitely. The original handle's [`Self::is_working`] does not
    /// count them.
    pub fn open_ended(&self) -> Self {
        Self { tasks: Arc::default(), ..self.clone() }
    }

    /// Whether any task has yet to answer.
    pub fn is_working(&self) -> bool {
        self.tasks.lock().iter().any(|token| token.strong_count() > 1)
    }

    fn new_token(&self) -> Arc<()> {
        let token = Arc::new(());
        let mut tasks = self.tasks.lock();
        tasks.retain(|token| token.strong_count() > 0);
        tasks.push(Arc::downgrade(&token));
        token
    }

    pub fn is_simulated(&self) -> bool {
        self.simulation.is_some()
    }

    /// The most generations that one piece of work may run. A simulation has no clock to stop long work by.
    pub fn most_generations(&self) -> u128 {
        if self.is_simulated() { SIMULATED_GENERATIONS } else { u128::MAX }
    }

    /// Tells the window that there is something new to show.
    pub fn wake(&self) {
        (self.wake)();
    }

    /// Returns the limits for one request of a run, in generations and in time. They are unchanged except in a
    /// simulation, where a request must end by its count and never by the clock.
    pub fn limit_slice(&self, generations: Option<u128>, time: Duration) -> (Option<u128>, Duration) {
        if self.is_simulated() {
            (Some(generations.unwrap_or(u128::MAX).min(SIMULATED_GENERATIONS)), Duration::from_hours(1))
        } else {
            (generations, time)
        }
    }

    /// Runs `job` on a new thread, or queues it in a simulation.
    pub fn start(&self, job: impl FnOnce() + Send + 'static) -> io::Result<()> {
        match &self.simulation {
            Some(simulation) => simulation.add(Box::new(job)),
            None => _ = thread::Builder::new().name("task".into()).spawn(job)?,
        }
        Ok(())
    }

    /// Drops `value` on another thread, since freeing a large pattern takes too long for the window's thread.
    pub fn drop_elsewhere(&self, value: impl Send + 'static) {
        self.start(move || drop(value)).ok();
    }

    pub fn set_running(&self, is_running: bool) {
        self.is_running.store(is_running, Ordering::Relaxed);
    }

    /// Returns a `Progress` that is cancelled along with `progress`, and that makes its work rest while a world is
    /// running. It also cancels the work once the time spent working exceeds `budget`.
    pub fn pace(&self, budget: Duration, progress: &Progress) -> Progress {
        if self.is_simulated() {
            return progress.clone();
        }
        let background = self.clone();
        let progress = progress.clone();
        // The pair holds when the current stint of work began, and the time spent on all earlier stints.
        let times = Mutex::new((Instant::now(), Duration::ZERO));
        Progress::with_hook(move || {
            let (since, spent) = &mut *times.lock();
            let stint = since.elapsed();
            if stint >= SHORTEST_STINT {
                background.rest(stint, &progress);
                *spent += stint;
                *since = Instant::now();
            }
            if *spent > budget { Err(Error::Cancelled) } else { progress.check() }
        })
    }

    /// Sleeps for `REST_PER_WORK` times as long as `work`, or until the run stops or `progress` is cancelled.
    fn rest(&self, work: Duration, progress: &Progress) {
        let until = Instant::now() + work * REST_PER_WORK;
        while let Some(left) = until.checked_duration_since(Instant::now())
            && self.is_running.load(Ordering::Relaxed)
            && progress.check().is_ok()
        {
            thread::sleep(left.min(LONGEST_SLEEP));
        }
    }
}
