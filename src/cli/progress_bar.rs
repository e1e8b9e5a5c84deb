//! Shows a progress bar on the terminal while slow work runs.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::life::Progress;

const STEPS: u16 = 1000;
const DELAY_BEFORE_BAR: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `work`. If it takes more than a second and standard error is a terminal, shows a progress bar there with the
/// label `doing`.
pub fn with_progress<T>(doing: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    // Nothing is ever sent. Dropping the sender tells the bar's thread that the work has ended.
    let (still_working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let is_working_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !is_working_after(DELAY_BEFORE_BAR) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS.into()).with_style(style).with_message(doing);
            while is_working_after(REDRAW_INTERVAL) {
                let steps_done = progress.fraction() * f64::from(STEPS);
                let whole_steps = (1..=STEPS).take_while(|&step| f64::from(step) <= steps_done).count();
                bar.set_position(whole_steps as u64);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(still_working);
        result
    })
}
