//! Defines the History, Super and Investigator rules. States are written as the numbers that a pattern file holds.

use std::collections::BTreeSet;

use super::*;

/// A two-state rule that counts live neighbours.
struct Base {
    neighbours: &'static [Offset],
    suffix: &'static str,
    birth: Vec<usize>,
    survival: Vec<usize>,
}

impl Base {
    fn random(random: &mut Rng) -> Self {
        let (neighbours, suffix) = pick(random, &[(MOORE, ""), (MOORE, ""), (VON_NEUMANN, "V"), (HEXAGONAL, "H")]);
        let mut counts = |least| (least..=neighbours.len()).filter(|_| random.bool()).collect();
        Self { neighbours, suffix, birth: counts(1), survival: counts(0) }
    }

    fn text(&self) -> String {
        format!("B{}/S{}{}", joined(&self.birth, ""), joined(&self.survival, ""), self.suffix)
    }

    fn lives(&self, is_alive: bool, live_neighbours: usize) -> bool {
        if is_alive { self.survival.contains(&live_neighbours) } else { self.birth.contains(&live_neighbours) }
    }
}

fn is_odd(state: State) -> bool {
    state % 2 == 1
}

fn count_odd(states: &[State]) -> usize {
    states.iter().filter(|&&state| is_odd(state)).count()
}

fn has_any(states: &[State], wanted: &[State]) -> bool {
    states.iter().any(|state| wanted.contains(state))
}

struct History(Base);

impl Definition for History {
    fn text(&self) -> String {
        format!("{}History", self.0.text())
    }

    fn next(&self, view: View) -> State {
        let state = view.state(CENTRE);
        let near = view.states(self.0.neighbours);
        let lives = self.0.lives(is_odd(state), count_odd(&near));
        let dies = !lives || near.contains(&6);
        match state {
            0 | 2 if lives => 1,
            4 if lives => 3,
            1 if dies => 2,
            3 | 5 if dies => 4,
            _ => state,
        }
    }
}

struct Super(Base);

impl Definition for Super {
    fn text(&self) -> String {
        format!("{}Super", self.0.text())
    }

    fn next(&self, view: View) -> State {
        let state = view.state(CENTRE);
        let near = view.states(self.0.neighbours);
        let lives = self.0.lives(is_odd(state), count_odd(&near));
        let is_by_wall = near.contains(&6);
        let is_by_life = count_odd(&near) > 0;
        match state {
            6 => 6,
            7 | 8 | 13..=25 if is_by_wall => 0,
            _ if is_odd(state) && lives && !is_by_wall => state,
            1 => 2,
            3 | 5 => 4,
            7 | 9 | 11 => state + 1,
            _ if is_odd(state) => 0,
            4 if lives => 3,
            8 if lives => 7,
            _ if lives => inherited(&near),
            14 => 0,
            16 if is_by_life || near.contains(&14) => 14,
            18 if near.contains(&22) => 22,
            20 if near.contains(&18) => 18,
            22 if near.contains(&20) => 20,
            24 if is_by_life || has_any(&near, &[14, 18]) => 18,
            _ => state,
        }
    }
}

/// Returns the state in which a cell with the neighbours `near` is born under a Super rule.
fn inherited(near: &[State]) -> State {
    let parents: BTreeSet<State> = near.iter().copied().filter(|&state| is_odd(state)).collect();
    let parents_besides = |ignored| parents.iter().copied().filter(|&state| state != ignored).collect::<Vec<_>>();
    if let [state @ (9 | 11)] = parents_besides(7)[..] {
        return state;
    }
    if let [state @ 13..=25] = parents_besides(3)[..] {
        return state;
    }
    if has_any(near, &[1, 3, 5, 9, 11]) { 1 } else { 13 }
}

struct Investigator(Base);

impl Definition for Investigator {
    fn text(&self) -> String {
        format!("{}Investigator", self.0.text())
    }

    fn next(&self, view: View) -> State {
        let state = view.state(CENTRE);
        let near = view.states(self.0.neighbours);
        let counts_as_alive = |neighbour: State| match neighbour {
            1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
            17 | 19 => state == 0,
            18 | 20 => state == 1,
            _ => false,
        };
        let live_neighbours = near.iter().filter(|&&neighbour| counts_as_alive(neighbour)).count();
        match state {
            1 if has_any(&near, &[2, 3, 6, 7, 14, 16]) => 0,
            0 if has_any(&near, &[8, 9, 12, 13, 14]) => 1,
            0 if has_any(&near, &[15, 16]) && !near.contains(&1) => 0,
            0 | 1 => self.0.lives(state == 1, live_neighbours).into(),
            6 | 10 | 12 | 19 => state + 1,
            7 | 11 | 13 | 20 => state - 1,
            _ => state,
        }
    }
}

/// Checks `cases` random rules of one family. Each soup has only a few of the states up to `last`, because many
/// transitions need a neighbourhood from which most states are absent.
fn assert_family_follows<D: Definition>(family: fn(Base) -> D, last: State, cases: u64) {
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let mut states = pick(random, &[&[0][..], &[0, 0, 0, 1], &[0, 0, 1, 1]]).to_vec();
        for _ in 0..random.usize(2..8) {
            states.push(random.u8(1..=last));
        }
        assert_engines_follow(&family(Base::random(random)), &soup_from(random, &states));
    }
}

#[test]
fn history_rules_match_a_second_definition() {
    assert_family_follows(History, 6, 30);
}

#[test]
fn super_rules_match_a_second_definition() {
    assert_family_follows(Super, 25, 150);
}

#[test]
fn investigator_rules_match_a_second_definition() {
    assert_family_follows(Investigator, 20, 80);
}
