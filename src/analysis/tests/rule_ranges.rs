//! Holds the range of rules in which an object works to the naive stepper.

use super::*;
use crate::life::{BinaryRule, Transition, TransitionSet};
use crate::testing::{cells_of, naive_advance};

fn range_of(state: &WorldState) -> Option<RuleRange> {
    Identity::of(state, &finding(state, 1000), Settings::default(), &Progress::default()).unwrap().rule_range()
}

#[test]
fn a_gliders_range_is_the_known_one() {
    let range = range_of(&entry("Glider")).unwrap();
    assert_eq!(
        [range.min(), range.max()].map(|rule| rule.to_string()),
        ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]
    );
}

#[test]
fn switching_a_transition_changes_a_phase_exactly_when_the_range_fixes_it() {
    let life = TransitionSet::of(BinaryRule::LIFE).unwrap();
    for (name, period) in [("Block", 1), ("Toad", 2), ("Lightweight spaceship", 4), ("Figure eight", 8)] {
        let start = entry(name);
        let range = range_of(&start).unwrap();
        let phases = |rule: TransitionSet| -> Vec<CellSet> {
            let next = |cells: &CellSet| Some(naive_advance(cells, rule.to_rule().into(), Topology::Unlimited, 1));
            std::iter::successors(Some(cells_of(start.alive())), next).take(period + 1).collect()
        };
        for transition in Transition::all().skip(1) {
            let rule = life.switching(transition.into());
            assert_eq!(range.includes(rule), phases(rule) == phases(life), "{name}, {transition}");
        }
    }
}

#[test]
fn there_is_no_range_under_a_hexagonal_rule_or_for_what_never_repeats() {
    assert!(range_of(&entry("Gosper gun")).is_none());
    assert!(range_of(&WorldState { rule: "B5/S23H".parse().unwrap(), ..entry("Block") }).is_none());
}
