//! Tests one program from start to finish: learns its habits, runs every case, and explains the worst flaw.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::cases::{CASES, Case, Group};
use super::judging::{Flaw, Trial, failed_groups, likeliest_edges, telling_steps};
use super::probing::{Habits, Probed, probe};
use super::process::{Ending, RunError};
use super::report::{Counterexample, Misprint, TestReport, TestResult, group_results};
use super::shrinking::shrink;
use super::stencil::Printout;
use super::subject::Subject;
use super::symptoms::{crash_in_words, last_errors, timeout_in_words};
use crate::analysis::log::{Diagnosis, StudentProgram, diagnose_steps};
use crate::engine::Jobs;
use crate::life::numbers::{counted, to_f64};
use crate::life::{Edges, Progress};

/// Tests `subject`. This runs its command many times, with the user's own rights.
pub fn examine(subject: &Subject, progress: &Progress) -> Result<TestReport, RunError> {
    let habits = match probe(subject, progress)? {
        Probed::Learnt(habits) => habits,
        Probed::Failed(report) => return Ok(*report),
    };
    let exam = Exam { subject, habits: &habits, progress };
    let (mut trials, mut skipped) = exam.run_cases(subject.parallel_runs)?;
    if subject.parallel_runs > 1 && exam.have_interfered(&trials)? {
        (trials, skipped) = exam.run_cases(1)?;
    }
    let edges = subject.edges.map_or_else(|| likeliest_edges(&trials, progress), Ok)?;
    let mut failed = failed_groups(&trials, edges);
    failed.extend(skipped);
    let mut report = exam.explain(&trials, edges)?;
    report.groups = group_results(&failed);
    Ok(report)
}

struct Exam<'a> {
    subject: &'a Subject,
    habits: &'a Habits,
    progress: &'a Progress,
}

impl Exam<'_> {
    fn run(&self, case: Case, steps: usize) -> Result<Trial, RunError> {
        let Habits { dialogue, stencil, .. } = self.habits;
        let read = |output: &str| stencil.read(output, &case.start, steps);
        let transcript = self.subject.run(dialogue, &case.file(), self.progress, |output| read(output).is_complete)?;
        let may_be_misaligned = case.is_large() && stencil.has_margin();
        Ok(Trial {
            printout: read(&transcript.output).printout,
            transcript,
            case,
            wanted_steps: steps,
            may_be_misaligned,
        })
    }

    /// Returns whether the first failed trial comes out otherwise when it is run alone. Runs share a folder, so two
    /// copies of a program that keeps a working file can spoil each other.
    fn have_interfered(&self, trials: &[Trial]) -> Result<bool, RunError> {
        let has_failed = |trial: &&Trial| {
            Edges::BOUNDED.into_iter().all(|edges| trial.flaw(edges).is_some_and(|flaw| flaw != Flaw::Timeout))
        };
        let Some(failed) = trials.iter().find(has_failed) else { return Ok(false) };
        Ok(self.run(failed.case.clone(), failed.wanted_steps)?.printout != failed.printout)
    }

    /// Runs every case, in order. Once a run has timed out, the rest are not run, since each could take as long again.
    /// Returns the trials, and the groups of the cases that were not run.
    fn run_cases(&self, parallel_runs: usize) -> Result<(Vec<Trial>, Vec<Group>), RunError> {
        let first = &self.habits.trial;
        let is_fair = |case: &&Case| case.group != Group::Junk || !self.habits.dialogue.types_after_the_grid();
        let cases: Vec<&Case> = CASES[1..].iter().filter(is_fair).collect();
        // If any edges will do, the first trial shows which kind the program has.
        let fits = |&edges: &Edges| !matches!(first.flaw(edges), Some(Flaw::WrongStep(_)));
        let edges = self.subject.edges.or_else(|| Edges::BOUNDED.into_iter().find(fits)).unwrap_or(Edges::Dead);
        // A thin grid may turn out not to count, so a time-out on one does not stop the rest.
        let is_stuck = |trial: &Trial| trial.case.suits(Edges::Wrap) && trial.flaw(edges) == Some(Flaw::Timeout);
        let has_timed_out = first.transcript.ending == Ending::TimedOut && is_stuck(first);
        let jobs =
            Jobs { count: if has_timed_out { 0 } else { cases.len() }, threads: NonZeroUsize::new(parallel_runs) };
        let run_one = |index: usize| self.run(cases[index].clone(), first.wanted_steps);
        let mut done = BTreeMap::new();
        jobs.run(run_one, |index, trial| {
            let flow = if is_stuck(&trial) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            done.insert(index, trial);
            self.progress.report(to_f64(done.len() as u128) / to_f64(cases.len() as u128));
            flow
        })?;
        let skipped = cases[done.len()..].iter().map(|case| case.group).collect();
        Ok(([first.clone()].into_iter().chain(done.into_values()).collect(), skipped))
    }

    /// Makes the report on the flaw that tells the student most, leaving its groups to be filled in.
    fn explain(&self, trials: &[Trial], edges: Edges) -> Result<TestReport, RunError> {
        let urgency = |flaw: Flaw| match flaw {
            Flaw::WrongStep(generation) => (0, generation),
            Flaw::WrongStart => (1, 0),
            Flaw::Crash => (2, 0),
            Flaw::Timeout => (3, 0),
            Flaw::StopsEarly => (4, 0),
            Flaw::Unread => (5, 0),
        };
        let flaws = trials.iter().filter_map(|trial| Some((trial, trial.flaw(edges)?)));
        let Some((trial, flaw)) = flaws.min_by_key(|&(_, flaw)| urgency(flaw)) else {
            let count = trials.iter().filter(|trial| trial.case.suits(edges) && trial.printout.steps() > 0).count();
            let reason = format!("The program is right on all {count} starting grids, with {edges} edges.");
            let output = trials[0].transcript.output.clone();
            return Ok(TestReport { output, ..TestReport::failure(TestResult::Right, reason, String::new()) });
        };
        let shape = trial.case.start.shape_in_words();
        let with_junk = if trial.case.group == Group::Junk {
            " That file has text after its last row, which should be ignored."
        } else {
            ""
        };
        let (result, reason, diagnosis) = match flaw {
            Flaw::WrongStep(generation) => return self.explain_wrong_step(trials, trial, generation, edges),
            Flaw::WrongStart => {
                let other = match &trial.printout {
                    Printout::OtherStart(other) if other.shape() != trial.case.start.shape() => other.shape_in_words(),
                    _ => "other cells".into(),
                };
                let reason =
                    format!("Given a start of {shape}, the program printed {other}. Check how it reads the file.");
                (TestResult::Wrong, reason, Some(Diagnosis::WrongStart))
            }
            Flaw::StopsEarly => {
                let steps = counted(trial.printout.steps(), "step");
                let reason = format!(
                    "The program stopped after {steps} on a grid of {shape}, although the cells were still changing. Compare whole grids to tell that nothing changes."
                );
                (TestResult::Wrong, reason, Some(Diagnosis::StopsEarly))
            }
            Flaw::Crash => (TestResult::Crashed, crash_in_words(trial), None),
            Flaw::Timeout => (TestResult::Timeout, timeout_in_words(trial, self.subject.timeout), None),
            Flaw::Unread => {
                let reason = format!(
                    "No step was wrong, but Petri could not read what the program printed for a grid of {shape}."
                );
                (TestResult::Unread, reason, None)
            }
        };
        let errors = if flaw == Flaw::Crash { last_errors(&trial.transcript) } else { String::new() };
        Ok(TestReport {
            diagnosis,
            counterexample: counterexample(trial, edges),
            output: trial.transcript.output.clone(),
            ..TestReport::failure(result, reason + with_junk, errors)
        })
    }

    fn explain_wrong_step(
        &self,
        trials: &[Trial],
        wrong: &Trial,
        generation: usize,
        edges: Edges,
    ) -> Result<TestReport, RunError> {
        if wrong.case.group == Group::Junk {
            let reason = "The program goes wrong when its file has text after the last row. Read only as many rows as the file's first line says.";
            return Ok(TestReport {
                counterexample: counterexample(wrong, edges),
                output: wrong.transcript.output.clone(),
                ..TestReport::failure(TestResult::Wrong, reason.into(), String::new())
            });
        }
        let found = diagnose_steps(&telling_steps(trials), edges, self.subject.edges, self.progress)?;
        let run = |start, steps| self.run(Case { group: wrong.case.group, start }, steps);
        let smallest = shrink(wrong.clone(), generation, edges, found.model, &run)?;
        Ok(TestReport {
            diagnosis: found.diagnosis,
            counterexample: counterexample(&smallest, edges),
            output: smallest.transcript.output,
            ..TestReport::failure(TestResult::Wrong, found.advice, String::new())
        })
    }
}

/// Returns the start of `trial` with any wrongly printed grid, or `None` if the trial shows no fault in the program.
fn counterexample(trial: &Trial, edges: Edges) -> Option<Counterexample> {
    let start = &trial.case.start;
    let misprint = match (trial.flaw(edges)?, &trial.printout) {
        (Flaw::Unread, _) => return None,
        (Flaw::WrongStart, Printout::OtherStart(printed)) if printed.shape() == start.shape() => {
            Some(Misprint { generation: 0, printed: printed.clone(), expected: start.clone() })
        }
        (Flaw::WrongStep(generation), _) => {
            let [before, printed] = trial.steps().nth(generation - 1)?;
            Some(Misprint { generation, printed: printed.clone(), expected: StudentProgram::right(edges).next(before) })
        }
        _ => None,
    };
    Some(trial.counterexample(edges, misprint))
}
