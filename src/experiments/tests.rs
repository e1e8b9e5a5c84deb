//! Holds the sweep and the twins to a naive stepper.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::*;
use crate::analysis::{Lifespan, Probe, Settling, lifespan};
use crate::engine::Settings;
use crate::life::{Edges, Error, MemoryBudget, Point, Progress, Topology, WorldState};
use crate::testing::{CellMap, GLIDER, bounded, cancelling_at, drawn, map_of, naive_next, state_of};

fn plan(rule: &str, edges: Edges, side: u32, limit: u32) -> SweepPlan {
    let world = WorldState { rule: rule.parse().unwrap(), topology: bounded(edges, 30, 20), ..WorldState::default() };
    SweepPlan { grids: RandomGrids::like(&world, side).unwrap(), count: DENSITIES, limit, seed: 7 }
}

fn run(plan: SweepPlan, threads: usize) -> Sweep {
    plan.run(NonZeroUsize::new(threads), MemoryBudget::default(), &Progress::default()).unwrap()
}

/// Keeps every generation, and stops at the first that has been seen before.
fn naive_lifespan(start: &WorldState, limit: u32) -> Lifespan {
    let population = |cells: &CellMap| cells.values().filter(|&&state| start.rule.is_alive(state)).count() as u128;
    let mut seen = BTreeMap::new();
    let mut cells = map_of(&start.cells);
    for now in 0..=limit {
        if now > 0 {
            cells = naive_next(&cells, start.rule, start.topology, (now - 1).into());
        }
        if let Some(generation) = seen.insert((cells.clone(), start.rule.alternates() && now % 2 == 1), now) {
            let settling = Some(Settling { generation, period: now - generation });
            return Lifespan { settling, population: population(&cells) };
        }
    }
    Lifespan { settling: None, population: population(&cells) }
}

#[test]
fn settling_generations_and_periods_are_exact_under_many_rules_and_edges() {
    let rules = ["B3/S23", "B36/S23", "B34/S34", "B2/S/3", "B013/S23", "B3/S23History", "B2-a/S12"];
    let edges = [Edges::Dead, Edges::Wrap, Edges::Mirror, Edges::KleinBottle];
    let mut plans: Vec<_> = rules.iter().flat_map(|rule| edges.map(|edges| plan(rule, edges, 7, 150))).collect();
    plans.extend(Edges::BOUNDED.map(|edges| plan("B3/S23", edges, 16, 600)));
    plans.push(plan("R2,C2,S6-11,B7-9,NM", Edges::Wrap, 8, 60));
    let mut ends = Vec::new();
    for plan in plans {
        for trial in run(plan, 1).trials {
            let start = plan.grid(trial.number, MemoryBudget::default()).unwrap();
            assert_eq!(trial.first_population, start.population());
            assert_eq!(trial.end, naive_lifespan(&start, plan.limit), "grid {} of {plan:?}", trial.number);
            ends.push(trial.end.settling);
        }
    }
    assert!(ends.contains(&None));
    assert!(ends.iter().flatten().any(|settling| settling.period > 20));
    assert!(ends.iter().flatten().any(|settling| settling.generation > 128));
}

#[test]
fn a_glider_on_a_torus_settles_only_if_its_whole_lap_fits_within_the_limit() {
    let start = state_of(&drawn(GLIDER, 3, 3), bounded(Edges::Wrap, 50, 49));
    let progress = Progress::default();
    let settling = |limit| lifespan(&start, limit, &mut Probe::new(Settings::default(), &progress)).unwrap().settling;
    assert_eq!(settling(9800), Some(Settling { generation: 0, period: 4 * 50 * 49 }));
    assert_eq!(settling(9799), None);
}

#[test]
fn the_seed_decides_the_results_and_the_threads_do_not() {
    let plan = SweepPlan { count: 100, ..plan("B3/S23", Edges::Wrap, 24, 2000) };
    let alone = run(plan, 1);
    assert_eq!(alone, run(plan, 2));
    assert_eq!(alone, run(plan, 5));
    assert_ne!(alone.trials, run(SweepPlan { seed: 8, ..plan }, 1).trials);
    for [density, share] in alone.means(|trial| alone.percentage(trial.first_population)) {
        assert!((density - share).abs() < 4.0, "{share}% started alive at a density of {density}%");
    }
    assert_eq!(plan.run(NonZeroUsize::new(2), MemoryBudget::default(), &cancelling_at(50)), Err(Error::Cancelled));
}

#[test]
fn the_twins_differ_where_a_naive_stepper_says() {
    let (budget, progress) = (MemoryBudget::default(), Progress::default());
    let grid = |rule, edges| plan(rule, edges, 14, 1).grid(9, budget).unwrap();
    let unlimited = WorldState { topology: Topology::Unlimited, ..grid("B3/S23", Edges::Dead) };
    for start in [grid("B3/S23", Edges::Mirror), grid("B2/S/3", Edges::Wrap), grid("B013/S23", Edges::Dead), unlimited]
    {
        let cell = telling_cell(&start, budget, &progress).unwrap();
        let mut naive = [map_of(&start.cells), map_of(&start.cells)];
        if naive[1].remove(&cell).is_none() {
            naive[1].insert(cell, 1);
        }
        let step = |generation| {
            naive = naive.each_ref().map(|cells| naive_next(cells, start.rule, start.topology, generation));
            let only_in_twin = naive[1].keys().filter(|cell| !naive[0].contains_key(cell));
            let changed = naive[0].iter().filter(|&(cell, state): &(&Point, _)| naive[1].get(cell) != Some(state));
            (only_in_twin.count() + changed.count()) as u128
        };
        let expected: Vec<u128> = (0..40).map(step).collect();
        let until = Instant::now() + Duration::from_hours(1);
        let (twins, counts) = Twins::new(&start, cell).advanced(40, until, budget, &progress).unwrap();
        assert_eq!(counts, expected, "{}", start.rule);
        assert_eq!(twins.worlds.map(|world| map_of(&world.cells)), naive);
    }
}
