//! The Learn page's "Words" section, which shows one row of the words of Life, or all of them.

use egui::{Align, Layout, RichText, Ui, Vec2, vec2};

use crate::app::commands::Action;
use crate::app::panels::pages::{PageContext, picture_button};
use crate::app::widgets::{Look, bold, from_count, text_button, to_count};
use crate::library::{WORDS, Word};

const NARROWEST_WORD: f32 = 260.0;
const PICTURE_SIZE: Vec2 = vec2(78.0, 66.0);

#[derive(Default)]
pub struct WordsSection {
    shows_all: bool,
}

impl WordsSection {
    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Words").font(bold(15.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = if self.shows_all { "Show fewer" } else { "Show all" };
                if text_button(ui, label, Look::Flat).accessible_name(format!("{label} words")).clicked() {
                    self.shows_all = !self.shows_all;
                }
            });
        });
        let gap = ui.spacing().item_spacing.x;
        let in_a_row = to_count((ui.available_width() + gap) / (NARROWEST_WORD + gap)).max(1);
        let width = ((ui.available_width() + gap) / from_count(in_a_row) - gap).floor();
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
    if picture.clicked() {
        page.controls.push(Action::ShowWord(word));
    }
    let text_width = width - PICTURE_SIZE.x - ui.spacing().item_spacing.x;
    ui.vertical(|ui| {
        ui.set_width(text_width);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(word.term).font(bold(14.0)));
        ui.label(RichText::new(word.meaning).small().weak());
    });
}
