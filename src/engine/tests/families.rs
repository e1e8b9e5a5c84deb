//! Tests every family of rules against its definition, in every engine and topology.

use super::*;
use crate::life::{Cells, Size};

fn runner_of(cells: &CellMap, rule: Rule, topology: Topology, settings: &Settings) -> Runner {
    let mut runner = Runner::new(rule, topology, settings);
    runner.load(&cells_from(cells), &Progress::default()).unwrap();
    runner
}

fn advance_states(runner: &mut Runner, generations: u128) -> Cells {
    let mut left = generations;
    runner.advance(&mut left, &Progress::default(), None).unwrap();
    runner.snapshot()
}

/// Runs a random soup in `rect` under each of `settings`, and compares it with the definition after each of `runs`.
fn assert_follows(rule: Rule, topology: Topology, rect: Rect, seed: u64, runs: &[u128], settings: &[Settings]) {
    let mut cells = soup_of_states(seed, rect, rule);
    if topology == Topology::Unlimited && rule.as_binary().is_some() {
        cells.insert(OUTLIER, 1);
    }
    let mut runners: Vec<Runner> =
        settings.iter().map(|settings| runner_of(&cells, rule, topology, settings)).collect();
    let mut generation = 0;
    for &run in runs {
        for runner in &mut runners {
            runner.set_generation(generation);
        }
        for _ in 0..run {
            cells = naive_next(&cells, rule, topology, generation);
            generation += 1;
        }
        for (runner, settings) in runners.iter_mut().zip(settings) {
            assert!(
                map_of(&advance_states(runner, run)) == cells,
                "{rule} in {topology:?} at {generation}: {settings:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_family_matches_its_definition_in_an_unlimited_world(
        rule in rule_of_any_family(),
        corner in [-20..6_i64, 50..66],
        runs in prop::collection::vec(1..9_u128, 1..4),
        seed: u64,
    ) {
        let narrower = all_vectors().into_iter().map(|vectors| Settings { vectors, ..with(EngineChoice::Tiles) });
        let settings: Vec<Settings> = narrower.chain(ENGINES.map(with)).collect();
        assert_follows(rule, Topology::Unlimited, Rect::sized(Point::new(corner[0], corner[1]), 14, 14), seed, &runs, &settings);
    }

    #[test]
    fn every_range_rule_matches_its_definition(
        rule in any_range_rule(),
        edges in prop::sample::select(&[Edges::Unlimited, Edges::Dead, Edges::Wrap]),
        spare in [0..3_u64, 0..3],
        runs in prop::collection::vec(1..3_u128, 1..3),
        seed: u64,
    ) {
        let least = 2 * rule.reach().unsigned_abs();
        let topology = bounded(edges, least + spare[0], [least, least + 1, 133][usize::try_from(spare[1]).unwrap()]);
        let rect = topology.size().map_or(Rect::sized(Point::new(-7, 120), 14, 14), Size::rect);
        let settings: Vec<Settings> = all_vectors().into_iter().map(|vectors| Settings { vectors, ..Settings::default() }).collect();
        assert_follows(rule, topology, rect, seed, &runs, &settings);
    }

    #[test]
    fn every_family_matches_its_definition_at_every_kind_of_edge(
        rule in rule_of_any_family(),
        topology in any_bounded_topology(),
        runs in prop::collection::vec(1..4_u128, 1..4),
        seed: u64,
    ) {
        let rect = topology.rect().intersection(Rect::sized(Point::new(-9, -9), 90, 90)).unwrap();
        assert_follows(rule, topology, rect, seed, &runs, &[Settings::default()]);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn long_runs_agree_between_engines_threads_and_budgets(
        rule in "345/2/4|3456/2/6|23/3/8|LifeHistory|LifeSuper|Nobili32|Bosco",
        generations in 200..400_u128,
        seed: u64,
    ) {
        let rule = rule.parse().unwrap();
        let cells = soup_of_states(seed, Rect::sized(Point::new(-40, 7), 330, 200), rule);
        let run = |settings: Settings| advance_states(&mut runner_of(&cells, rule, Topology::Unlimited, &settings), generations);
        let expected = run(Settings { threads: NonZeroUsize::new(1), ..with(EngineChoice::Tiles) });
        for engine in ENGINES {
            let settings = Settings { threads: NonZeroUsize::new(3), budget: MemoryBudget::from_mib(12), ..with(engine) };
            prop_assert_eq!(&run(settings), &expected);
        }
    }
}

#[test]
fn an_isotropic_world_is_the_same_in_every_engine_through_edits_on_a_small_budget() {
    let rule = "B3/S2-i34q".parse().unwrap();
    let mut pattern = random(3, 200, 200);
    let tight = |engine| Settings { budget: MemoryBudget::from_mib(4), ..with(engine) };
    let mut runners = ENGINES.map(|engine| loaded(&pattern, rule, Topology::Unlimited, &tight(engine)));
    for (seed, generations) in (0..).zip([1000, 37, 20_000]) {
        let expected =
            advance(&mut loaded(&pattern, rule, Topology::Unlimited, &with(EngineChoice::Tiles)), generations);
        for (runner, engine) in runners.iter_mut().zip(ENGINES) {
            let own = advance(runner, generations);
            assert_eq!(own, expected, "{engine:?}");
            assert_eq!(runner.extent(), Extent::of(&expected), "{engine:?}");
            runner.load(&own.union(&random(seed, 9, 9)).into(), &Progress::default()).unwrap();
        }
        pattern = expected.union(&random(seed, 9, 9));
    }
}

#[test]
fn totals_that_just_fit_sixteen_bits_and_those_that_do_not_are_told_apart() {
    let settings: Vec<Settings> =
        all_vectors().into_iter().map(|vectors| Settings { vectors, ..Settings::default() }).collect();
    for rule in [
        format!("R2,C3,S9000-40000,B5000-9000,33000-47625,NW{},0FF", "7F".repeat(25)),
        format!("R3,C3,S9000-70000,B66000-93345,NW{},0FF", "7F".repeat(49)),
        format!("R3,C3,S1-9000,B1-9000,30000-45720,NW{}00{},0FF", "FF".repeat(24), "7F".repeat(24)),
    ] {
        let rect = Rect::sized(Point::new(-20, 120), 40, 16);
        assert_follows(rule.parse().unwrap(), Topology::Unlimited, rect, 1, &[1, 2], &settings);
    }
}

#[test]
fn a_ship_of_many_states_goes_far_and_stops_at_the_coordinate_limit() {
    let rule = "/2/3".parse().unwrap();
    let ship =
        |x| [(x, 0, 2), (x, 1, 2), (x + 1, 0, 1), (x + 1, 1, 1)].map(|(x, y, state)| (Point::new(x, y), state)).into();
    let mut runner = runner_of(&ship(0), rule, Topology::Unlimited, &Settings::default());
    assert_eq!(map_of(&advance_states(&mut runner, 1 << 50)), ship(1 << 50));

    for engine in ENGINES {
        let mut runner = runner_of(&ship(COORDINATE_LIMIT - 50), rule, Topology::Unlimited, &with(engine));
        assert_eq!(runner.advance(&mut 1000, &Progress::default(), None), Err(Error::CoordinateLimit));
        assert_eq!(map_of(&runner.snapshot()), ship(COORDINATE_LIMIT - 1));
    }
}

#[test]
fn growth_of_many_states_stops_at_the_budget() {
    let rule = "012345678/1/3".parse().unwrap();
    for engine in [EngineChoice::Auto, EngineChoice::Tiles] {
        let settings = Settings { budget: MemoryBudget::from_bytes(200 << 10), ..with(engine) };
        let cells = soup_of_states(1, Rect::sized(Point::default(), 30, 30), rule);
        let mut runner = runner_of(&cells, rule, Topology::Unlimited, &settings);
        let mut left = 1_000_000;
        assert!(matches!(runner.advance(&mut left, &Progress::default(), None), Err(Error::OutOfMemory { .. })));
        let mut reference = runner_of(&cells, rule, Topology::Unlimited, &with(EngineChoice::Tiles));
        assert_eq!(runner.snapshot(), advance_states(&mut reference, 1_000_000 - left));
    }
}

#[test]
fn ships_that_hashlife_cannot_run_skip_whole_periods_up_to_the_limit() {
    let bug = drawn(
        "...XXXX/..XX..XX/.XX....XX/XXX....XXX/XXX....XXX/XXXX..XXXX/.XXXXXXXX/.XXXXXXXX/..XXXXXX/..XXXXXX/....XX",
        0,
        0,
    );
    let ship = drawn("X..X/....X/X...X/.XXXX", 0, 2);
    for (cells, rule, topology, period, shift) in [
        (bug, "Bosco", Topology::Unlimited, 6, Point::new(0, 5)),
        (ship, "Life", bounded(Edges::Tube, 12, 1), 4, Point::new(2, 0)),
    ] {
        let start = pattern_of(&cells);
        let mut runner = loaded(&start, rule.parse().unwrap(), topology, &Settings::default());
        let far = Point::new(shift.x << 40, shift.y << 40);
        assert_eq!(advance(&mut runner, period << 40), start.moved(far.into()));
        assert_eq!(runner.advance(&mut (1 << 70), &Progress::default(), None), Err(Error::CoordinateLimit));
        let bounds = runner.snapshot().bounds().unwrap();
        assert!((COORDINATE_LIMIT - 2..=COORDINATE_LIMIT).contains(&bounds.right.max(bounds.bottom)));
    }
}
