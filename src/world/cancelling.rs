//! Tests that a cancel at any check leaves the right cells for the generation shown, and a world that can run on.

use std::num::NonZeroUsize;

use super::World;
use crate::engine::{EngineChoice, Settings};
use crate::life::{COORDINATE_LIMIT, Edges, Error, MemoryBudget, Topology, WorldState};
use crate::testing::{CellSet, GLIDER, bounded, cancelling_at, cells_of, drawn, naive_advance, soup, state_of};

/// Cancels a run at its first check, then another at its second, and so on until one gets to its end.
fn sweep(start: &WorldState, settings: Settings, generations: u128) {
    let step = |cells: &CellSet| Some(naive_advance(cells, start.rule, start.topology, 1));
    let all = std::iter::successors(Some(cells_of(start.alive())), step);
    let expected: Vec<CellSet> = all.take(usize::try_from(generations).unwrap() + 1).collect();
    let is_right = |world: &World| cells_of(world.pattern()) == expected[usize::try_from(world.generation()).unwrap()];
    let fresh = || World::from_state(start.clone(), Settings { threads: Some(NonZeroUsize::MIN), ..settings });
    let mut undisturbed = fresh();
    let ending = undisturbed.advance(generations);

    for check in 0.. {
        let mut world = fresh();
        let outcome = world.advance_until(generations, &cancelling_at(check), None);
        assert!(is_right(&world), "at generation {}, after a cancel at check {check}", world.generation());
        if outcome != Err(Error::Cancelled) {
            assert!(check > 2, "the run has only {check} checks");
            return;
        }
        assert_eq!(world.advance(generations - world.generation()), ending);
        assert_eq!(world.generation(), undisturbed.generation());
        assert!(is_right(&world), "after going on from a cancel at check {check}");
    }
}

#[test]
fn in_every_engine() {
    let cells = soup(3, 70, 70);
    sweep(&state_of(&cells, bounded(Edges::Wrap, 70, 70)), Settings::default(), 70);
    for engine in [EngineChoice::Auto, EngineChoice::Tiles, EngineChoice::HashLife] {
        sweep(&state_of(&cells, Topology::Unlimited), Settings { engine, ..Settings::default() }, 70);
    }
}

#[test]
fn while_tiles_run_out_of_memory_and_hand_over() {
    // Each seed grows from the middle of one tile into its neighbours, while HashLife stores all the seeds as one.
    let seeds = (0..64).flat_map(|index| drawn("XX/XX", index % 8 * 448 + 20, index / 8 * 448 + 20));
    let start = WorldState { rule: "B2/S".parse().unwrap(), ..state_of(&seeds.collect(), Topology::Unlimited) };
    let settings = Settings { budget: MemoryBudget::from_bytes(400_000), ..Settings::default() };

    let mut on_tiles = World::from_state(start.clone(), Settings { engine: EngineChoice::Tiles, ..settings });
    assert!(matches!(on_tiles.advance(40), Err(Error::OutOfMemory { .. })) && on_tiles.generation() > 0);
    sweep(&start, settings, 40);
}

#[test]
fn while_homing_in_on_the_coordinate_limit() {
    let start = state_of(&drawn(GLIDER, COORDINATE_LIMIT - 9, 0), Topology::Unlimited);
    for engine in [EngineChoice::Tiles, EngineChoice::HashLife] {
        sweep(&start, Settings { engine, ..Settings::default() }, 60);
    }
}
