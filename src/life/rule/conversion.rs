//! Taking cells from one rule to another, and turning history on and off.

use std::array;

use super::marked::{MARKED_ALIVE, MARKED_DEAD, MarkedRule, Marking, WAS_ALIVE};
use super::{Family, Rule};
use crate::life::cells::{Cells, State, StateMap};
use crate::life::pattern::Pattern;

/// What a rule's states above 1 stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// Cells that are dying, if it has such states at all.
    Dying,
    History,
    /// Whatever the rule makes of them.
    Own,
}

fn map_of(change: impl Fn(State) -> State) -> StateMap {
    array::from_fn(|state| State::try_from(state).ok().filter(|&state| state != 0).map_or(0, &change))
}

impl Rule {
    pub(crate) fn meaning(self) -> Meaning {
        match self.0 {
            Family::Binary(_) | Family::Generations { .. } | Family::Range(_) => Meaning::Dying,
            Family::Marked(_) if self.keeps_history() => Meaning::History,
            Family::Marked(_) | Family::VonNeumann(_) | Family::File(_) => Meaning::Own,
        }
    }

    /// The cells that count as live neighbours, if its states are stages of life.
    pub(crate) fn counted_among(self, cells: &Cells) -> Option<Pattern> {
        match self.meaning() {
            Meaning::Dying => Some(cells.in_state(1)),
            Meaning::History => Some(self.alive_among(cells).clone()),
            Meaning::Own => None,
        }
    }

    /// Whether its cells are born and die, and do not merely change.
    pub(crate) fn has_stages_of_life(self) -> bool {
        self.meaning() != Meaning::Own
    }

    /// What each state becomes under `other`. It is kept where it means the same there. Otherwise what lives becomes 1,
    /// and marks and dying cells go.
    pub(crate) fn states_under(self, other: Self) -> StateMap {
        let is_alike = self.meaning() == other.meaning();
        map_of(|state| match state {
            // No cell has a state beyond its own rule's, and a map that changes nothing costs nothing.
            _ if is_alike && (state <= other.last_state() || state > self.last_state()) => state,
            2.. if self.meaning() == Meaning::Dying => 0,
            _ => self.is_alive(state).into(),
        })
    }

    /// What is really put down when `pasted` goes over `kept`. A trail only tells of the past, and rubs nothing out.
    pub(crate) fn laid_over(self, pasted: &Cells, kept: &Cells) -> Cells {
        if !self.keeps_history() {
            return pasted.clone();
        }
        pasted.without(&pasted.in_state(WAS_ALIVE).intersection(kept.occupied()))
    }

    /// The same rule with history if it has none, and without if it has. `None` if it can have none.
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

/// Under history: marks every live cell. It stays marked when it dies.
pub fn marking() -> StateMap {
    map_of(|state| if state == 1 { MARKED_ALIVE } else { state })
}

/// Under history: takes those marks off again.
pub fn unmarking() -> StateMap {
    map_of(|state| match state {
        MARKED_ALIVE => 1,
        MARKED_DEAD => 0,
        _ => state,
    })
}
