use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use fearless_simd::Level;
use proptest::prelude::*;

use super::chooser::Chooser;
use super::interface::{Engine, Work};
use super::kernel::{Kernel, Vectors};
use super::threads::Threads;
use super::tiles::Tiles;
use super::*;
use crate::life::{COORDINATE_LIMIT, Edges, Error, MemoryBudget, Pattern, Point, Progress, Rect, Rule, Topology};
use crate::testing::*;

const ENGINES: [EngineChoice; 3] = [EngineChoice::Auto, EngineChoice::Tiles, EngineChoice::HashLife];

/// Every kind of vector that this machine has.
fn all_vectors() -> Vec<Vectors> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let narrower =
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = [Some(best); 0];
    narrower.into_iter().flatten().map(Vectors::Portable).chain([Vectors::widest()]).collect()
}

fn with(engine: EngineChoice) -> Settings {
    Settings { engine, ..Settings::default() }
}

fn loaded(pattern: &Pattern, rule: Rule, topology: Topology, settings: &Settings) -> Runner {
    let mut runner = Runner::new(rule, topology, settings);
    runner.load(pattern, &Progress::default()).unwrap();
    runner
}

fn advance(runner: &mut Runner, mut generations: u128) -> Pattern {
    runner.advance(&mut generations, &Progress::default(), None).unwrap();
    assert_eq!(generations, 0);
    runner.snapshot()
}

fn advance_engine(engine: &mut dyn Engine, mut generations: u128) {
    let work = Work {
        kernel: &Kernel::new(Rule::LIFE, Vectors::widest()),
        threads: &Threads::new(None),
        progress: &Progress::default(),
        deadline: Instant::now() + Duration::from_hours(1),
    };
    engine.advance(&mut generations, work).unwrap();
}

fn tiles_of(cells: &Cells) -> Tiles {
    let mut tiles = Tiles::new(Topology::UNLIMITED, MemoryBudget::default());
    tiles.load(&pattern_of(cells), &Progress::default()).unwrap();
    tiles
}

fn random(seed: u64, rows: i64, columns: i64) -> Pattern {
    let rect = Rect::spanning(Point::default(), Point::new(columns - 1, rows - 1));
    Pattern::random(rect, 0.4, seed, MemoryBudget::default(), &Progress::default()).unwrap()
}

fn any_edges() -> impl Strategy<Value = Edges> {
    prop::sample::select(&Edges::ALL[..3])
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn grids_match_the_definition_at_every_simd_level(
        rule in any_rule(),
        edges in any_edges(),
        rows in prop_oneof![1..4_u32, 4..20_u32, 61..68_u32],
        columns in prop_oneof![1..4_u32, 4..20_u32, 62..67_u32, 127..131_u32],
        runs in prop::collection::vec(0..6_u128, 2),
        seed: u64,
    ) {
        let topology = bounded(edges, rows.into(), columns.into());
        let mut cells = soup(seed, rows, columns);
        let start = |vectors| loaded(&pattern_of(&cells), rule, topology, &Settings { vectors, ..Settings::default() });
        let mut runners: Vec<Runner> = all_vectors().into_iter().map(start).collect();
        for generations in runs {
            cells = naive_advance(&cells, rule, topology, generations);
            for runner in &mut runners {
                prop_assert_eq!(&cells_of(&advance(runner, generations)), &cells);
            }
        }
    }

    #[test]
    fn planes_match_the_definition_in_every_engine_at_every_simd_level(
        rule in any_rule(),
        corner in [-70..70_i64, -70..70],
        runs in prop::collection::vec(prop_oneof![Just(1), 0..20_u128], 1..5),
        seed: u64,
    ) {
        let mut cells: Cells = soup(seed, 14, 14).iter().map(|cell| cell.offset(corner[0], corner[1])).collect();
        let all = all_vectors().into_iter().flat_map(|vectors| ENGINES.map(|engine| Settings { vectors, ..with(engine) }));
        let mut runners: Vec<Runner> = all.map(|settings| loaded(&pattern_of(&cells), rule, Topology::UNLIMITED, &settings)).collect();
        for generations in runs {
            cells = naive_advance(&cells, rule, Topology::UNLIMITED, generations);
            for runner in &mut runners {
                prop_assert_eq!(&cells_of(&advance(runner, generations)), &cells);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn long_runs_match_the_definition_while_tiles_sleep_and_wake(seed: u64, runs in prop::collection::vec((1..40_u128, 1..9_u32), 6)) {
        let mut cells = soup(seed, 20, 20);
        let mut runners = ENGINES.map(|engine| loaded(&pattern_of(&cells), Rule::LIFE, Topology::UNLIMITED, &with(engine)));
        for (generations, times) in runs {
            for generations in std::iter::repeat_n([generations, 1], times as usize).flatten().chain([1; 5]) {
                cells = naive_advance(&cells, Rule::LIFE, Topology::UNLIMITED, generations);
                for runner in &mut runners {
                    prop_assert_eq!(&cells_of(&advance(runner, generations)), &cells);
                }
            }
        }
    }

    #[test]
    fn bands_and_threads_match_the_definition_at_their_seams(
        rule in any_rule(),
        edges in any_edges(),
        rows in prop_oneof![Just(1024_i64), 1025..1045_i64, 700..1400_i64],
        threads in 1..5_usize,
        seed: u64,
    ) {
        // A narrow soup from top to bottom, astride the side edges, crosses every seam.
        let topology = bounded(edges, rows.unsigned_abs(), 2100);
        let cells: Cells = random(seed, rows, 4).cells().map(|cell| Point::new((cell.x + 2098) % 2100, cell.y)).collect();
        let settings = Settings { threads: NonZeroUsize::new(threads), ..Settings::default() };
        let result = advance(&mut loaded(&pattern_of(&cells), rule, topology, &settings), 19);
        prop_assert_eq!(cells_of(&result), naive_advance(&cells, rule, topology, 19));
    }

    #[test]
    fn a_long_low_grid_matches_the_definition_across_its_bands(rule in any_rule(), edges in any_edges(), seed: u64) {
        let topology = bounded(edges, 64, 16_384);
        let on_the_seams = |cell: Point| Point::new((cell.x % 8 + cell.x / 8 * 8192 + 16_380) % 16_384, cell.y);
        let cells: Cells = random(seed, 64, 16).cells().map(on_the_seams).collect();
        let settings = Settings { threads: NonZeroUsize::new(2), ..Settings::default() };
        let result = advance(&mut loaded(&pattern_of(&cells), rule, topology, &settings), 19);
        prop_assert_eq!(cells_of(&result), naive_advance(&cells, rule, topology, 19));
    }

    #[test]
    fn thread_counts_never_change_a_busy_plane(seed: u64, threads in 2..5_usize, generations in 30..90_u128) {
        let run = |engine, threads| {
            let settings = Settings { threads: NonZeroUsize::new(threads), ..with(engine) };
            advance(&mut loaded(&random(seed, 1900, 1900), Rule::LIFE, Topology::UNLIMITED, &settings), generations)
        };
        prop_assert_eq!(run(EngineChoice::Tiles, threads), run(EngineChoice::Tiles, 1));
    }

    #[test]
    fn hashlife_on_two_threads_matches_tiles_whatever_the_budget(
        seed: u64,
        kib in prop_oneof![2000..4000_u64, Just(1 << 20)],
        runs in prop::collection::vec(200..700_u128, 2),
    ) {
        let start = random(seed, 300, 300);
        let budget = MemoryBudget::from_bytes(kib << 10);
        let on_two = Settings { threads: NonZeroUsize::new(2), budget, ..with(EngineChoice::HashLife) };
        let [mut hashlife, mut tiles] =
            [on_two, with(EngineChoice::Tiles)].map(|settings| loaded(&start, Rule::LIFE, Topology::UNLIMITED, &settings));
        for generations in runs {
            prop_assert_eq!(advance(&mut hashlife, generations), advance(&mut tiles, generations));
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
        let mut runner = loaded(&pattern, Rule::LIFE, Topology::UNLIMITED, &settings);
        for (index, (asked, micros)) in (0..).zip(runs) {
            let mut left = asked;
            let progress = Progress::default();
            let outcome = std::thread::scope(|scope| {
                if index % 2 == 0 {
                    scope.spawn(|| progress.cancel());
                }
                runner.advance(&mut left, &progress, (index == 1).then(|| Instant::now() + Duration::from_micros(micros)))
            });
            prop_assert!(outcome.is_ok() || (index % 2 == 0 && outcome == Err(Error::Cancelled)), "{:?}", outcome);
            let mut reference = loaded(&pattern, Rule::LIFE, Topology::UNLIMITED, &with(EngineChoice::Tiles));
            pattern = runner.snapshot();
            prop_assert_eq!(&pattern, &advance(&mut reference, asked - left));
            pattern = pattern.union(&random(seed ^ micros, 9, 9));
            runner.load(&pattern, &Progress::default()).unwrap();
        }
    }

    #[test]
    fn skipping_periods_matches_working_through_them(edges in any_edges(), seed: u64, generations in 5000..9000_u128) {
        let run = |engine| advance(&mut loaded(&random(seed, 9, 11), Rule::LIFE, bounded(edges, 9, 11), &with(engine)), generations);
        prop_assert_eq!(run(EngineChoice::Auto), run(EngineChoice::Tiles));
    }
}

#[test]
fn hashlife_under_a_tight_budget_collects_and_stays_right() {
    let run = |settings| advance(&mut loaded(&random(5, 120, 120), Rule::LIFE, Topology::UNLIMITED, &settings), 3001);
    let budget = MemoryBudget::from_bytes(256 << 10);
    assert_eq!(run(Settings { budget, ..with(EngineChoice::HashLife) }), run(with(EngineChoice::Tiles)));
}

#[test]
fn a_repeating_torus_reaches_any_generation() {
    let glider = pattern_of(&drawn(GLIDER, 0, 0));
    let mut runner = loaded(&glider, Rule::LIFE, bounded(Edges::Wrap, 7, 7), &Settings::default());
    assert_eq!(advance(&mut runner, 28 << 100), glider);
}

#[test]
fn a_grid_of_many_bands_notices_that_it_repeats() {
    let glider = pattern_of(&drawn(GLIDER, 0, 0));
    let settings = Settings { threads: NonZeroUsize::new(2), ..Settings::default() };
    assert_eq!(
        advance(&mut loaded(&glider, Rule::LIFE, bounded(Edges::Wrap, 768, 768), &settings), 3072 << 80),
        glider
    );
}

#[test]
fn the_gun_reaches_two_to_the_forty() {
    let mut chooser = Chooser::new(MemoryBudget::default());
    chooser.load(&pattern_of(&drawn(GUN, 0, 0)), &Progress::default()).unwrap();
    advance_engine(&mut chooser, 1 << 40);
    assert_eq!(chooser.snapshot().population(), 183_251_938_004);
    assert!(chooser.is_on_hashlife());
}

#[test]
fn far_gliders_keep_few_tiles_however_long_they_fly() {
    let mut tiles = tiles_of(&(&drawn(GLIDER, 0, 0) | &drawn(GLIDER, 1_000_000_000_000, -1_000_000_000_000)));
    advance_engine(&mut tiles, 100_000);
    assert!(tiles.tile_count() <= 40, "{} tiles", tiles.tile_count());
    let expected = &drawn(GLIDER, 25_000, 25_000) | &drawn(GLIDER, 1_000_000_025_000, -999_999_975_000);
    assert_eq!(cells_of(&tiles.snapshot()), expected);
    assert!(tiles.snapshot().stored_bytes() < 20_000);
}

#[test]
fn settled_tiles_sleep_and_dead_ones_are_freed() {
    let mut tiles = tiles_of(&(&drawn("XXX/.../.../.../XX./XX.", 54, 53) | &drawn("XX", 500, 500)));
    for _ in 0..6 {
        advance_engine(&mut tiles, 1);
    }
    assert_eq!((tiles.awake_count(), tiles.tile_count()), (0, 4));
}

#[test]
fn growth_past_the_budget_keeps_the_last_whole_generation() {
    let seeds = "B2/S".parse().unwrap();
    let start = pattern_of(&drawn("XX..X/X.X/.X/.X..X", 0, 0));
    for engine in ENGINES {
        let settings = Settings { budget: MemoryBudget::from_mib(1), ..with(engine) };
        let mut runner = loaded(&start, seeds, Topology::UNLIMITED, &settings);
        let mut left = 1_000_000;
        assert_eq!(runner.advance(&mut left, &Progress::default(), None), Err(Error::OutOfMemory { budget_mib: 1 }));
        let mut reference = loaded(&start, seeds, Topology::UNLIMITED, &with(EngineChoice::Tiles));
        assert!(left < 999_900, "{engine:?} gave up early");
        assert_eq!(runner.snapshot(), advance(&mut reference, 1_000_000 - left), "{engine:?}");
    }
}

#[test]
fn a_glider_stops_at_the_coordinate_limit_and_a_block_does_not() {
    let near = drawn(GLIDER, COORDINATE_LIMIT - 12, 0);
    for engine in ENGINES {
        let mut runner = loaded(&pattern_of(&near), Rule::LIFE, Topology::UNLIMITED, &with(engine));
        let mut left = 1000;
        assert_eq!(runner.advance(&mut left, &Progress::default(), None), Err(Error::CoordinateLimit));
        assert_eq!(1000 - left, 42, "{engine:?}");
        assert_eq!(cells_of(&runner.snapshot()), naive_advance(&near, Rule::LIFE, Topology::UNLIMITED, 42));

        let block = pattern_of(&drawn("XX/XX", COORDINATE_LIMIT - 1, -COORDINATE_LIMIT));
        assert_eq!(advance(&mut loaded(&block, Rule::LIFE, Topology::UNLIMITED, &with(engine)), u128::MAX), block);
    }
}
