//! Decides whether a log is right, wrong, or not clear enough to tell.
//!
//! A log is a Life program's console output, a grid is one picture of the world in it, and marks are the characters for
//! live and dead cells. A reading is one way to interpret the text as grids, and its variants crop, resize, cut up or
//! invert them. A log is refused when it cannot be read with enough confidence to judge it.

use std::borrow::Cow;
use std::io::Read;

use super::assignment::Assignment;
use super::board::Board;
use super::grids::PrintedGrid;
use super::mistakes::{Diagnosis, Mistake};
use super::program::StudentProgram;
use super::readings::{Basis, LogReading, read};
use super::report::{LogOutcome, LogReport};
use super::trial::{FailedReading, LogJudge, ReadingTrial};
use crate::formats::drawing::{Choices, OtherMarks, Outline};
use crate::formats::{self, ReadError};
use crate::life::numbers::counted;
use crate::life::{Edges, MemoryBudget, Progress};

const LARGEST_LOG: MemoryBudget = MemoryBudget::from_mib(64);
/// When the marks have been guessed, a pattern with fewer live cells than this may fit a known mistake by accident.
const FEWEST_CELLS_FOR_A_GUESS: u128 = 12;

/// An answer, with the reading that it rests on. There is no reading if no rows were found.
pub struct Judgement {
    pub answer: Result<LogReport, ReadError>,
    pub reading: Option<LogReading>,
}

pub fn check(
    log: impl Read,
    assignment: &Assignment,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<LogReport, ReadError> {
    judge_log(&decode_log(log, budget, progress)?, assignment, budget, progress)?.answer
}

pub fn decode_log(log: impl Read, budget: MemoryBudget, progress: &Progress) -> Result<String, ReadError> {
    match formats::decode(log, LARGEST_LOG.min(budget), progress) {
        Err(error) if budget > LARGEST_LOG && error == LARGEST_LOG.exceeded().into() => {
            Err(ReadError::new("the log is larger than the limit of 64 MiB; keep only its first generations"))
        }
        decoded => Ok(decoded?.text),
    }
}

/// How a log's first grid differs from a starting grid, from the nearest to the furthest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StartMismatch {
    /// The grids have the same size, and differ in this many cells.
    Cells(u128),
    Unread,
    Size,
}

/// Judges the log in `text`. If the assignment has several starting grids, the log is checked against the one that it
/// starts from.
pub fn judge_log(
    text: &str,
    assignment: &Assignment,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Judgement, ReadError> {
    let starts = assignment.start_boards()?;
    let judge = |start| judge_with_any_marks(text, &LogJudge { assignment, start, budget, progress });
    // Where no start fits, the nearest is the one that the program was most likely given.
    let mut best: Option<(StartMismatch, Judgement)> = None;
    for start in &starts {
        let judgement = judge(Some(start))?;
        let first_grid = judgement.reading.as_ref().and_then(|reading| reading.grids.first());
        let distance = match judgement.answer.as_ref().map(LogReport::fault) {
            Ok(Some(fault)) if fault.diagnosis != Some(Diagnosis::WrongStart) => return Ok(judgement),
            Ok(Some(fault)) if fault.theirs.topology == fault.right.topology => {
                StartMismatch::Cells(fault.wrong().population())
            }
            Ok(Some(_)) => StartMismatch::Size,
            Err(_) if first_grid.is_none_or(|first| first.board != *start) => StartMismatch::Unread,
            _ => return Ok(judgement),
        };
        if best.as_ref().is_none_or(|(least, _)| distance < *least) {
            best = Some((distance, judgement));
        }
    }
    best.map_or_else(|| judge(None), |(_, judgement)| Ok(judgement))
}

/// Judges `text`, and tries other choices of marks if the log is refused, since it may use more than two. Such a guess
/// is kept only if it makes the log right, or shows a known mistake on too many cells for that to be an accident.
fn judge_with_any_marks(text: &str, judge: &LogJudge<'_>) -> Result<Judgement, ReadError> {
    let choices = &judge.assignment.layout;
    let mut best = judge_text(text, choices, judge)?;
    let Some(reading) = &best.reading else { return Ok(best) };
    let further_choices = reading.choices_for_further_marks(choices);
    for choices in further_choices {
        let mut other = judge_text(text, &choices, judge)?;
        let Ok(report) = &mut other.answer else { continue };
        if report.marks.others == OtherMarks::Stray {
            continue;
        }
        report.warnings.push(format!("the log was read with {}", report.marks));
        let Some(fault) = report.fault() else { return Ok(other) };
        if fault.diagnosis.is_some_and(Diagnosis::is_about_stepping)
            && fault.theirs.population() >= FEWEST_CELLS_FOR_A_GUESS
        {
            best = other;
        }
    }
    Ok(best)
}

fn judge_text(text: &str, choices: &Choices, judge: &LogJudge<'_>) -> Result<Judgement, ReadError> {
    judge.progress.report(0.1);
    let mut readings = match read(text, judge.start, choices, judge.budget, judge.progress) {
        Ok(readings) => readings,
        Err(refusal) => return Ok(Judgement { answer: Err(refusal), reading: None }),
    };
    judge.progress.report(0.5);
    let (answer, reading) = match readings[0].refusal.clone() {
        Some(refusal) => (Err(refusal), None),
        None => choose(&readings, choices, judge)?,
    };
    Ok(Judgement { answer, reading: Some(reading.unwrap_or_else(|| readings.swap_remove(0))) })
}

/// Tries each reading and its variants. Returns the answer and the reading that it rests on, which is `None` if that is
/// the first of `readings`.
fn choose(
    readings: &[LogReading],
    choices: &Choices,
    judge: &LogJudge<'_>,
) -> Result<(Result<LogReport, ReadError>, Option<LogReading>), ReadError> {
    let variants = readings.iter().flat_map(|reading| reading.variants(judge.start, choices));
    let candidates = readings.iter().map(Cow::Borrowed).chain(variants.map(Cow::Owned));
    let unless_first = |reading: Cow<'_, LogReading>| {
        let is_first = std::ptr::eq(&raw const *reading, readings.as_ptr());
        if is_first { None } else { Some(reading.into_owned()) }
    };
    // `plain` is the first failure, which is that of the plainest reading. `best` is the most convincing failure.
    let mut plain: Option<FailedReading> = None;
    let mut best: Option<(FailedReading, Cow<'_, LogReading>)> = None;
    let mut doubt = None;
    for reading in candidates.filter(|reading| reading.has_chosen_size(choices)) {
        let reading = with_start(reading, judge);
        match judge.try_reading(&reading)? {
            ReadingTrial::Nothing => {}
            ReadingTrial::Failed(failure) => {
                plain.get_or_insert_with(|| (*failure).clone());
                if failure.is_telling() && best.as_ref().is_none_or(|(best, _)| failure.weakness() < best.weakness()) {
                    best = Some((*failure, reading));
                }
            }
            ReadingTrial::Passed(report) => match believe(*report, &reading, plain.as_ref(), judge) {
                Belief::Sure(report) => return Ok((Ok(*report), unless_first(reading))),
                Belief::InDoubt(refusal) => {
                    doubt.get_or_insert(refusal);
                }
                Belief::Accident => {}
            },
        }
    }
    if let Some(refusal) = doubt {
        return Ok((Err(refusal), None));
    }
    Ok(match (best, plain) {
        // A variant that is merely less wrong does not settle a doubt about the plain reading.
        (Some((best, _)), Some(plain)) if plain.answer.is_err() && plain.is_telling() && !best.is_confirmed() => {
            (plain.answer, None)
        }
        (Some((best, reading)), _) => (best.answer, unless_first(reading)),
        (None, _) if choices.has_size() => {
            (Err(ReadError::new("the log has no two grids of the size that was given")), None)
        }
        (None, _) => (Err(nothing_to_check(&readings[0])), None),
    })
}

/// Puts the starting grid in front of `reading` if the log's first grid follows from it. A program may print its first
/// grid only after some steps.
fn with_start<'a>(mut reading: Cow<'a, LogReading>, judge: &LogJudge<'_>) -> Cow<'a, LogReading> {
    let (Some(start), Some(first)) = (judge.start, reading.grids.first()) else { return reading };
    let follows = |edges| {
        let right = StudentProgram::right(edges);
        if right.gives(start, &first.board) {
            return true;
        }
        // A misread file often comes out empty, and so does many a wrong step.
        if first.board.is_empty() {
            return false;
        }
        let may_be_later = reading.grids.len() == 1 || first.heading.counter.is_some();
        if may_be_later && right.distance(start, &first.board).is_some() {
            return true;
        }
        Mistake::usual(edges, start.shape()).into_iter().any(|mistake| mistake.apply(right).gives(start, &first.board))
    };
    if first.board != *start && first.board.shape() == start.shape() && Edges::BOUNDED.into_iter().any(follows) {
        let grids = &mut reading.to_mut().grids;
        grids[0].starts_run = false;
        grids.insert(0, PrintedGrid::unprinted(start.clone()));
    }
    reading
}

/// How far to trust a reading under which the log is right.
enum Belief {
    Sure(Box<LogReport>),
    /// Another reading, under which the log is wrong, is just as likely.
    InDoubt(ReadError),
    /// The reading's grids are too bare to mean anything.
    Accident,
}

/// Decides how far to trust `reading`, under which the log is right. `plain` is how the plainest reading failed.
fn believe(mut report: LogReport, reading: &LogReading, plain: Option<&FailedReading>, judge: &LogJudge<'_>) -> Belief {
    let has_change = reading.grids.array_windows().any(|[one, next]| one.board != next.board);
    let has_life = reading.grids.iter().skip(1).any(|grid| !grid.board.is_uniform());
    let outline = reading.style().outline();
    let is_size_known = judge.start.is_some() || judge.assignment.layout.has_size();
    let is_believed = match reading.basis {
        Basis::Plain => true,
        _ if is_size_known => true,
        Basis::Fitted | Basis::OtherMarks => has_life,
        Basis::GuessedHeight => has_change && has_life,
        // One wrong cell under the plain reading may be the program's error, but several show that the padding is not
        // cells.
        Basis::Unpadded => {
            plain.is_some_and(|plain| plain.wrong_cells > 1) || fills_its_outline(&reading.grids[0].board, outline)
        }
        Basis::Doubtful => false,
    };
    if !is_believed {
        if !matches!(reading.basis, Basis::Unpadded | Basis::Doubtful) {
            return Belief::Accident;
        }
        let cause = format!(
            "the log is right if each grid is {}, and wrong if the {} round that are cells too; give the starting file or the grid's size to settle it",
            reading.grids[0].board.shape_in_words(),
            padding(outline)
        );
        return Belief::InDoubt(ReadError::at(reading.grids[0].line, cause));
    }
    if !is_size_known && matches!(report.outcome, LogOutcome::Right { .. }) {
        match reading.basis {
            Basis::Unpadded => {
                report.warnings.push(format!("the {} round each grid were taken for padding", padding(outline)))
            }
            Basis::OtherMarks if reading.marks().swapped().are_customary() => {
                report.warnings.push(format!("the log is right only with {}", reading.marks()))
            }
            _ => {}
        }
    }
    Belief::Sure(Box::new(report))
}

fn padding(outline: Outline) -> &'static str {
    match outline {
        Outline::Marked => "lines of dead cells",
        Outline::Ragged => "blank lines and spaces",
        Outline::Bare | Outline::OpenOnTheRight | Outline::Framed => "spaces",
    }
}

/// Tells whether live cells reach the sides from which padding was removed, as they do in a random start.
fn fills_its_outline(board: &Board, outline: Outline) -> bool {
    let margins = board.margins(false);
    margins.left + margins.right == 0 && (outline != Outline::Ragged || margins.top + margins.bottom == 0)
}

fn nothing_to_check(reading: &LogReading) -> ReadError {
    let grids = counted(reading.grids.len(), "grid");
    match (&reading.grids[..], reading.ending.crash) {
        ([] | [_], Some(line)) => ReadError::at(
            line,
            format_args!("the program ended with an error after {grids}, so there is no step to check"),
        ),
        ([] | [_], None) => ReadError::new(format_args!(
            "the log has {grids}, and at least two are needed to check anything; if nothing stands between its grids, give their number of rows"
        )),
        ([_, second, ..], _) => ReadError::at(
            second.line,
            "each grid seems to start another run, as after a file's name, so there is nothing to check",
        ),
    }
}
