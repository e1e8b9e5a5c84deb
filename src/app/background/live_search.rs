//! Runs a search on every core, and brings the window a report of its finds a few times a second.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::task::Task;
use super::{Background, LONGEST_SLEEP};
use crate::life::{Error, Progress, Share};
use crate::search::{Search, SearchLimits, Searched, run_search};

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// The wait after a report is at least this many times as long as the report took to make.
const WAIT_PER_REPORT_TIME: u32 = 20;
/// The trials that a search runs in a simulation, which has no clock and cannot stop a search before its end.
const SIMULATED_TRIALS: u64 = 2;

/// What a search's task shares with the window.
struct Mailbox<R> {
    /// The newest report, until the window takes it.
    report: Mutex<Option<R>>,
    is_paused: AtomicBool,
}

/// A search that the window shows through reports of the type `R`.
pub struct LiveSearch<R> {
    /// The search that is under way. Its task gives the final report.
    running: Option<(Task<R>, Arc<Mailbox<R>>)>,
    outcome: Option<Result<R, String>>,
    was_stopped: bool,
}

impl<R> Default for LiveSearch<R> {
    fn default() -> Self {
        Self { running: None, outcome: None, was_stopped: false }
    }
}

impl<R: Send + 'static> LiveSearch<R> {
    /// Starts the search that `prepare` makes, in place of any other. `report` is given the search, its finds so far
    /// and the time that they took. Both functions run off the window's thread.
    pub fn start<S: Search>(
        &mut self,
        background: &Background,
        prepare: impl FnOnce(&Progress) -> Result<S, String> + Send + 'static,
        report: impl Fn(&S, &Searched<S::Finds>, Duration) -> R + Send + Sync + 'static,
    ) {
        let mut limits = SearchLimits::within(background.budget().share(Share::Analysis));
        if background.is_simulated() {
            limits = SearchLimits { most_trials: SIMULATED_TRIALS, threads: NonZeroUsize::new(1), ..limits };
        }
        let mailbox = Arc::new(Mailbox { report: Mutex::new(None), is_paused: AtomicBool::new(false) });
        let (shared, window) = (Arc::clone(&mailbox), background.clone());
        let task = Task::spawn(&background.open_ended(), move |progress| {
            let search = prepare(progress)?;
            let began = Instant::now();
            let due = Mutex::new(began);
            let (searched, outcome) = run_search(&search, limits, progress, |searched| {
                let (due, now) = (&mut *due.lock(), Instant::now());
                if now >= *due {
                    let latest = report(&search, searched, now - began);
                    *shared.report.lock() = Some(latest);
                    // A long list takes a long time to report, so it is reported less often.
                    *due = now + TIME_BETWEEN_REPORTS.max(now.elapsed() * WAIT_PER_REPORT_TIME);
                    window.wake();
                }
                // The other threads wait too, since each must hand in its batch before it takes another.
                while shared.is_paused.load(Ordering::Relaxed) && !window.is_simulated() && progress.check().is_ok() {
                    thread::sleep(LONGEST_SLEEP);
                }
            });
            match outcome {
                Ok(()) | Err(Error::Cancelled) => Ok(report(&search, &searched, began.elapsed())),
                Err(error) => Err(error.to_string()),
            }
        });
        *self = Self { running: Some((task, mailbox)), ..Self::default() };
    }

    /// Takes the final report, if the search has ended.
    pub fn update(&mut self) {
        if let Some(outcome) = self.running.as_ref().and_then(|(task, _)| task.poll()) {
            self.running = None;
            self.outcome = Some(outcome);
        }
    }

    /// Takes the newest report of a search that is still running.
    pub fn refresh(&mut self) {
        if let Some(report) = self.running.as_ref().and_then(|(_, mailbox)| mailbox.report.lock().take()) {
            self.outcome = Some(Ok(report));
        }
    }

    pub fn set_paused(&self, is_paused: bool) {
        if let Some((_, mailbox)) = &self.running {
            mailbox.is_paused.store(is_paused, Ordering::Relaxed);
        }
    }

    /// Ends the search. Its final report follows.
    pub fn stop(&mut self) {
        self.was_stopped = true;
        if let Some((task, _)) = &self.running {
            task.progress().cancel();
        }
    }

    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn report(&self) -> Option<&R> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// Returns the reason why the search could not start or go on.
    pub fn problem(&self) -> Option<&str> {
        self.outcome.as_ref()?.as_ref().err().map(String::as_str)
    }
}
