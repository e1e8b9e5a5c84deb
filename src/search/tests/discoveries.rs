//! Holds what the searches for syntheses, catalysts and nearby rules offer to the naive stepper.

use super::*;
use crate::analysis::{CellList, Object, Patience, normalised, shifted};
use crate::library::Entry;
use crate::life::{BinaryRule, Point, Rule, Topology, TransitionSet, WorldState};
use crate::search::clumps::clumps;
use crate::search::syntheses::{Synthesis, TABLE, table_entry};
use crate::testing::{CellSet, binary, naive_advance, pattern_of};

fn subject(name: &str, rule: &str) -> Subject {
    let state = Entry::named(name).unwrap().open().unwrap().state;
    Subject::of(&WorldState { rule: rule.parse().unwrap(), ..state }).unwrap()
}

fn after(cells: &[Point], rule: BinaryRule, generations: u128) -> CellList {
    naive_advance(&cells.iter().copied().collect(), rule.into(), Topology::Unlimited, generations).into_iter().collect()
}

fn syntheses_of(subject: &Subject, gliders: u8, wanted: usize, trials: u64) -> Vec<Synthesis> {
    let target = Target::of(subject, MemoryBudget::default(), &Progress::default()).unwrap();
    let search = SynthesisSearch::new(subject.rule, Some(target), gliders..=gliders, wanted).unwrap();
    finds(&search, trials, 2).into_values().flatten().collect()
}

/// Checks that `synthesis` is separate gliders that could have come from far away, and that it leaves `apgcode`.
#[track_caller]
fn assert_makes(synthesis: &Synthesis, rule: BinaryRule, apgcode: &str) {
    let gliders = clumps(&pattern_of(&synthesis.cells.iter().copied().collect()), 1);
    assert_eq!(gliders.len(), synthesis.gliders);
    let rewound = |glider: &CellList| {
        let (now, later) = (normalised(glider), normalised(&after(glider, rule, 4)));
        assert_eq!(now.0, later.0);
        shifted(glider, Point::new(now.1.x - later.1.x, now.1.y - later.1.y).times(50))
    };
    let earlier: CellList = gliders.iter().flat_map(rewound).collect();
    assert_eq!(after(&earlier, rule, 200), synthesis.cells);
    let made = Object::of(&after(&synthesis.cells, rule, 1200), rule, Patience::up_to(30));
    assert_eq!(made.map(|object| object.apgcode).as_deref(), Some(apgcode));
}

#[test]
fn life_has_seventy_one_collisions_of_two_gliders() {
    let outcomes = finds(&Collisions::new(BinaryRule::LIFE).unwrap(), u64::MAX, 2);
    assert_eq!(outcomes.len(), 71);
    for PairOutcome { gliders, ash } in outcomes {
        let ash = ash.unwrap();
        let listed: CellSet = ash.objects_at(ash.generation.try_into().unwrap()).flatten().collect();
        assert_eq!(after(&gliders, BinaryRule::LIFE, ash.generation), Vec::from_iter(listed));
    }
}

#[test]
fn every_line_of_the_table_makes_its_object() {
    assert!(TABLE.lines().count() >= 20);
    for line in TABLE.lines() {
        let (apgcode, synthesis) = table_entry(line).unwrap();
        assert_makes(&synthesis, BinaryRule::LIFE, apgcode);
    }
}

#[test]
fn the_table_has_whatever_the_start_of_the_search_finds() {
    let found = finds(&SynthesisSearch::new(BinaryRule::LIFE, None, 2..=3, 1).unwrap(), 30_000, 2);
    assert!(found.len() >= 10);
    for (apgcode, syntheses) in found {
        let is_listed = TABLE.lines().filter_map(table_entry).any(|entry| entry == (&apgcode, syntheses[0].clone()));
        assert!(is_listed, "{apgcode} differs from the table; write `petri make --all` to it");
    }
}

#[test]
fn syntheses_work_with_each_number_of_gliders_and_in_other_rules() {
    for (name, rule, gliders) in [("Block", "Life", 4), ("Boat", "HighLife", 3), ("Block", "B3/S2-i34q", 2)] {
        let subject = subject(name, rule);
        let found = syntheses_of(&subject, gliders, 2, 100_000);
        assert_eq!(found.len(), 2, "{name} in {rule}");
        for synthesis in &found {
            assert_makes(synthesis, subject.rule, &subject.as_object().unwrap().apgcode);
        }
    }
    assert_eq!(Collisions::new(binary("Seeds".parse().unwrap())).err(), Some(SearchRefusal::NoGlider));
}

#[test]
fn several_objects_are_made_only_in_their_own_arrangement() {
    let traffic_light =
        Subject { cells: after(&subject("T-tetromino", "Life").cells, BinaryRule::LIFE, 20), rule: BinaryRule::LIFE };
    let found = syntheses_of(&traffic_light, 2, 9, u64::MAX);
    assert!(!found.is_empty());
    for synthesis in &found {
        assert_makes(synthesis, BinaryRule::LIFE, &traffic_light.as_object().unwrap().apgcode);
    }
}

fn catches(reaction: &str, catalyst: &str, trials: u64) -> (CatalystSearch, Catches) {
    let catalysts = [subject(catalyst, "Life").cells];
    let search =
        CatalystSearch::new(&subject(reaction, "Life"), &catalysts, MemoryBudget::default(), &Progress::default());
    let search = search.unwrap();
    let found = finds(&search, trials, 2);
    (search, found)
}

#[test]
fn an_eater_catches_a_glider_in_one_way_and_a_block_in_none() {
    let (_, eaten) = catches("Glider", "Eater", 1500);
    assert_eq!(eaten.best[0].ash.in_words(BinaryRule::LIFE), "nothing");
    assert!(eaten.best.iter().filter(|catch| catch.ash.objects.is_empty()).count() <= 2);
    assert!(catches("Glider", "Block", 500).1.best.iter().all(|catch| !catch.ash.objects.is_empty()));
}

#[test]
fn each_catalyst_survives_and_leaves_what_is_listed() {
    let (search, found) = catches("Herschel", "Block", 400);
    assert!(found.best.len() >= 3);
    for catch in &found.best[..3] {
        let generation = catch.ash.generation;
        let later = after(&[&search.reaction()[..], &catch.catalyst].concat(), search.rule, generation);
        let rest = catch.ash.objects_at(generation.try_into().unwrap()).flatten();
        assert_eq!(later, Vec::from_iter(rest.chain(catch.catalyst.clone()).collect::<CellSet>()));
        let alone: CellSet =
            after(search.reaction(), search.rule, generation).into_iter().chain(catch.catalyst.clone()).collect();
        assert_ne!(later, Vec::from_iter(alone));
    }
}

#[test]
fn a_nearby_rule_keeps_the_pinned_object_and_its_find_is_new() {
    let glider = subject("Glider", "Life");
    let found = finds(&RuleSearch::new(glider.rule, glider.as_object().ok()).unwrap(), 12, 2);
    assert!(found.explosive > 0 && !found.best.is_empty());
    for find in &found.best {
        assert_eq!(TransitionSet::of(find.rule).unwrap().switching(find.switched).to_rule(), BinaryRule::LIFE);
        assert_eq!(after(&glider.cells, find.rule, 4), after(&glider.cells, glider.rule, 4));
        let object = &find.objects[0];
        let phases = |rule| (1..=object.motion.period).map(move |age| after(&object.phases[0], rule, age.into()));
        let last = phases(find.rule).next_back().unwrap();
        assert_eq!(last, shifted(&object.phases[0], object.motion.shift), "{}", Rule::from(find.rule));
        assert!(!phases(find.rule).eq(phases(BinaryRule::LIFE)));
    }
}
