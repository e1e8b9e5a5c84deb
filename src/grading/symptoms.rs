//! Puts a crash or a time-out into words, from what the program wrote as errors.

use std::time::Duration;

use super::judging::Trial;
use super::process::{Ending, Transcript};
use crate::life::numbers::{counted, printable};

const MOST_ERROR_LINES: usize = 16;
const LONGEST_ERROR_LINE: usize = 200;

/// Returns the last lines that the program wrote as errors.
pub fn last_errors(transcript: &Transcript) -> String {
    let mut lines: Vec<&str> = transcript.errors.lines().filter(|line| !line.trim().is_empty()).collect();
    lines.retain(|line| !line.starts_with("note: run with") && !line.starts_with("Node.js v"));
    // Java and Node list every caller after the message, and only the first is kept.
    let is_caller = |line: &str| line.trim_start().starts_with("at ");
    lines.dedup_by(|line, before| is_caller(line) && is_caller(before));
    shown_errors(&lines[lines.len().saturating_sub(MOST_ERROR_LINES)..])
}

/// Returns the first few of `lines`, made short and safe to show.
pub fn shown_errors(lines: &[&str]) -> String {
    let shown =
        |line: &&str| printable(line.replace('\t', "    ").chars().take(LONGEST_ERROR_LINE).collect::<String>());
    lines.iter().take(MOST_ERROR_LINES).map(shown).collect::<Vec<_>>().join("\n")
}

/// Returns the line of `errors` that names the fault. Java and Node follow it with a trace, and Rust with a note.
pub fn headline(errors: &str) -> Option<&str> {
    let is_message = |line: &&str| !line.starts_with([' ', '\t']) && !line.starts_with("note:") && !line.is_empty();
    let names_a_fault = |line: &&str| ["Error", "Exception"].iter().any(|word| line.contains(word));
    let mut messages = errors.lines().filter(is_message);
    messages.clone().rfind(names_a_fault).or(messages.next_back())
}

fn moment(trial: &Trial) -> String {
    let shape = trial.case.start.shape_in_words();
    match trial.printout.generations().len() {
        0 => format!("on a grid of {shape}, before it printed that grid"),
        1 => format!("on a grid of {shape}, after it printed the start"),
        count => format!("on a grid of {shape}, after {}", counted(count - 1, "step")),
    }
}

pub fn crash_in_words(trial: &Trial) -> String {
    let cause = match &trial.transcript.ending {
        Ending::Failed(status) => headline(&trial.transcript.errors).unwrap_or(status),
        _ => "it used more memory than the limit",
    };
    let cause: String = printable(cause.trim_end_matches('.')).chars().take(LONGEST_ERROR_LINE).collect();
    format!("The program crashed: {cause}. The crash came {}.", moment(trial))
}

pub fn timeout_in_words(trial: &Trial, timeout: Duration) -> String {
    format!(
        "The program got stuck {}, and Petri stopped it after {}. Look for a loop that never ends.",
        moment(trial),
        seconds_in_words(timeout)
    )
}

pub fn seconds_in_words(time: Duration) -> String {
    if time == Duration::from_secs(1) { "1 second".into() } else { format!("{} seconds", time.as_secs_f64()) }
}
