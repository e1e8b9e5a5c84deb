use crate::life::cells::State;

/// The next state where cells die slowly. `lives` matters only to states 0 and 1.
pub fn decay(state: State, lives: bool, last: State) -> State {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if state == last => 0,
        _ => state + 1,
    }
}
