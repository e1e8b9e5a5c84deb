//! Checks the grids of one reading against the rules, with one kind of edge.
//!
//! A step's span is the number of generations between its two grids, since a program need not print every one.
//!
//! The grids are the pictures of the world in a Life program's console log, and a run is a series of them from one
//! start. A grid's heading is the text above it, and its counter is the generation number in that text.

use super::board::Board;
use super::grids::PrintedGrid;
use super::program::{CHEAP_WORK, StudentProgram};
use crate::formats::ReadError;
use crate::life::{Edges, Progress};

/// The most work, in cells times generations, that is spent on one step.
const MOST_WORK: usize = 200_000_000;

/// Two grids that follow each other in the same run.
#[derive(Clone, Copy)]
pub struct LogStep<'a> {
    pub from: &'a PrintedGrid,
    pub to: &'a PrintedGrid,
    /// The generation of `to`, counted from its run's first grid.
    pub generation: usize,
    /// The number of generations from `from` to `to`.
    pub span: usize,
}

impl LogStep<'_> {
    pub fn is_given_by(&self, program: &StudentProgram) -> bool {
        match self.span {
            1 => program.gives(&self.from.board, &self.to.board),
            span => program.after(&self.from.board, span) == self.to.board,
        }
    }

    /// Counts the cells of `to` that differ from what `program` prints.
    pub fn wrong_cells(&self, program: &StudentProgram) -> usize {
        differences(&program.after(&self.from.board, self.span), &self.to.board)
    }

    /// Tells whether the step is quick enough to replay once for each of many possible mistakes.
    pub fn is_cheap(&self) -> bool {
        self.span == 1 || self.work() <= CHEAP_WORK
    }

    fn work(&self) -> usize {
        self.span.saturating_mul(self.from.board.cells().len())
    }

    pub fn changes(&self) -> bool {
        self.from.board != self.to.board
    }

    pub fn has_birth(&self) -> bool {
        self.from.board.cells().iter().zip(self.to.board.cells()).any(|(&before, &after)| after && !before)
    }

    pub fn has_death(&self) -> bool {
        Self { from: self.to, to: self.from, ..*self }.has_birth()
    }

    /// Tells whether the log's text gives the number of generations that this step takes.
    pub fn is_counted(&self) -> bool {
        self.span > 1 || self.to.heading.count_since(&self.from.heading) == Some(1)
    }
}

/// What the headings of one run say about its steps.
struct GridRun<'a> {
    grids: &'a [PrintedGrid],
    /// Whether the headings' counters rise, and never fall.
    counts_on: bool,
    /// The amount by which the counters rise, if that is the same at every step.
    stride: Option<usize>,
    /// The number of generations that the program was meant to run.
    wanted: Option<usize>,
}

impl<'a> GridRun<'a> {
    fn new(grids: &'a [PrintedGrid], wanted: Option<usize>) -> Self {
        let counts = || grids.array_windows().filter_map(|[from, to]| to.heading.count_since(&from.heading));
        let counts_on = counts().any(|count| count > 0) && counts().all(|count| count >= 0);
        let stride = counts().next().filter(|&first| first > 0 && counts().all(|count| count == first));
        Self { grids, counts_on, stride: stride.map(isize::cast_unsigned), wanted }
    }

    /// Returns the span that the headings of `step` give, if the counters of this run can be trusted.
    fn count(&self, step: &LogStep<'_>) -> Option<usize> {
        if !self.counts_on {
            return None;
        }
        step.to.heading.count_since(&step.from.heading).map(isize::cast_unsigned)
    }

    fn has_one_step(&self) -> bool {
        self.grids.len() == 2
    }

    /// Returns the span by which `step` is judged, unless another fits.
    fn announced(&self, step: &LogStep<'_>) -> usize {
        let of_only_step =
            if self.has_one_step() { step.to.heading.counter.map(|counter| counter.value) } else { None };
        self.count(step).or(self.stride).or(of_only_step).unwrap_or(1).max(1)
    }

    /// Returns other numbers that may be the span of `step`, such as the answer to a prompt.
    fn hinted(&self, step: &LogStep<'_>) -> impl Iterator<Item = usize> + use<> {
        let value = |grid: &PrintedGrid| grid.heading.counter.map(|counter| counter.value);
        let hints = if self.count(step).is_some() {
            [None; 3]
        } else if self.has_one_step() {
            [value(step.from), self.wanted, value(step.to)]
        } else {
            [None, None, value(step.to)]
        };
        hints.into_iter().flatten()
    }
}

/// A log's steps, checked against a right program with one kind of edge.
pub struct Replay<'a> {
    pub edges: Edges,
    pub steps: Vec<LogStep<'a>>,
    /// The index of the first step that is wrong.
    pub wrong: Option<usize>,
    /// Whether a run's last grid repeats the one before it, and was not counted as a step.
    pub has_repeat_at_end: bool,
    /// The line of the first grid whose heading counts more generations than have passed.
    pub miscounted: Option<usize>,
}

impl<'a> Replay<'a> {
    /// Replays `grids` with `edges`. `wanted` is how many generations the program was meant to run.
    pub fn new(
        grids: &'a [PrintedGrid],
        edges: Edges,
        wanted: Option<usize>,
        progress: &Progress,
    ) -> Result<Self, ReadError> {
        let mut replay = Self { edges, steps: Vec::new(), wrong: None, has_repeat_at_end: false, miscounted: None };
        for grids in grids.chunk_by(|_, next| !next.starts_run) {
            let run = GridRun::new(grids, wanted);
            let mut generation = 0;
            for (index, [from, to]) in grids.array_windows().enumerate() {
                progress.check()?;
                let mut step = LogStep { from, to, generation, span: 1 };
                if replay.is_reprint(&step, &run, index) {
                    continue;
                }
                step.span = replay.span_of(step, &run)?;
                generation += step.span;
                replay.steps.push(LogStep { generation, ..step });
            }
        }
        Ok(replay)
    }

    /// Tells whether `step` only prints a grid again, with no claim that it is the next generation. `index` is the
    /// step's place in its run.
    fn is_reprint(&mut self, step: &LogStep<'_>, run: &GridRun<'_>, index: usize) -> bool {
        let program = StudentProgram::right(self.edges);
        let count = run.count(step);
        let is_last = index + 2 == run.grids.len();
        let is_start_again = index == 0 && !is_last;
        let may_be_end_again = is_last && count.is_none();
        // An oscillator is the same again after as many generations as the text gives.
        let spans = [1].into_iter().chain(count).chain(run.hinted(step)).filter(|&span| span > 0);
        let is_a_step =
            || spans.map(|span| LogStep { span, ..*step }).any(|step| step.is_cheap() && step.is_given_by(&program));
        if step.changes() || !(is_start_again || may_be_end_again || count == Some(0)) || is_a_step() {
            return false;
        }
        if is_start_again || count == Some(0) {
            return true;
        }
        // If only one cell is wrong, the program may have taken a true step and got that cell wrong.
        let is_end_again = self.has_right_change() && step.wrong_cells(&program) > 1;
        self.has_repeat_at_end |= is_end_again;
        is_end_again
    }

    /// Returns how many generations `step` takes, since some programs print only every tenth, or only the last. The
    /// first step that fits no likely number is marked as wrong.
    fn span_of(&mut self, step: LogStep<'_>, run: &GridRun<'_>) -> Result<usize, ReadError> {
        let announced = run.announced(&step);
        if self.wrong.is_some() {
            return Ok(announced);
        }
        let program = StudentProgram::right(self.edges);
        let is_affordable = |span: usize| LogStep { span, ..step }.work() <= MOST_WORK || span == 1;
        let fits = |&span: &usize| span > 0 && is_affordable(span) && LogStep { span, ..step }.is_given_by(&program);
        let others = std::iter::once(1).chain(run.hinted(&step)).filter(|&span| span != announced);
        let Some(span) = std::iter::once(announced).chain(others).find(fits) else {
            if !is_affordable(announced) {
                let cause = format_args!(
                    "{announced} generations lie between this grid and the one before, which is too many to check"
                );
                return Err(ReadError::at(step.to.line, cause));
            }
            self.wrong = Some(self.steps.len());
            return Ok(announced);
        };
        if span < announced && run.count(&step).is_some() {
            self.miscounted.get_or_insert(step.to.line);
        }
        Ok(span)
    }

    /// Returns the steps before the first wrong one.
    pub fn right_steps(&self) -> &[LogStep<'a>] {
        &self.steps[..self.wrong.unwrap_or(self.steps.len())]
    }

    pub fn has_right_change(&self) -> bool {
        self.right_steps().iter().any(LogStep::changes)
    }

    /// Returns the number of generations in the longest run.
    pub fn generations(&self) -> usize {
        self.steps.iter().map(|step| step.generation).max().unwrap_or(0)
    }
}

/// Counts the cells that differ. If the boards have different shapes, every cell of the larger one counts.
pub fn differences(one: &Board, other: &Board) -> usize {
    if one.shape() != other.shape() {
        return one.cells().len().max(other.cells().len());
    }
    one.cells().iter().zip(other.cells()).filter(|(one, other)| one != other).count()
}
