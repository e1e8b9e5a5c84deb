//! Names the mistake behind steps that are known to have been read rightly, as they are when Petri ran the program.

use super::board::Board;
use super::diagnosis::{NEVER_ADVANCES, SKIPS_GENERATIONS, explain};
use super::grids::PrintedGrid;
use super::mistakes::{Diagnosis, Mistake};
use super::program::StudentProgram;
use super::replay::{LogStep, Replay};
use crate::life::{Edges, Error, Progress};

pub struct Diagnosed {
    pub diagnosis: Option<Diagnosis>,
    /// A program that makes the same mistake, if there is a usual one.
    pub model: Option<StudentProgram>,
    /// Whether one of the mistakes is only that the program has another kind of edge.
    pub has_other_edges: bool,
    pub advice: String,
}

/// Looks for the usual mistakes that give every one of `steps`, each of which is a grid and the next. The program is
/// judged with `edges`, and `wanted` is the kind of edge that the assignment asks for, if any.
pub fn diagnose_steps(
    steps: &[&[Board; 2]],
    edges: Edges,
    wanted: Option<Edges>,
    progress: &Progress,
) -> Result<Diagnosed, Error> {
    let right = StudentProgram::right(edges);
    let plainly =
        |diagnosis, advice: &str| Diagnosed { diagnosis, model: None, has_other_edges: false, advice: advice.into() };
    if steps.iter().all(|[from, to]| from == to) {
        return Ok(plainly(Some(Diagnosis::NeverAdvances), NEVER_ADVANCES));
    }
    if steps.iter().all(|[from, to]| right.after(from, 2) == *to) {
        return Ok(plainly(Some(Diagnosis::SkipsGenerations), SKIPS_GENERATIONS));
    }
    let grids: Vec<[PrintedGrid; 2]> = steps.iter().map(|&step| step.clone().map(PrintedGrid::unprinted)).collect();
    let log_steps = grids.iter().map(|[from, to]| LogStep { from, to, generation: 1, span: 1 }).collect();
    let replay = Replay { edges, steps: log_steps, wrong: None, has_repeat_at_end: false, miscounted: None };
    // An explanation rests on the grids of one shape, so each shape is tried until one explains all the others too.
    let mut shapes_tried = Vec::new();
    for (index, [from, to]) in steps.iter().enumerate() {
        if right.gives(from, to) || shapes_tried.contains(&from.shape()) {
            continue;
        }
        shapes_tried.push(from.shape());
        let Some(explanation) = explain(&replay, index, progress)? else { continue };
        let model = explanation.program(edges);
        // A program that swaps its indices can only run on a square grid, so no other says anything about it.
        let can_run_on = |board: &Board| model.transposed.is_none() || board.rows() == board.columns();
        if steps.iter().all(|[from, to]| !can_run_on(from) || model.gives(from, to)) {
            let advice = match explanation.mistake {
                Mistake::WrongEdges(other) if explanation.also.is_none() => {
                    format!("The program has {other} edges, and it should have {edges} edges.")
                }
                _ => explanation.advice(wanted),
            };
            let mistakes = [Some(explanation.mistake), explanation.also];
            let has_other_edges = mistakes.iter().any(|mistake| matches!(mistake, Some(Mistake::WrongEdges(_))));
            let diagnosis = Some(explanation.mistake.diagnosis());
            return Ok(Diagnosed { diagnosis, model: Some(model), has_other_edges, advice });
        }
    }
    Ok(plainly(None, "The program prints a wrong generation, and none of the usual mistakes explains it."))
}

/// Returns the grids that would follow `start` in programs that make one of the usual mistakes.
pub fn usual_successors(start: &Board) -> Vec<Board> {
    let mut successors = Vec::new();
    for edges in [Edges::Dead, Edges::Wrap] {
        // Shared rows are left out, since a grid of equal rows would match a ruled line printed several times.
        for mistake in Mistake::usual(edges, start.shape()).into_iter().chain([Mistake::ShortRange]) {
            let next = mistake.apply(StudentProgram::right(edges)).next(start);
            // A grid with hardly any live cells could be found by chance in any text.
            if next.population() >= start.rows() && !successors.contains(&next) {
                successors.push(next);
            }
        }
    }
    successors
}
