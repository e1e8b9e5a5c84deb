//! An *answer* is the result for one program or one log, with the details that would take too long to work out in every
//! frame. A *log* is what a student's own Life program printed.

use egui::Color32;
use lucide_icons::Icon;

use crate::analysis::log::{Board, Checked, Fault, Grade, LogReport};
use crate::app::dialogs::ReadingSubject;
use crate::app::widgets::{Palette, sentence};
use crate::formats::Lines;
use crate::formats::drawing::Sheet;
use crate::grading::{Counterexample, Findings, GradedRow, TestReport, TestResult};
use crate::life::numbers::printable;
use crate::life::{Edges, MemoryBudget, Point, Progress, WorldState};

const MOST_CELLS_LISTED: usize = 4;
const MOST_OUTPUT_LINES: usize = 300;
const LONGEST_OUTPUT_LINE: usize = 160;

pub struct Answer {
    pub row: GradedRow,
    pub kind: ResultKind,
    /// The result in a few words, such as "Wrong at 3".
    pub result: String,
    /// The reason for the result on one line, for the table.
    pub why: String,
    /// The reason for the result in a sentence or two.
    pub summary: String,
    /// The first few cells in which the wrong grid differs from the right grid.
    pub cells: Vec<Point>,
    /// A log's first grid, or a start on which a program fails.
    pub start: Option<WorldState>,
    /// The wrong grid that a program printed. A log's report holds its own.
    program_fault: Option<Fault>,
    /// The start of what a program printed.
    pub output: String,
    /// What the reading dialog needs in order to read a log again. A log from a class's download has none.
    pub subject: Option<ReadingSubject>,
}

/// The results that are counted and sorted apart, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResultKind {
    result: TestResult,
    /// Whether a right log leaves some usual mistakes untested.
    is_partial: bool,
}

impl ResultKind {
    pub fn title(self) -> &'static str {
        if self.is_partial { "Right so far" } else { self.result.title() }
    }

    pub fn badge(self, palette: &Palette) -> (char, Color32) {
        let (icon, colour) = match self.result {
            TestResult::Right if self.is_partial => (Icon::CircleQuestionMark, palette.warning),
            TestResult::Right => (Icon::Check, palette.accent),
            TestResult::Wrong => (Icon::X, palette.error),
            TestResult::Crashed => (Icon::Zap, palette.error),
            TestResult::Timeout => (Icon::Clock, palette.error),
            TestResult::Unread => (Icon::Minus, palette.weak),
        };
        (icon.into(), colour)
    }
}

impl Answer {
    pub fn new(row: GradedRow, budget: MemoryBudget) -> Self {
        let kind = ResultKind { result: row.result(), is_partial: false };
        let mut answer = Self {
            kind,
            result: kind.title().into(),
            why: row.reason(),
            summary: String::new(),
            cells: Vec::new(),
            start: None,
            program_fault: None,
            output: String::new(),
            subject: None,
            row,
        };
        match &mut answer.row.findings {
            Findings::Program(TestReport { reason, counterexample, output, .. }) => {
                answer.summary.clone_from(reason);
                answer.why = if answer.why.is_empty() { reason.clone() } else { sentence(&answer.why) };
                // The whole output is let go, since a class may have a megabyte of it for each student.
                answer.output = shown_output(&std::mem::take(output), budget);
                if let Some(example) = counterexample {
                    answer.start = example.start.to_state(example.edges, budget).ok();
                    answer.program_fault = fault_of(example, budget);
                }
            }
            Findings::Log(checked) => {
                answer.kind.is_partial = checked.grade() == Grade::RightSoFar;
                answer.result = checked.result();
                answer.summary = checked.answer.as_ref().map_or_else(sentence, LogReport::summary);
                if let Ok(report) = &checked.answer {
                    answer.start = report.first.to_state(Edges::Dead, budget).ok();
                    // Two right logs may still disagree when any edges are allowed, so each names its edges.
                    if report.grade() == Grade::Right {
                        answer.why = format!("{} edges", report.edges_in_words());
                    }
                }
            }
        }
        let cells = answer.fault().map(Fault::cells).unwrap_or_default();
        answer.cells = cells.into_iter().map(|(cell, _)| cell).take(MOST_CELLS_LISTED).collect();
        answer
    }

    pub fn log(&self) -> Option<&Checked> {
        if let Findings::Log(checked) = &self.row.findings { Some(checked) } else { None }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self.log() {
            Some(checked) => checked.answer.as_ref().ok()?.fault(),
            None => self.program_fault.as_ref(),
        }
    }
}

fn fault_of(example: &Counterexample, budget: MemoryBudget) -> Option<Fault> {
    let world = |board: &Board| board.to_state(example.edges, budget).ok();
    let misprint = example.misprint.as_ref()?;
    Some(Fault {
        generation: misprint.generation,
        line: 0,
        edges: Some(example.edges),
        before: world(&example.start).filter(|_| misprint.generation == 1),
        theirs: world(&misprint.printed)?,
        right: world(&misprint.expected)?,
        diagnosis: None,
        also: None,
        advice: String::new(),
    })
}

/// Returns the first lines of `output`, without the codes that control a terminal.
fn shown_output(output: &str, budget: MemoryBudget) -> String {
    let Ok(sheet) = Sheet::new(&Lines::new(output), |_, _| true, budget, &Progress::default()) else {
        return String::new();
    };
    let cut = |text: &str| printable(text.replace('\t', "    ").chars().take(LONGEST_OUTPUT_LINE).collect::<String>());
    let mut lines: Vec<String> = sheet.lines.iter().take(MOST_OUTPUT_LINES).map(|line| cut(&line.text)).collect();
    if sheet.lines.len() > MOST_OUTPUT_LINES {
        lines.push(format!("(Only the first {MOST_OUTPUT_LINES} lines are shown.)"));
    }
    lines.join("\n")
}
