//! Finds the known mistakes with which a program would print a given log.
//!
//! A log is a Life program's console output. A step is two consecutive grids in it, and its span is the number of
//! generations between them. A step is cheap if replaying it takes little work.

use rustc_hash::FxHashSet;

use super::mistakes::{Diagnosis, Mistake};
use super::program::{BoardSides, RowColumn, StudentProgram, near_border};
use super::replay::{LogStep, Replay};
use crate::life::{Edges, Error, Progress};

/// How many steps round the wrong one a mistake must also explain.
const MOST_EVIDENCE: usize = 24;
/// How many of the wrong cells a mistake is tested on, before it is tested on whole steps.
const MOST_SUSPECTS: usize = 16;
/// The wrong cells that are needed before every single wrong neighbour count is tried as the mistake.
const FEWEST_CELLS_FOR_ONE_COUNT: usize = 2;
/// The wrong cells that are needed before pairs of mistakes are tried.
const FEWEST_CELLS_FOR_TWO_MISTAKES: usize = 4;
/// A mistake at the edges changes cells within two of the border, and those depend on cells one further in.
const BORDER_DEPTH: usize = 3;

/// The one or two mistakes that account for a wrong step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MistakeExplanation {
    pub mistake: Mistake,
    pub also: Option<Mistake>,
    /// The explanation's place in the order of likelihood, where 0 is the likeliest.
    pub rank: usize,
}

pub const NEVER_ADVANCES: &str =
    "The grid is printed again unchanged. Is the new generation copied back, or passed by reference?";
pub const SKIPS_GENERATIONS: &str = "The grid advances two generations at a time.";

impl MistakeExplanation {
    /// Returns a program that makes these mistakes, and is otherwise right for `edges`.
    pub fn program(self, edges: Edges) -> StudentProgram {
        let program = self.mistake.apply(StudentProgram::right(edges));
        self.also.map_or(program, |also| also.apply(program))
    }

    /// Returns advice on fixing the mistakes. `wanted` is the kind of edge that the assignment asks for, if any.
    pub fn advice(self, wanted: Option<Edges>) -> String {
        match self.also {
            None => self.mistake.advice(wanted),
            Some(also) => format!("There are two mistakes. {} {}", self.mistake.advice(wanted), also.advice(wanted)),
        }
    }

    /// Tells whether the explanation relies on wrong thresholds. That is weak evidence, because some thresholds, such
    /// as those that let nothing live, fit nearly any misreading.
    pub fn is_weak(self) -> bool {
        [Some(self.mistake), self.also].into_iter().any(|mistake| matches!(mistake, Some(Mistake::WrongThresholds(_))))
    }
}

/// Returns the likeliest mistakes that give exactly the step with index `wrong`, and all the steps round it.
pub fn explain(replay: &Replay<'_>, wrong: usize, progress: &Progress) -> Result<Option<MistakeExplanation>, Error> {
    let step = replay.steps[wrong];
    let (from, to) = (&step.from.board, &step.to.board);
    if !step.is_cheap() {
        return Ok(None);
    }
    let right = StudentProgram::right(replay.edges);
    let mut evidence: Vec<&LogStep<'_>> =
        replay.steps[wrong.saturating_sub(MOST_EVIDENCE / 2)..].iter().take(MOST_EVIDENCE).collect();
    // A grid that is printed again says nothing of how the program works.
    let is_reprint =
        |other: &LogStep<'_>| !std::ptr::eq(other.to, step.to) && !other.changes() && !other.is_given_by(&right);
    evidence.retain(|other| {
        [&other.from.board, &other.to.board].iter().all(|board| board.shape() == from.shape())
            && other.is_cheap()
            && !is_reprint(other)
    });

    let expected = right.after(from, step.span);
    let suspects: Vec<RowColumn> =
        from.places().filter(|&cell| step.span == 1 && expected[cell] != to[cell]).take(MOST_SUSPECTS).collect();
    let explains = |program: StudentProgram| {
        program.gives_at(from, to, suspects.iter().copied())
            && step.is_given_by(&program)
            && evidence.iter().all(|step| step.is_given_by(&program))
    };

    let usual = Mistake::usual(replay.edges, from.shape());
    let mut candidates: Vec<(Mistake, Option<Mistake>)> = usual.iter().map(|&mistake| (mistake, None)).collect();
    // An empty grid has too many possible causes to be blamed on a glaring mistake.
    if evidence.iter().any(|step| !step.to.board.is_empty()) {
        candidates.extend(Mistake::GLARING.map(|mistake| (mistake, None)));
        // A short loop never passes the last row or column, so a Python program with no check of its bounds still
        // runs. Its index -1 then wraps at the top and the left.
        if replay.edges != Edges::Wrap {
            candidates.push((Mistake::ShortRange, Some(Mistake::OneSidedWrap(BoardSides::FIRST))));
        }
    }
    // The other candidates are so many that one could fit a few stray cells by chance, so they need more wrong cells.
    let wrong_cells: usize = evidence.iter().map(|step| step.wrong_cells(&right)).sum();
    if wrong_cells >= FEWEST_CELLS_FOR_ONE_COUNT && step.span == 1 {
        candidates.extend(
            Mistake::with_one_count_wrong().chain(Mistake::with_one_loop_short()).map(|mistake| (mistake, None)),
        );
    }
    if wrong_cells >= FEWEST_CELLS_FOR_TWO_MISTAKES && step.span == 1 {
        for (index, &later) in usual.iter().enumerate() {
            let pairs =
                usual[..index].iter().filter(|earlier| earlier.goes_with(later)).map(|&earlier| [earlier, later]);
            // What goes wrong everywhere is named before what goes wrong at the edges.
            candidates.extend(pairs.map(|[one, other]| {
                if one.diagnosis() <= other.diagnosis() { (one, Some(other)) } else { (other, Some(one)) }
            }));
        }
        candidates.extend(Mistake::with_two_counts_wrong().map(|mistake| (mistake, None)));
    }
    for (rank, (mistake, also)) in candidates.into_iter().enumerate() {
        progress.check()?;
        let explanation = MistakeExplanation { mistake, also, rank };
        if explains(explanation.program(replay.edges)) {
            return Ok(Some(explanation));
        }
    }
    Ok(None)
}

/// Returns the mistakes that `steps`, which are right, do not test: a program that made one would print them too.
pub fn untested(steps: &[LogStep<'_>], edges: Edges, progress: &Progress) -> Result<Vec<Diagnosis>, Error> {
    let right = StudentProgram::right(edges);
    let mut seen = FxHashSet::default();
    let distinct: Vec<&LogStep<'_>> =
        steps.iter().filter(|step| step.is_cheap() && seen.insert((&step.from.board, step.span))).collect();
    // Most mistakes show only near the border. Many steps are alike there, and only one of those needs to be tried.
    let mut seen = FxHashSet::default();
    let border = |step: &LogStep<'_>| {
        near_border(step.from.board.shape(), BORDER_DEPTH)
            .map(|cell| u8::from(step.from.board[cell]))
            .collect::<Vec<u8>>()
    };
    let distinct_at_border: Vec<&LogStep<'_>> = distinct
        .iter()
        .copied()
        .filter(|step| step.span > 1 || seen.insert((step.from.board.shape(), border(step))))
        .collect();

    let mut untested = Vec::new();
    if !steps.iter().any(LogStep::changes) {
        untested.push(Diagnosis::NeverAdvances);
    }
    if distinct.iter().all(|step| right.after(&step.from.board, 2 * step.span) == step.to.board) {
        untested.push(Diagnosis::SkipsGenerations);
    }
    let shapes: FxHashSet<RowColumn> = steps.iter().map(|step| step.from.board.shape()).collect();
    // A mistake that needs a square grid would crash on any other.
    let shape = shapes.iter().find(|(rows, columns)| rows != columns).or(shapes.iter().next());
    for mistake in shape.map(|&shape| Mistake::usual(edges, shape)).unwrap_or_default() {
        let program = mistake.apply(right);
        let is_local = program.differs_only_near_border(&right);
        let passes = |step: &&LogStep<'_>| {
            progress.check().is_ok() && (mistake.is_harmless_on(step.from.board.shape()) || step.is_given_by(&program))
        };
        let telling_steps = if is_local { &distinct_at_border } else { &distinct };
        if !untested.contains(&mistake.diagnosis()) && telling_steps.iter().all(passes) {
            untested.push(mistake.diagnosis());
        }
    }
    progress.check()?;
    untested.sort_unstable();
    Ok(untested)
}
