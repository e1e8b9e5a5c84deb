//! Noticing that a bounded world has begun to repeat, by Brent's method. Cells are compared whole.

use crate::life::{MemoryBudget, Pattern, TILE_BYTES};

/// Generations from one look to the next. The period found is a multiple of this and of the true one.
pub const LOOK_EVERY: u128 = 1024;

#[derive(Default)]
pub struct Repeats {
    kept: Option<Pattern>,
    looks_since_kept: u128,
    patience: u128,
    period: Option<u128>,
}

impl Repeats {
    pub fn period(&self) -> Option<u128> {
        self.period
    }

    pub fn look(&mut self, pattern: Pattern, budget: MemoryBudget) {
        self.looks_since_kept += 1;
        if self.kept.as_ref() == Some(&pattern) {
            self.period = Some(self.looks_since_kept * LOOK_EVERY);
            self.kept = None;
        } else if self.looks_since_kept >= self.patience {
            // Beside an engine's two copies and a snapshot.
            let has_room = budget.check(4 * TILE_BYTES * pattern.tile_count()).is_ok();
            self.kept = has_room.then_some(pattern);
            self.patience = self.looks_since_kept * 2;
            self.looks_since_kept = 0;
        }
    }
}
