use proptest::prelude::*;

use super::*;
use crate::life::{COORDINATE_LIMIT, Error, MemoryBudget, Orientation, Point, Progress, Rect};
use crate::testing::{CellSet, cells_of, pattern_of, scattered_cells, seeded};

/// Builds a pattern of `cells` whose tiles are offset by (`dx`, `dy`) from the usual multiples of 64.
fn off_lattice(cells: &CellSet, dx: i64, dy: i64) -> Pattern {
    let moved = cells.iter().map(|cell| cell.offset(-dx, -dy)).collect();
    pattern_of(&moved).moved(Point::new(dx, dy).into())
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn set_operations_match_a_plain_set(a in scattered_cells(), b in scattered_cells(), dx in -99..99_i64, dy in -99..99_i64) {
        let b: CellSet = b.into_iter().chain(a.iter().copied().step_by(2)).collect();
        let first = pattern_of(&a);
        let second = off_lattice(&b, dx, dy);
        prop_assert_eq!(cells_of(&first.union(&second)), &a | &b);
        prop_assert_eq!(cells_of(&first.intersection(&second)), &a & &b);
        prop_assert_eq!(cells_of(&first.without(&second)), &a - &b);
        prop_assert_eq!(first == second, a == b);
        prop_assert_eq!(first, off_lattice(&a, dx, dy));
    }

    #[test]
    fn single_edits_match_a_plain_set(start in scattered_cells(), toggles in scattered_cells()) {
        let original = off_lattice(&start, 7, -3);
        let mut pattern = original.clone();
        let mut cells = start.clone();
        for &cell in toggles.iter().chain(start.iter().step_by(2)) {
            let alive = !cells.remove(&cell) && cells.insert(cell);
            pattern.set(cell, alive);
            prop_assert_eq!(pattern.contains(cell), alive);
        }
        prop_assert_eq!(pattern.population(), cells.len() as u128);
        prop_assert_eq!(pattern.bounds().map(|bounds| bounds.left), cells.iter().map(|cell| cell.x).min());
        prop_assert_eq!(pattern.bounds().map(|bounds| bounds.bottom), cells.iter().map(|cell| cell.y).max());
        prop_assert_eq!(cells_of(&pattern), cells);
        prop_assert_eq!(cells_of(&original), start);
    }

    #[test]
    fn turning_and_flipping_move_each_cell_as_they_should(cells in scattered_cells(), steps in prop::collection::vec(0..4_usize, 1..5)) {
        let mut pattern = off_lattice(&cells, 5, 9);
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let original = pattern.clone();
        let mut rect = bounds;
        let mut whole = Orientation::UNCHANGED;
        let mut cells = cells;
        for step in steps {
            let turn = [Orientation::CLOCKWISE, Orientation::ANTICLOCKWISE, Orientation::FLIP_X, Orientation::FLIP_Y][step];
            let image = |&Point { x, y }: &Point| {
                let left = x - rect.left;
                let top = y - rect.top;
                let right = rect.right - x;
                let bottom = rect.bottom - y;
                let (x, y) = [(bottom, left), (top, right), (right, top), (left, bottom)][step];
                Point::new(x - (1 << 61), y - (1 << 61))
            };
            cells = cells.iter().map(image).collect();
            pattern = pattern.oriented(turn, rect, Point::new(-1 << 61, -1 << 61));
            prop_assert_eq!(&cells_of(&pattern), &cells);
            rect = pattern.bounds().unwrap();
            whole = whole.then(turn);
        }
        prop_assert_eq!(original.oriented(whole, bounds, rect.top_left()), pattern);
    }

    #[test]
    fn cropping_keeps_exactly_the_cells_inside(cells in scattered_cells(), corners in [-150..150_i64, -150..150, -150..150, -150..150]) {
        let rect = Rect::spanning(Point::new(corners[0], corners[1]), Point::new(corners[2], corners[3]));
        let inside: CellSet = cells.iter().copied().filter(|&cell| rect.contains(cell)).collect();
        prop_assert_eq!(pattern_of(&cells).touches(rect), !inside.is_empty());
        prop_assert_eq!(cells_of(&pattern_of(&cells).inside(rect)), inside);
    }
}

#[test]
fn runs_come_whole_and_in_reading_order() {
    let runs = [(Point::new(-70, -1), 200), (Point::new(500, -1), 1), (Point::new(-900, 64), 64)];
    let mut builder = PatternBuilder::new(MemoryBudget::default());
    for (start, length) in runs.into_iter().rev() {
        builder.add_run(start, length).unwrap();
    }
    let mut found = Vec::new();
    let visit = |start, length| {
        found.push((start, length));
        Ok::<_, ()>(())
    };
    builder.finish().unwrap().try_for_each_run(visit).unwrap();
    assert_eq!(found, runs);
}

#[test]
fn the_whole_universe_can_be_alive_and_edited() {
    let mut all = Pattern::solid(Rect::UNIVERSE);
    all.set(Point::new(COORDINATE_LIMIT, -COORDINATE_LIMIT), false);
    assert_eq!(all.population(), ((1_u128 << 63) + 1).pow(2) - 1);
    assert_eq!(all.bounds(), Some(Rect::UNIVERSE));
    assert_eq!(all.inside(Rect::spanning(Point::new(-3, 5), Point::new(96, 14))).population(), 1000);
}

#[test]
fn the_builder_refuses_what_passes_a_limit() {
    let mut builder = PatternBuilder::new(MemoryBudget::from_mib(1));
    assert_eq!(builder.add_run(Point::new(COORDINATE_LIMIT, 0), 2), Err(Error::CoordinateLimit));
    assert_eq!(builder.add_run(Point::default(), 1 << 50), Err(Error::OutOfMemory { budget_mib: 1 }));
    for step in 0..500 {
        builder.add_run(Point::new(step << 50, 0), 1).unwrap();
    }
    assert_eq!(builder.finish(), Err(Error::OutOfMemory { budget_mib: 1 }));
}

#[test]
fn a_random_fill_has_its_density_and_stays_in_its_rectangle() {
    let rect = Rect::spanning(Point::new(-10, 3), Point::new(489, 202));
    for (density, expected) in [(0.0, 0..=0), (0.3, 29_500..=30_500), (1.0, 100_000..=100_000)] {
        let fill = Pattern::random(rect, density, 1, MemoryBudget::default(), &Progress::default()).unwrap();
        assert!(expected.contains(&fill.population()), "{density}: {fill:?}");
        assert!(fill.cells().all(|cell| rect.contains(cell)));
    }
}

#[test]
fn a_union_that_multiplies_two_small_trees_is_held_to_its_budget() {
    // The pattern is a row of 64 different tiles, repeated downwards.
    let row = Pattern::from_cells((0..64).map(|index| Point::new(index * 65, 0)));
    let columns = (6..12).fold(row, |rows, level| rows.union(&rows.moved(WidePoint::new(0, 1 << level))));
    let rows = columns.oriented(Orientation::CLOCKWISE, Rect::sized(Point::default(), 4096, 4096), Point::default());
    let budget = MemoryBudget::from_mib(1);
    assert!(budget.check(4 * columns.stored_bytes()).is_ok());
    assert_eq!(columns.union_within(&rows, budget), Err(budget.exceeded()));
    assert_eq!(columns.union_within(&rows, MemoryBudget::from_mib(8)).unwrap().tile_count(), 4096);
}

#[test]
fn a_rectangle_far_past_the_limit_can_be_turned() {
    let far = Rect::sized(Point::new(i64::MIN, i64::MIN), 1 << 62, 3);
    assert_eq!(Orientation::CLOCKWISE.about_centre(far).height(), far.width());
}
