//! Judging one reading of a log.

use super::assignment::Assignment;
use super::diagnosis::{Explanation, explain, untested};
use super::grids::Grid;
use super::mistakes::{Diagnosis, Mistake};
use super::program::Program;
use super::readings::{Basis, Reading};
use super::replay::{Replay, Step, differences};
use super::report::{Fault, Outcome, Report};
use super::unlimited::{self, View};
use crate::formats::ReadError;
use crate::formats::printed::{Board, Margins, Outline};
use crate::life::{Edges, MemoryBudget, Progress};

/// How many steps after a wrong one are looked at to see whether it is a step at all.
const MOST_LATER_STEPS: usize = 24;

pub struct Judge<'a> {
    pub assignment: &'a Assignment,
    pub start: Option<&'a Board>,
    pub budget: MemoryBudget,
    pub progress: &'a Progress,
}

pub enum Trial {
    /// The reading has no two grids to compare.
    Nothing,
    /// Every grid is right, though there may be too few.
    Passed(Report),
    Failed(Box<Failure>),
}

pub struct Failure {
    /// An error if the log may be right after all.
    pub answer: Result<Report, ReadError>,
    basis: Basis,
    has_right_start: bool,
    /// The diagnosis is of how the program works, and so shows that the reading is the true one.
    explanation: Option<Explanation>,
    right_changes: usize,
    /// The wrong grid has enough live cells for an explanation to be no accident.
    is_rich: bool,
    /// In the first wrong grid and those soon after it.
    pub wrong_cells: usize,
}

impl Failure {
    /// Whether there is reason to think that the log is meant as this reading has it.
    pub fn is_telling(&self) -> bool {
        let explanation = self.explanation.filter(|&found| self.is_rich && !is_weak(found));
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

    /// The failure with the least of this is reported.
    pub fn weakness(&self) -> impl Ord + use<> {
        let explanation = self.explanation.map(|explanation| (explanation.also.is_some(), is_weak(explanation)));
        let cells = if explanation.is_some() { 0 } else { self.wrong_cells };
        // In order: the start matches, there is a diagnosis, it is simple, more steps are right, fewer cells are wrong.
        (!self.has_right_start, explanation.is_none(), explanation, std::cmp::Reverse(self.right_changes), cells)
    }
}

/// Some thresholds fit nearly any misreading, such as those that let nothing live.
fn is_weak(explanation: Explanation) -> bool {
    [Some(explanation.mistake), explanation.also]
        .into_iter()
        .any(|mistake| matches!(mistake, Some(Mistake::WrongThresholds(_))))
}

impl Judge<'_> {
    pub fn try_reading(&self, reading: &Reading) -> Result<Trial, ReadError> {
        let replay = |edges| Replay::new(&reading.grids, edges, self.assignment.steps, self.progress);
        let mut replays = Edges::BOUNDED.into_iter().map(replay).collect::<Result<Vec<_>, _>>()?;
        let fitting = replays.iter().filter(|replay| replay.wrong.is_none()).map(|replay| replay.edges).collect();
        replays.retain(|replay| {
            self.assignment.edges.is_none_or(|wanted| wanted == replay.edges) && !replay.steps.is_empty()
        });
        if replays.is_empty() {
            return Ok(Trial::Nothing);
        }
        self.progress.report(0.8);
        let passed: Vec<&Replay<'_>> = replays.iter().filter(|replay| replay.wrong.is_none()).collect();
        let shown = passed.first().copied().unwrap_or(&replays[0]);
        let printed = || reading.grids.iter().filter(|grid| grid.line > 0);
        let mut report = Report {
            grids: printed().count(),
            steps: shown.steps.len(),
            restarts: reading.grids[1..].iter().filter(|grid| grid.starts_run).map(|grid| grid.line).collect(),
            edges: fitting,
            marks: reading.marks.clone(),
            first: reading.grids[0].board.clone(),
            outcome: Outcome::Right { untested: Vec::new() },
            warnings: reading.warnings.clone(),
        };
        if let Some(start) = self.start.filter(|&start| *start != reading.grids[0].board) {
            return Ok(Trial::Failed(Box::new(self.wrong_start(start, reading, report)?)));
        }

        let mut open = Vec::new();
        for replay in &passed {
            open.extend(untested(&replay.steps, replay.edges, self.progress)?);
        }
        if passed.is_empty() {
            let is_unlimited = reading.basis == Basis::Plain
                && replays.iter().any(may_be_unlimited)
                && unlimited::fits(&shown.steps, View::Fixed, self.budget, self.progress)?;
            if !is_unlimited || self.assignment.edges.is_some() {
                let explanation = is_unlimited.then_some(Explanation {
                    mistake: Mistake::WrongEdges(Edges::Unlimited),
                    also: None,
                    rank: 0,
                });
                return Ok(Trial::Failed(Box::new(self.failure(reading, &replays, explanation, report)?)));
            }
            report.edges = vec![Edges::Unlimited];
            report.warnings.push("the grids are right only as a view of a world that goes on beyond them".into());
        }
        open.sort_unstable();
        open.dedup();
        if shown.has_repeat_at_end {
            report.warnings.push("the last grid is the one before it again, which was taken for a repeat".into());
        }
        report.warnings.extend(
            shown.miscounted.map(|line| format!("line {line}: the heading counts more generations than have passed")),
        );
        let lone = reading.grids.chunk_by(|_, next| !next.starts_run).skip(1).find(|run| run.len() == 1);
        report.warnings.extend(lone.map(|run| {
            format!("line {}: this grid starts another run and has no next, so it was not checked", run[0].line)
        }));
        report.outcome = match self.assignment.steps.filter(|&wanted| wanted > shown.generations()) {
            Some(wanted) => Outcome::StopsEarly { generations: shown.generations(), wanted },
            None => Outcome::Right { untested: open },
        };
        Ok(Trial::Passed(report))
    }

    fn wrong_start(&self, start: &Board, reading: &Reading, report: Report) -> Result<Failure, ReadError> {
        let Grid { board, line, .. } = &reading.grids[0];
        let hint = if is_transposed(start, board) {
            "Its rows and columns are swapped."
        } else {
            "Check how the file is read."
        };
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
        let answer = Ok(Report { outcome: Outcome::Wrong(Box::new(fault)), ..report });
        let wrong_cells = differences(start, board);
        Ok(Failure {
            answer,
            basis: reading.basis,
            has_right_start: false,
            explanation: None,
            right_changes: 0,
            is_rich: false,
            wrong_cells,
        })
    }

    /// By the edges that get furthest, and among those, by the ones with the simplest explanation.
    fn failure(
        &self,
        reading: &Reading,
        replays: &[Replay<'_>],
        known: Option<Explanation>,
        report: Report,
    ) -> Result<Failure, ReadError> {
        let reach = |replay: &Replay<'_>| replay.wrong.map(|wrong| replay.steps[wrong].to.line);
        let furthest = replays.iter().map(reach).max().flatten();
        let mut best: Vec<&Replay<'_>> = replays.iter().filter(|replay| reach(replay) == furthest).collect();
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
                && replay.steps.iter().any(Step::changes);
            let explanation = if is_explicable { explain(replay, wrong, self.progress)? } else { known };
            cases.push(Case {
                distance: (explanation.is_none() && reading.basis == Basis::Plain)
                    .then(|| replay.distance(&step))
                    .flatten(),
                replay,
                step,
                explanation,
                right: Program::right(replay.edges).after(&step.from.board, step.span),
            });
        }
        let rank = |case: &Case<'_>| {
            (
                case.explanation.is_none(),
                case.explanation.map(|found| (found.also.is_some(), found.rank)),
                case.distance.is_none(),
                differences(&case.right, &case.step.to.board),
            )
        };
        let case = cases.into_iter().min_by_key(rank).ok_or_else(|| ReadError::new("there is nothing to check"))?;

        let program = Program::right(case.replay.edges);
        let wrong_cells = case.later().filter(|step| step.is_cheap()).map(|step| step.wrong_cells(&program)).sum();
        let answer = match self.doubt(&case, reading)? {
            Some(doubt) => Err(ReadError::at(case.step.to.line, doubt)),
            None => Ok(Report { outcome: Outcome::Wrong(Box::new(self.fault(&case)?)), ..report }),
        };
        Ok(Failure {
            answer,
            basis: reading.basis,
            has_right_start: self.start.is_some(),
            explanation: case.explanation,
            is_rich: case.step.to.board.population() > 4,
            right_changes: case.replay.right_steps().iter().filter(|step| step.changes()).count(),
            wrong_cells,
        })
    }

    /// Why the program may be right, though this step is not.
    fn doubt(&self, case: &Case<'_>, reading: &Reading) -> Result<Option<String>, ReadError> {
        let Case { replay, step, explanation, .. } = *case;
        let is_explained_inside = explanation.is_some_and(|found| !found.mistake.diagnosis().is_about_edges());
        // Two blank lines or spaces may lie outside the true border.
        let is_only_at_border = differences_inside(&case.right, &step.to.board, 3) == 0;
        let has_sure_outline = reading.outline != Outline::Ragged || self.start.is_some();
        if !has_sure_outline && !is_explained_inside && (is_only_at_border || !replay.has_right_change()) {
            return Ok(Some("this grid does not follow, but the spaces at the ends of its lines are gone, so its size is not clear; give the starting file".into()));
        }
        if step.from.board.rows() == 1 && self.start.is_none() {
            return Ok(Some(
                "only single rows were found, and they may not be the grids; give the starting file".into(),
            ));
        }
        if explanation.is_some() {
            return Ok(None);
        }
        if step.from.board.shape() != step.to.board.shape() {
            let follows = unlimited::fits(&replay.steps, View::Following, self.budget, self.progress)?
                && self.assignment.edges.is_none();
            return Ok(follows.then(|| "the grid changes size to follow its cells, which are right for an unlimited world; Petri checks grids of one size".into()));
        }
        if let Some(distance) = case.distance.filter(|&distance| distance > 2 && !step.to.board.is_empty()) {
            return Ok(Some(format!(
                "this grid is {distance} generations after the one before, and nothing says that it should be; number the grids, as in “Generation {distance}”"
            )));
        }
        let doubt = "this grid does not follow from the one before, but the text above it differs too, so it may be another pattern or an edit";
        Ok(case.may_be_no_step().then(|| doubt.into()))
    }

    fn fault(&self, case: &Case<'_>) -> Result<Fault, ReadError> {
        let Case { replay, step, explanation, .. } = *case;
        let (from, to) = (&step.from.board, &step.to.board);
        let advice = |mistake: Mistake| mistake.advice(self.assignment.edges);
        let (diagnosis, advice) = match explanation {
            Some(Explanation { mistake, also: None, .. }) => (Some(mistake.diagnosis()), advice(mistake)),
            Some(Explanation { mistake, also: Some(also), .. }) => {
                (Some(mistake.diagnosis()), format!("There are two mistakes. {} {}", advice(mistake), advice(also)))
            }
            None if from.shape() != to.shape() => {
                let diagnosis = if is_transposed(&case.right, to) { Diagnosis::Swapped } else { Diagnosis::WrongSize };
                (
                    Some(diagnosis),
                    format!("The grid has changed from {} to {}.", from.shape_in_words(), to.shape_in_words()),
                )
            }
            None if from == to => {
                let advice =
                    "The grid is printed again unchanged. Is the new generation copied back, or passed by reference?";
                (Some(Diagnosis::NeverAdvances), advice.into())
            }
            None if Program::right(replay.edges).next(&case.right) == *to && differences(&case.right, to) > 1 => {
                (Some(Diagnosis::SkipsGenerations), "The grid advances two generations at a time.".into())
            }
            None => (None, "None of the usual mistakes gives exactly this grid.".into()),
        };
        let world = |board: &Board| board.to_state(replay.edges, self.budget);
        Ok(Fault {
            generation: step.generation,
            line: step.to.line,
            edges: Some(replay.edges),
            before: (step.span == 1).then(|| world(from)).transpose()?,
            theirs: world(to)?,
            right: world(&case.right)?,
            diagnosis,
            also: explanation.and_then(|found| found.also).map(Mistake::diagnosis),
            advice,
        })
    }
}

/// The first wrong step under one kind of edge.
struct Case<'a> {
    replay: &'a Replay<'a>,
    step: Step<'a>,
    explanation: Option<Explanation>,
    right: Board,
    /// How many generations later the right program prints the wrong grid, if it does.
    distance: Option<usize>,
}

impl Case<'_> {
    /// This step and those soon after it.
    fn later(&self) -> impl Iterator<Item = &Step<'_>> {
        self.replay.steps[self.replay.right_steps().len()..].iter().take(MOST_LATER_STEPS)
    }

    /// Whether the steps go wrong only where the text between the grids is unlike that of the right ones.
    fn may_be_no_step(&self) -> bool {
        let program = Program::right(self.replay.edges);
        let (later_right, wrong): (Vec<&Step<'_>>, Vec<&Step<'_>>) =
            self.later().filter(|step| step.is_cheap()).partition(|step| step.is_given_by(&program));
        let right: Vec<&Step<'_>> =
            self.replay.right_steps().iter().chain(later_right).filter(|step| step.changes()).collect();
        let is_a_slip = self.replay.has_right_change() && differences(&self.right, &self.step.to.board) == 1;
        let is_skip = program.next(&self.right) == self.step.to.board && self.step.changes();
        let is_worded_alike =
            |step: &&Step<'_>| right.iter().any(|other| other.to.heading.wording == step.to.heading.wording);
        !right.is_empty() && !is_a_slip && !is_skip && !wrong.iter().any(is_worded_alike)
    }
}

/// A view of an unlimited world first differs from a grid with dead edges at its border.
fn may_be_unlimited(replay: &Replay<'_>) -> bool {
    let is_at_border = |step: &Step<'_>| {
        differences_inside(&Program::right(Edges::Dead).next(&step.from.board), &step.to.board, 1) == 0
    };
    replay.wrong.map(|wrong| &replay.steps[wrong]).is_some_and(|step| step.span > 1 || is_at_border(step))
}

fn is_transposed(one: &Board, other: &Board) -> bool {
    *other == Board::from_fn(one.columns(), one.rows(), |row, column| one[(column, row)])
}

fn differences_inside(one: &Board, other: &Board, depth: usize) -> usize {
    let inside = |board: &Board| board.cropped(Margins::all(depth));
    inside(one).zip(inside(other)).map_or(0, |(one, other)| differences(&one, &other))
}
