//! The layout that the sections of the Learn page share.

use egui::{RichText, Sides, Ui, vec2};

use crate::app::widgets::{Face, Look, bold, button};

/// Shows a section's `title` and `note`, with a button that switches between one row of the section and all of it.
pub fn folding_heading(ui: &mut Ui, title: &str, note: Option<&str>, shows_all: &mut bool) {
    let label = if *shows_all { "Show fewer" } else { "Show all" };
    let name = format!("{label} {}", title.to_lowercase());
    ui.add_space(8.0);
    let ((), toggle) = Sides::new().show(
        ui,
        |ui| {
            ui.label(RichText::new(title).font(bold(15.0)));
            if let Some(note) = note {
                ui.weak(note);
            }
        },
        |ui| button(ui, Face::new(label, Look::Flat), vec2(0.0, 24.0)).accessible_name(name),
    );
    *shows_all ^= toggle.clicked();
}
