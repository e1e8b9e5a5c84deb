mod layouts;
mod library;
mod logs;
mod objects;
mod verdicts;

use super::*;
use crate::engine::Settings;
use crate::life::{MemoryBudget, Progress, Topology, WorldState};
use crate::testing::{CellSet, state_of};
use crate::world::World;

fn plane(cells: &CellSet) -> WorldState {
    state_of(cells, Topology::Unlimited)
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
