//! Noticing that a bounded world has begun to repeat, by Brent's method. Cells are compared whole.

use super::sheet::{Line, Sheet};

/// Generations from one look to the next. The period found is a multiple of this and of the true one.
pub const LOOK_EVERY: usize = 64;

#[derive(Default)]
pub struct Repeats {
    kept: Vec<Vec<Line>>,
    looks_since_kept: u128,
    patience: u128,
    period: Option<u128>,
}

impl Repeats {
    pub fn period(&self) -> Option<u128> {
        self.period
    }

    pub fn look(&mut self, sheets: &mut [Sheet]) {
        if self.period.is_some() {
            return;
        }
        self.looks_since_kept += 1;
        if !self.kept.is_empty() && sheets.iter_mut().zip(&self.kept).all(|(sheet, kept)| sheet.tidy() == kept) {
            self.period = Some(self.looks_since_kept * LOOK_EVERY as u128);
            self.kept = Vec::new();
        } else if self.looks_since_kept >= self.patience {
            self.kept.resize_with(sheets.len(), Vec::new);
            for (sheet, kept) in sheets.iter_mut().zip(&mut self.kept) {
                sheet.tidy().clone_into(kept);
            }
            self.patience = (self.looks_since_kept * 2).max(4);
            self.looks_since_kept = 0;
        }
    }
}
