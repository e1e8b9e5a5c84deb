//! The small widgets that several parts of the Check page show.

use std::path::PathBuf;

use egui::{Label, Margin, Response, Sides, Ui, vec2};
use lucide_icons::Icon;

use crate::app::commands::{Controls, FileCommand};
use crate::app::widgets::{
    BUTTON_HEIGHT, Face, Look, button, card, group, icon_button, progress_bar, row_label, segmented, text_button,
};
use crate::formats::disk::name_of;
use crate::life::Edges;

/// Shows the settings that head the page, in a frame as wide as the page.
pub fn settings_bar<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let framed = card(ui.ctx()).inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    framed.inner
}

/// Shows the row under the settings. `status` wraps in the room that `buttons` leave at the right.
pub fn status_row<S, B>(ui: &mut Ui, status: impl FnOnce(&mut Ui) -> S, buttons: impl FnOnce(&mut Ui) -> B) -> (S, B) {
    Sides::new().height(BUTTON_HEIGHT + 4.0).shrink_left().wrap().show(ui, status, buttons)
}

/// Shows how far some work has got, and returns whether the user has cancelled it.
pub fn progress_with_cancel(ui: &mut Ui, text: &str, fraction: f64) -> bool {
    let is_cancelled = text_button(ui, "Cancel", Look::Plain).clicked();
    progress_bar(ui, fraction, 110.0);
    ui.weak(text);
    is_cancelled
}

/// Shows a button, which is disabled if there is an `obstacle`. The obstacle is then its tooltip.
pub fn button_unless(ui: &mut Ui, face: Face<'_>, obstacle: Option<&str>) -> Response {
    ui.add_enabled(obstacle.is_none(), |ui: &mut Ui| button(ui, face, vec2(0.0, BUTTON_HEIGHT)))
        .on_disabled_hover_text(obstacle.unwrap_or_default())
}

/// Shows the choice of the edges that a program should have. `None` means that any kind will do.
pub fn choose_edges(ui: &mut Ui, edges: &mut Option<Edges>) {
    const KINDS: [(&str, Option<Edges>); 4] =
        [("Any", None), ("Dead", Some(Edges::Dead)), ("Wrap", Some(Edges::Wrap)), ("Mirror", Some(Edges::Mirror))];
    group(ui, 260.0, |ui| {
        row_label(ui, "Edges");
        segmented(ui, edges, &KINDS);
    });
}

/// Shows the choice of the file that each log must start from.
pub fn choose_start(ui: &mut Ui, controls: &mut Controls, start: &mut Option<PathBuf>) {
    group(ui, 220.0, |ui| {
        let Some(path) = start else {
            return controls.button(ui, FileCommand::ChooseStart, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
        };
        let name = format!("From {}", name_of(path));
        if icon_button(ui, Icon::X, "Take any start").clicked() {
            *start = None;
        }
        ui.add(Label::new(name).truncate());
    });
}
