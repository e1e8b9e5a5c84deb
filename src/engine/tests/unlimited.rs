//! Tests unlimited worlds, in every engine.

use super::*;
use crate::engine::chooser::Chooser;

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn planes_match_the_definition_in_every_engine_at_every_simd_level(
        rule in any_rule(),
        corner in [-70..70_i64, -70..70],
        runs in prop::collection::vec(prop_oneof![Just(1), 0..20_u128], 1..5),
        seed: u64,
    ) {
        let mut cells: CellSet = soup(seed, 14, 14).iter().map(|cell| cell.offset(corner[0], corner[1])).collect();
        cells.insert(OUTLIER);
        let all = all_vectors().into_iter().flat_map(|vectors| ENGINES.map(|engine| Settings { vectors, ..with(engine) }));
        let mut runners: Vec<Runner> = all.map(|settings| loaded(&pattern_of(&cells), rule, Topology::Unlimited, &settings)).collect();
        for generations in runs {
            cells = naive_advance(&cells, rule, Topology::Unlimited, generations);
            for runner in &mut runners {
                let pattern = advance(runner, generations);
                prop_assert_eq!(&cells_of(&pattern), &cells);
                prop_assert_eq!(runner.extent(), Extent::of(&pattern));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn long_runs_match_the_definition_while_tiles_sleep_and_wake(seed: u64, runs in prop::collection::vec((1..40_u128, 1..9_u32), 6)) {
        let mut cells = soup(seed, 20, 20);
        cells.insert(OUTLIER);
        let mut runners = ENGINES.map(|engine| loaded(&pattern_of(&cells), Rule::LIFE, Topology::Unlimited, &with(engine)));
        for (generations, times) in runs {
            for generations in std::iter::repeat_n([generations, 1], times as usize).flatten().chain([1; 5]) {
                cells = naive_advance(&cells, Rule::LIFE, Topology::Unlimited, generations);
                for runner in &mut runners {
                    prop_assert_eq!(&cells_of(&advance(runner, generations)), &cells);
                }
            }
        }
    }

    #[test]
    fn budgets_edits_and_interruptions_never_change_the_cells(
        seed: u64,
        engine in prop::sample::select(&ENGINES),
        kib in 500..2000_u64,
        runs in prop::collection::vec((100..900_u128, 0..400_u64), 4),
    ) {
        let mut pattern = random(seed, 90, 90);
        let settings = Settings { budget: MemoryBudget::from_bytes(kib << 10), ..with(engine) };
        let mut runner = loaded(&pattern, Rule::LIFE, Topology::Unlimited, &settings);
        for (index, (asked, micros)) in (0..).zip(runs) {
            let mut left = asked;
            let progress = if index % 2 == 0 { cancelling_at(u32::try_from(micros % 8).unwrap()) } else { Progress::default() };
            let until = (index == 1).then(|| Instant::now() + Duration::from_micros(micros));
            let outcome = runner.advance(&mut left, &progress, until);
            prop_assert!(outcome.is_ok() || (index % 2 == 0 && outcome == Err(Error::Cancelled)), "{:?}", outcome);
            let mut reference = loaded(&pattern, Rule::LIFE, Topology::Unlimited, &with(EngineChoice::Tiles));
            pattern = runner.snapshot().occupied().clone();
            prop_assert_eq!(&pattern, &advance(&mut reference, asked - left));
            pattern = pattern.union(&random(seed ^ micros, 9, 9));
            runner.load(&pattern.clone().into(), &Progress::default()).unwrap();
        }
    }
}

#[test]
fn the_gun_reaches_two_to_the_forty() {
    let mut chooser = Chooser::new(
        tiles_of(&Pattern::default(), Rule::LIFE, Topology::Unlimited),
        BitLeaves(kernel_of(Rule::LIFE)),
        MemoryBudget::default(),
    );
    chooser.load(&pattern_of(&drawn(GUN, 0, 0)).into(), &Progress::default()).unwrap();
    Bench::new(Rule::LIFE, 1).advance(&mut chooser, 1 << 40);
    assert_eq!(chooser.snapshot().occupied().population(), 183_251_938_004);
    assert!(chooser.is_on_hashlife());
}

#[test]
fn growth_past_the_budget_keeps_the_last_whole_generation() {
    let seeds = "B2/S".parse().unwrap();
    let start = pattern_of(&drawn("XX..X/X.X/.X/.X..X", 0, 0));
    for engine in ENGINES {
        let settings = Settings { budget: MemoryBudget::from_mib(1), ..with(engine) };
        let mut runner = loaded(&start, seeds, Topology::Unlimited, &settings);
        let mut left = 1_000_000;
        assert_eq!(runner.advance(&mut left, &Progress::default(), None), Err(Error::OutOfMemory { budget_mib: 1 }));
        let mut reference = loaded(&start, seeds, Topology::Unlimited, &with(EngineChoice::Tiles));
        assert!(left < 999_900, "{engine:?} gave up early");
        assert_eq!(*runner.snapshot().occupied(), advance(&mut reference, 1_000_000 - left), "{engine:?}");
    }
}

#[test]
fn a_glider_stops_at_the_coordinate_limit_and_a_block_does_not() {
    let near = drawn(GLIDER, COORDINATE_LIMIT - 12, 0);
    for engine in ENGINES {
        let mut runner = loaded(&pattern_of(&near), Rule::LIFE, Topology::Unlimited, &with(engine));
        let mut left = 1000;
        assert_eq!(runner.advance(&mut left, &Progress::default(), None), Err(Error::CoordinateLimit));
        assert_eq!(1000 - left, 42, "{engine:?}");
        assert_eq!(cells_of(runner.snapshot().occupied()), naive_advance(&near, Rule::LIFE, Topology::Unlimited, 42));

        let block = pattern_of(&drawn("XX/XX", COORDINATE_LIMIT - 1, -COORDINATE_LIMIT));
        assert_eq!(advance(&mut loaded(&block, Rule::LIFE, Topology::Unlimited, &with(engine)), u128::MAX), block);
    }
}

#[test]
fn no_memory_at_all_is_an_error() {
    for engine in ENGINES {
        let settings = Settings { budget: MemoryBudget::from_bytes(0), ..with(engine) };
        let mut runner = Runner::new(Rule::LIFE, Topology::Unlimited, &settings);
        let progress = Progress::default();
        let outcome =
            runner.load(&Pattern::default().into(), &progress).and_then(|()| runner.advance(&mut 1, &progress, None));
        assert_eq!(outcome, Err(Error::OutOfMemory { budget_mib: 0 }), "{engine:?}");
        assert_eq!(runner.extent(), Extent { population: 0, bounds: None });
    }
}
