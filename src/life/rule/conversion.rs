//! Converts cells from one rule's states to another's, and turns history on and off.
//!
//! History and Super are families of rules that add states to a two-state rule, their base. The added states record
//! where cells have lived (trails) and which cells the user has picked out (marks).

use std::array;

use super::marked::{MARKED_ALIVE, MARKED_DEAD, MarkedRule, Marking, WAS_ALIVE};
use super::{Family, Rule};
use crate::life::cells::{Cells, State, StateMap};
use crate::life::pattern::Pattern;

/// What a rule's states above 1 stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateMeaning {
    /// The higher states are cells that are dying. Two-state rules belong here too, though they have no such states.
    Dying,
    /// The higher states are the trails and marks of History or Super.
    History,
    /// The higher states have meanings that are peculiar to the rule.
    Own,
}

/// Returns the map that applies `change` to every state but 0.
fn map_of(change: impl Fn(State) -> State) -> StateMap {
    array::from_fn(|state| match State::try_from(state) {
        Ok(state @ 1..) => change(state),
        _ => 0,
    })
}

impl Rule {
    pub(crate) fn meaning(self) -> StateMeaning {
        match self.0 {
            Family::Binary(_) | Family::Generations { .. } | Family::Range(_) => StateMeaning::Dying,
            Family::Marked(_) if self.keeps_history() => StateMeaning::History,
            Family::Marked(_) | Family::VonNeumann(_) | Family::File(_) => StateMeaning::Own,
        }
    }

    /// Returns the cells that count as live neighbours, or `None` if the rule's states are not stages of life.
    pub(crate) fn counted_among(self, cells: &Cells) -> Option<Pattern> {
        match self.meaning() {
            StateMeaning::Dying => Some(cells.in_state(1)),
            StateMeaning::History => Some(self.alive_among(cells).clone()),
            StateMeaning::Own => None,
        }
    }

    /// Tells whether the rule's cells are born and die, rather than merely change state.
    pub(crate) fn has_stages_of_life(self) -> bool {
        self.meaning() != StateMeaning::Own
    }

    /// Returns what each of this rule's states becomes under `other`. A state is kept if it means the same under both
    /// rules. Otherwise live states become 1, and dead marks and dying cells become 0.
    pub(crate) fn states_under(self, other: Self) -> StateMap {
        let is_alike = self.meaning() == other.meaning();
        map_of(|state| match state {
            // No cell has a state beyond its own rule's, and a map that changes nothing costs nothing.
            _ if is_alike && (state <= other.last_state() || state > self.last_state()) => state,
            2.. if self.meaning() == StateMeaning::Dying => 0,
            _ => self.is_alive(state).into(),
        })
    }

    /// Returns the part of `pasted` that is put down when it is pasted over `kept`. Under History and Super, a pasted
    /// trail ("was alive") only records the past, so it does not replace an occupied cell.
    pub(crate) fn laid_over(self, pasted: &Cells, kept: &Cells) -> Cells {
        if !self.keeps_history() {
            return pasted.clone();
        }
        pasted.without(&pasted.in_state(WAS_ALIVE).intersection(kept.occupied()))
    }

    /// Returns the History form of a two-state rule, or the base of a History or Super rule. Returns `None` if the rule
    /// cannot have history.
    pub(crate) fn with_history_switched(self) -> Option<Self> {
        match self.0 {
            Family::Marked(marked) if self.keeps_history() => Some(Self(Family::Binary(marked.base))),
            Family::Binary(base) if !self.alternates() && base.wolfram_number().is_none() => {
                let marked = MarkedRule { base, neighbourhood: base.neighbourhood(), marking: Marking::History };
                Some(Self(Family::Marked(marked)))
            }
            _ => None,
        }
    }
}

/// Returns the map that marks every cell in state 1 under History or Super. A marked cell stays marked when it dies.
pub fn marking() -> StateMap {
    map_of(|state| if state == 1 { MARKED_ALIVE } else { state })
}

/// Returns the map that takes the marks of [`marking`] off both live and dead cells.
pub fn unmarking() -> StateMap {
    map_of(|state| match state {
        MARKED_ALIVE => 1,
        MARKED_DEAD => 0,
        _ => state,
    })
}
