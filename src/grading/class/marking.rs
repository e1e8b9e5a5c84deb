//! Grades every submission of a class, on every core.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::commands::CommandsByLanguage;
use super::download::{Class, Submission};
use super::files::{HandedFile, unpacked};
use super::language::Language;
use super::logs::worst_log;
use super::program::Program;
use super::row::{Findings, GradedRow};
use super::scratch::{TestTerms, untested};
use crate::analysis::log::Assignment;
use crate::engine::{Jobs, Threads};
use crate::formats::ReadError;
use crate::life::numbers::{listed, printable, to_f64};
use crate::life::{Error, MemoryBudget, Progress};

const MOST_FILES_NAMED: usize = 3;

/// What is needed to grade any one submission.
struct Marker<'a> {
    commands: &'a CommandsByLanguage,
    terms: &'a TestTerms,
    /// Each submission gets this many cores, and this share of the memory.
    cores: usize,
    budget: MemoryBudget,
    progress: Progress,
}

impl Class {
    /// Grades each submission, and gives `deliver` its index and its row as soon as it is done. If `commands` is empty,
    /// nothing is run and logs are checked. The only error is cancellation.
    pub fn grade(
        &self,
        commands: &CommandsByLanguage,
        terms: &TestTerms,
        budget: MemoryBudget,
        progress: &Progress,
        mut deliver: impl FnMut(usize, GradedRow) + Send,
    ) -> Result<(), Error> {
        let jobs = Jobs { count: self.submissions.len(), threads: None };
        let workers = jobs.at_once();
        let whole = progress.clone();
        let marker = Marker {
            commands,
            terms,
            cores: Threads::new(None).count() / workers,
            budget: MemoryBudget::from_bytes(budget.bytes() / workers as u64),
            // This handle passes a cancel on, and keeps one submission's progress from showing as the whole class's.
            progress: Progress::with_hook(move || whole.check()),
        };
        let grade_one = |index: usize| {
            let row = marker.row(&self.submissions[index]);
            // A row that a cancel has cut short is dropped.
            progress.check().map(|()| row)
        };
        let mut done = 0;
        progress.report(0.0);
        jobs.run(grade_one, |index, row| {
            done += 1;
            progress.report(to_f64(done) / to_f64(jobs.count as u128));
            deliver(index, row);
            ControlFlow::Continue(())
        })
    }
}

impl Marker<'_> {
    fn row(&self, submission: &Submission) -> GradedRow {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.findings(submission)));
        let outcome = outcome.unwrap_or_else(|_| Err(ReadError::new("Petri met a fault of its own")));
        let findings = outcome.unwrap_or_else(|cause| Findings::Program(untested(cause)));
        let file = match &findings {
            Findings::Log(checked) => checked.name.clone(),
            Findings::Program(_) => submission.main.clone().unwrap_or_default(),
        };
        GradedRow { student: submission.student.clone(), file, findings }
    }

    fn findings(&self, submission: &Submission) -> Result<Findings, ReadError> {
        let files = unpacked(&submission.files, &self.progress)?;
        if self.commands.is_empty() {
            let assignment = Assignment { edges: self.terms.edges, ..Assignment::default() };
            return match worst_log(&files, &assignment, self.budget, &self.progress) {
                Some(checked) if checked.answer.is_ok() || submission.main.is_none() => Ok(Findings::Log(checked)),
                None if submission.main.is_none() => Err(nothing_of_use("log", &submission.files)),
                _ => Err(ReadError::new("it has a program but no log, and no command was given to run the program")),
            };
        }
        // The user's own command may be for a kind of file that Petri does not know.
        let has_own_command = self.commands.get(&Language::Other).is_some_and(|commands| !commands.run.is_empty());
        let first = files.first().map(|file| file.path.clone()).filter(|_| has_own_command);
        let unknown = first.map(|main| Program::of_one_file(Language::Other, main, files.clone()));
        let program = Program::among(files, false)?.or(unknown);
        let program = program.ok_or_else(|| nothing_of_use("program", &submission.files))?;
        let commands = self.commands.get(&program.language).cloned().unwrap_or_default();
        Ok(Findings::Program(program.test_on_cores(&commands, self.terms, self.cores, &self.progress)?))
    }
}

fn nothing_of_use(wanted: &str, files: &[HandedFile]) -> ReadError {
    let names = files.iter().take(MOST_FILES_NAMED).map(|file| printable(file.name()));
    let rest = (files.len() > MOST_FILES_NAMED).then(|| "the other files".to_owned());
    ReadError::new(format_args!("Petri found no {wanted} in {}", listed(names.chain(rest), "or")))
}
