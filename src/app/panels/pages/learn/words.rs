//! The Learn page's "Words" section, which shows one row of the words of Life, or all of them.

use egui::{CursorIcon, Label, RichText, Sense, Ui, Vec2, vec2};

use super::section::folding_heading;
use crate::app::commands::Action;
use crate::app::panels::pages::{PageContext, picture_button};
use crate::app::widgets::{bold, column_width, most_columns};
use crate::library::{WORDS, Word};

const NARROWEST_WORD: f32 = 260.0;
const PICTURE_SIZE: Vec2 = vec2(78.0, 66.0);

#[derive(Default)]
pub struct WordsSection {
    shows_all: bool,
}

impl WordsSection {
    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        folding_heading(ui, "Words", None, &mut self.shows_all);
        let in_a_row = most_columns(ui, NARROWEST_WORD);
        let width = column_width(ui, in_a_row);
        let rows = if self.shows_all { WORDS.len() } else { 1 };
        for row in WORDS.chunks(in_a_row).take(rows) {
            ui.horizontal_top(|ui| {
                for word in row {
                    show_word(ui, page, word, width);
                }
            });
            ui.add_space(4.0);
        }
    }
}

fn show_word(ui: &mut Ui, page: &mut PageContext<'_>, word: &'static Word, width: f32) {
    let picture = picture_button(ui, page, &format!("Word: {}", word.term), word.start(), PICTURE_SIZE);
    if picture.gained_focus() {
        picture.scroll_to_me(None);
    }
    let mut is_clicked = picture.clicked();
    let text_width = width - PICTURE_SIZE.x - ui.spacing().item_spacing.x;
    ui.vertical(|ui| {
        ui.set_width(text_width);
        ui.spacing_mut().item_spacing.y = 2.0;
        for text in [RichText::new(word.term).font(bold(14.0)), RichText::new(word.meaning).small().weak()] {
            // The keyboard stops only at the picture.
            let label = ui.add(Label::new(text).selectable(false).sense(Sense::CLICK));
            is_clicked |= label.on_hover_cursor(CursorIcon::PointingHand).clicked();
        }
    });
    if is_clicked {
        page.controls.push(Action::ShowWord(word));
    }
}
