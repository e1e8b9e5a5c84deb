//! The Notes page, where the user reads and edits the pattern's name, author and comments.

use std::sync::Arc;

use egui::{Margin, ScrollArea, TextEdit, Ui};

use crate::app::commands::Controls;
use crate::app::widgets::text_field;
use crate::document::Request;
use crate::formats::Notes;

/// The most bytes of comments that are shown. Laying out longer comments would hold up the window.
const LONGEST_SHOWN: usize = 128 << 10;

#[derive(Default)]
pub struct NotesEditor {
    /// The text in the fields. Each edit is sent to the document, which takes a moment to catch up.
    draft: Notes,
    /// The document's notes that the draft began from.
    source: Arc<Notes>,
    /// Whether the draft has a keystroke that the document has not yet caught up with.
    is_ahead: bool,
}

impl NotesEditor {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let notes = &controls.facts.snapshot.notes;
        self.is_ahead &= controls.facts.is_behind && **notes != self.draft;
        if !self.is_ahead && !Arc::ptr_eq(notes, &self.source) {
            self.draft = Notes::clone(notes);
            self.source = Arc::clone(notes);
        }
        let mut is_changed = false;
        for (caption, text) in [("Name", &mut self.draft.name), ("Author", &mut self.draft.author)] {
            let label = ui.weak(caption);
            ui.add_space(-4.0);
            is_changed |= ui.add(text_field(text)).labelled_by(label.id).changed();
        }
        let label = ui.weak("Comments");
        ui.add_space(-4.0);
        ScrollArea::vertical().show(ui, |ui| {
            if self.draft.comments.len() > LONGEST_SHOWN {
                ui.weak(
                    "These comments are too long to edit here, so only their start is shown. Saving keeps them all.",
                );
                ui.label(&self.draft.comments[..self.draft.comments.floor_char_boundary(LONGEST_SHOWN)]);
                return;
            }
            let comments =
                TextEdit::multiline(&mut self.draft.comments).margin(Margin::symmetric(8, 7)).desired_rows(10);
            is_changed |= ui.add(comments.desired_width(f32::INFINITY)).labelled_by(label.id).changed();
        });
        if is_changed {
            self.is_ahead = true;
            controls.request(Request::SetNotes(self.draft.clone()));
        }
    }
}
