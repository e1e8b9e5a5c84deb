//! Tests the tile engine's sleeping, freeing and threads, and that snapshots and edits cost only as much as has
//! changed.

use super::*;

/// Returns a square field of blocks and blinkers, with about one object in each tile.
fn field(side: i64) -> CellSet {
    let object =
        |index: i64| drawn(["XX/XX", "XXX"][usize::from(index % 3 == 0)], index % side * 61, index / side * 59);
    (0..side * side).flat_map(object).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_never_change_a_busy_plane(seed: u64, threads in 2..9_usize, generations in 30..90_u128) {
        let start = random(seed, 1900, 1900);
        let [shared, alone] = [threads, 1].map(|threads| Bench::new(Rule::LIFE, threads));
        let run = |bench: &Bench| bench.advance(&mut tiles_of(&start, Rule::LIFE, Topology::Unlimited), generations);
        prop_assert_eq!(run(&shared), run(&alone));
        prop_assert!(shared.threads.has_started());
    }

    #[test]
    fn edits_and_snapshots_among_sleeping_tiles_match_the_definition(
        edges in prop::sample::select(&Edges::PLAIN),
        stride in prop::sample::select(&[1, 3, 4, 8]),
        edits in prop::collection::vec((0..970_i64, 0..940_i64, 0..3_u32, any::<u64>()), 12),
    ) {
        let topology = bounded(edges, 950, 981);
        let bench = Bench::new(Rule::LIFE, 1);
        let mut cells = field(16);
        let mut tiles = tiles_of(&pattern_of(&cells), Rule::LIFE, topology);
        let mut patches = 0;
        for (x, y, runs, seed) in edits {
            for _ in 0..runs {
                cells = naive_advance(&cells, Rule::LIFE, topology, stride);
                prop_assert_eq!(&cells_of(&bench.advance(&mut tiles, stride)), &cells);
            }
            let mut pattern = tiles.snapshot().occupied().clone();
            for cell in soup(seed, 4, 4).iter().map(|cell| cell.offset(x, y)) {
                pattern.set(cell, !pattern.contains(cell));
            }
            cells = cells_of(&pattern);
            patches += u32::from(tiles.take_edit(&pattern.clone().into()).unwrap());
            tiles.load(&pattern.clone().into(), &Progress::default()).unwrap();
        }
        prop_assert_eq!(patches, 12);
        let expected = naive_advance(&cells, Rule::LIFE, topology, 3 * stride);
        prop_assert_eq!(cells_of(&bench.advance(&mut tiles, 3 * stride)), expected);
    }

    #[test]
    fn a_pattern_that_outgrows_its_centred_tile_takes_edits(x in -99..99_i64, y in -99..99_i64) {
        let bench = Bench::new(Rule::LIFE, 1);
        let gun = drawn(GUN, x, y);
        let mut tiles = tiles_of(&pattern_of(&gun), Rule::LIFE, Topology::Unlimited);
        let mut pattern = bench.advance(&mut tiles, 900);
        prop_assert_eq!(cells_of(&pattern), naive_advance(&gun, Rule::LIFE, Topology::Unlimited, 900));
        pattern.set(Point::new(x + 2, y + 4), true);
        prop_assert!(tiles.take_edit(&pattern.clone().into()).unwrap());
        let expected = naive_advance(&cells_of(&pattern), Rule::LIFE, Topology::Unlimited, 40);
        prop_assert_eq!(cells_of(&bench.advance(&mut tiles, 40)), expected);
    }
}

#[test]
fn an_edit_wakes_only_its_own_tiles_and_the_next_snapshot_shares_the_rest() {
    let bench = Bench::new(Rule::LIFE, 1);
    let mut tiles = tiles_of(&pattern_of(&field(30)), Rule::LIFE, Topology::Unlimited);
    for _ in 0..4 {
        bench.advance(&mut tiles, 4);
    }
    let edited = tiles.snapshot().occupied().union(&pattern_of(&drawn(GLIDER, 20, 20)));
    tiles.load(&edited.clone().into(), &Progress::default()).unwrap();
    let later = bench.advance(&mut tiles, 8);
    assert_eq!(tiles.awake_count(), 1);
    assert_eq!(edited.differences(&later, 4).map(|tiles| tiles.len()), Some(1));
}

#[test]
fn only_the_rows_near_a_change_are_worked_on() {
    let effort = |glider_rows: &[i64]| {
        let places = (0..40).flat_map(|column| glider_rows.iter().map(move |&y| (column * 56 + 20, y)));
        let gliders: CellSet = places.flat_map(|(x, y)| drawn(GLIDER, x, y)).collect();
        let mut tiles = tiles_of(&pattern_of(&gliders), Rule::LIFE, Topology::Unlimited);
        Bench::new(Rule::LIFE, 1).advance(&mut tiles, 16);
        assert_eq!(tiles.awake_count(), 40);
        tiles.effort()
    };
    assert_eq!([effort(&[20]), effort(&[4, 24, 44])], [20, 40]);
}

#[test]
fn a_small_oscillator_keeps_one_tile_awake_wherever_it_lies() {
    for offset in -60..60 {
        let mut tiles =
            tiles_of(&pattern_of(&drawn("XXXXXXXXXX", offset, 2 * offset)), Rule::LIFE, Topology::Unlimited);
        Bench::new(Rule::LIFE, 1).advance(&mut tiles, 60);
        assert_eq!(tiles.awake_count(), 1, "at {offset}");
    }
}

#[test]
fn far_gliders_keep_few_tiles_however_long_they_fly() {
    let mut tiles = tiles_of(
        &pattern_of(&(&drawn(GLIDER, 0, 0) | &drawn(GLIDER, 1_000_000_000_000, -1_000_000_000_000))),
        Rule::LIFE,
        Topology::Unlimited,
    );
    Bench::new(Rule::LIFE, 1).advance(&mut tiles, 100_000);
    assert!(tiles.tile_count() <= 40, "{} tiles", tiles.tile_count());
    let expected = &drawn(GLIDER, 25_000, 25_000) | &drawn(GLIDER, 1_000_000_025_000, -999_999_975_000);
    assert_eq!(cells_of(tiles.snapshot().occupied()), expected);
    assert!(tiles.snapshot().stored_bytes() < 20_000);
}

#[test]
fn settled_tiles_sleep_and_dead_ones_are_freed() {
    let mut tiles = tiles_of(
        &pattern_of(&(&drawn("XXX/.../.../.../XX./XX.", 54, 53) | &drawn("XX", 500, 500))),
        Rule::LIFE,
        Topology::Unlimited,
    );
    for _ in 0..6 {
        Bench::new(Rule::LIFE, 1).advance(&mut tiles, 1);
    }
    assert_eq!((tiles.awake_count(), tiles.tile_count()), (0, 4));
}
