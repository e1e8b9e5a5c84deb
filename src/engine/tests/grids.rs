//! Tests bounded worlds, on the dense grid engine and on tiles.

use super::*;
use crate::engine::bounded::Bounded;
use crate::engine::grid::Grid;
use crate::engine::repeats::SkipRepeats;

fn any_edges() -> impl Strategy<Value = Edges> {
    prop::sample::select(&Edges::PLAIN[..3])
}

/// Advances `cells` on the dense grid engine, however few they are.
fn densely(cells: &CellSet, rule: Rule, topology: Topology, threads: usize, generations: u128) -> CellSet {
    let bench = Bench::new(rule, threads);
    let size = topology.size().unwrap();
    let mut grid = Grid::new(size, topology.edges(), MemoryBudget::default(), &bench.kernel, &bench.threads).unwrap();
    grid.load(&pattern_of(cells).into(), &Progress::default()).unwrap();
    cells_of(&bench.advance(&mut grid, generations))
}

fn bounded_engine(pattern: &Pattern, topology: Topology, bench: &Bench, budget: MemoryBudget) -> Bounded {
    let size = topology.size().unwrap();
    let mut engine = Bounded::new(size, topology.edges(), budget, bench.kernel.clone(), bench.threads.clone());
    engine.load(&pattern.clone().into(), &Progress::default()).unwrap();
    engine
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
    fn tiles_match_the_definition_at_walls_and_seams(
        rule in any_rule(),
        edges in any_edges(),
        [rows, columns] in [(); 2].map(|()| prop_oneof![4..9_i64, 55..62_i64, 111..118_i64, 168..174_i64]),
        runs in prop::collection::vec(1..14_u128, 3),
        seed: u64,
    ) {
        let topology = bounded(edges, rows.unsigned_abs(), columns.unsigned_abs());
        let round_the_corners = |cell: &Point| Point::new((cell.x - 9).rem_euclid(columns), (cell.y - 9).rem_euclid(rows));
        let mut cells: CellSet = soup(seed, 14, 14).iter().map(round_the_corners).collect();
        let bench = Bench::new(rule, 1);
        let mut tiles = tiles_of(&pattern_of(&cells), rule, topology);
        for generations in runs {
            cells = naive_advance(&cells, rule, topology, generations);
            prop_assert_eq!(&cells_of(&bench.advance(&mut tiles, generations)), &cells);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn bands_and_threads_match_the_definition_at_their_seams(
        rule in any_rule(),
        edges in any_edges(),
        rows in prop_oneof![Just(1024_i64), 1025..1045_i64, 700..1400_i64],
        threads in 1..9_usize,
        seed: u64,
    ) {
        // A narrow soup from top to bottom, astride the side edges, crosses every seam.
        let topology = bounded(edges, rows.unsigned_abs(), 2100);
        let cells: CellSet = random(seed, rows, 4).cells().map(|cell| Point::new((cell.x + 2098) % 2100, cell.y)).collect();
        prop_assert_eq!(densely(&cells, rule, topology, threads, 19), naive_advance(&cells, rule, topology, 19));
    }

    #[test]
    fn a_long_low_grid_matches_the_definition_across_its_bands(rule in any_rule(), edges in any_edges(), seed: u64) {
        let topology = bounded(edges, 64, 16_384);
        let on_the_seams = |cell: Point| Point::new((cell.x % 8 + cell.x / 8 * 8192 + 16_380) % 16_384, cell.y);
        let cells: CellSet = random(seed, 64, 16).cells().map(on_the_seams).collect();
        let settings = Settings { threads: NonZeroUsize::new(2), ..Settings::default() };
        let result = advance(&mut loaded(&pattern_of(&cells), rule, topology, &settings), 19);
        prop_assert_eq!(cells_of(&result), naive_advance(&cells, rule, topology, 19));
    }

    #[test]
    fn rows_that_sleep_and_wake_in_ash_match_the_dense_engine(
        rule in "B3/S23|B36/S23|B3-[ckq]6[ai]/S234[ctz]",
        edges in any_edges(),
        [rows, columns] in [(); 2].map(|()| 165..176_i64),
        seed: u64,
    ) {
        let rule = rule.parse().unwrap();
        let topology = bounded(edges, rows.unsigned_abs(), columns.unsigned_abs());
        let start = random(seed, rows, columns);
        let bench = Bench::new(rule, 1);
        let mut tiles = tiles_of(&start, rule, topology);
        let mut cells = cells_of(&start);
        for generations in [600, 15, 400] {
            cells = densely(&cells, rule, topology, 1, generations);
            prop_assert_eq!(&cells_of(&bench.advance(&mut tiles, generations)), &cells);
        }
    }

    #[test]
    fn skipping_periods_matches_working_through_them(edges in any_edges(), seed: u64, generations in 5000..9000_u128) {
        let run = |engine| advance(&mut loaded(&random(seed, 9, 11), Rule::LIFE, bounded(edges, 9, 11), &with(engine)), generations);
        prop_assert_eq!(run(EngineChoice::Auto), run(EngineChoice::Tiles));
    }

    #[test]
    fn a_grid_changes_engine_as_it_empties_and_fills(edges in any_edges(), seed: u64) {
        let topology = bounded(edges, 283, 339);
        for (rule, start, is_sparse_at_first) in [("B3/S2", random(seed, 283, 339), false), ("B2/S", random(seed, 9, 9), true)] {
            let rule = rule.parse().unwrap();
            let bench = Bench::new(rule, 2);
            let mut engine = bounded_engine(&start, topology, &bench, MemoryBudget::default());
            prop_assert_eq!(engine.is_sparse(), is_sparse_at_first);
            prop_assert_eq!(cells_of(&bench.advance(&mut engine, 701)), densely(&cells_of(&start), rule, topology, 1, 701));
            prop_assert_eq!(engine.is_sparse(), !is_sparse_at_first);
        }
    }
}

#[test]
fn a_steady_grid_near_the_balance_settles_on_one_engine() {
    let bench = Bench::new(Rule::LIFE, 1);
    let topology = bounded(Edges::Wrap, 560, 560);
    for count in [120, 140, 160] {
        let mut places: Vec<i64> = (0..56 * 56).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut places);
        let gliders = places[..count].iter().flat_map(|place| drawn(GLIDER, place % 56 * 10, place / 56 * 10));
        let mut engine = bounded_engine(&pattern_of(&gliders.collect()), topology, &bench, MemoryBudget::default());
        let sides: Vec<bool> = (0..128)
            .map(|_| {
                bench.advance(&mut engine, 64);
                engine.is_sparse()
            })
            .collect();
        assert!(sides.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 4, "{count} gliders: {sides:?}");
    }
}

#[test]
fn a_repeating_torus_reaches_any_generation() {
    let glider = pattern_of(&drawn(GLIDER, 0, 0));
    let mut runner = loaded(&glider, Rule::LIFE, bounded(Edges::Wrap, 7, 7), &Settings::default());
    assert_eq!(advance(&mut runner, 28 << 100), glider);
}

#[test]
fn a_glider_goes_round_the_largest_torus_in_a_megabyte() {
    let glider = pattern_of(&drawn(GLIDER, 0, 0));
    let bench = Bench::new(Rule::LIFE, 1);
    let budget = MemoryBudget::from_mib(1);
    let torus = bounded(Edges::Wrap, 65_536, 65_536);
    let mut engine = SkipRepeats::new(bounded_engine(&glider, torus, &bench, budget), Rule::LIFE, torus, 1024, budget);
    assert_eq!(cells_of(&bench.advance(&mut engine, (1 << 100) + 400)), drawn(GLIDER, 100, 100));
}
