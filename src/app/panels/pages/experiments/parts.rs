//! The small parts that both experiments show.

use egui::{Align, Layout, Ui, vec2};

use crate::app::widgets::BUTTON_HEIGHT;
use crate::experiments::RandomGrids;

/// Shows controls that stay together, in `width` points, when the row that holds them wraps.
pub fn group(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let size = vec2(width.min(ui.max_rect().width()), BUTTON_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        add(ui);
    });
}

/// Describes the size, rule and edges of `grids`, as in "50 × 50 cells, under the rule Life, with dead edges".
pub fn grids_in_words(grids: RandomGrids) -> String {
    let side = grids.topology.rect().width();
    let rule = grids.rule.name().map_or_else(|| grids.rule.to_string(), Into::into);
    let edges = grids.topology.edges();
    format!("{side} × {side} cells, under the rule {rule}, with {edges} edges")
}
