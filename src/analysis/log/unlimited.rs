//! Checks the logs of programs that keep a set of cells. Such a program has no edges, and prints a part of its world.
//!
//! A log is the program's console output, a step is two consecutive grids in it, and a run is the steps from one start.
//! A step's span is the number of generations that it takes.

use super::board::Board;
use super::replay::LogStep;
use crate::engine::Settings;
use crate::life::{Edges, Error, MemoryBudget, Pattern, Progress, Topology, WidePoint, WorldState};
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnlimitedView {
    /// The program prints the same rectangle each time.
    Fixed,
    /// The program prints a rectangle that moves or grows to hold all the cells.
    Following,
}

/// Tells whether every step is right for an unlimited world that is seen through `view`.
pub fn fits(
    steps: &[LogStep<'_>],
    view: UnlimitedView,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<bool, Error> {
    let state_of = |board: &Board| board.to_state(Edges::Dead, budget);
    let at_origin = |pattern: &Pattern| {
        pattern.moved(WidePoint::default() - pattern.bounds().map(|rect| rect.top_left().into()).unwrap_or_default())
    };
    // A run's first grid is in no step if it is printed twice, so runs are told apart by their generations.
    for run in steps.chunk_by(|_, next| next.generation > next.span) {
        let start = WorldState { topology: Topology::Unlimited, ..state_of(&run[0].from.board)? };
        let mut world = World::from_state(start, Settings::new(budget));
        for step in run {
            world.advance_until(step.span as u128, progress, None)?;
            let printed = state_of(&step.to.board)?;
            let is_right = match view {
                UnlimitedView::Fixed => {
                    step.from.board.shape() == step.to.board.shape()
                        && world.pattern().inside(printed.topology.rect()) == *printed.alive()
                }
                UnlimitedView::Following => at_origin(world.pattern()) == at_origin(printed.alive()),
            };
            if !is_right {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
