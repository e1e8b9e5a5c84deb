//! Weighs a log's first wrong step, to decide whether the program is at fault or Petri may have misread the log.
//!
//! A slip is a step in which just one cell is wrong.
//!
//! A log is a Life program's console output, a grid is one picture of the world in it, and a step is two grids that
//! follow each other. A right program is one with no mistakes.

use super::board::{Board, Margins};
use super::diagnosis::{MistakeExplanation, NEVER_ADVANCES, SKIPS_GENERATIONS};
use super::evidence::{Fates, has_natural_grain};
use super::mistakes::{Diagnosis, Mistake};
use super::program::StudentProgram;
use super::replay::{LogStep, Replay, differences};
use super::report::Fault;
use crate::life::{Edges, Error, MemoryBudget};

/// How many steps, from the wrong one on, are examined to decide whether it was meant as a step at all.
const MOST_LATER_STEPS: usize = 24;
/// How many steps have their boards tested by `has_natural_grain`.
const MOST_GRAINED_STEPS: usize = 6;
/// This ends the sentence "This grid does not follow from the one before, but …".
const LATER_GRIDS_FOLLOW: &str = "later grids do, so it may be a preview or show cells being placed; if the run starts further down, give its first line";
/// A user who edits a grid is thought to change at most this many cells at a time, unless all are added.
const MOST_EDITED_CELLS: usize = 2;
/// A grid with fewer live cells than this may fit a mistake by accident.
const FEWEST_TELLING_CELLS: usize = 5;

/// The first wrong step of a log, when it is replayed with one kind of edge.
pub struct WrongStep<'a> {
    pub replay: &'a Replay<'a>,
    pub step: LogStep<'a>,
    /// The known mistakes that give exactly the wrong grid, if any do.
    pub explanation: Option<MistakeExplanation>,
    /// The grid that should have been printed.
    pub right: Board,
    /// The generations that a right program takes from the grid before to the wrong grid, if it ever prints that grid.
    pub distance: Option<usize>,
}

impl WrongStep<'_> {
    /// Returns a right program with the edges of this replay.
    fn program(&self) -> StudentProgram {
        StudentProgram::right(self.replay.edges)
    }

    /// Returns this step and those soon after it, without any that would take long to replay.
    fn later(&self) -> impl Iterator<Item = &LogStep<'_>> {
        let later = self.replay.steps[self.replay.right_steps().len()..].iter();
        later.take(MOST_LATER_STEPS).filter(|step| step.is_cheap())
    }

    fn later_wrong(&self) -> impl Iterator<Item = &LogStep<'_>> {
        self.later().filter(|step| !step.is_given_by(&self.program()))
    }

    /// Returns the later steps that are right and have a birth. Steps with no birth are left out, because even a wrong
    /// program gets a pattern's last deaths right.
    fn later_right_changes(&self) -> impl Iterator<Item = &LogStep<'_>> {
        self.later().filter(|step| step.has_birth() && step.is_given_by(&self.program()))
    }

    /// Counts the cells that are wrong in this step and those soon after it.
    pub fn wrong_cells(&self) -> usize {
        self.later().map(|step| step.wrong_cells(&self.program())).sum()
    }

    pub fn is_resized(&self) -> bool {
        self.step.from.board.shape() != self.step.to.board.shape()
    }

    /// Tells whether the wrong grid has too many live cells to fit a known mistake by accident.
    pub fn is_rich(&self) -> bool {
        self.step.to.board.population() >= FEWEST_TELLING_CELLS
    }

    /// Tells whether the wrong cells all lie within `depth` of the border.
    pub fn is_only_at_border(&self, depth: usize) -> bool {
        let inside = |board: &Board| board.cropped(Margins::all(depth));
        let (Some(right), Some(theirs)) = (inside(&self.right), inside(&self.step.to.board)) else { return true };
        right == theirs
    }

    /// Tells whether just one cell is wrong in a grid that otherwise took a step. If that cell is the only change, and
    /// no earlier step changed anything, the user may have typed it in, so it does not count.
    fn is_a_slip(&self) -> bool {
        let (from, to) = (&self.step.from.board, &self.step.to.board);
        differences(&self.right, to) == 1 && (self.replay.has_right_change() || differences(from, to) > 1)
    }

    fn skips_a_generation(&self) -> bool {
        let to = &self.step.to.board;
        self.step.changes() && self.program().next(&self.right) == *to && differences(&self.right, to) > 1
    }

    /// If the log has only a first grid and a final one, with no numbers, this gives the generation in which the final
    /// one would be right.
    pub fn generation_of_last_grid(&self) -> Option<usize> {
        let to = self.step.to;
        if self.replay.steps.len() > 1 || !to.heading.is_final || self.step.is_counted() || to.board.is_empty() {
            return None;
        }
        Some(1 + self.program().distance(&self.right, &to.board)?)
    }

    /// Gives the reason why the program cannot be called wrong, if there is too little evidence for that.
    /// `has_right_start` tells whether the log's first grid is the starting file.
    pub fn doubt(&self, has_right_start: bool) -> Option<String> {
        if let Some(distance) = self.distance
            && distance > 2
            && !self.step.to.board.is_empty()
        {
            return Some(format!(
                "this grid is {distance} generations after the one before, and nothing says that it should be; number the grids, as in “Generation {distance}”"
            ));
        }
        let cause = if self.extra_pictures() > usize::from(self.is_a_slip()) {
            LATER_GRIDS_FOLLOW
        } else if self.is_worded_unlike_steps() {
            "the text above it differs too, so it may be another pattern or an edit"
        } else if self.is_a_step_of_some_program(has_right_start) {
            return None;
        } else if self.later_right_changes().next().is_some() {
            LATER_GRIDS_FOLLOW
        } else {
            "it is so unlike a step of Life that Petri may have misread the log; check the marks and the size of a cell"
        };
        Some(format!("this grid does not follow from the one before, but {cause}"))
    }

    /// Counts the wrong grids that stand between two grids that are one generation apart.
    fn extra_pictures(&self) -> usize {
        let later: Vec<&LogStep<'_>> = self.later().collect();
        let is_bridged = |index: usize| {
            let LogStep { from, to, .. } = later[index];
            let in_same_run = || later[index + 1..].iter().take(2).take_while(|step| step.generation > step.span);
            Edges::BOUNDED.into_iter().map(|edges| StudentProgram::right(edges).next(&from.board)).any(|next| {
                !next.is_empty()
                    && next != from.board
                    && next != to.board
                    && in_same_run().any(|step| step.to.board == next)
            })
        };
        // In a short cycle, a program that skips generations comes round to the one that it missed.
        if self.skips_a_generation() { 0 } else { (0..later.len()).filter(|&index| is_bridged(index)).count() }
    }

    /// Tells whether the steps go wrong only where the text between the grids is worded unlike that of the right steps.
    fn is_worded_unlike_steps(&self) -> bool {
        let right_before = self.replay.right_steps().iter().filter(|step| step.changes());
        let right: Vec<&LogStep<'_>> = right_before.chain(self.later_right_changes()).collect();
        let is_worded_alike =
            |step: &LogStep<'_>| right.iter().any(|other| other.to.heading.wording == step.to.heading.wording);
        !right.is_empty() && !self.is_a_slip() && !self.skips_a_generation() && !self.later_wrong().any(is_worded_alike)
    }

    /// Tells whether there is evidence that the grids were read rightly, and are meant as generations.
    fn is_a_step_of_some_program(&self, has_right_start: bool) -> bool {
        let (from, to) = (&self.step.from.board, &self.step.to.board);
        // The log recovers if a later step is right again, which suggests that the wrong grid was an edit or a preview.
        let recovers = self.later_right_changes().next().is_some();
        if self.is_resized() {
            let is_same_step =
                self.right.resized(to.rows(), to.columns()).is_some_and(|right| right == *to && !to.is_empty());
            return self.replay.has_right_change()
                || is_same_step
                || self.right.transposed() == *to
                || to.is_corner_of(&self.right);
        }
        if from == to {
            return !recovers && (self.replay.has_right_change() || !self.later().any(LogStep::changes));
        }
        // The grids are announced as generations if they begin with the starting file or have numbered headings.
        let is_announced = has_right_start || self.later_wrong().any(LogStep::is_counted);
        let may_be_edits = recovers
            && self
                .later_wrong()
                .all(|step| differences(&step.from.board, &step.to.board) <= MOST_EDITED_CELLS || !step.has_death());
        let boards = self.later().take(MOST_GRAINED_STEPS).flat_map(|step| [&step.from.board, &step.to.board]);
        let fates = Fates::of(self.later_wrong(), &self.program());
        let is_suggestive = (is_announced && !may_be_edits) || (!recovers && fates.lean_towards_life());
        self.is_a_slip()
            || self.skips_a_generation()
            || fates.resemble_life()
            || Fates::of(self.later(), &self.program()).follow_one_rule()
            || (is_suggestive && (has_right_start || has_natural_grain(&boards.collect::<Vec<_>>())))
    }

    /// Describes the wrong step for the report. `wanted` is the kind of edge that the assignment asks for, if any.
    pub fn fault(&self, wanted: Option<Edges>, budget: MemoryBudget) -> Result<Fault, Error> {
        let Self { replay, step, explanation, .. } = *self;
        let (from, to) = (&step.from.board, &step.to.board);
        let (diagnosis, advice) = match explanation {
            Some(explanation) => (Some(explanation.mistake.diagnosis()), explanation.advice(wanted)),
            None if self.is_resized() => {
                let diagnosis = if self.right.transposed() == *to { Diagnosis::Swapped } else { Diagnosis::WrongSize };
                (
                    Some(diagnosis),
                    format!("The grid has changed from {} to {}.", from.shape_in_words(), to.shape_in_words()),
                )
            }
            None if from == to => (Some(Diagnosis::NeverAdvances), NEVER_ADVANCES.into()),
            None if self.skips_a_generation() => (Some(Diagnosis::SkipsGenerations), SKIPS_GENERATIONS.into()),
            None => (None, "None of the usual mistakes gives exactly this grid.".into()),
        };
        let world = |board: &Board| board.to_state(replay.edges, budget);
        Ok(Fault {
            generation: step.generation,
            line: step.to.line,
            edges: Some(replay.edges),
            before: (step.span == 1).then(|| world(from)).transpose()?,
            theirs: world(to)?,
            right: world(&self.right)?,
            diagnosis,
            also: explanation.and_then(|found| found.also).map(Mistake::diagnosis),
            advice,
        })
    }
}
