//! Marks the user's guess at the next generation as right or wrong, cell by cell.

use std::collections::HashSet;

use super::why::Why;
use crate::life::{Family, Neighbourhood, Point, WorldState};

/// The largest population for which guessing is offered. Nobody would click through more cells.
const MOST_CELLS: u128 = 100;

pub struct Mark {
    pub cell: Point,
    pub is_right: bool,
    pub reason: String,
}

/// Returns the reason why this world's next generation cannot be guessed, if there is one.
pub fn obstacle_to_guessing(state: &WorldState) -> Option<&'static str> {
    match (state.rule.family(), state.population()) {
        (Family::Binary(_), 0) => Some("Draw a few cells first"),
        (Family::Binary(_), ..=MOST_CELLS) => None,
        (Family::Binary(_), _) => Some("Guessing is for worlds of up to 100 live cells"),
        _ => Some("Guessing is for two-state rules like Life"),
    }
}

/// Returns a mark for each cell that is alive, will be alive next, or is in `picked`, in reading order. `picked` holds
/// the cells that the user expects to be alive next.
pub fn mark_guess(state: &WorldState, picked: &HashSet<Point>) -> Vec<Mark> {
    let will_live = |cell| state.rule.next(state.block_at(cell), state.generation) == 1;
    let near = state.alive().cells().flat_map(|cell| state.neighbours(cell, Neighbourhood::Moore));
    let mut cells: Vec<Point> = near.filter(|&cell| will_live(cell)).collect();
    cells.extend(state.alive().cells().chain(picked.iter().copied()));
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    let mark =
        |cell| Mark { cell, is_right: will_live(cell) == picked.contains(&cell), reason: Why::of(state, cell).reason };
    cells.into_iter().map(mark).collect()
}
