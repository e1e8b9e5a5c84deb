mod evidence;
mod lanes;
mod layouts;
mod library;
mod logs;
mod objects;
mod phases;
mod rule_ranges;
mod verdicts;
mod words;

use super::*;
use crate::engine::Settings;
use crate::library::Entry;
use crate::life::{MemoryBudget, Progress, Topology, WorldState};
use crate::testing::{CellSet, state_of};
use crate::world::World;

fn plane(cells: &CellSet) -> WorldState {
    state_of(cells, Topology::Unlimited)
}

fn entry(name: &str) -> WorldState {
    Entry::named(name).unwrap().open().unwrap().state
}

fn after(state: &WorldState, generations: u128) -> WorldState {
    let mut world = World::from_state(state.clone(), Settings::default());
    world.advance(generations).unwrap();
    world.state()
}

fn finding(state: &WorldState, most: u128) -> Finding {
    let (finding, outcome) = judge(state, most, Settings::default(), &Progress::default());
    outcome.unwrap();
    finding
}

fn census_of(state: &WorldState) -> Census {
    census(&state.as_two_states().unwrap(), MemoryBudget::default(), &Progress::default()).unwrap()
}

/// Takes a census of `state`. Returns each object's apgcode with its count, and the number of cells left over.
fn counted(state: &WorldState) -> (Vec<(String, usize)>, u128) {
    let Census { kinds, other_cells, .. } = census_of(state);
    (kinds.iter().map(|kind| (kind.object().apgcode.clone(), kind.members.len())).collect(), other_cells)
}
