use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::life::{MemoryBudget, Orientation, Pattern, Point, Rect, WidePoint};
use crate::testing::{CellMap, cells_from, map_of, seeded};

fn any_cells() -> impl Strategy<Value = (CellMap, Cells)> {
    let point = (-90..90_i64, -90..90_i64).prop_map(|(x, y)| Point::new(x, y));
    let highest = prop_oneof![Just(1_u8), Just(3), Just(255)];
    let map = highest.prop_flat_map(move |highest| prop::collection::btree_map(point.clone(), 1..=highest, 0..150));
    // The cells are built elsewhere and moved back, so that the tiles of different values do not line up.
    (map, -70..70_i64).prop_map(|(map, shift)| {
        let shifted = map.iter().map(|(cell, &state)| (cell.offset(shift, -shift), state)).collect();
        (shifted, cells_from(&map).moved(Point::new(shift, -shift).into()))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_operation_matches_a_map_of_states((map, cells) in any_cells(), (top_map, top) in any_cells(), state: u8) {
        let kept = |is_kept: &dyn Fn(&Point) -> bool| map.clone().into_iter().filter(|(cell, _)| is_kept(cell)).collect();
        let rect = Rect::spanning(Point::new(-20, -50), Point::new(70, 33));
        prop_assert_eq!(map_of(&cells.inside(rect)), kept(&|cell| rect.contains(*cell)));
        prop_assert_eq!(cells.without(top.occupied()), cells_from(&kept(&|cell| !top_map.contains_key(cell))));

        let both: CellMap = map.clone().into_iter().chain(top_map.clone()).collect();
        prop_assert_eq!(cells.under(&top, MemoryBudget::BOUNDLESS), Ok(cells_from(&both)));
        let unlike = both.keys().copied().filter(|cell| map.get(cell) != top_map.get(cell));
        prop_assert_eq!(cells.unlike(&top), Pattern::from_cells(unlike));

        let turned = cells.oriented(Orientation::CLOCKWISE, Rect::sized(Point::default(), 1, 1), Point::default());
        let images = map.iter().map(|(&cell, &state)| (Orientation::CLOCKWISE.image(cell), state));
        prop_assert_eq!(map_of(&turned), images.collect());

        let mut counts = BTreeMap::new();
        for &state in map.values() {
            *counts.entry(state).or_default() += 1;
        }
        prop_assert_eq!(&cells.count_by_state(), &counts);
        prop_assert_eq!(cells.in_state(3).population(), counts.get(&3).copied().unwrap_or(0));

        let changed = map.iter().map(|(&cell, own)| (cell, own.wrapping_mul(state))).filter(|&(_, new)| new != 0);
        let table = std::array::from_fn(|own| u8::try_from(own).unwrap().wrapping_mul(state));
        prop_assert_eq!(cells.mapped(&table), cells_from(&changed.collect()));
    }

    #[test]
    fn cells_are_the_same_however_they_were_built((map, cells) in any_cells()) {
        let mut one_by_one = Cells::default();
        let mut by_rows = CellsBuilder::new(MAX_PLANES, MemoryBudget::BOUNDLESS);
        for (&cell, &state) in &map {
            one_by_one.set(cell, 200);
            one_by_one.set(cell, state);
        }
        let mut stacks = Vec::new();
        let Ok(()) = cells.try_for_each_tile(|corner, tile| {
            (0..).zip(tile.states()).for_each(|(y, row)| by_rows.add_states(corner.clamped().offset(0, y), &row));
            stacks.push(Cells::from_root(Stack::from_states(&tile.states()), corner));
            Ok::<(), std::convert::Infallible>(())
        });
        let by_tiles = stacks.iter().try_fold(Cells::default(), |all, tile| all.under(tile, MemoryBudget::BOUNDLESS));
        for built in [one_by_one, by_rows.finish_unchecked(), by_tiles.unwrap()] {
            prop_assert_eq!(&built, &cells);
        }
    }
}

#[test]
fn a_vast_plain_area_is_counted_and_changed_by_its_few_squares() {
    let vast = Cells::uniform(&Pattern::solid(Rect::sized(Point::default(), 1 << 40, 1 << 40)), 6);
    let mut cells = vast.moved(WidePoint::new(3, 3));
    cells.set(Point::new(9, 9), 1);
    let swapped = cells.mapped(&std::array::from_fn(|state| [0, 2, 0, 0, 0, 0, 9].get(state).copied().unwrap_or(0)));
    assert_eq!(swapped.count_by_state(), BTreeMap::from([(2, 1), (9, (1 << 80) - 1)]));
}

#[test]
fn a_stack_with_one_plane_keeps_its_key_as_cells() {
    let stack = Stack::from_tiles(&[[1; 64]]).unwrap();
    let (again, _) = Cells::from_root(Some(stack.clone()), WidePoint::default()).root().unwrap();
    assert_eq!(again.view().key(), stack.view().key());
}
