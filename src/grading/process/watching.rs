//! Watches a run until it should stop, and then ends it.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::capture::Capture;
use super::platform::Tree;
use super::{Ending, Limits, RunError};
use crate::life::Progress;

/// Output is looked at once the program has printed nothing more for this long.
const PAUSE: Duration = Duration::from_millis(1);
/// Output that never pauses is looked at once it has waited this long.
const LONGEST_UNSEEN: Duration = Duration::from_millis(10);
/// After a look at the output, the next look waits this many times as long as that one took.
const REST_PER_LOOK: u32 = 2;
/// The longest wait between checks for Cancel and the time limit. Output and the program's exit end a wait at once.
const LONGEST_WAIT: Duration = Duration::from_millis(10);
const MEMORY_INTERVAL: Duration = Duration::from_millis(50);
/// The longest wait for the last output after the program and its child processes have been ended. It is reached only
/// if a surviving process keeps the output open.
const LONGEST_ENDING: Duration = Duration::from_secs(2);

/// The reason to stop watching.
pub enum Stop {
    Exit(ExitStatus),
    /// The caller accepted this output.
    Enough(String),
    Limit(Ending),
}

pub fn watch(
    tree: &Tree,
    capture: &Capture,
    limits: Limits,
    progress: &Progress,
    mut is_enough: impl FnMut(&str) -> bool,
) -> Result<Stop, RunError> {
    let start = Instant::now();
    let mut earliest_look = start;
    let mut last_measured = start;
    loop {
        progress.check()?;
        if last_measured.elapsed() >= MEMORY_INTERVAL {
            if resident_bytes(tree) > limits.memory_bytes {
                return Ok(Stop::Limit(Ending::TooMuchMemory));
            }
            last_measured = Instant::now();
        }

        let mut captured = capture.lock();
        if let Some(exit) = captured.exit.take() {
            return Ok(Stop::Exit(exit?));
        }
        if captured.has_overflowed {
            return Ok(Stop::Limit(Ending::TooMuchOutput));
        }
        if start.elapsed() >= limits.time {
            return Ok(Stop::Limit(Ending::TimedOut));
        }

        let now = Instant::now();
        let until_look = captured.unseen.map_or(LONGEST_WAIT, |unseen| {
            let wanted = (unseen.last + PAUSE).min(unseen.first + LONGEST_UNSEEN);
            wanted.max(earliest_look).saturating_duration_since(now)
        });
        if !until_look.is_zero() {
            capture.wait(captured, until_look.min(LONGEST_WAIT));
            continue;
        }
        captured.unseen = None;
        let output = captured.output();
        drop(captured);
        if is_enough(&output) {
            return Ok(Stop::Enough(output));
        }
        earliest_look = Instant::now() + now.elapsed() * REST_PER_LOOK;
    }
}

/// Ends `tree`, and waits until all that it printed has been captured.
pub fn end(tree: &Tree, capture: &Capture) {
    let start = Instant::now();
    tree.end();
    let mut last_ended = Instant::now();
    loop {
        let captured = capture.lock();
        if captured.is_complete() || start.elapsed() >= LONGEST_ENDING {
            return;
        }
        capture.wait(captured, LONGEST_WAIT);
        // A process that was just starting may have been missed.
        if last_ended.elapsed() >= LONGEST_WAIT {
            tree.end();
            last_ended = Instant::now();
        }
    }
}

fn resident_bytes(tree: &Tree) -> u64 {
    let Ok(mut system) = System::new() else { return 0 };
    let members: Vec<Pid> = tree.members().into_iter().map(Pid::from_u32).collect();
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), false, memory);
    system.processes().values().map(sysinfo::Process::memory).sum()
}
