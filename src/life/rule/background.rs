//! The background is what empty space does. It comes alive under a B0 rule, where a cell is born with no live
//! neighbours.
//!
//! Cells are held, shown and saved as their differences from this background, as in Golly. So a pattern stays finite,
//! and the window does not flash.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackgroundCycle {
    Dead,
    Alive,
    /// Empty space is alive at odd generations and dead at even ones.
    Alternating,
}

impl BackgroundCycle {
    /// Works out a rule's background. `next(is_alive)` tells whether a world that is all alive (`true`) or all dead
    /// (`false`) is alive a generation later.
    pub fn of(next: impl Fn(bool) -> bool) -> Self {
        match (next(false), next(true)) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Alternating,
        }
    }

    /// Returns whether empty space is alive at `generation`, and whether it is alive one generation later.
    pub fn now_and_next(self, generation: u128) -> [bool; 2] {
        match self {
            Self::Dead => [false; 2],
            Self::Alive => [true; 2],
            Self::Alternating => [generation % 2 == 1, generation.is_multiple_of(2)],
        }
    }
}
