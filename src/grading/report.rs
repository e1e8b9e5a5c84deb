//! The result of testing one program, and the words in which it is told to the student.

use std::fmt::Write;

use super::cases::Group;
use crate::analysis::log::{Board, Diagnosis};
use crate::life::Edges;

/// How a program did. The results run from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TestResult {
    Right,
    Wrong,
    Crashed,
    Timeout,
    /// Petri cannot tell, since it could not find its grids in the output.
    Unread,
}

impl TestResult {
    /// Returns the result's name in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
            Self::Unread => "unread",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Right => "Right",
            Self::Wrong => "Wrong",
            Self::Crashed => "Crashed",
            Self::Timeout => "Timed out",
            Self::Unread => "Not read",
        }
    }
}

/// One group of grids, and whether the program got them all right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupResult {
    pub name: &'static str,
    pub worth: u32,
    pub is_passed: bool,
}

/// A start on which a program was seen to fail. If a step was wrong, this is the smallest such start that was found.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub start: Board,
    /// The text of the grid file that the program was given.
    pub file: String,
    pub edges: Edges,
    /// The wrong grid that the program printed. It is `None` if the program crashed, got stuck, stopped early, or
    /// printed the start in another shape.
    pub misprint: Option<Misprint>,
}

#[derive(Clone, Debug)]
pub struct Misprint {
    /// The first generation that is wrong. It is 0 if the start itself is printed wrongly.
    pub generation: usize,
    pub printed: Board,
    pub expected: Board,
}

#[derive(Clone, Debug)]
pub struct TestReport {
    pub result: TestResult,
    pub groups: Vec<GroupResult>,
    pub diagnosis: Option<Diagnosis>,
    /// A sentence or two that give the chief reason for the result.
    pub reason: String,
    /// The last lines that the program or its compiler wrote as errors, if they explain the result.
    pub errors: String,
    pub counterexample: Option<Counterexample>,
    /// What the program printed in the run that decided the result.
    pub output: String,
}

impl TestReport {
    /// Makes the report of a program that passed no group.
    pub fn failure(result: TestResult, reason: String, errors: String) -> Self {
        let groups = group_results(&Group::ALL);
        Self { result, groups, diagnosis: None, reason, errors, counterexample: None, output: String::new() }
    }

    /// Returns the mark out of 100, or `None` if Petri cannot tell how the program did.
    pub fn mark(&self) -> Option<u32> {
        let passed = self.groups.iter().filter(|group| group.is_passed);
        (self.result != TestResult::Unread).then(|| passed.map(|group| group.worth).sum())
    }

    /// Returns a few sentences for the student, on one line.
    pub fn feedback(&self) -> String {
        let mut text = self.reason.clone();
        if let Some(example) = &self.counterexample {
            let rows = example.start.to_rows().trim_end().replace('\n', " / ");
            write!(text, " To see the fault, run the program on the grid whose rows are {rows}.").ok();
        }
        text
    }

    /// Returns the whole report as lines of text: the reason, the grids or errors that show it, and each group's marks.
    pub fn in_full(&self) -> String {
        let mut parts = vec![self.reason.clone()];
        parts.extend(self.counterexample.as_ref().map(Counterexample::in_full));
        if !self.errors.is_empty() {
            parts.push(indented(&self.errors));
        }
        if let Some(mark) = self.mark() {
            let mut lines: Vec<String> = Vec::new();
            for GroupResult { name, worth, is_passed } in &self.groups {
                let (word, earned) = if *is_passed { ("passed", *worth) } else { ("FAILED", 0) };
                lines.push(format!("{word}  {earned:2} of {worth:2}  {name}"));
            }
            lines.push(format!("Mark: {mark} of 100"));
            parts.push(lines.join("\n"));
        }
        parts.join("\n\n") + "\n"
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

pub fn group_results(failed: &[Group]) -> Vec<GroupResult> {
    let result =
        |group: Group| GroupResult { name: group.name(), worth: group.worth(), is_passed: !failed.contains(&group) };
    Group::ALL.map(result).into()
}

impl Counterexample {
    /// Draws the start, the printed grid and the right grid in three columns of text, or else shows the start's file.
    fn in_full(&self) -> String {
        const LEAST_COLUMN: usize = 14;
        let Some(Misprint { generation, printed, expected }) = &self.misprint else {
            return format!("To see the fault, run the program on this grid file:\n\n{}", indented(&self.file));
        };
        let width = (self.start.columns() + 3).max(LEAST_COLUMN);
        let grids = [&self.start, printed, expected].map(Board::to_rows);
        let when = match generation {
            0 => "is printed wrongly".into(),
            generation => format!("goes wrong at generation {generation}, with {} edges", self.edges),
        };
        let mut text = format!("This start {when}:\n\n    {:width$}{:width$}It should print", "Start", "It printed");
        for ((start, printed), expected) in grids[0].lines().zip(grids[1].lines()).zip(grids[2].lines()) {
            write!(text, "\n    {start:width$}{printed:width$}{expected}").ok();
        }
        text
    }
}
