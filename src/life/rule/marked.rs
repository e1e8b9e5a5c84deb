//! The History, Super and Investigator families. Each adds states to a two-state rule, which is called its base.
//!
//! Under History and Super, odd states are alive and even states are dead. The extra states record where cells have
//! lived, carry marks and colours, or form walls. Under Investigator, the extra states are fixed cells that affect
//! their neighbours. `words.rs` names every state.

use super::binary::{BinaryRule, Neighbourhood};
use super::block::Block;
use crate::life::cells::State;

/// The state of a dead cell that was once alive, under History and Super.
pub const WAS_ALIVE: State = 2;
/// The state of a live cell that carries a mark, under History and Super.
pub const MARKED_ALIVE: State = 3;
/// The state of a dead cell that carries a mark, under History and Super.
pub const MARKED_DEAD: State = 4;
/// The state of a cell that never changes and kills its live neighbours, under History and Super.
pub const WALL: State = 6;

/// The set of extra states that a [`MarkedRule`] adds to its base rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// Returns the word that ends the rule's name, such as the `History` of `LifeHistory`.
    pub fn word(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn last_state(self) -> State {
        match self {
            Self::History => 6,
            Self::Super => 25,
            Self::Investigator => 20,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MarkedRule {
    /// The two-state rule that decides births and survivals. Its background never alternates.
    pub base: BinaryRule,
    /// The neighbours whose extra states affect a cell, even if the base rule ignores some of them.
    pub neighbourhood: Neighbourhood,
    pub marking: Marking,
}

/// A set of states below 32.
#[derive(Clone, Copy, PartialEq, Eq)]
struct States(u32);

impl States {
    const ODD: Self = Self(0xaaaa_aaaa);

    fn of(states: impl IntoIterator<Item = State>) -> Self {
        Self(states.into_iter().fold(0, |all, state| all | 1 << state))
    }

    fn has_any(self, states: impl IntoIterator<Item = State>) -> bool {
        self.0 & Self::of(states).0 != 0
    }

    /// Returns the set's only member apart from `ignored`, or `None` if it has no others or several.
    fn only_beside(self, ignored: State) -> Option<State> {
        let others = self.0 & !(1 << ignored);
        State::try_from(others.trailing_zeros()).ok().filter(|_| others.is_power_of_two())
    }
}

impl MarkedRule {
    pub fn next(self, block: Block) -> State {
        let near = States::of(block.neighbours(self.neighbourhood));
        match self.marking {
            Marking::History | Marking::Super => {
                let lives = self.base.lives_as_shown(block.bits(|state| state % 2 == 1), 0);
                next_with_history(block.centre(), lives, near, self.marking)
            }
            Marking::Investigator => self.next_under_investigation(block, near),
        }
    }

    fn next_under_investigation(self, block: Block, near: States) -> State {
        let centre = block.centre();
        let counts = |state| match state {
            1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
            17 | 19 => centre == 0,
            18 | 20 => centre == 1,
            _ => false,
        };
        match centre {
            6 | 10 | 12 | 19 => centre + 1,
            7 | 11 | 13 | 20 => centre - 1,
            2.. => centre,
            1 if near.has_any([2, 3, 6, 7, 14, 16]) => 0,
            0 if near.has_any([8, 9, 12, 13, 14]) => 1,
            0 if near.has_any([15, 16]) && !near.has_any([1]) => 0,
            _ => self.base.lives_as_shown(block.bits(counts), 0).into(),
        }
    }
}

/// Returns the next state of a cell under History or Super. `lives` tells whether the base rule makes the cell alive,
/// and `near` holds the states of its neighbours.
fn next_with_history(state: State, lives: bool, near: States, marking: Marking) -> State {
    let is_alive = state % 2 == 1;
    let is_by_a_wall = near.has_any([WALL]);
    let parents = States(near.0 & States::ODD.0);
    let is_touched = parents != States(0) || near.has_any([14]);
    match state {
        WALL => WALL,
        7 | 8 | 13.. if is_by_a_wall => 0,
        _ if is_alive && lives && !is_by_a_wall => state,
        1 | MARKED_ALIVE | 7 | 9 | 11 => state + 1,
        5 => MARKED_DEAD,
        _ if is_alive => 0,
        MARKED_DEAD | 8 if lives => state - 1,
        _ if lives && marking == Marking::History => 1,
        _ if lives => inherited(parents),
        14 => 0,
        16 if is_touched => 14,
        18 if near.has_any([22]) => 22,
        20 | 22 if near.has_any([state - 2]) => state - 2,
        24 if is_touched || near.has_any([18]) => 18,
        _ => state,
    }
}

/// Returns the state of a cell that is born under Super. `parents` holds the states of its live neighbours.
fn inherited(parents: States) -> State {
    match (parents.only_beside(7), parents.only_beside(MARKED_ALIVE)) {
        (Some(state @ (9 | 11)), _) | (_, Some(state @ 13..)) => state,
        _ if parents == States(0) || parents.has_any([1, 3, 5, 9, 11]) => 1,
        _ => 13,
    }
}
