//! The exercise of guessing the next generation. Clicks pick the cells that the user expects to be alive, without
//! editing the world. Then the guess is checked, and cells are marked as right or wrong.

use std::collections::HashSet;

use egui::{Align, Align2, FontId, Layout, Margin, Painter, Panel, ScrollArea, Stroke, Ui, vec2};
use lucide_icons::Icon;

use super::fate_marks;
use crate::analysis::{Mark, mark_guess};
use crate::app::commands::{Controls, RunCommand};
use crate::app::render::Frame;
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, bold, button, cell_in_words, palette, text_button};
use crate::life::numbers::counted;
use crate::life::{Point, Rect, WorldState};

/// The height of the strip below the canvas. It is fixed, so that the cells stay where they are when the results
/// appear.
const STRIP_HEIGHT: f32 = 124.0;
/// The margin round the live cells, in cells. It is enough because a guess is only offered under rules whose
/// neighbours are adjacent.
const BIRTH_MARGIN: i64 = 2;

pub struct Guess {
    /// The world whose next generation is being guessed.
    question: WorldState,
    picked: HashSet<Point>,
    /// The result for each checked cell, or `None` if the guess has not been checked since it last changed.
    marks: Option<Vec<Mark>>,
}

impl Guess {
    pub fn about(question: WorldState) -> Self {
        Self { question, picked: HashSet::new(), marks: None }
    }

    /// Returns the bounds of the live cells, with a margin for those that may be born.
    pub fn scope(&self) -> Option<Rect> {
        Some(self.question.cells.bounds()?.grown(BIRTH_MARGIN))
    }

    pub fn is_about(&self, state: &WorldState) -> bool {
        self.question.is_clone_of(state)
    }

    pub fn is_marked(&self) -> bool {
        self.marks.is_some()
    }

    pub fn check(&mut self) {
        self.marks = Some(mark_guess(&self.question, &self.picked));
    }

    pub fn toggle(&mut self, cell: Point) {
        if self.question.topology.contains(cell) {
            self.marks = None;
            if !self.picked.remove(&cell) {
                self.picked.insert(cell);
            }
        }
    }

    pub fn paint(&self, painter: &Painter, frame: &Frame) {
        let palette = palette(painter.ctx());
        for &cell in &self.picked {
            let cell = frame.face_of(cell);
            painter.circle(cell.center(), cell.width() / 5.0, palette.text, Stroke::new(2.0, palette.panel));
        }
        for mark in self.marks.iter().flatten() {
            let cell = frame.face_of(mark.cell);
            let radius = (cell.width() / 4.0).clamp(5.0, 20.0).round();
            let centre = cell.right_top() + vec2(-radius, radius);
            let (icon, fill) = if mark.is_right { (Icon::Check, palette.control) } else { (Icon::X, palette.warning) };
            painter.circle(centre, radius, fill, Stroke::new(1.0, palette.text));
            let font = FontId::proportional(radius * 1.5);
            painter.text(centre, Align2::CENTER_CENTER, char::from(icon), font, fate_marks::ink_on(fill));
        }
    }

    pub fn show_strip(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 8));
        let height = STRIP_HEIGHT.min(ui.available_height() * 0.4).max(BUTTON_HEIGHT + 16.0);
        Panel::bottom("guess").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), BUTTON_HEIGHT),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let stop = Face::new("Stop guessing", Look::Plain);
                    controls.add(ui, RunCommand::Guess, |ui| button(ui, stop, vec2(0.0, BUTTON_HEIGHT)));
                    if !self.is_marked() && text_button(ui, "Check my guess", Look::Primary).clicked() {
                        self.check();
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(egui::RichText::new(self.score()).font(bold(14.0))).truncate());
                    });
                },
            );
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| self.list_reasons(ui));
        });
    }

    fn score(&self) -> String {
        let Some(marks) = &self.marks else { return format!("{} picked", counted(self.picked.len(), "cell")) };
        match marks.iter().filter(|mark| !mark.is_right).count() {
            0 => "Every cell is right".into(),
            wrong => format!("{}. Click cells to try again", counted(wrong, "mistake")),
        }
    }

    /// Lists each checked cell with the reason for its fate, wrong cells first. Before the check, this shows the
    /// instructions.
    fn list_reasons(&self, ui: &mut Ui) {
        let Some(marks) = &self.marks else {
            ui.weak("Click every cell that will be alive in the next generation: those that live on, and those that are born.");
            return;
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        let (right, wrong): (Vec<&Mark>, Vec<&Mark>) = marks.iter().partition(|mark| mark.is_right);
        for Mark { cell, is_right, reason } in wrong.into_iter().chain(right) {
            let line = |verdict| format!("{verdict} · {} · {reason}", cell_in_words(*cell, self.question.topology));
            if *is_right {
                ui.weak(line("Right"));
            } else {
                ui.label(line(if self.picked.contains(cell) { "Wrongly picked" } else { "Missed" }));
            }
        }
    }
}
