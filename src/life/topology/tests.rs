use proptest::prelude::*;

use super::*;
use crate::life::{Point, Rect};
use crate::testing::{any_bounded_topology, seeded};

/// The expected cells were worked out by hand. Every grid but the sphere has 6 columns and 4 rows.
#[test]
fn each_kind_of_edge_leads_where_it_is_defined_to() {
    for (suffix, place, expected) in [
        ("P0,4", (-50, 3), Some((-50, 3))),
        ("P0,4", (1, 4), None),
        ("T6,0", (6, -50), Some((0, -50))),
        ("T6+2,4", (5, 4), Some((1, 0))),
        ("T6+2,4", (-1, -1), Some((3, 3))),
        ("T6,4-1", (6, 0), Some((0, 3))),
        ("K6*,4", (1, -1), Some((4, 3))),
        ("K6*,4", (-1, 1), Some((5, 1))),
        ("K6*+1,4", (5, 4), Some((5, 0))),
        ("K6,4", (6, 0), Some((0, 3))),
        ("C6,4", (1, 4), Some((4, 0))),
        ("C6,4", (6, -1), Some((5, 0))),
        ("S5", (3, -1), Some((0, 3))),
        ("S5", (5, 1), Some((1, 4))),
    ] {
        let point = |(x, y)| Point::new(x, y);
        assert_eq!(
            Topology::from_suffix(suffix).unwrap().resolve(point(place)),
            expected.map(point),
            "{suffix} {place:?}"
        );
    }
}

#[test]
fn a_suffix_is_written_canonically_or_its_mistake_is_named() {
    for (text, expected) in
        [("t 9", "T9,9"), ("T6+6,4", "T6,4"), ("K6,4", "K6,4*"), ("K5*+1,4", "K5*,4"), ("S5,5", "S5")]
    {
        assert_eq!(Topology::from_suffix(text).unwrap().suffix().unwrap(), expected);
    }
    for (text, cause) in [
        ("Q5,5", "letter"),
        ("T5+1,5+1", "shift"),
        ("P5+1,5", "shift"),
        ("K5*,5+1", "shift"),
        ("K5*,5*", "star"),
        ("T5*,5", "star"),
        ("K0*,5", "side of 0"),
        ("T5+1,0", "side of 0"),
        ("S5,6", "square"),
        ("T0,70000", "65,536"),
        ("T", "width and height"),
    ] {
        let message = Topology::from_suffix(text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn ghosts_are_exactly_the_places_that_lead_to_a_cell(topology in any_bounded_topology()) {
        let Rect { left, top, right, bottom } = topology.rect_within(20).grown(1);
        let ring = (left..=right).flat_map(|x| [(x, top), (x, bottom)]).chain((top..=bottom).flat_map(|y| [(left, y), (right, y)]));
        for place in ring.map(|(x, y)| Point::new(x, y)).filter(|&place| !topology.contains(place)) {
            if let Some(cell) = topology.resolve(place) {
                let ghosts = topology.ghosts(cell);
                prop_assert!(ghosts.contains(&place) && ghosts.iter().all(|&ghost| !topology.contains(ghost)));
            }
        }
    }
}
