//! How a cell fades through the dying states of a Generations or Larger than Life rule.

use crate::life::cells::State;

/// Returns a cell's next state under a rule in which a dying cell passes through every state from 2 to `last`. `lives`
/// tells whether the cell is born or survives, and matters only in states 0 and 1.
pub fn decay(state: State, lives: bool, last: State) -> State {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if state == last => 0,
        _ => state + 1,
    }
}
