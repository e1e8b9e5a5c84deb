//! Works out the next generation of the cells in view.

use crate::engine::Settings;
use crate::life::{Cells, MemoryBudget, Pattern, Point, Rect, Topology, WorldState};
use crate::world::World;

/// The longest reach of a rule for which a forecast is shown. A rule that reaches further has too many neighbours to
/// point out, and its marks would lag behind the view.
pub const FURTHEST_SHOWN: i64 = 12;

/// The cells that are about to change.
#[derive(Clone, Default)]
pub struct Forecast {
    pub births: Pattern,
    pub deaths: Pattern,
    /// Every cell that changes, under a rule whose states are not stages of life. Under other rules, this is empty.
    pub changes: Pattern,
}

impl Forecast {
    /// Returns whether the rule reaches a short enough way, and fits the topology, for `state` to have a forecast.
    pub fn can_be_shown(state: &WorldState) -> bool {
        state.rule.reach() <= FURTHEST_SHOWN && state.rule.check_fit(state.topology).is_ok()
    }

    /// Returns the forecast for `view`, which is empty if the rule reaches too far or does not fit the topology. The
    /// cost depends on `view` and the rule's reach, however large the world is.
    pub fn of(state: &WorldState, view: Rect) -> Self {
        let rule = state.rule;
        if !Self::can_be_shown(state) {
            return Self::default();
        }
        let Some(view) = view.intersection(state.topology.rect()) else {
            return Self::default();
        };
        let now = state.cells.inside(view);
        let next = next_in(state, view);
        match (rule.counted_among(&now), rule.counted_among(&next)) {
            (Some(now), Some(next)) => {
                Self { births: next.without(&now), deaths: now.without(&next), ..Self::default() }
            }
            _ => Self { changes: now.unlike(&next), ..Self::default() },
        }
    }
}

/// Returns the cells within `view` one generation after `state`.
fn next_in(state: &WorldState, view: Rect) -> Cells {
    // The cells are stepped near the origin, so that a view at the coordinate limit can step too. They are moved
    // by an even distance, since some rules tell odd places from even ones.
    let origin = Point::new(view.left & !1, view.top & !1);
    let cells = with_surroundings(state, view).moved(Point::new(-origin.x, -origin.y).into());
    let near = WorldState { cells, topology: Topology::Unlimited, generation: state.generation % 2, ..*state };
    let mut near = World::from_state(near, Settings::in_background(MemoryBudget::BOUNDLESS));
    if near.advance(1).is_err() {
        return Cells::default();
    }
    near.cells().moved(origin.into()).inside(view)
}

/// Returns the cells of `view` and all their neighbours. What lies beyond a grid's edges is filled in, so that the
/// result can be stepped on the unlimited plane.
pub fn with_surroundings(state: &WorldState, view: Rect) -> Cells {
    let seen = view.grown(state.rule.reach());
    if let Topology::Wrap(_) = state.topology {
        let copy = |image: Rect| state.cells.moved(image.top_left().into()).inside(seen);
        let copies = state.topology.images_of(state.topology.rect()).filter(|image| image.intersection(seen).is_some());
        return copies
            .fold(Cells::default(), |all, image| all.under(&copy(image), MemoryBudget::BOUNDLESS).unwrap_or(all));
    }
    let mut cells = state.cells.inside(seen);
    let rows = (seen.left..=seen.right).flat_map(|x| [Point::new(x, seen.top), Point::new(x, seen.bottom)]);
    let columns = (view.top..=view.bottom).flat_map(|y| [Point::new(seen.left, y), Point::new(seen.right, y)]);
    // A ghost is a place just beyond an edge that the rule reads as a copy of a cell inside the grid.
    if state.topology.has_ghosts() {
        for ghost in rows.chain(columns).filter(|&place| !state.topology.contains(place)) {
            cells.set(ghost, state.read_at(ghost));
        }
    }
    cells
}
