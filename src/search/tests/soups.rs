use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::analysis::{census, judge};
use crate::engine::Settings;
use crate::life::Error;
use crate::search::soup_runner::{SoupOutcome, SoupRunner};
use crate::testing::{cancelling_at, cells_of, naive_advance};

fn recipe(rule: &str, shape: &str) -> Recipe {
    Recipe::new(rule.parse().unwrap(), SHAPES.into_iter().find(|own| own.name == shape).unwrap(), 11).unwrap()
}

fn tally(recipe: Recipe, soups: u64, threads: usize) -> Tally {
    finds(&recipe, soups, threads)
}

fn rows(tally: &Tally) -> Vec<(String, u64, u64)> {
    tally.rarest_first().into_iter().map(|row| (row.object.apgcode.clone(), row.count, row.soup)).collect()
}

#[test]
fn a_search_counts_what_the_verdict_and_the_census_find_soup_by_soup() {
    for (recipe, soups) in [(recipe("Life", "C1"), 40), (recipe("Life", "D4_+1"), 12), (recipe("B2/S34H", "C2_4"), 12)]
    {
        let mut expected = BTreeMap::new();
        for number in 0..soups {
            let (finding, _) = judge(&recipe.soup(number).unwrap(), 60_000, Settings::default(), &Progress::default());
            let found =
                census(&finding.state.as_two_states().unwrap(), MemoryBudget::default(), &Progress::default()).unwrap();
            for kind in found.kinds {
                *expected.entry(kind.object().apgcode.clone()).or_insert(0) += kind.members.len() as u64;
            }
        }
        let found = rows(&tally(recipe, soups, 1)).into_iter().map(|(apgcode, count, _)| (apgcode, count));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
    }
}

#[test]
fn a_seed_gives_the_same_tally_on_any_number_of_threads() {
    let [alone, shared] = [1, 5].map(|threads| tally(recipe("Life", "C1"), 203, threads));
    assert_eq!((shared.soups, rows(&shared)), (203, rows(&alone)));
    assert_ne!(rows(&tally(Recipe { seed: 12, ..recipe("Life", "C1") }, 203, 1)), rows(&alone));
}

#[test]
fn soups_that_explode_are_counted_and_a_stop_keeps_what_was_found() {
    let exploded = tally(recipe("Seeds", "C1"), 3, 2);
    assert_eq!((exploded.soups, exploded.unsettled, exploded.first_unsettled), (3, 3, Some(0)));
    let stop = cancelling_at(3000);
    let (searched, outcome) = run_search(&recipe("Life", "C1"), limits(u64::MAX, 1), &stop, |_| ());
    assert!(outcome == Err(Error::Cancelled) && searched.finds.soups > 0);
    let (_, outcome) = run_search(&recipe("B/S", "C1"), limits(u64::MAX, 2), &cancelling_at(9), |_| ());
    assert_eq!(outcome, Err(Error::Cancelled));
}

#[test]
fn an_object_first_appears_in_the_generation_given() {
    let recipe = recipe("Life", "C1");
    for row in tally(recipe, 4, 1).rarest_first().iter().take(3) {
        let found =
            first_appearance(recipe, row.soup, &row.object.apgcode, MemoryBudget::default(), &Progress::default());
        let Appearance { soup, object } = found.unwrap().unwrap();
        let found = object.unwrap();
        let before = naive_advance(&cells_of(soup.alive()), soup.rule, soup.topology, found.generation - 1);
        let then = naive_advance(&before, soup.rule, soup.topology, 1);
        let alone = naive_advance(
            &found.cells.iter().copied().collect(),
            soup.rule,
            soup.topology,
            u128::from(row.object.motion.period) - 1,
        );
        let back = row.object.motion.shift;
        assert!(found.cells.iter().all(|cell| then.contains(cell)));
        assert!(!alone.iter().all(|cell| before.contains(&cell.offset(-back.x, -back.y))));
    }
}

#[test]
fn a_soup_leaves_the_same_objects_in_the_same_places_with_and_without_the_dish() {
    let progress = Progress::default();
    for (recipe, soups) in [(recipe("Life", "C1"), 300), (recipe("Life", "1x256"), 10), (recipe("B3/S238", "C4_1"), 40)]
    {
        let mut runner = SoupRunner::new(recipe.rule, MemoryBudget::default(), &progress);
        for number in 0..soups {
            let soup = recipe.soup(number).unwrap();
            let outcomes = [runner.settle(soup.clone()).unwrap(), runner.settle_in_a_world(soup).unwrap()];
            let [quick, plain] = outcomes.map(|outcome| {
                let SoupOutcome::Settled(ash) = outcome else { return None };
                let later = 100_000 - i64::try_from(ash.generation).unwrap();
                Some(ash.objects.iter().map(|placed| placed.at(later)).collect::<BTreeSet<_>>())
            });
            assert_eq!(quick, plain, "soup {number} of {recipe:?}");
        }
    }
}

#[test]
fn a_puffer_and_a_replicator_are_named() {
    let progress = Progress::default();
    for (rule, rle, expected) in [
        ("B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", "puffer · period 288 · c/12"),
        ("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!", "replicator · c/6"),
    ] {
        let start = crate::read(format!("x = 0, y = 0, rule = {rule}\n{rle}").as_bytes()).unwrap().world.state();
        let mut runner = SoupRunner::new(recipe(rule, "C1").rule, MemoryBudget::default(), &progress);
        let name = if let SoupOutcome::Growing(name) = runner.settle(start).unwrap() { name } else { String::new() };
        assert_eq!(name, expected);
    }
}

#[test]
fn the_longest_lived_soup_is_kept_with_the_generation_that_the_verdict_gives() {
    let recipe = recipe("Life", "C1");
    let (budget, progress) = (MemoryBudget::default(), Progress::default());
    let kept = tally(recipe, 60, 3).longest_lived;
    let found = lifespans(recipe, kept.iter().map(|long_lived| long_lived.soup), budget, &progress).unwrap();
    let (number, lifespan) = lifespans(recipe, 0..60, budget, &progress).unwrap()[0];
    assert_eq!((found.len(), found[0]), (8, (number, lifespan)));
    let (finding, _) = judge(&recipe.soup(number).unwrap(), 60_000, Settings::default(), &progress);
    assert_eq!(finding.state.generation, lifespan);
}
