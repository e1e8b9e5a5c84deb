//! The compiled form of a `@TABLE`, which tries 64 transitions at once.
//!
//! A transition lists the states that it accepts for each input (the cell and its neighbours), and gives a result. Here
//! every value of a bound variable and every arrangement that the symmetry allows is a transition of its own.
//!
//! For each input and each state there is a word, with a bit for each transition that accepts that state at that input.
//! The AND of a block's words leaves the transitions that match the block, and the lowest bit is the first of them.

use super::symmetry::TableNeighbourhood;
use crate::life::cells::State;
use crate::life::rule::block::Block;

/// The number of transitions that are tried at once, which is one for each bit of a word.
const GROUP_SIZE: usize = 64;

pub struct Transitions {
    pub last_state: State,
    pub layout: TableNeighbourhood,
    /// The words of accepting transitions, indexed by group of 64 transitions, then by input, then by state.
    accepting: Vec<u64>,
    results: Vec<State>,
}

impl Transitions {
    pub fn new(last_state: State, layout: TableNeighbourhood) -> Self {
        Self { last_state, layout, accepting: Vec::new(), results: Vec::new() }
    }

    fn states(&self) -> usize {
        usize::from(self.last_state) + 1
    }

    fn words_per_group(&self) -> usize {
        self.layout.places().len() * self.states()
    }

    pub fn len(&self) -> usize {
        self.results.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.accepting.capacity() * size_of::<u64>() + self.results.capacity()
    }

    /// Returns the bytes that `count` transitions would take, doubled to allow for the growth of the vectors.
    pub fn bytes_for(&self, count: usize) -> u64 {
        2 * (count as u64 + count.div_ceil(GROUP_SIZE) as u64 * self.words_per_group() as u64 * size_of::<u64>() as u64)
    }

    /// Adds a transition. `inputs` yields the states that each input accepts, in the order of
    /// [`TableNeighbourhood::places`].
    pub fn push<'a>(&mut self, inputs: impl Iterator<Item = &'a [State]>, result: State) {
        let (states, words) = (self.states(), self.words_per_group());
        let (group, bit) = (self.len() / GROUP_SIZE, self.len() % GROUP_SIZE);
        self.accepting.resize((group + 1) * words, 0);
        for (words, accepted) in self.accepting[group * words..].chunks_mut(states).zip(inputs) {
            for &state in accepted {
                words[usize::from(state)] |= 1 << bit;
            }
        }
        self.results.push(result);
    }

    /// Returns the result of the first transition that matches `block`. If none matches, the cell keeps its state.
    pub fn next(&self, block: Block) -> State {
        for (words, results) in self.accepting.chunks(self.words_per_group()).zip(self.results.chunks(GROUP_SIZE)) {
            let inputs = words.chunks(self.states()).zip(self.layout.places());
            let matching = inputs.fold(u64::MAX, |all, (words, &place)| all & words[usize::from(block.0[place])]);
            if matching != 0 {
                return results[matching.trailing_zeros() as usize];
            }
        }
        block.centre()
    }
}
