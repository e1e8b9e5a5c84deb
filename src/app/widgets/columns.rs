//! Shares the width of a page among equal columns.

use egui::Ui;

use super::points::{from_count, to_count};

/// Returns how many columns of at least `least_width` fit across `ui`. There is always at least one.
pub fn most_columns(ui: &Ui, least_width: f32) -> usize {
    let gap = ui.spacing().item_spacing.x;
    to_count(((ui.available_width() + gap) / (least_width + gap)).floor()).max(1)
}

/// Returns the width of each of `columns` equal columns that fill `ui`.
pub fn column_width(ui: &Ui, columns: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / from_count(columns) - gap).floor()
}
