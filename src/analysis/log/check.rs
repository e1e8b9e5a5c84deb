//! Deciding what a log says: right, wrong, or not clear enough to tell.

use std::borrow::Cow;
use std::io::Read;

use super::assignment::Assignment;
use super::grids::Grid;
use super::mistakes::Mistake;
use super::program::Program;
use super::readings::{Basis, Reading, read};
use super::report::{Outcome, Report};
use super::trial::{Failure, Judge, Trial};
use crate::formats::printed::{Board, Outline};
use crate::formats::{self, ReadError};
use crate::life::numbers::counted;
use crate::life::{Edges, MemoryBudget, Progress};

const LARGEST_LOG: MemoryBudget = MemoryBudget::from_mib(64);

pub fn check(
    log: impl Read,
    assignment: &Assignment,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Report, ReadError> {
    let start = assignment.start_board()?;
    let text = formats::decode(log, LARGEST_LOG.min(budget), progress)?.text;
    progress.report(0.1);
    let readings = read(&text, start.as_ref(), &assignment.marks, budget, progress)?;
    drop(text);
    progress.report(0.5);
    let judge = Judge { assignment, start: start.as_ref(), budget, progress };
    let variants = readings.iter().flat_map(|reading| reading.variants(start.as_ref(), &assignment.marks));

    let mut failures: Vec<Failure> = Vec::new();
    let mut doubt = None;
    for reading in readings.iter().map(Cow::Borrowed).chain(variants.map(Cow::Owned)) {
        let reading = with_start(reading, start.as_ref());
        match judge.try_reading(&reading)? {
            Trial::Nothing => {}
            Trial::Failed(failure) => failures.push(*failure),
            Trial::Passed(report) => match believe(report, &reading, failures.first(), &judge) {
                Belief::Sure(report) => return Ok(*report),
                Belief::InDoubt(refusal) => _ = doubt.get_or_insert(refusal),
                Belief::Accident => {}
            },
        }
    }
    if let Some(refusal) = doubt {
        return Err(refusal);
    }
    let telling = failures.into_iter().filter(Failure::is_telling).min_by_key(Failure::weakness);
    telling.map_or_else(|| Err(nothing_to_check(&readings[0].grids)), |failure| failure.answer)
}

/// A program may print its first grid only after a step.
fn with_start<'a>(mut reading: Cow<'a, Reading>, start: Option<&Board>) -> Cow<'a, Reading> {
    let (Some(start), Some(first)) = (start, reading.grids.first()) else { return reading };
    let follows = |edges| {
        let right = Program::right(edges);
        // A misread file often comes out empty, and so does many a wrong step.
        let mistakes = Mistake::usual(edges, start.shape()).into_iter().filter(|_| !first.board.is_empty());
        right.gives(start, &first.board)
            || mistakes.map(|mistake| mistake.apply(right)).any(|program| program.gives(start, &first.board))
    };
    if first.board != *start && Edges::BOUNDED.into_iter().any(follows) {
        let grids = &mut reading.to_mut().grids;
        grids[0].starts_run = false;
        grids.insert(0, Grid::unprinted(start.clone()));
    }
    reading
}

/// What a reading that is right says about the log.
enum Belief {
    Sure(Box<Report>),
    /// A wrong reading is as likely.
    InDoubt(ReadError),
    /// Its grids are too bare to mean anything.
    Accident,
}

/// `plain` is how the plainest reading failed.
fn believe(mut report: Report, reading: &Reading, plain: Option<&Failure>, judge: &Judge<'_>) -> Belief {
    let has_change = reading.grids.array_windows().any(|[one, next]| one.board != next.board);
    let has_life = reading.grids.iter().skip(1).any(|grid| !grid.board.is_uniform());
    let shape = reading.grids[0].board.shape_in_words();
    let is_believed = match reading.basis {
        Basis::Plain => true,
        _ if judge.start.is_some() => true,
        Basis::Fitted | Basis::OtherMarks => has_life,
        Basis::GuessedHeight => has_change && has_life,
        // One missing cell in the padding may be a slip, but several are no cells at all.
        Basis::Unpadded => {
            plain.is_some_and(|plain| plain.wrong_cells > 1)
                || fills_its_outline(&reading.grids[0].board, reading.outline)
        }
        Basis::Doubtful => false,
    };
    if !is_believed {
        let padding = padding(reading.outline);
        let cause = format!(
            "the log is right if each grid is {shape}, and wrong if the {padding} round that are cells too; give the starting file to settle it"
        );
        let is_in_doubt = matches!(reading.basis, Basis::Unpadded | Basis::Doubtful);
        return if is_in_doubt {
            Belief::InDoubt(ReadError::at(reading.grids[0].line, cause))
        } else {
            Belief::Accident
        };
    }
    if judge.start.is_none() && matches!(report.outcome, Outcome::Right { .. }) {
        match reading.basis {
            Basis::Unpadded => {
                report.warnings.push(format!("the {} round each grid were taken for padding", padding(reading.outline)))
            }
            Basis::OtherMarks if reading.marks.swapped().are_customary() => {
                report.warnings.push(format!("the log is right only with {}", reading.marks))
            }
            _ => {}
        }
    }
    Belief::Sure(Box::new(report))
}

fn padding(outline: Outline) -> &'static str {
    match outline {
        Outline::Marked => "lines of dashes",
        Outline::Ragged => "blank lines and spaces",
        Outline::Bare | Outline::OpenOnTheRight | Outline::Framed => "spaces",
    }
}

/// Whether live cells reach the sides from which padding was taken, as a random start's do.
fn fills_its_outline(board: &Board, outline: Outline) -> bool {
    let margins = board.margins(false);
    margins.left + margins.right == 0 && (outline != Outline::Ragged || margins.top + margins.bottom == 0)
}

fn nothing_to_check(grids: &[Grid]) -> ReadError {
    match grids {
        [] | [_] => ReadError::new(format_args!(
            "the log has {}, and at least two are needed to check anything; if nothing stands between its grids, give the starting file",
            counted(grids.len(), "grid")
        )),
        [_, second, ..] => ReadError::at(
            second.line,
            "each grid seems to start another run, as after a file's name, so there is nothing to check",
        ),
    }
}
