//! The Learn page, which holds the rules, the challenges, the experiments and the words of Life.

mod challenges;
mod experiments;
mod section;
mod words;

use egui::{Margin, RichText, ScrollArea, Ui, vec2};

use super::context::PageContext;
use crate::app::commands::ViewCommand;
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, card, palette};

const RULES: &str =
    "A live cell with 2 or 3 live neighbours lives on. A dead cell with exactly 3 is born. Every other cell is dead.";

#[derive(Default)]
pub struct LearnPage {
    challenges: challenges::ChallengeCards,
    words: words::WordsSection,
}

impl LearnPage {
    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            show_rules(ui, page);
            self.challenges.show(ui, page);
            experiments::show(ui, page.controls);
            self.words.show(ui, page);
        });
    }
}

fn show_rules(ui: &mut Ui, page: &mut PageContext<'_>) {
    card(ui.ctx()).fill(palette(ui.ctx()).control).inner_margin(Margin::same(14)).show(ui, |ui| {
        egui::Sides::new().shrink_left().wrap().show(
            ui,
            |ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    ui.label(RichText::new("The rules").font(bold(15.0)));
                    ui.label(RULES);
                });
            },
            |ui| page.controls.button(ui, ViewCommand::Introduction, Look::Primary, vec2(0.0, BUTTON_HEIGHT)),
        );
    });
}
