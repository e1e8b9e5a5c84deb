//! Defines the `@TABLE` section of a rule file, by trying each transition in turn.

use std::collections::BTreeMap;
use std::fmt;

use super::*;

/// Variables that a transition may name more than once. They are declared in this order, which is not their order by
/// bytes, with or without regard to case.
const SHARED_NAMES: [&str; 3] = ["b", "C", "a"];

#[derive(Clone, Copy)]
enum Symmetry {
    /// The neighbours may take `turns` evenly spaced rotations, and their mirror images if `reflects` is true.
    Rigid {
        turns: usize,
        reflects: bool,
    },
    Permute,
}

const fn rotations(turns: usize) -> Symmetry {
    Symmetry::Rigid { turns, reflects: false }
}

const fn reflections(turns: usize) -> Symmetry {
    Symmetry::Rigid { turns, reflects: true }
}

#[derive(Clone, Copy)]
struct Layout {
    name: &'static str,
    neighbours: &'static [Offset],
    symmetry_name: &'static str,
    symmetry: Symmetry,
}

/// Lists every neighbourhood with every symmetry that it allows.
fn layouts() -> Vec<Layout> {
    let common = [("none", rotations(1)), ("permute", Symmetry::Permute)];
    let square =
        [("rotate4", rotations(4)), ("rotate4reflect", reflections(4)), ("reflect_horizontal", reflections(1))];
    let eightfold = [("rotate8", rotations(8)), ("rotate8reflect", reflections(8))];
    let hexagonal = [
        ("rotate2", rotations(2)),
        ("rotate3", rotations(3)),
        ("rotate6", rotations(6)),
        ("rotate6reflect", reflections(6)),
    ];
    let mut layouts = Vec::new();
    for (name, neighbours, symmetries) in [
        ("vonNeumann", VON_NEUMANN, square.to_vec()),
        ("Moore", MOORE, [&square[..], &eightfold].concat()),
        ("hexagonal", HEXAGONAL, hexagonal.to_vec()),
        // With only two neighbours, swapping east and west is the same as a half turn.
        ("oneDimensional", &[W, E], vec![("reflect", rotations(2))]),
    ] {
        for (symmetry_name, symmetry) in common.into_iter().chain(symmetries) {
            layouts.push(Layout { name, neighbours, symmetry_name, symmetry });
        }
    }
    layouts
}

#[derive(Clone, PartialEq)]
enum Entry {
    State(State),
    Variable(String),
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State(state) => state.fmt(f),
            Self::Variable(name) => name.fmt(f),
        }
    }
}

/// The values of each variable, by its name.
type Variables = BTreeMap<String, Vec<State>>;

/// A transition in which each bound variable has been given one value.
struct Transition {
    centre: Vec<State>,
    neighbours: Vec<Vec<State>>,
    result: State,
}

impl Transition {
    /// Writes out a line of a table once for each binding of its variables, in the order in which they are tried.
    fn all_of(line: &[Entry], variables: &Variables) -> Vec<Self> {
        let mut bindings = vec![variables.clone()];
        // The names come in order of their bytes, so the first name varies fastest.
        for (name, values) in variables {
            let variable = Entry::Variable(name.clone());
            if line.iter().filter(|&entry| *entry == variable).count() < 2 {
                continue;
            }
            let earlier = std::mem::take(&mut bindings);
            for &value in values {
                for mut binding in earlier.iter().cloned() {
                    binding.insert(name.clone(), vec![value]);
                    bindings.push(binding);
                }
            }
        }
        bindings.iter().map(|binding| Self::new(line, binding)).collect()
    }

    fn new(line: &[Entry], binding: &Variables) -> Self {
        let values = |entry: &Entry| match entry {
            Entry::State(state) => vec![*state],
            Entry::Variable(name) => binding[name].clone(),
        };
        let last = line.len() - 1;
        Self {
            centre: values(&line[0]),
            neighbours: line[1..last].iter().map(values).collect(),
            result: values(&line[last])[0],
        }
    }

    fn matches(&self, centre: State, near: &[State], symmetry: Symmetry) -> bool {
        if !self.centre.contains(&centre) {
            return false;
        }
        let Symmetry::Rigid { turns, reflects } = symmetry else {
            return fits_in_some_order(&self.neighbours, near);
        };
        let count = near.len();
        let fits = |place_of: &dyn Fn(usize) -> usize| {
            (0..count).all(|index| self.neighbours[index].contains(&near[place_of(index) % count]))
        };
        // The neighbours go clockwise from the north, so going anticlockwise swaps east and west.
        let mut starts = (0..count).step_by(count / turns);
        starts.any(|start| fits(&|index| start + index) || (reflects && fits(&|index| start + count - index)))
    }
}

/// Tells whether each of the sets in `wanted` can take a different one of `states`.
fn fits_in_some_order(wanted: &[Vec<State>], states: &[State]) -> bool {
    let Some((first, others)) = wanted.split_first() else { return true };
    first.iter().any(|value| {
        let Some(index) = states.iter().position(|state| state == value) else { return false };
        let mut rest = states.to_vec();
        rest.remove(index);
        fits_in_some_order(others, &rest)
    })
}

struct Table {
    layout: Layout,
    text: String,
    transitions: Vec<Transition>,
}

impl Table {
    /// Draws a table that mentions only `states`, the last of which is the rule's highest.
    fn random(random: &mut Rng, layout: Layout, states: &[State]) -> Self {
        let inputs = 1 + layout.neighbours.len();
        let mut lines = vec![
            "@RULE Random\n@TABLE".to_owned(),
            format!("n_states:{}", u16::from(states[states.len() - 1]) + 1),
            format!("neighborhood:{}", layout.name),
            format!("symmetries:{}", layout.symmetry_name),
        ];
        let mut variables = Variables::new();
        for name in SHARED_NAMES {
            let mut values = states.to_vec();
            random.shuffle(&mut values);
            values.truncate(random.usize(1..=3));
            lines.push(format!("var {name}={{{}}}", joined(&values, ",")));
            variables.insert(name.into(), values);
        }
        // Each input has a variable of its own that matches anything. Its declaration includes an earlier variable.
        for input in 0..inputs {
            let included = pick(random, &SHARED_NAMES);
            let others = states.iter().filter(|state| !variables[included].contains(state));
            let others: Vec<State> = others.copied().collect();
            let items = [included.to_owned()].into_iter().chain(others.iter().map(State::to_string));
            lines.push(format!("var any{input}={{{}}}", joined(items, ",")));
            variables.insert(format!("any{input}"), [&variables[included][..], &others].concat());
        }
        // The first transition keeps empty space empty.
        let mut rows = vec![vec![Entry::State(0); inputs + 1]];
        rows.extend((0..6).map(|_| random_line(random, inputs, states)));
        lines.extend(rows.iter().map(|row| joined(row, pick(random, &[",", ", ", " "]))));
        let transitions = rows.iter().flat_map(|row| Transition::all_of(row, &variables)).collect();
        Self { layout, text: lines.join("\n"), transitions }
    }
}

/// Draws the entries of a transition. Most inputs match anything, so that the transition often applies.
fn random_line(random: &mut Rng, inputs: usize, states: &[State]) -> Vec<Entry> {
    let mut line: Vec<Entry> = (0..inputs).map(|input| Entry::Variable(format!("any{input}"))).collect();
    for _ in 0..random.usize(2..=inputs.min(6)) {
        line[random.usize(..inputs)] = match random.u8(..3) {
            0 => Entry::State(pick(random, states)),
            _ => Entry::Variable(pick(random, &SHARED_NAMES).into()),
        };
    }
    let result = if random.u8(..3) == 0 { Entry::State(pick(random, states)) } else { pick(random, &line) };
    line.push(result);
    line
}

impl Definition for Table {
    fn text(&self) -> String {
        self.text.clone()
    }

    fn next(&self, view: View) -> State {
        let centre = view.state(CENTRE);
        let near = view.states(self.layout.neighbours);
        let first = self.transitions.iter().find(|transition| transition.matches(centre, &near, self.layout.symmetry));
        first.map_or(centre, |transition| transition.result)
    }
}

#[test]
fn tables_of_every_neighbourhood_and_symmetry_take_their_first_match() {
    let random = &mut Rng::with_seed(1970);
    for layout in layouts() {
        for states in [&[0, 1][..], &[0, 1, 2], &[0, 1, 2, 3], &[0, 7, 12], &[0, 1, 64, 255]] {
            assert_engines_follow(&Table::random(random, layout, states), &soup_from(random, states));
        }
    }
}
