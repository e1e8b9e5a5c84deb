//! What empty space does under a B0 rule.
//!
//! Cells are held, shown and saved as their differences from this background, as in Golly. So a pattern stays finite,
//! and the window does not flash.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Dead,
    Alive,
    /// Alive at odd generations.
    Alternating,
}

impl Background {
    /// `next` tells whether a world that is all alive, or all dead, is alive a generation later.
    pub fn of(next: impl Fn(bool) -> bool) -> Self {
        match (next(false), next(true)) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Alternating,
        }
    }

    /// Whether it is alive at `generation`, and at the one after.
    pub fn now_and_next(self, generation: u128) -> [bool; 2] {
        match self {
            Self::Dead => [false; 2],
            Self::Alive => [true; 2],
            Self::Alternating => [generation % 2 == 1, generation.is_multiple_of(2)],
        }
    }
}
