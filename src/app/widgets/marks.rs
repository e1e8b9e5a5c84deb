use egui::Ui;

use super::fields::text_field;
use crate::formats::drawing::{Choices, ChosenMarks};

/// The fields that say how a text draws its cells. An empty one leaves that to Petri.
#[derive(Default)]
pub struct MarkFields {
    alive: String,
    dead: String,
}

impl MarkFields {
    /// `None` if the two are the same.
    pub fn chosen(&self) -> Option<Choices> {
        let [dead, alive] = [&self.dead, &self.alive].map(|text| Some(text.as_str()).filter(|text| !text.is_empty()));
        Some(ChosenMarks::new(dead, alive))
            .filter(|chosen| !chosen.are_alike())
            .map(|marks| Choices { marks, ..Choices::default() })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.columns(2, |columns| {
            for (ui, (name, text)) in
                columns.iter_mut().zip([("A live cell", &mut self.alive), ("A dead cell", &mut self.dead)])
            {
                let label = ui.weak(name);
                ui.add(text_field(text).hint_text("Work it out").char_limit(16)).labelled_by(label.id);
            }
        });
        if self.chosen().is_none() {
            ui.colored_label(ui.visuals().error_fg_color, "The two must differ.");
        } else {
            ui.weak("Type each as it is printed, or “space”.");
        }
    }
}
