use super::*;
use crate::engine::Settings;
use crate::life::{COORDINATE_LIMIT, Edges, Error, Size, Topology, WorldState};
use crate::testing::{GLIDER, cells_of, drawn, state_of};

#[test]
fn an_unlimited_world_grows_to_take_any_cell_within_the_limit() {
    let mut world = World::new();
    for (x, y) in [(0, 0), (-5_000_000_000, 7), (COORDINATE_LIMIT, -COORDINATE_LIMIT)] {
        assert!(!world.get_cell(x, y));
        world.set_cell(x, y, true).unwrap();
        assert!(world.get_cell(x, y));
    }
    assert_eq!(world.set_cell(COORDINATE_LIMIT + 1, 0, true), Err(Error::CoordinateLimit));
    assert!(!world.get_cell(i64::MIN, i64::MAX));
    assert_eq!(world.population(), 3);
}

#[test]
fn a_grid_refuses_cells_outside_it() {
    let mut world = World::with_edges(Edges::Wrap, Size::new(5, 9).unwrap());
    world.set_cell(8, 4, true).unwrap();
    assert_eq!(world.set_cell(4, 8, true), Err(Error::OutsideGrid { x: 4, y: 8 }));
    assert!(!world.get_cell(-1, -1));
}

#[test]
fn edits_between_runs_reach_the_engine() {
    let mut world = World::from_state(state_of(&drawn(GLIDER, 0, 0), Topology::Unlimited), Settings::default());
    world.advance(4).unwrap();
    for x in 50..53 {
        world.set_cell(x, 0, true).unwrap();
    }
    world.advance(4).unwrap();
    world.set_rule("B/S012345678".parse().unwrap());
    world.advance(3).unwrap();
    assert_eq!(cells_of(world.pattern()), &drawn(GLIDER, 2, 2) | &drawn("XXX", 50, 0));
    assert_eq!(world.generation(), 11);
}

#[test]
fn asking_visits_the_cells_that_were_alive_at_the_start() {
    let mut world = World::from_state(state_of(&drawn("XXX", 0, 0), Topology::Unlimited), Settings::default());
    let moved = world.ask_cells(|world, cell| {
        world.set_cell(cell.x + 1, cell.y, false)?;
        world.set_cell(cell.x, cell.y + 1, true)
    });
    assert_eq!(moved, Ok(()));
    assert_eq!(cells_of(world.pattern()), drawn("X/XXX", 0, 0));
}

#[test]
fn a_world_carries_on_from_where_its_budget_ran_out() {
    let mut world = read("x = 5, y = 3, rule = B2/S\n2o2bo$obo$bo2bo!".as_bytes()).unwrap().world;
    let mut reference = world.clone();
    world.set_memory_budget(1 << 20);
    assert_eq!(world.advance(1_000_000), Err(Error::OutOfMemory { budget_mib: 1 }));
    world.set_memory_budget(1 << 30);
    world.advance(5).unwrap();
    reference.advance(world.generation()).unwrap();
    assert_eq!(world.pattern(), reference.pattern());
}

#[test]
fn the_generation_does_not_wrap_round() {
    let mut world =
        World::from_state(WorldState { generation: u128::MAX - 1, ..WorldState::default() }, Settings::default());
    assert_eq!(world.advance(2), Err(Error::GenerationLimit));
    assert_eq!((world.advance(1), world.generation()), (Ok(()), u128::MAX));
}

#[test]
fn centring_a_triangular_pattern_keeps_its_cells_the_same_way_up() {
    let mut state = crate::testing::state_of(&crate::testing::drawn("XXX/X.X", 0, 0), crate::life::Topology::Unlimited);
    state.rule = "R1,C0,M0,S1..3,B3..3,NL".parse().unwrap();
    for columns in 40..44 {
        let corner = state.reshaped(crate::testing::bounded(crate::Edges::Dead, 40, columns)).cells.bounds().unwrap();
        assert_eq!((corner.left + corner.top) % 2, 0);
    }
}
