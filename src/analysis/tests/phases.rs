//! A census must not depend on the phase in which it finds an object.

use proptest::prelude::*;

use super::*;
use crate::life::{Point, Rule};
use crate::testing::{seeded, soup};

/// muzik's spaceship of period 42, whose exhaust holds gliders and still lifes.
const KNIGHTSHIP: &str = "x = 32, y = 33, rule = B37/S2-i34q\n16bo$15b2o$15bo3bo$14bo2bob2o$13b2o5bo$13bo2bo2bo$7bo5b2o4bo$\
    7bobo5b2o$7bobo6bo4$2o$obo$b2o$17b2o5b2ob3o$16bo3bo2b2ob2obo$16b2o5b2obob2o$17b2o3bobo$17bo2bo$18bob2o4$6b3o$6bo19bo$\
    7bo19bobo$29b2o$22b2o2bo4bo$22b2ob2ob2obo$22bo2bo2b3o$22b2o2b2o$23b5o!";
/// In two phases of this spaceship, a lone cell stops a birth that its two other parts would cause together.
const THREE_PART_SHIP: &str = "x = 4, y = 5, rule = B2-a/S12\n2o$o$ob2o2$2bo!";
const RULES: [&str; 10] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B368/S245",
    "B36/S125",
    "B2-a/S12",
    "B3/S2-i34q",
    "B2/S34H",
    "B2in3/S123a",
    "B2cek3i/S12cei",
];

fn opened(text: &str) -> WorldState {
    crate::formats::read(text.as_bytes(), MemoryBudget::default(), &Progress::default()).unwrap().state
}

/// Asserts that every phase of `object` is counted as one object, both alone and with another object far away.
fn assert_one_object(object: &WorldState, period: u32) {
    let (kinds, _) = counted(object);
    assert!(matches!(&kinds[..], [(code, 1)] if code.contains(&format!("{period}_"))), "{kinds:?}");
    for phase in (0..period).map(|generation| after(object, generation.into())) {
        assert_eq!(counted(&phase), (kinds.clone(), 0), "alone at {}", phase.generation);
        let far_object = opened(if object.rule.to_string() == "B2-a/S12" { "o$o!" } else { "bo$2bo$3o!" });
        let cells = phase.alive().union(&far_object.alive().moved(Point::new(-9000, 4000).into()));
        let (found, others) = counted(&WorldState { cells: cells.into(), ..phase });
        assert!(found.len() == 2 && found.contains(&kinds[0]) && others == 0, "at {}: {found:?}", phase.generation);
    }
}

#[test]
fn a_spaceship_is_one_object_in_every_phase() {
    assert_one_object(&opened(THREE_PART_SHIP), 6);
    assert_one_object(&opened(KNIGHTSHIP), 42);
}

#[test]
fn a_glider_that_shuttles_between_two_oscillators_is_a_part_of_one_object() {
    let shuttle = opened("2bo4bo$2ob4ob2o7b2o$2bo4bo8b2o$18bo$27bo4bo$25b2ob4ob2o$27bo4bo!");
    assert_one_object(&shuttle, 60);
}

#[test]
fn the_gliders_in_a_loop_that_is_too_slow_to_count_are_not_listed_as_spaceships() {
    // Each 15 cells further apart on the diagonal, the two oscillators pass the glider back 120 generations later.
    let near = opened("2bo4bo$2ob4ob2o7b2o$2bo4bo8b2o$18bo!");
    let far = opened("2bo4bo$2ob4ob2o$2bo4bo!");
    let corner = near.cells.bounds().unwrap().top_left();
    let far_corner = far.cells.bounds().unwrap().top_left();
    let shift = Point::new(corner.x - far_corner.x + 25 + 150, corner.y - far_corner.y + 4 + 150);
    let shuttle = WorldState { cells: near.alive().union(&far.alive().moved(shift.into())).into(), ..near };
    assert_eq!(finding(&shuttle, 5000).verdict.period(), Some(1260));
    let (kinds, others) = counted(&after(&shuttle, 300));
    assert!(kinds.iter().all(|(code, _)| !code.starts_with("xq")) && others >= 5, "{kinds:?}");
}

#[test]
fn every_oscillator_and_spaceship_of_the_library_has_one_census() {
    for entry in crate::library::CATALOGUE.iter().filter(|entry| ["Oscillators", "Spaceships"].contains(&entry.shelf()))
    {
        let start = entry.open().unwrap().state;
        let period = entry.behaviour.period().unwrap();
        let expected = counted(&start);
        assert_eq!(expected.1, 0, "{}", entry.name);
        for generation in (1..period).step_by(period.div_ceil(12) as usize) {
            assert_eq!(counted(&after(&start, generation.into())), expected, "{} at {generation}", entry.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn what_a_soup_settles_into_has_one_census_in_every_phase(rule in prop::sample::select(&RULES), seed: u64) {
        let start = WorldState { rule: rule.parse::<Rule>().unwrap(), ..plane(&soup(seed, 12, 12)) };
        let finding = finding(&start, 600);
        prop_assume!(matches!(finding.verdict, Verdict::Repeats(_) | Verdict::Settles { .. } | Verdict::Dies));
        // Spaceships that have only just parted may still be close enough to touch without any effect.
        let ash = after(&finding.state, 40);
        let expected = counted(&ash);
        prop_assert_eq!(expected.1, 0);
        for generation in 1..finding.verdict.period().unwrap_or(1).min(30) {
            prop_assert_eq!(&counted(&after(&ash, generation.into())), &expected, "at {}", generation);
        }
    }
}
