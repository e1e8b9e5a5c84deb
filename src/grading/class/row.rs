//! One student's result, whether it comes from a program or from a log, and the sums for a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::layout::Student;
use crate::analysis::log::{Checked, Diagnosis, Grade, LogReport};
use crate::grading::{TestReport, TestResult};
use crate::life::numbers::{counted, grouped, listed};

const FULL_MARKS: u32 = 100;

#[derive(Clone, Debug)]
pub struct GradedRow {
    pub student: Student,
    /// The main file or the log that was judged. This is empty if there was neither.
    pub file: String,
    pub findings: Findings,
}

#[derive(Clone, Debug)]
pub enum Findings {
    /// A submission that could not be tried is also of this kind, with the result `Unread`.
    Program(TestReport),
    Log(Checked),
}

impl GradedRow {
    pub fn result(&self) -> TestResult {
        match &self.findings {
            Findings::Program(report) => report.result,
            Findings::Log(checked) => match checked.grade() {
                Grade::Right | Grade::RightSoFar => TestResult::Right,
                Grade::Wrong => TestResult::Wrong,
                Grade::Unread => TestResult::Unread,
            },
        }
    }

    /// Returns the mark out of 100, unless Petri cannot tell. A log shows too little to earn part of the marks.
    pub fn mark(&self) -> Option<u32> {
        match (&self.findings, self.result()) {
            (Findings::Program(report), _) => report.mark(),
            (Findings::Log(_), TestResult::Unread) => None,
            (Findings::Log(_), TestResult::Right) => Some(FULL_MARKS),
            (Findings::Log(_), _) => Some(0),
        }
    }

    pub fn diagnosis(&self) -> Option<Diagnosis> {
        match &self.findings {
            Findings::Program(report) => report.diagnosis,
            Findings::Log(checked) => checked.answer.as_ref().ok().and_then(LogReport::diagnosis),
        }
    }

    /// Gives the reason for the result on one short line. A right program needs none.
    pub fn reason(&self) -> String {
        match (&self.findings, self.diagnosis()) {
            (Findings::Log(checked), _) => checked.reason(),
            (Findings::Program(report), _) if report.result == TestResult::Right => String::new(),
            (Findings::Program(_), Some(diagnosis)) => diagnosis.title().into(),
            (Findings::Program(TestReport { reason, .. }), None) => {
                let sentence = reason.split_inclusive(". ").next().unwrap_or_default().trim_end();
                sentence.trim_start_matches("The program ").into()
            }
        }
    }

    /// Returns a few sentences for the student, on one line.
    pub fn feedback(&self) -> String {
        match &self.findings {
            Findings::Program(report) => report.feedback(),
            Findings::Log(Checked { answer: Ok(report), .. }) => {
                [report.summary()].into_iter().chain(report.advice()).collect::<Vec<_>>().join(" ")
            }
            Findings::Log(Checked { answer: Err(error), .. }) => format!("The log could not be checked: {error}."),
        }
    }

    /// Returns the text of the student's feedback file.
    pub fn in_full(&self) -> String {
        let heading = [self.student.name.as_str(), &self.file].into_iter().filter(|part| !part.is_empty());
        let body = match &self.findings {
            Findings::Program(report) => report.in_full(),
            Findings::Log(Checked { answer: Ok(report), .. }) => report.in_full().join("\n") + "\n",
            Findings::Log(_) => self.feedback() + "\n",
        };
        format!("{}\n\n{body}", heading.collect::<Vec<_>>().join(": "))
    }
}

/// Returns the diagnosis that the most rows have, with their number.
pub fn commonest_mistake<'a>(rows: impl IntoIterator<Item = &'a GradedRow>) -> Option<(Diagnosis, usize)> {
    let counts = tally(rows.into_iter().filter_map(GradedRow::diagnosis));
    // A mistake that only one student made is not common.
    counts.into_iter().filter(|&(_, count)| count > 1).min_by_key(|&(_, count)| Reverse(count))
}

/// Counts the results in a sentence, such as `3 students: 2 right and 1 wrong.`
pub fn class_summary<'a>(rows: impl IntoIterator<Item = &'a GradedRow>) -> String {
    let results = tally(rows.into_iter().map(GradedRow::result));
    let students = counted(results.values().sum::<usize>(), "student");
    if results.is_empty() {
        return format!("{students}.");
    }
    let counts = results.iter().map(|(result, count)| format!("{} {}", grouped(count), result.title().to_lowercase()));
    format!("{students}: {}.", listed(counts, "and"))
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
