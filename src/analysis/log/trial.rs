//! Judges one reading of a log.
//!
//! A log is a Life program's console output, and a reading is one way to interpret its text as grids. A step is two
//! consecutive grids, and a replay checks all the steps with one kind of edge. An explanation is weak if it relies on
//! wrong counts for birth or survival, which fit nearly any misreading.

use super::assignment::Assignment;
use super::board::{Board, Margins};
use super::case::WrongStep;
use super::diagnosis::{MistakeExplanation, explain, untested};
use super::grids::PrintedGrid;
use super::mistakes::{Diagnosis, Mistake};
use super::program::StudentProgram;
use super::readings::{Basis, LogReading};
use super::replay::{LogStep, Replay, differences};
use super::report::{Fault, LogOutcome, LogReport};
use super::unlimited::{self, UnlimitedView};
use crate::formats::ReadError;
use crate::formats::drawing::Outline;
use crate::life::{Edges, MemoryBudget, Progress};

/// How deep a grid's border may lie when its lines were trimmed: two blank lines or spaces may be outside it.
const RAGGED_BORDER_DEPTH: usize = 3;

/// What the readings of one log are judged against.
pub struct LogJudge<'a> {
    pub assignment: &'a Assignment,
    /// The grid that the program was given, if that is known.
    pub start: Option<&'a Board>,
    pub budget: MemoryBudget,
    pub progress: &'a Progress,
}

/// The result of judging one reading.
pub enum ReadingTrial {
    /// The reading has no two grids to compare.
    Nothing,
    /// Every grid is right, though there may be too few.
    Passed(Box<LogReport>),
    Failed(Box<FailedReading>),
}

/// A reading under which the log is wrong, with the evidence that it is the true reading.
#[derive(Clone)]
pub struct FailedReading {
    /// The report on the wrong log, or an error if the log may be right after all.
    pub answer: Result<LogReport, ReadError>,
    basis: Basis,
    has_right_start: bool,
    /// The known mistakes that give the wrong step. Finding any is evidence that this reading is the true one.
    explanation: Option<MistakeExplanation>,
    /// The number of steps before the wrong one that change a cell.
    right_changes: usize,
    /// Whether the wrong grid has too many live cells to fit a known mistake by accident.
    is_rich: bool,
    /// The number of wrong cells in the first wrong grid and those soon after it.
    pub wrong_cells: usize,
}

impl FailedReading {
    /// Tells whether there is reason to think that this reading is how the log was meant.
    pub fn is_telling(&self) -> bool {
        let explanation = self.explanation.filter(|&found| self.is_rich && !found.is_weak());
        match self.basis {
            Basis::Plain | Basis::Unpadded | Basis::Fitted => true,
            Basis::OtherMarks | Basis::GuessedHeight => {
                self.has_right_start || self.right_changes > 0 || explanation.is_some()
            }
            Basis::Doubtful => {
                self.has_right_start || explanation.is_some_and(|found| !found.mistake.diagnosis().is_about_edges())
            }
        }
    }

    /// Tells whether the starting file or a known mistake shows that this reading is the true one.
    pub fn is_confirmed(&self) -> bool {
        self.has_right_start || self.explanation.is_some_and(|found| self.is_rich && !found.is_weak())
    }

    /// Returns a key for ranking failures. The failure with the lowest key is the one that is reported.
    pub fn weakness(&self) -> impl Ord + use<> {
        let explanation = self.explanation.map(|explanation| (explanation.also.is_some(), explanation.is_weak()));
        let cells = if explanation.is_some() { 0 } else { self.wrong_cells };
        // In order: the start matches, there is a diagnosis, it is simple, more steps are right, fewer cells are wrong.
        (!self.has_right_start, explanation.is_none(), explanation, std::cmp::Reverse(self.right_changes), cells)
    }
}

impl LogJudge<'_> {
    /// Replays `reading` with each kind of edge. It passes if it has the right start and some allowed kind fits every
    /// step.
    pub fn try_reading(&self, reading: &LogReading) -> Result<ReadingTrial, ReadError> {
        let replay = |edges| Replay::new(&reading.grids, edges, self.assignment.steps, self.progress);
        let mut replays = Edges::BOUNDED.into_iter().map(replay).collect::<Result<Vec<_>, _>>()?;
        let fitting = replays.iter().filter(|replay| replay.wrong.is_none()).map(|replay| replay.edges).collect();
        replays.retain(|replay| {
            self.assignment.edges.is_none_or(|wanted| wanted == replay.edges) && !replay.steps.is_empty()
        });
        if replays.is_empty() {
            return Ok(self.without_steps(reading));
        }
        self.progress.report(0.8);
        let passed: Vec<&Replay<'_>> = replays.iter().filter(|replay| replay.wrong.is_none()).collect();
        let shown = passed.first().copied().unwrap_or(&replays[0]);
        let mut report = report_on(reading, shown.steps.len(), fitting);
        if let Some(start) = self.start.filter(|&start| *start != reading.grids[0].board) {
            let are_steps_understood = match passed.first() {
                Some(replay) => {
                    replay.has_right_change()
                        || (reading.style().outline() == Outline::Marked && !report.first.is_uniform())
                }
                None => Self { start: None, ..*self }.failure(reading, &replays, None, report.clone())?.answer.is_ok(),
            };
            return Ok(ReadingTrial::Failed(Box::new(self.wrong_start(
                start,
                reading,
                are_steps_understood,
                report,
            )?)));
        }

        let mut untested_mistakes = Vec::new();
        for replay in &passed {
            untested_mistakes.extend(untested(&replay.steps, replay.edges, self.progress)?);
        }
        if passed.is_empty() {
            let is_unlimited = reading.basis == Basis::Plain
                && replays.iter().any(may_be_unlimited)
                && unlimited::fits(&shown.steps, UnlimitedView::Fixed, self.budget, self.progress)?;
            if !is_unlimited || self.assignment.edges.is_some() {
                let explanation = is_unlimited.then_some(MistakeExplanation {
                    mistake: Mistake::WrongEdges(Edges::Unlimited),
                    also: None,
                    rank: 0,
                });
                return Ok(ReadingTrial::Failed(Box::new(self.failure(reading, &replays, explanation, report)?)));
            }
            report.edges = vec![Edges::Unlimited];
            report.warnings.push("the grids are right only as a view of a world that goes on beyond them".into());
        }
        untested_mistakes.sort_unstable();
        untested_mistakes.dedup();
        if shown.has_repeat_at_end {
            report.warnings.push("the last grid is the one before it again, which was taken for a repeat".into());
        }
        if let Some(line) = shown.miscounted {
            report.warnings.push(format!("line {line}: the heading counts more generations than have passed"));
        }
        let lone_run = reading.grids.chunk_by(|_, next| !next.starts_run).skip(1).find(|run| run.len() == 1);
        if let Some([PrintedGrid { line, .. }]) = lone_run {
            let warning = format!("line {line}: this grid starts another run and has no next, so it was not checked");
            report.warnings.push(warning);
        }
        report.outcome = match self.assignment.steps.filter(|&wanted| wanted > shown.generations()) {
            Some(wanted) => {
                LogOutcome::StopsEarly { generations: shown.generations(), wanted, crash: reading.ending.crash }
            }
            None => LogOutcome::Right { untested: untested_mistakes },
        };
        Ok(ReadingTrial::Passed(Box::new(report)))
    }

    /// Returns the failure of a log whose first grid is not `start`. `are_steps_understood` tells whether the log's own
    /// steps show that it was read rightly.
    fn wrong_start(
        &self,
        start: &Board,
        reading: &LogReading,
        are_steps_understood: bool,
        report: LogReport,
    ) -> Result<FailedReading, ReadError> {
        let PrintedGrid { board, line, .. } = &reading.grids[0];
        let is_transposed = start.transposed() == *board;
        let wrong_cells = differences(start, board);
        let is_same_size = start.shape() == board.shape();
        let is_nearly_right = is_same_size && 2 * wrong_cells <= start.population() && reading.grids.len() > 1;
        let is_plainly_empty = is_same_size
            && !reading.has_terminal_codes
            && reading.ending.unread_lines < board.rows()
            && reading.grids.iter().all(|grid| grid.board.is_empty());
        let later = if are_steps_understood { None } else { reading.grids.iter().find(|grid| grid.board == *start) };
        let upside_down =
            || Board::from_fn(start.rows(), start.columns(), |row, column| start[(start.rows() - 1 - row, column)]);
        let answer = if let Some(later) = later {
            let cause = format_args!(
                "the starting file is not the first grid, but comes at line {}; say that the run starts there",
                later.line
            );
            Err(ReadError::at(*line, cause))
        } else if !is_same_size && !is_transposed && start.trimmed() == board.trimmed() {
            let cause = format_args!(
                "the first grid has the starting file's cells, but it was read as {}, and the file has {}",
                board.shape_in_words(),
                start.shape_in_words()
            );
            Err(ReadError::at(*line, cause))
        } else if *board == upside_down() {
            Err(ReadError::at(
                *line,
                "the first grid is the starting file upside down, as it is if rows are counted from the bottom",
            ))
        } else if is_transposed || is_nearly_right || is_plainly_empty || are_steps_understood {
            let hint = if is_transposed { "Its rows and columns are swapped." } else { "Check how the file is read." };
            let fault = Fault {
                generation: 0,
                line: *line,
                edges: None,
                before: None,
                theirs: board.to_state(Edges::Dead, self.budget)?,
                right: start.to_state(Edges::Dead, self.budget)?,
                diagnosis: Some(Diagnosis::WrongStart),
                also: None,
                advice: format!("The first grid ({}) is not the starting file. {hint}", board.shape_in_words()),
            };
            Ok(LogReport { outcome: LogOutcome::Wrong(Box::new(fault)), ..report })
        } else {
            let cause = "the first grid is not the starting file, and no step shows that Petri has read the log rightly; check the marks and the size of a cell";
            Err(ReadError::at(*line, cause))
        };
        Ok(FailedReading {
            answer,
            basis: reading.basis,
            has_right_start: false,
            explanation: None,
            right_changes: 0,
            is_rich: false,
            wrong_cells,
        })
    }

    /// Judges a reading that has no steps. A log that shows only its start has stopped early, if steps were asked for.
    fn without_steps(&self, reading: &LogReading) -> ReadingTrial {
        let (Some(start), Some(wanted @ 1..), [only]) = (self.start, self.assignment.steps, &reading.grids[..]) else {
            return ReadingTrial::Nothing;
        };
        if only.board != *start || reading.ending.unread_lines >= start.rows() {
            return ReadingTrial::Nothing;
        }
        let outcome = LogOutcome::StopsEarly { generations: 0, wanted, crash: reading.ending.crash };
        ReadingTrial::Passed(Box::new(LogReport { outcome, ..report_on(reading, 0, Edges::BOUNDED.into()) }))
    }

    /// Returns the failure of a log that is wrong in all of `replays`. The log is judged by the edges under which it
    /// stays right for longest, and among those, by the ones with the simplest explanation. If `known` holds an
    /// explanation, no other is looked for.
    fn failure(
        &self,
        reading: &LogReading,
        replays: &[Replay<'_>],
        known: Option<MistakeExplanation>,
        report: LogReport,
    ) -> Result<FailedReading, ReadError> {
        let wrong_line = |replay: &Replay<'_>| replay.wrong.map(|wrong| replay.steps[wrong].to.line);
        let furthest = replays.iter().map(wrong_line).max().flatten();
        let mut best: Vec<&Replay<'_>> = replays.iter().filter(|replay| wrong_line(replay) == furthest).collect();
        // Hardly any program has mirror edges, so they are never a guess.
        if best.len() > 1 {
            best.retain(|replay| replay.edges != Edges::Mirror);
        }
        let mut cases = Vec::new();
        for replay in best {
            let wrong = replay.wrong.unwrap_or_default();
            let step = replay.steps[wrong];
            let is_explicable = step.from.board.shape() == step.to.board.shape()
                && known.is_none()
                && replay.steps.iter().any(LogStep::changes);
            let explanation = if is_explicable { explain(replay, wrong, self.progress)? } else { known };
            let program = StudentProgram::right(replay.edges);
            let distance = if explanation.is_none() && reading.basis == Basis::Plain {
                program.distance(&step.from.board, &step.to.board)
            } else {
                None
            };
            let right = program.after(&step.from.board, step.span);
            cases.push(WrongStep { replay, step, explanation, right, distance });
        }
        let rank = |case: &WrongStep<'_>| {
            (
                case.explanation.is_none(),
                case.explanation.map(|found| (found.also.is_some(), found.rank)),
                case.distance.is_none(),
                differences(&case.right, &case.step.to.board),
            )
        };
        let case = cases.into_iter().min_by_key(rank).ok_or_else(|| ReadError::new("there is nothing to check"))?;

        let answer = match self.doubt(&case, reading)? {
            Some(doubt) => Err(ReadError::at(case.step.to.line, doubt)),
            None => Ok(LogReport {
                outcome: LogOutcome::Wrong(Box::new(case.fault(self.assignment.edges, self.budget)?)),
                ..report
            }),
        };
        Ok(FailedReading {
            answer,
            basis: reading.basis,
            has_right_start: self.start.is_some(),
            explanation: case.explanation,
            is_rich: case.is_rich(),
            right_changes: case.replay.right_steps().iter().filter(|step| step.changes()).count(),
            wrong_cells: case.wrong_cells(),
        })
    }

    /// Returns the reason why the program may be right although the step in `case` is wrong, if there is one.
    fn doubt(&self, case: &WrongStep<'_>, reading: &LogReading) -> Result<Option<String>, ReadError> {
        let WrongStep { replay, step, explanation, .. } = *case;
        let is_explained_inside = explanation.is_some_and(|found| !found.mistake.diagnosis().is_about_edges());
        let is_size_known = self.start.is_some() || self.assignment.layout.has_size();
        if reading.style().outline() == Outline::Ragged
            && !is_size_known
            && !is_explained_inside
            && (case.is_only_at_border(RAGGED_BORDER_DEPTH) || !replay.has_right_change())
        {
            return Ok(Some("this grid does not follow, but the spaces at the ends of its lines are gone, so its size is not clear; give the starting file or the grid's size".into()));
        }
        if step.from.board.rows() == 1 && !is_size_known {
            return Ok(Some(
                "only single rows were found here, and they may not be the grids; say at which line the grids start"
                    .into(),
            ));
        }
        if explanation.is_some_and(|found| case.is_rich() || !found.is_weak() || self.start.is_some()) {
            return Ok(None);
        }
        if explanation.is_none()
            && (self.start.is_none() || case.is_resized())
            && !step.to.board.is_empty()
            && unlimited::fits(&replay.steps, UnlimitedView::Following, self.budget, self.progress)?
        {
            return Ok(Some("the grid moves or grows to follow its cells, which are right for an unlimited world; Petri checks a fixed grid".into()));
        }
        if self.assignment.steps.is_none()
            && let Some(generation) = case.generation_of_last_grid()
        {
            return Ok(Some(format!(
                "this grid is right {generation} generations after the one before, so it may end a longer run; give the number of steps"
            )));
        }
        // A weak explanation needs several steps to be no accident.
        let is_borne_out =
            explanation.is_some() && replay.steps.len() > 1 && reading.style().outline() == Outline::Marked;
        if is_borne_out {
            return Ok(None);
        }
        Ok(case.doubt(self.start.is_some()))
    }
}

/// Returns the report on a reading in which nothing has been found wrong. `edges` are the kinds that fit it.
fn report_on(reading: &LogReading, steps: usize, edges: Vec<Edges>) -> LogReport {
    LogReport {
        grids: reading.grids.iter().filter(|grid| grid.line > 0).count(),
        steps,
        restarts: reading.grids[1..].iter().filter(|grid| grid.starts_run).map(|grid| grid.line).collect(),
        edges,
        marks: reading.marks(),
        first: reading.grids[0].board.clone(),
        outcome: LogOutcome::Right { untested: Vec::new() },
        warnings: reading.warnings.clone(),
    }
}

/// Tells whether the log may be a view of an unlimited world. Such a view first differs from a grid with dead edges at
/// its border.
fn may_be_unlimited(replay: &Replay<'_>) -> bool {
    let inside = |board: &Board| board.cropped(Margins::all(1));
    let is_at_border = |step: &LogStep<'_>| {
        inside(&StudentProgram::right(Edges::Dead).next(&step.from.board)) == inside(&step.to.board)
    };
    replay.wrong.map(|wrong| &replay.steps[wrong]).is_some_and(|step| step.span > 1 || is_at_border(step))
}
