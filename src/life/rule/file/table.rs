//! Reads a `@TABLE`: a header, and then variables and transitions.
//!
//! A variable stands for a set of states. It is "bound" if it appears more than once in a transition, and then has the
//! same value at each appearance.
//!
//! A transition is a line that lists inputs (the states of a cell and its neighbours), and then the cell's next state.
//! The layout is the neighbourhood that the header names, which fixes the number and order of the inputs.

use std::collections::BTreeMap;
use std::{iter, slice};

use super::flaw::Flaw;
use super::sections::Section;
use super::symmetry::{TableNeighbourhood, TableSymmetry};
use super::transitions::Transitions;
use crate::life::budget::MemoryBudget;
use crate::life::cells::State;
use crate::life::numbers::{grouped, listed, quoted};
use crate::life::progress::Progress;

/// The most transitions that a table may have, after its bound variables and symmetries have been written out.
const MOST_TRANSITIONS: usize = 1 << 22;

#[derive(Default)]
struct TableHeader<'a> {
    last_state: Option<State>,
    layout: Option<TableNeighbourhood>,
    /// The line number and name of the symmetry. The name can be checked only once the layout is known.
    symmetry: Option<(usize, &'a str)>,
}

/// A table whose variables and transitions are being read.
struct RuleTable<'a> {
    symmetry: TableSymmetry,
    variables: BTreeMap<&'a str, Vec<State>>,
    transitions: Transitions,
    budget: MemoryBudget,
    progress: &'a Progress,
}

pub fn parse(section: &Section<'_>, budget: MemoryBudget, progress: &Progress) -> Result<Transitions, Flaw> {
    let mut lines = section.lines().peekable();
    let mut header = TableHeader::default();
    while let Some((number, line)) = lines.next_if(|(_, line)| line.contains(':')) {
        header.read(number, line).map_err(|cause| Flaw::at(number, cause))?;
    }
    let first_body_line = lines.peek().map_or(section.line, |&(number, _)| number);
    let TableHeader { last_state: Some(last_state), layout: Some(layout), symmetry: Some(symmetry) } = header else {
        return Err(Flaw::at(first_body_line, "a table starts with n_states:, neighborhood: and symmetries:"));
    };
    let symmetry = symmetry_named(layout, symmetry)?;
    let transitions = Transitions::new(last_state, layout);
    let mut table = RuleTable { symmetry, variables: BTreeMap::new(), transitions, budget, progress };
    for (number, line) in lines {
        progress.check()?;
        if let Some(definition) = line.strip_prefix("var")
            && definition.starts_with(char::is_whitespace)
        {
            table.define(definition).map_err(|cause| Flaw::at(number, cause))?;
        } else if let Some((key, name)) = line.split_once(':')
            && key.trim() == "symmetries"
        {
            table.symmetry = symmetry_named(layout, (number, name.trim()))?;
        } else {
            table.add(number, line)?;
        }
    }
    Ok(table.transitions)
}

/// Looks up `name` in `choices`, whatever its case. The error says that the name is not `what`, and lists the choices.
fn named<T: Copy>(choices: &[(&str, T)], name: &str, what: &str) -> Result<T, String> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let all = || listed(choices.iter().map(|(name, _)| name), "or");
    found.map(|&(_, value)| value).ok_or_else(|| format!("{} is not {what}; write {}", quoted(name), all()))
}

fn symmetry_named(layout: TableNeighbourhood, (line, name): (usize, &str)) -> Result<TableSymmetry, Flaw> {
    named(layout.symmetries(), name, "a symmetry of this neighborhood").map_err(|cause| Flaw::at(line, cause))
}

/// Reads a number of states, and returns the highest state, which is one less.
pub fn parse_last_state(count: &str) -> Result<State, String> {
    let last = count.parse::<u16>().ok().filter(|&count| count >= 2).and_then(|count| State::try_from(count - 1).ok());
    last.ok_or_else(|| format!("{} is not a number of states from 2 to 256", quoted(count)))
}

impl<'a> TableHeader<'a> {
    fn read(&mut self, number: usize, line: &'a str) -> Result<(), String> {
        let (key, value) = line.split_once(':').unwrap_or_default();
        let value = value.trim();
        match key.trim() {
            "n_states" => self.last_state = Some(parse_last_state(value)?),
            "neighborhood" | "neighbourhood" => {
                self.layout = Some(named(&TableNeighbourhood::NAMES, value, "a neighborhood")?)
            }
            "symmetries" => self.symmetry = Some((number, value)),
            other => return Err(format!("{} is not n_states, neighborhood or symmetries", quoted(other))),
        }
        Ok(())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> RuleTable<'a> {
    /// Returns the states that `word` stands for. The word is a variable's name or a state's number.
    fn values(&self, word: &str) -> Result<Vec<State>, String> {
        let last = self.transitions.last_state;
        if let Some(values) = self.variables.get(word) {
            return Ok(values.clone());
        }
        let Ok(number) = word.parse::<u64>() else {
            return Err(format!("{} is neither a state nor a variable defined above", quoted(word)));
        };
        match State::try_from(number) {
            Ok(state) if state <= last => Ok(vec![state]),
            _ => Err(format!("there is no state {number}; n_states allows 0 to {last}")),
        }
    }

    /// Adds a variable. `definition` is the text after `var`, such as `a={0,1}`.
    fn define(&mut self, definition: &'a str) -> Result<(), String> {
        let mut words = words(definition);
        let name = words.next().unwrap_or_default();
        let mut values = Vec::new();
        for word in words {
            for value in self.values(word)? {
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        if values.is_empty() {
            return Err("a variable has a name and some states, as in var a={0,1}".into());
        }
        self.variables.insert(name, values);
        Ok(())
    }

    /// Splits a transition's line into its inputs and its result. As in Golly, whatever follows the result is ignored.
    fn terms<'l>(&self, line: &'l str) -> Result<Vec<&'l str>, String> {
        let wanted = self.transitions.layout.places().len() + 1;
        let mut terms: Vec<&str> = words(line).take(wanted).collect();
        // If every state is a single digit, a transition may be written with no separators.
        if let [digits] = terms[..]
            && self.transitions.last_state < 10
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            terms = digits.split_inclusive(|_| true).take(wanted).collect();
        }
        if terms.len() < wanted {
            return Err(format!("a transition here has {wanted} entries, and this has {}", terms.len()));
        }
        Ok(terms)
    }

    /// Adds the transition on line `number`, once for each value of its bound variables and each arrangement of its
    /// neighbours that the symmetry allows.
    fn add(&mut self, number: usize, line: &str) -> Result<(), Flaw> {
        let flaw = |cause: String| Flaw::at(number, cause);
        let terms = self.terms(line).map_err(flaw)?;
        let values: Vec<Vec<State>> =
            terms.iter().map(|term| self.values(term)).collect::<Result<_, _>>().map_err(flaw)?;
        // `bound` maps each bound variable to the index of its last appearance. The variable whose name sorts first
        // varies fastest.
        let is_bound =
            |index: usize| values[index].len() > 1 && terms.iter().filter(|&&term| term == terms[index]).count() > 1;
        let bound: BTreeMap<&str, usize> =
            (0..terms.len()).filter(|&index| is_bound(index)).map(|index| (terms[index], index)).collect();
        let result = terms.len() - 1;
        if values[result].len() > 1 && !is_bound(result) {
            return Err(flaw(format!("the result {} must also be one of the inputs", quoted(terms[result]))));
        }
        let bindings = bound.values().fold(1_usize, |all, &index| all.saturating_mul(values[index].len()));
        self.check_room(number, bindings)?;
        for binding in 0..bindings {
            let mut sets: Vec<&[State]> = values.iter().map(Vec::as_slice).collect();
            // `binding` is read as a number with one digit for each bound variable. The digit picks its value.
            let mut digits = binding;
            for (&name, &last_appearance) in &bound {
                let choices = &values[last_appearance];
                let chosen = slice::from_ref(&choices[digits % choices.len()]);
                digits /= choices.len();
                for (set, &term) in sets.iter_mut().zip(&terms) {
                    if term == name {
                        *set = chosen;
                    }
                }
            }
            let arrangements = self.symmetry.arrangements(&sets[1..result]);
            self.check_room(number, arrangements.len())?;
            for neighbours in arrangements {
                self.transitions.push(iter::once(sets[0]).chain(neighbours), sets[result][0]);
            }
        }
        Ok(())
    }

    /// Checks that `more` transitions would fit the limit and the budget. `number` is the line to blame if not.
    fn check_room(&self, number: usize, more: usize) -> Result<(), Flaw> {
        let count = self.transitions.len().saturating_add(more);
        if count > MOST_TRANSITIONS {
            let most = grouped(MOST_TRANSITIONS);
            return Err(Flaw::at(
                number,
                format_args!("written out, the table passes the limit of {most} transitions"),
            ));
        }
        self.budget.check(self.transitions.bytes_for(count))?;
        Ok(self.progress.check()?)
    }
}
