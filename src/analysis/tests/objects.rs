use proptest::prelude::*;

use super::*;
use crate::life::{Edges, Point, Rect, Rule};
use crate::testing::{GLIDER, any_rule, bounded, cells_of, drawn, naive_advance, seeded, soup};

fn found_at(state: &WorldState, cell: Point) -> Option<Placed> {
    object_at(&state.as_two_states().unwrap(), cell, MemoryBudget::default(), &Progress::default()).unwrap()
}

#[test]
fn neighbours_that_merely_sit_close_count_separately() {
    let traffic_light = after(&plane(&drawn("XXX/.X.", 0, 0)), 9);
    assert_eq!(counted(&traffic_light), (vec![("xp2_7".into(), 4)], 0));
    assert_eq!(counted(&plane(&drawn("XX.XX/XX.XX", 0, 0))), (vec![("xs4_33".into(), 2)], 0));
}

#[test]
fn what_is_still_changing_is_left_over() {
    let cells = &drawn(".XX/XX./.X.", 0, 0) | &drawn(GLIDER, 300, 300);
    assert_eq!(counted(&plane(&cells)), (vec![("xq4_153".into(), 1)], 5));
}

#[test]
fn edges_join_objects_and_break_them() {
    let seam = state_of(&drawn("X........X/X........X", 0, 3), bounded(Edges::Wrap, 8, 10));
    assert_eq!(counted(&seam), (vec![("xs4_33".into(), 1)], 0));
    assert!(found_at(&seam, Point::new(9, 4)).is_some());
    assert_eq!(counted(&state_of(&drawn("XXX", 2, 0), bounded(Edges::Dead, 8, 10))), (vec![], 3));
}

#[test]
fn an_object_is_found_wherever_it_lies_on_a_small_torus() {
    let pulsar = cells_of(entry("Pulsar").alive());
    for (side, shift) in [(17, 0), (17, 9), (19, 3), (19, 14), (24, 20)] {
        let cells =
            pulsar.iter().map(|cell| Point::new((cell.x + shift) % side, (cell.y + 2 * shift) % side)).collect();
        let (kinds, others) =
            counted(&state_of(&cells, bounded(Edges::Wrap, side.unsigned_abs(), side.unsigned_abs())));
        assert!(matches!(&kinds[..], [(code, 1)] if code.starts_with("xp3_co9nas")) && others == 0, "{side} {shift}");
    }
}

#[test]
fn a_hexagonal_object_is_one_kind_in_all_its_orientations() {
    let pairs = &(&drawn("XX", 0, 0) | &drawn("X/X", 20, 0)) | &drawn("X/.X", 40, 0);
    assert_eq!(counted(&WorldState { rule: "B2/S34H".parse().unwrap(), ..plane(&pairs) }).0.len(), 1);
}

/// Dave Greene's oscillator of period 312.
const P312: &str = "20b2o$20b2o4$31b2o$22b2o6bo2bo$22bo8b2o$6bo15bo$5bobo15bo$5bobo$6bo7$32bo2bo$33b3o$2o38b2o$2o38b2o$\
    6b3o$6bo2bo7$35bo$34bobo$18bo15bobo$19bo15bo$9b2o8bo$8bo2bo6b2o$9b2o4$20b2o$20b2o!";

#[test]
fn long_periods_and_guns_are_counted() {
    let (kinds, others) =
        counted(&crate::formats::read(P312.as_bytes(), MemoryBudget::default(), &Progress::default()).unwrap().state);
    assert!(matches!(&kinds[..], [(code, 1)] if code.starts_with("xp312_")) && others == 0, "{kinds:?}");
    for age in [0, 7, 19, 100] {
        let guns = [0, 300].map(|y| {
            after(&entry("Gosper gun"), age + y.min(11)).alive().moved(Point::new(0, y.try_into().unwrap()).into())
        });
        let world = WorldState { cells: guns[0].union(&guns[1]).into(), ..WorldState::default() };
        let found = census_of(&world);
        let emitters: Vec<_> = found.emitters.iter().map(|alike| (alike.name, alike.members.len())).collect();
        assert_eq!((emitters, found.other_cells), (vec![(Some("Gosper gun"), 2)], 0), "{age}");
        assert!(found.kinds.iter().all(|kind| kind.name == Some("Glider")), "{age}");
    }
}

#[test]
fn names_apply_under_life_only() {
    let name_under = |rule: &str| {
        let state = WorldState { rule: rule.parse().unwrap(), ..plane(&drawn(GLIDER, 0, 0)) };
        let found = found_at(&state, Point::new(1, 1)).unwrap();
        (name_of(&found.object.apgcode, crate::testing::binary(state.rule)), found.object.motion.in_words())
    };
    assert_eq!(name_under("Life"), (Some("Glider"), "spaceship · period 4 · c/4 south-east".into()));
    assert_eq!(name_under("HighLife").0, None);
}

#[test]
fn a_cells_fate_is_explained_by_the_rule_in_use_and_across_a_wrapped_edge() {
    let state = state_of(&drawn("XX..X", 0, 0), bounded(Edges::Wrap, 3, 5));
    let reason = |rule: &str, x, y| {
        Why::of(&WorldState { rule: rule.parse().unwrap(), ..state.clone() }, Point::new(x, y)).reason
    };
    assert_eq!(reason("Life", 4, 0), "1 neighbour: dies of loneliness");
    assert_eq!(reason("Life", 0, 2), "3 neighbours: is born");
    assert_eq!(reason("B3/S1", 0, 0), "2 neighbours: dies of overcrowding");
    assert_eq!(reason("B3/S2V", 0, 2), "1 neighbour: stays dead");
    assert_eq!(reason("B3/S2i", 0, 0), "2 neighbours, placed like this: survives");
    assert!(Why::of(&state, Point::new(0, 0)).neighbours.contains(&Point::new(4, 2)));
}

#[test]
fn the_graph_stays_small_and_shows_an_oscillator_over_a_billion_generations() {
    let beacon = plane(&drawn("XX/XX/..XX/..XX", 0, 0));
    let mut populations = Populations::default();
    for leap in 0..32 {
        let from = WorldState { generation: leap << 25, ..beacon.clone() };
        for (generation, population) in sample(&from, (leap + 1) << 25, MemoryBudget::default(), &Progress::default()) {
            populations.record(generation, population);
        }
    }
    assert!((256..=1024).contains(&populations.spans().count()));
    assert!(populations.spans().all(|(_, range)| range == [6, 8]));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_next_generation_in_view_and_each_reason_match_the_definition(
        rule in any_rule(),
        edges in prop::sample::select(&Edges::PLAIN),
        (rows, columns) in (1..9_u32, 1..9_u32),
        (left, top) in (-3..6_i64, -3..6_i64),
        seed: u64,
    ) {
        let state = WorldState { rule, ..state_of(&soup(seed, rows, columns), bounded(edges, rows.into(), columns.into())) };
        let view = Rect::sized(Point::new(left, top), 6, 6);
        let mut next = naive_advance(&cells_of(state.alive()), rule, state.topology, 1);
        let reason = Why::of(&state, Point::default()).reason;
        prop_assert_eq!(reason.ends_with("survives") || reason.ends_with("born"), next.contains(&Point::default()), "{}", reason);
        next.retain(|&cell| view.contains(cell));
        let Forecast { births, deaths, .. } = Forecast::of(&state, view);
        prop_assert_eq!(cells_of(&state.alive().inside(view).without(&deaths).union(&births)), next);
        prop_assert!(rule != Rule::LIFE || !reason.contains("this rule"));
    }
}
