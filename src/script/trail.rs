//! Records the states that a script leaves behind, so that the user can rewind to the generations that it went through.

use crate::life::WorldState;

const MOST_STATES: usize = 256;

/// The state of the world at each generation that a script edited, taken after that generation's last edit. Between
/// these states the world only advanced by its rule.
#[derive(Clone, Debug)]
pub struct Trail {
    pub states: Vec<WorldState>,
    /// Whether `states` is complete. Once the states are too many or too large, only the last is kept.
    pub is_whole: bool,
    /// The memory that is left for states. The latest state is not charged until another follows it.
    free_bytes: u64,
}

impl Trail {
    pub(super) fn within(bytes: u64) -> Self {
        Self { states: Vec::new(), is_whole: true, free_bytes: bytes }
    }

    pub(super) fn push(&mut self, state: WorldState) {
        if self.is_whole
            && let Some(last) = self.states.last()
        {
            self.free_bytes = self.free_bytes.saturating_sub(last.cells.stored_bytes());
            self.is_whole = self.free_bytes > 0 && self.states.len() < MOST_STATES;
        }
        if !self.is_whole {
            self.states.clear();
        }
        self.states.push(state);
    }
}

/// The world before and after a script, with the states that the script edited on the way.
#[derive(Clone, Debug)]
pub struct ScriptResult {
    pub before: WorldState,
    pub trail: Trail,
    pub after: WorldState,
}
