//! Finds how a program takes its grid and how it prints one, by running it on one known start under each dialogue.

use std::collections::VecDeque;

use super::cases::{CASES, STEPS};
use super::dialogue::Dialogue;
use super::judging::{Trial, misread_its_input};
use super::process::{Ending, RunError, Transcript};
use super::report::{TestReport, TestResult};
use super::stencil::Stencil;
use super::subject::Subject;
use super::symptoms::{crash_in_words, headline, last_errors, seconds_in_words, timeout_in_words};
use crate::analysis::log::{Board, SHARED_ROWS_HINT, StudentProgram, usual_successors};
use crate::formats::drawing::{is_cell_like, is_gap};
use crate::life::{Edges, Progress};

const HOW_TO_HELP: &str = "Tell Petri what to type to it, with {file} for the name of the grid file.";
/// A program whose errors hold one of these wants other arguments or a file of its own, and has not simply crashed.
const SIGNS_OF_ANOTHER_START: [&str; 6] = ["usage", "argv", "filenotfound", "no such file", "nosuchfile", "enoent"];

/// How to talk to a program and read its answers.
pub struct Habits {
    pub dialogue: Dialogue,
    pub stencil: Stencil,
    /// The run from which the habits were learnt. Every later run must show as many steps as it wants.
    pub trial: Trial,
}

pub enum Probed {
    Learnt(Box<Habits>),
    /// The program never printed a step that could be read, so this is its whole report.
    Failed(Box<TestReport>),
}

pub fn probe(subject: &Subject, progress: &Progress) -> Result<Probed, RunError> {
    let mut best: Option<Habits> = None;
    let mut transcripts: Vec<(Dialogue, Transcript)> = Vec::new();
    let mut untried = VecDeque::from(Dialogue::candidates(&subject.command, subject.input.as_deref(), subject.edges));
    while let Some(dialogue) = &untried.pop_front() {
        let is_cued = |transcript: &Transcript, dialogue: &Dialogue| {
            let text = format!("{}{}", transcript.output, transcript.errors).to_lowercase();
            dialogue.cues.iter().any(|cue| text.contains(cue))
        };
        if !dialogue.cues.is_empty() && !transcripts.iter().any(|(_, transcript)| is_cued(transcript, dialogue)) {
            continue;
        }
        let (transcript, habits) = try_dialogue(subject, dialogue, progress)?;
        // A `t` that answers a question about wrapping may be taken for "no", so such a dialogue only seems to work.
        let has_question = untried
            .front()
            .is_some_and(|next| !dialogue.is_about_edges() && next.is_about_edges() && is_cued(&transcript, next));
        let is_stuck = transcript.ending == Ending::TimedOut && habits.is_some();
        if !has_question && let Some(retry) = dialogue.with_key_from(&transcript.output) {
            untried.push_front(retry);
        }
        transcripts.push((dialogue.clone(), transcript));
        if let Some(habits) = habits
            && best.as_ref().is_none_or(|best| merit(&habits, subject) > merit(best, subject))
        {
            best = Some(habits);
        }
        if !has_question && (is_stuck || best.as_ref().is_some_and(|best| changes(&best.trial) >= STEPS)) {
            break;
        }
    }
    Ok(match best {
        Some(habits) => accept(habits, subject),
        None => Probed::Failed(Box::new(no_grid_report(&transcripts, subject))),
    })
}

fn try_dialogue(
    subject: &Subject,
    dialogue: &Dialogue,
    progress: &Progress,
) -> Result<(Transcript, Option<Habits>), RunError> {
    let case = &CASES[0];
    let right_steps = Edges::BOUNDED.map(|edges| StudentProgram::right(edges).next(&case.start));
    let learn = |output: &str, successors: &[Board]| Stencil::learn(output, &case.start, successors, STEPS);
    let is_enough = |output: &str| learn(output, &right_steps).is_some_and(|(_, reading)| reading.is_complete);
    let transcript = subject.run(dialogue, &case.file(), progress, is_enough)?;
    // A program that steps before it prints, and steps wrongly, can still be read if its mistake is a usual one.
    let learnt =
        learn(&transcript.output, &right_steps).or_else(|| learn(&transcript.output, &usual_successors(&case.start)));
    let habits = learnt.map(|(stencil, reading)| {
        let trial = Trial {
            case: case.clone(),
            printout: reading.printout,
            transcript: transcript.clone(),
            wanted_steps: STEPS,
            may_be_misaligned: false,
        };
        Habits { dialogue: dialogue.clone(), stencil, trial }
    });
    Ok((transcript, habits))
}

/// Counts the steps of `trial` in which the grid changed.
fn changes(trial: &Trial) -> usize {
    trial.steps().filter(|[from, to]| from != to).count()
}

/// Ranks a dialogue's results. The dialogue that gets the furthest wins, and then the one that makes the program right.
fn merit(habits: &Habits, subject: &Subject) -> (usize, bool, bool, usize) {
    let trial = &habits.trial;
    let is_right = Edges::BOUNDED
        .into_iter()
        .any(|edges| subject.edges.is_none_or(|wanted| wanted == edges) && trial.flaw(edges).is_none());
    (changes(trial), is_right, !misread_its_input(&trial.transcript), trial.printout.steps())
}

/// Decides whether the best dialogue got far enough for the program to be tested.
fn accept(mut habits: Habits, subject: &Subject) -> Probed {
    let Trial { transcript, printout, .. } = &habits.trial;
    let steps = printout.steps();
    let was_misunderstood = misread_its_input(transcript);
    let may_not_know_t = habits.dialogue.presses_t()
        && (transcript.output.contains('?') || was_misunderstood)
        && !transcript.output.to_lowercase().replace(['(', ')', '[', ']'], "").contains("tick");
    let is_orderly =
        was_misunderstood || matches!(transcript.ending, Ending::Finished | Ending::Stopped | Ending::TooMuchOutput);
    let mut report = if is_orderly && (steps == 0 || (changes(&habits.trial) == 0 && may_not_know_t)) {
        let reason = format!(
            "The program printed the starting grid, but Petri could not get it to print the next generation. {HOW_TO_HELP}"
        );
        TestReport::failure(TestResult::Unread, reason, last_errors(transcript))
    } else if steps > 0 {
        if is_orderly {
            habits.trial.wanted_steps = steps;
        }
        return Probed::Learnt(Box::new(habits));
    } else if transcript.ending == Ending::TimedOut {
        TestReport::failure(TestResult::Timeout, timeout_in_words(&habits.trial, subject.timeout), String::new())
    } else {
        TestReport::failure(TestResult::Crashed, crash_in_words(&habits.trial), last_errors(transcript))
    };
    report.output.clone_from(&transcript.output);
    if report.result != TestResult::Unread {
        report.counterexample = Some(habits.trial.counterexample(subject.edges.unwrap_or(Edges::Dead), None));
    }
    Probed::Failed(Box::new(report))
}

/// Returns whether `output` repeats one row of dead and live cells as many times as the first start has rows.
fn repeats_one_row(output: &str) -> bool {
    let lines: Vec<&str> = output.lines().collect();
    let is_mixed = |line: &str| {
        let mut marks = line.chars().filter(|&symbol| !is_gap(symbol));
        marks.next().is_some_and(|first| marks.any(|mark| mark != first))
    };
    // A prompt may stand before the first row, and then one line fewer is repeated.
    let rows = CASES[0].start.rows();
    let mut runs = lines.chunk_by(|line, next| line == next);
    runs.any(|run| (rows - 1..=rows).contains(&run.len()) && is_cell_like(run[0]) && is_mixed(run[0]))
}

/// Reports on a program that printed no grid under any dialogue. It is called crashed or stuck only if it failed in the
/// same way under all of them, since a wrong dialogue can make a right program do either.
fn no_grid_report(transcripts: &[(Dialogue, Transcript)], subject: &Subject) -> TestReport {
    let all = || transcripts.iter().map(|(_, transcript)| transcript);
    let Some(first) = all().next() else {
        return TestReport::failure(TestResult::Unread, HOW_TO_HELP.into(), String::new());
    };
    let fails_alike = |transcript: &Transcript| {
        matches!(transcript.ending, Ending::Failed(_) | Ending::TooMuchMemory)
            && headline(&transcript.errors) == headline(&first.errors)
            && transcript.output == first.output
            && !misread_its_input(transcript)
    };
    let errors = first.errors.to_lowercase();
    let wants_another_start =
        errors.trim().is_empty() || SIGNS_OF_ANOTHER_START.iter().any(|sign| errors.contains(sign));
    // On Windows a program's output goes to a pipe, where a working animation may hold it in a buffer.
    let is_silently_stuck = |transcript: &Transcript| {
        transcript.ending == Ending::TimedOut && transcript.output.trim().is_empty() && !cfg!(windows)
    };
    let mut report = if all().all(fails_alike) && !first.is_plain_exit() && !wants_another_start {
        let errors = last_errors(first);
        let reason =
            format!("The program crashed before it printed a grid: {}", headline(&errors).unwrap_or_default().trim());
        TestReport::failure(TestResult::Crashed, reason, errors)
    } else if all().all(is_silently_stuck) {
        let reason =
            format!("The program printed nothing in {}, so Petri stopped it.", seconds_in_words(subject.timeout));
        TestReport::failure(TestResult::Timeout, reason, String::new())
    } else if all().any(|transcript| repeats_one_row(&transcript.output)) {
        let reason = format!(
            "The program printed the same row over and over, in place of the grid that it was given. {SHARED_ROWS_HINT}"
        );
        TestReport::failure(TestResult::Unread, reason, String::new())
    } else {
        let reason = format!(
            "Petri gave the program a grid in each way that it knows, and never found that grid in the output. \
            {HOW_TO_HELP} If it always opens the same file, make it ask for the name, or check its log instead."
        );
        let said = transcripts.iter().filter_map(|(dialogue, transcript)| {
            let errors = last_errors(transcript);
            let crash = match &transcript.ending {
                Ending::Failed(clause) if !transcript.is_plain_exit() => Some(clause.as_str()),
                _ => None,
            };
            Some(format!("Given the grid {}: {}", dialogue.in_words, headline(&errors).or(crash)?.trim()))
        });
        TestReport::failure(TestResult::Unread, reason, said.collect::<Vec<_>>().join("\n"))
    };
    report.output =
        all().map(|transcript| &transcript.output).max_by_key(|output| output.len()).cloned().unwrap_or_default();
    report
}
