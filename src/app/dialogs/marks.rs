//! Saying how a grid file draws its cells.

use std::path::PathBuf;

use egui::Context;

use crate::app::commands::{Action, Controls};
use crate::app::widgets::{MarkFields, Reply, choices, dialog};

pub struct MarksDialog {
    /// With none, a file is chosen afterwards.
    path: Option<PathBuf>,
    fields: MarkFields,
}

impl MarksDialog {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, fields: MarkFields::default() }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        dialog(ctx, "How are the cells drawn?", 380.0, |ui| {
            self.fields.show(ui);
            let verb = if self.path.is_some() { "Read it again" } else { "Choose a file…" };
            choices(ui, &[(verb, ())], self.fields.chosen().is_some())
        })?;
        controls.actions.extend(self.fields.chosen().map(|marks| Action::OpenWithMarks(self.path.clone(), marks)));
        Ok(())
    }
}
