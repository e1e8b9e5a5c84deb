//! Reads a `@TREE`: a decision tree that asks about one cell at each level.

use super::flaw::Flaw;
use super::sections::Section;
use super::table::parse_last_state;
use crate::life::budget::MemoryBudget;
use crate::life::cells::State;
use crate::life::numbers::quoted;
use crate::life::progress::Progress;
use crate::life::rule::binary::Neighbourhood;
use crate::life::rule::block::Block;

/// The places in a block that the tree asks about, from the root down. A tree with four neighbours skips the first four
/// places, which are the corners.
const PLACES: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub struct RuleTree {
    pub last_state: State,
    pub neighbourhood: Neighbourhood,
    /// One entry for each state of each node. An entry is the index of a node one level down or, at level 1, the
    /// resulting state.
    entries: Vec<usize>,
    /// The level of each node. The last node is the root.
    levels: Vec<usize>,
}

impl RuleTree {
    pub fn parse(section: &Section<'_>, budget: MemoryBudget, progress: &Progress) -> Result<Self, Flaw> {
        let mut lines = section.lines().peekable();
        let (mut last_state, mut neighbourhood, mut nodes) = (None, None, None);
        while let Some((number, line)) = lines.next_if(|(_, line)| line.contains('=')) {
            let (key, value) = line.split_once('=').unwrap_or_default();
            match (key.trim(), value.trim()) {
                ("num_states", count) => {
                    last_state = Some(parse_last_state(count).map_err(|cause| Flaw::at(number, cause))?)
                }
                ("num_neighbors", "4") => neighbourhood = Some(Neighbourhood::VonNeumann),
                ("num_neighbors", "8") => neighbourhood = Some(Neighbourhood::Moore),
                ("num_nodes", count) => nodes = count.parse::<usize>().ok(),
                _ => {
                    return Err(Flaw::at(number, "this is not num_states=, num_nodes=, or num_neighbors= with 4 or 8"));
                }
            }
        }
        let (Some(last_state), Some(neighbourhood), Some(nodes)) = (last_state, neighbourhood, nodes) else {
            return Err(Flaw::at(section.line, "a tree starts with num_states=, num_neighbors= and num_nodes="));
        };
        let mut tree = Self { last_state, neighbourhood, entries: Vec::new(), levels: Vec::new() };
        let mut last_line = section.line;
        for (number, line) in lines {
            progress.check()?;
            budget.check(2 * size_of_val(tree.entries.as_slice()) as u64)?;
            tree.add(line).map_err(|cause| Flaw::at(number, cause))?;
            last_line = number;
        }
        let top = tree.places().len();
        if tree.levels.len() != nodes || tree.levels.last() != Some(&top) {
            return Err(Flaw::at(
                last_line,
                format_args!("the tree must have {nodes} nodes, and end with one of level {top}"),
            ));
        }
        Ok(tree)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + (self.entries.capacity() + self.levels.capacity()) * size_of::<usize>()
    }

    fn states(&self) -> usize {
        usize::from(self.last_state) + 1
    }

    fn places(&self) -> &'static [usize] {
        &PLACES[8 - self.neighbourhood.size() as usize..]
    }

    /// Adds the node that `line` describes, as a level followed by one entry for each state.
    fn add(&mut self, line: &str) -> Result<(), String> {
        let number = |word: &str| word.parse().map_err(|_| format!("{} is not a number", quoted(word)));
        let numbers: Vec<usize> = line.split_whitespace().map(number).collect::<Result<_, _>>()?;
        let Some((&level @ 1..=9, entries)) =
            numbers.split_first().filter(|(_, entries)| entries.len() == self.states())
        else {
            return Err(format!("a node is a level from 1 to 9, and then {} entries", self.states()));
        };
        for &entry in entries {
            if level == 1 && entry >= self.states() {
                return Err(format!("there is no state {entry}"));
            }
            if level > 1 && self.levels.get(entry) != Some(&(level - 1)) {
                return Err(format!("node {entry} is not an earlier one of level {}", level - 1));
            }
        }
        self.entries.extend(entries);
        self.levels.push(level);
        Ok(())
    }

    /// Returns the next state of the middle cell of `block`, by walking down from the root.
    pub fn next(&self, block: Block) -> State {
        let down = |node: usize, &place: &usize| self.entries[node * self.states() + usize::from(block.0[place])];
        self.places().iter().fold(self.levels.len() - 1, down).to_le_bytes()[0]
    }
}
