//! History, Super and Investigator: a two-state rule, with more states that mark cells or steer them.

use super::binary::{BinaryRule, Neighbourhood};
use super::block::Block;
use crate::life::cells::State;

/// States that History and Super share.
pub const WAS_ALIVE: State = 2;
pub const MARKED_ALIVE: State = 3;
pub const MARKED_DEAD: State = 4;
pub const WALL: State = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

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
    /// Its background does not alternate.
    pub base: BinaryRule,
    /// Where the extra states take effect, even if the base rule ignores some of those cells.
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

    /// Its one member other than `ignored`.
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

/// The state of a cell that is born under Super.
fn inherited(parents: States) -> State {
    match (parents.only_beside(7), parents.only_beside(MARKED_ALIVE)) {
        (Some(state @ (9 | 11)), _) | (_, Some(state @ 13..)) => state,
        _ if parents == States(0) || parents.has_any([1, 3, 5, 9, 11]) => 1,
        _ => 13,
    }
}
