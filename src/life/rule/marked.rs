//! The History, Super and Investigator families. Each adds states to a two-state rule, which is called its base.
//!
//! Under History and Super, odd states are alive and even states are dead. The extra states record where cells have
//! lived, carry marks and colours, or form walls. Under Investigator, the extra states are fixed cells that affect
//! their neighbours. `words.rs` names every state.

use super::binary::{BinaryRule, Neighbourhood};
use super::block::Block;
use crate::life::cells::State;

const DEAD: State = 0;
const ALIVE: State = 1;

// The states of History and Super.

/// A dead cell that was once alive.
pub const WAS_ALIVE: State = 2;
/// A live cell that carries a mark.
pub const MARKED_ALIVE: State = 3;
/// A dead cell that carries a mark.
pub const MARKED_DEAD: State = 4;
/// A live cell of the starting pattern, which leaves a mark when it dies.
const START_ALIVE: State = 5;
/// A cell that never changes and kills its live neighbours.
pub const WALL: State = 6;

// The states that only Super has.

const SECOND_MARK_ALIVE: State = 7;
const SECOND_MARK_DEAD: State = 8;
/// A live cell whose colour can be inherited. The next state is the trail that it leaves.
const FIRST_COLOUR: State = 9;
const SECOND_COLOUR: State = 11;
/// A live cell that leaves no trail. The odd states above it are the same in other colours, and the even states above
/// it are labels, which are dead cells that annotate a pattern.
const NO_TRAIL: State = 13;
const FADING_LABEL: State = 14;
const FUSE_LABEL: State = 16;
const CYCLING_LABEL_1: State = 18;
const CYCLING_LABEL_2: State = 20;
const CYCLING_LABEL_3: State = 22;
const SPREADING_LABEL: State = 24;
const LAST_SUPER_STATE: State = 25;

// The states of Investigator. A killer kills its live neighbours, and a breeder brings its dead neighbours to life. A
// name that ends in `ON` or `OFF` is one phase of a cell that blinks. State 5 is always dead and affects nothing.

const KILLER_ALIVE: State = 2;
const KILLER_DEAD: State = 3;
const ALWAYS_ALIVE: State = 4;
const KILLER_ON: State = 6;
const KILLER_OFF: State = 7;
const BREEDER_ALIVE: State = 8;
const BREEDER_DEAD: State = 9;
const BLINKING_ON: State = 10;
const BLINKING_OFF: State = 11;
const BREEDER_ON: State = 12;
const BREEDER_OFF: State = 13;
const KILLER_AND_BREEDER: State = 14;
/// A cell that counts as alive, but beside which the base rule gives a birth only with an ordinary live neighbour.
const NEEDS_HELP: State = 15;
const KILLER_NEEDS_HELP: State = 16;
/// A cell that only its dead neighbours count as alive.
const ALIVE_TO_DEAD: State = 17;
/// A cell that only its live neighbours count as alive.
const ALIVE_TO_LIVING: State = 18;
const SWAPPING_TO_DEAD: State = 19;
const SWAPPING_TO_LIVING: State = 20;

const KILLERS: [State; 6] = [KILLER_ALIVE, KILLER_DEAD, KILLER_ON, KILLER_OFF, KILLER_AND_BREEDER, KILLER_NEEDS_HELP];
const BREEDERS: [State; 5] = [BREEDER_ALIVE, BREEDER_DEAD, BREEDER_ON, BREEDER_OFF, KILLER_AND_BREEDER];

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
            Self::History => WALL,
            Self::Super => LAST_SUPER_STATE,
            Self::Investigator => SWAPPING_TO_LIVING,
        }
    }
}

/// A rule of the History, Super or Investigator family.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MarkedRule {
    /// The two-state rule that decides births and survivals. Its background never alternates.
    pub base: BinaryRule,
    /// The neighbours whose extra states affect a cell, even if the base rule ignores some of them.
    pub neighbourhood: Neighbourhood,
    pub marking: Marking,
}

/// A set of states below 32, in which bit n stands for state n.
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
    fn only_member_except(self, ignored: State) -> Option<State> {
        let others = self.0 & !(1 << ignored);
        if others.is_power_of_two() { State::try_from(others.trailing_zeros()).ok() } else { None }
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

    /// Returns the next state of the middle cell under Investigator. `near` holds the states of its neighbours.
    fn next_under_investigation(self, block: Block, near: States) -> State {
        let centre = block.centre();
        let counts_as_alive = |state| match state {
            ALIVE | KILLER_ALIVE | ALWAYS_ALIVE | KILLER_ON | BREEDER_ALIVE | BLINKING_ON | BREEDER_ON | NEEDS_HELP
            | KILLER_NEEDS_HELP => true,
            ALIVE_TO_DEAD | SWAPPING_TO_DEAD => centre == DEAD,
            ALIVE_TO_LIVING | SWAPPING_TO_LIVING => centre == ALIVE,
            _ => false,
        };
        match centre {
            // The two phases of a cell that blinks or swaps are consecutive states.
            KILLER_ON | BLINKING_ON | BREEDER_ON | SWAPPING_TO_DEAD => centre + 1,
            KILLER_OFF | BLINKING_OFF | BREEDER_OFF | SWAPPING_TO_LIVING => centre - 1,
            // The other extra states never change.
            2.. => centre,
            ALIVE if near.has_any(KILLERS) => DEAD,
            DEAD if near.has_any(BREEDERS) => ALIVE,
            DEAD if near.has_any([NEEDS_HELP, KILLER_NEEDS_HELP]) && !near.has_any([ALIVE]) => DEAD,
            _ => self.base.lives_as_shown(block.bits(counts_as_alive), 0).into(),
        }
    }
}

/// Returns the next state of a cell under History or Super. `lives` tells whether the base rule makes the cell alive,
/// and `near` holds the states of its neighbours.
fn next_with_history(state: State, lives: bool, near: States, marking: Marking) -> State {
    let is_alive = state % 2 == 1;
    let is_by_a_wall = near.has_any([WALL]);
    let parents = States(near.0 & States::ODD.0);
    let is_touched = parents != States(0) || near.has_any([FADING_LABEL]);
    match state {
        WALL => WALL,
        SECOND_MARK_ALIVE | SECOND_MARK_DEAD | NO_TRAIL.. if is_by_a_wall => DEAD,
        _ if is_alive && lives && !is_by_a_wall => state,

        // A live cell dies. Where a state has a dead form, that form is the next state.
        ALIVE | MARKED_ALIVE | SECOND_MARK_ALIVE | FIRST_COLOUR | SECOND_COLOUR => state + 1,
        START_ALIVE => MARKED_DEAD,
        _ if is_alive => DEAD,

        // A dead cell is born, and keeps any mark.
        MARKED_DEAD | SECOND_MARK_DEAD if lives => state - 1,
        _ if lives && marking == Marking::History => ALIVE,
        _ if lives => inherited(parents),

        // A dead cell stays dead, but its label may change.
        FADING_LABEL => DEAD,
        FUSE_LABEL if is_touched => FADING_LABEL,
        CYCLING_LABEL_1 if near.has_any([CYCLING_LABEL_3]) => CYCLING_LABEL_3,
        CYCLING_LABEL_2 if near.has_any([CYCLING_LABEL_1]) => CYCLING_LABEL_1,
        CYCLING_LABEL_3 if near.has_any([CYCLING_LABEL_2]) => CYCLING_LABEL_2,
        SPREADING_LABEL if is_touched || near.has_any([CYCLING_LABEL_1]) => CYCLING_LABEL_1,
        _ => state,
    }
}

/// Returns the state of a cell that is born under Super. `parents` holds the states of its live neighbours.
fn inherited(parents: States) -> State {
    if let Some(colour @ (FIRST_COLOUR | SECOND_COLOUR)) = parents.only_member_except(SECOND_MARK_ALIVE) {
        return colour;
    }
    if let Some(colour @ NO_TRAIL..) = parents.only_member_except(MARKED_ALIVE) {
        return colour;
    }
    let leaves_a_trail =
        parents == States(0) || parents.has_any([ALIVE, MARKED_ALIVE, START_ALIVE, FIRST_COLOUR, SECOND_COLOUR]);
    if leaves_a_trail { ALIVE } else { NO_TRAIL }
}
