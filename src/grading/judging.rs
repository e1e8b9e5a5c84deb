//! Holds what a program printed for each case to the rules, and decides which groups of cases it has passed.

use super::cases::{Case, Group};
use super::process::{Ending, Transcript};
use super::report::{Counterexample, Misprint};
use super::stencil::Printout;
use crate::analysis::log::{Board, StudentProgram, diagnose_steps};
use crate::life::{Edges, Error, Progress};

/// One run of the program, on one case.
#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub printout: Printout,
    pub transcript: Transcript,
    /// The steps that the run should have shown.
    pub wanted_steps: usize,
    /// Whether row numbers of two digits may have pushed some cells out of line, so that the grid cannot be read.
    pub may_be_misaligned: bool,
}

/// The way in which a trial went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// This generation is the first that does not follow from the one before.
    WrongStep(usize),
    WrongStart,
    /// The program ended in good order, although its grid had not come to rest.
    StopsEarly,
    Crash,
    Timeout,
    /// The start is nowhere in the output, so Petri cannot tell.
    Unread,
}

impl Trial {
    /// Returns each generation with the one after it.
    pub fn steps(&self) -> impl Iterator<Item = &[Board; 2]> {
        self.printout.generations().array_windows()
    }

    /// Returns what is wrong with the trial if the program should have `edges`.
    pub fn flaw(&self, edges: Edges) -> Option<Flaw> {
        if !self.case.suits(edges) {
            return None;
        }
        let right = StudentProgram::right(edges);
        if let Some(index) = self.steps().position(|[from, to]| !right.gives(from, to)) {
            return Some(Flaw::WrongStep(index + 1));
        }
        if self.printout.steps() >= self.wanted_steps {
            return None;
        }
        let has_rows = self.transcript.output.lines().count() >= self.case.start.rows();
        let has_bowed_out = self.transcript.is_plain_exit()
            && matches!(self.printout, Printout::Generations(_))
            && self.has_come_to_rest(&right);
        let is_blameless = has_bowed_out || misread_its_input(&self.transcript);
        match (&self.transcript.ending, &self.printout) {
            (Ending::Failed(_) | Ending::TooMuchMemory, _) if !is_blameless => Some(Flaw::Crash),
            (_, Printout::Nothing | Printout::OtherStart(_)) if self.may_be_misaligned && has_rows => None,
            (_, Printout::OtherStart(_)) => Some(Flaw::WrongStart),
            (Ending::TimedOut, _) if !self.has_come_to_rest(&right) => Some(Flaw::Timeout),
            // A program may stop once its grid is empty or repeats, and one that steps first may then print nothing.
            _ if self.has_come_to_rest(&right) => None,
            (Ending::Finished, Printout::Generations(_)) => Some(Flaw::StopsEarly),
            _ => Some(Flaw::Unread),
        }
    }

    pub fn counterexample(&self, edges: Edges, misprint: Option<Misprint>) -> Counterexample {
        Counterexample { start: self.case.start.clone(), file: self.case.file(), edges, misprint }
    }

    /// Returns whether the next step would give an empty grid, or one that has already been printed.
    fn has_come_to_rest(&self, right: &StudentProgram) -> bool {
        let last = self.printout.generations().last().unwrap_or(&self.case.start);
        let next = right.next(last);
        next == *last || next.is_empty() || self.printout.generations().contains(&next)
    }

    /// Returns the group that `flaw` counts against. A mistake at the edges shows in nearly every case, but it must not
    /// cost the marks for the rules, and a mistake in the rules must not cost those for ignoring text.
    fn blamed_group(&self, flaw: Flaw, edges: Edges, all: &[Self]) -> Option<Group> {
        let group = self.case.group;
        if group == Group::Junk {
            let plain = all.iter().find(|other| other.case.start == self.case.start)?;
            return (plain.printout != self.printout).then_some(group);
        }
        let right = StudentProgram::right(edges);
        let is_wrong_inside =
            |[from, to]: &[Board; 2]| !right.gives_at(from, to, from.places().filter(|&cell| from.is_inner(cell)));
        Some(match (flaw, group) {
            (Flaw::WrongStep(_), Group::Rules | Group::LaterSteps) if !self.steps().any(is_wrong_inside) => {
                Group::Edges
            }
            (Flaw::WrongStep(2..), Group::Rules) => Group::LaterSteps,
            _ => group,
        })
    }
}

/// Returns the steps of `trials` that say how the program works under any kind of edge.
pub fn telling_steps(trials: &[Trial]) -> Vec<&[Board; 2]> {
    let is_telling = |trial: &&Trial| trial.case.suits(Edges::Wrap) && trial.case.group != Group::Junk;
    trials.iter().filter(is_telling).flat_map(Trial::steps).collect()
}

/// Returns the kind of edge that the program seems meant to have: one under which it is right, or else one under which
/// it makes a usual mistake, or else the one under which the fewest cells are wrong.
pub fn likeliest_edges(trials: &[Trial], progress: &Progress) -> Result<Edges, Error> {
    let steps = telling_steps(trials);
    let wrong_cells = |&edges: &Edges| -> usize {
        let right = StudentProgram::right(edges);
        let count =
            |[from, to]: &&[Board; 2]| right.next(from).cells().iter().zip(to.cells()).filter(|(a, b)| a != b).count();
        steps.iter().map(count).sum()
    };
    if let Some(edges) = Edges::BOUNDED.into_iter().find(|edges| wrong_cells(edges) == 0) {
        return Ok(edges);
    }
    for edges in Edges::BOUNDED {
        let found = diagnose_steps(&steps, edges, None, progress)?;
        if found.diagnosis.is_some() && !found.has_other_edges {
            return Ok(edges);
        }
    }
    Ok([Edges::Dead, Edges::Wrap].into_iter().min_by_key(wrong_cells).unwrap_or(Edges::Dead))
}

/// Returns the groups that `trials` fail under `edges`.
pub fn failed_groups(trials: &[Trial], edges: Edges) -> Vec<Group> {
    trials.iter().filter_map(|trial| trial.blamed_group(trial.flaw(edges)?, edges, trials)).collect()
}

/// A program whose errors hold one of these ran out of input, or wanted a number where Petri typed `t`.
const SIGNS_OF_A_WRONG_DIALOGUE: [&str; 5] =
    ["EOFError", "NoSuchElementException", "InputMismatchException", "'t'", "\"t\""];

/// Returns whether the program failed because of what Petri typed, which is not the program's fault.
pub fn misread_its_input(transcript: &Transcript) -> bool {
    // Python quotes the line of code that failed, with an indent, and that line may well compare something with 't'.
    let mut messages = transcript.errors.lines().filter(|line| !line.starts_with(' '));
    matches!(transcript.ending, Ending::Failed(_))
        && messages.any(|line| SIGNS_OF_A_WRONG_DIALOGUE.iter().any(|sign| line.contains(sign)))
}
