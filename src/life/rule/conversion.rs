//! Taking cells from one rule to another, and turning history on and off.

use std::array;

use super::marked::{MARKED_ALIVE, MARKED_DEAD, MarkedRule, Marking};
use super::rule::{Family, Rule};
use crate::life::cells::{State, StateMap};

fn map_of(change: impl Fn(State) -> State) -> StateMap {
    array::from_fn(|state| State::try_from(state).ok().filter(|&state| state != 0).map_or(0, &change))
}

impl Rule {
    /// Whether its higher states are cells that are dying.
    pub(crate) fn decays(self) -> bool {
        matches!(self.0, Family::Generations { .. } | Family::Range(_))
    }

    /// What each state becomes under `other`. It is kept where it means the same there. Otherwise what lives becomes 1,
    /// and marks and dying cells go.
    pub(crate) fn states_under(self, other: Self) -> StateMap {
        let meaning = |rule: Self| (rule.keeps_history(), rule.decays());
        map_of(|state| match state {
            _ if meaning(self) == meaning(other) && state <= other.last_state() => state,
            2.. if self.decays() => 0,
            _ => self.is_alive(state).into(),
        })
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
