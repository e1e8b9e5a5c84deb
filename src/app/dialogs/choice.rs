//! The dialog for choosing one pattern from a forum post or a zip archive that holds several.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, Context, Key, Modifiers, ScrollArea, Ui, vec2};

use crate::app::commands::{Action, Controls, PasteUse};
use crate::app::widgets::{Reply, choices, dialog, focus_if_free, from_count, text_field};
use crate::formats::Collection;
use crate::life::numbers::counted;

const ROW_HEIGHT: f32 = 26.0;
const MOST_ROWS: usize = 10;

pub struct ChoiceDialog {
    collection: Arc<Collection>,
    /// The path of the collection if it is an archive, which the user may add to the Library.
    path: Option<PathBuf>,
    purpose: PasteUse,
    query: String,
    /// The indices of the patterns whose names contain every word of the query.
    found: Vec<usize>,
    /// The index in `found` of the highlighted row.
    highlighted: usize,
}

#[derive(Clone, Copy)]
enum ChoiceAnswer {
    Choose,
    AddToLibrary,
}

impl ChoiceDialog {
    pub fn new(collection: Arc<Collection>, path: Option<PathBuf>, purpose: PasteUse) -> Self {
        Self {
            found: (0..collection.names().len()).collect(),
            path: if collection.is_archive() { path } else { None },
            collection,
            purpose,
            query: String::new(),
            highlighted: 0,
        }
    }

    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let pressed = |key| usize::from(ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let before = self.highlighted;
        let moved = (before + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp));
        self.highlighted = moved.min(self.found.len().saturating_sub(1));
        let answer = dialog(ctx, "Choose a pattern", 460.0, |ui| {
            ui.weak(format!("There are {}.", counted(self.collection.names().len(), "pattern")));
            let field =
                ui.add(text_field(&mut self.query).hint_text("Type to search")).accessible_name("Pattern to find");
            focus_if_free(&field, &self.query);
            if field.changed() {
                self.search();
            }
            let is_double_clicked = self.list(ui, field.changed() || self.highlighted != before);
            let is_pasting = matches!(self.purpose, PasteUse::Paste | PasteUse::InPlace);
            let mut answers = vec![(if is_pasting { "Paste" } else { "Open" }, ChoiceAnswer::Choose)];
            if self.path.is_some() {
                answers.push(("Add all to the Library", ChoiceAnswer::AddToLibrary));
            }
            let reply = choices(ui, &answers, !self.found.is_empty());
            if is_double_clicked { Ok(ChoiceAnswer::Choose) } else { reply }
        })?;
        let chosen = self.found.get(self.highlighted);
        controls.actions.extend(match answer {
            ChoiceAnswer::Choose => {
                chosen.map(|&index| Action::Choose(Arc::clone(&self.collection), index, self.purpose))
            }
            ChoiceAnswer::AddToLibrary => self.path.clone().map(Action::AddToLibrary),
        });
        Ok(())
    }

    fn search(&mut self) {
        let query = self.query.to_lowercase();
        let names = self.collection.names();
        let is_match = |&index: &usize| query.split_whitespace().all(|word| names[index].to_lowercase().contains(word));
        self.found = (0..names.len()).filter(is_match).collect();
        self.highlighted = 0;
    }

    /// Lists the patterns that were found, and returns whether a row was double-clicked.
    fn list(&mut self, ui: &mut Ui, reveals_highlight: bool) -> bool {
        let rows = self.collection.names().len().min(MOST_ROWS);
        let height = (from_count(rows) * ROW_HEIGHT).min(ui.ctx().content_rect().height() - 220.0);
        let mut scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if reveals_highlight {
            let top = from_count(self.highlighted) * ROW_HEIGHT;
            scroll = scroll.vertical_scroll_offset((top + ROW_HEIGHT - height).max(0.0));
        }
        let mut is_double_clicked = false;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 2.0;
            scroll.show_rows(ui, ROW_HEIGHT, self.found.len(), |ui, rows| {
                for row in rows {
                    let name = self.collection.names()[self.found[row]].as_str();
                    let button = Button::selectable(row == self.highlighted, name).right_text("").truncate();
                    let response =
                        ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name);
                    if response.clicked() {
                        self.highlighted = row;
                    }
                    is_double_clicked |= response.double_clicked();
                }
            });
        });
        is_double_clicked
    }
}
