//! A label in which the words of Life are links to their definitions.
//!
//! The whole text is one label, so a screen reader reads it unbroken. Each link is a widget that lies over its word.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{
    CursorIcon, Galley, Label, Rect, Response, Role, Sense, Stroke, StrokeKind, TextFormat, TextStyle, TextWrapMode,
    Ui, WidgetInfo,
};

use super::theme::palette;
use crate::library::{Mention, Word, first_mentions};

#[derive(Clone, Copy)]
pub struct LinkedText<'a> {
    text: &'a str,
    size: Option<f32>,
    is_weak: bool,
    unlinked: Option<&'static Word>,
}

impl<'a> LinkedText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, size: None, is_weak: false, unlinked: None }
    }

    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    pub fn weak(self) -> Self {
        Self { is_weak: true, ..self }
    }

    /// Leaves `word` as plain text, as suits that word's own definition.
    pub fn except(self, word: &'static Word) -> Self {
        Self { unlinked: Some(word), ..self }
    }

    /// Shows the text. Returns the label's response, and the word whose link was clicked.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<&'static Word>) {
        let mut mentions = first_mentions(self.text);
        mentions.retain(|mention| Some(mention.word) != self.unlinked);
        let galley = ui.painter().layout_job(self.layout(ui, &mentions));
        let label = ui.add(Label::new(galley.clone()));
        let mut clicked = None;
        for Mention { place, word } in mentions {
            let characters = self.text[..place.start].chars().count()..self.text[..place.end].chars().count();
            for (line, rect) in line_rects(&galley, &characters).into_iter().enumerate() {
                // A link that wraps can be clicked on each of its lines, but the keyboard stops at it only once.
                let sense = if line == 0 { Sense::click() } else { Sense::CLICK };
                let rect = rect.translate(label.rect.min.to_vec2());
                let link = ui.interact(rect, label.id.with((word.term, line)), sense);
                link.widget_info(|| {
                    WidgetInfo::labeled(Role::Link, true, format!("Define {}", &self.text[place.clone()]))
                });
                if link.has_focus() {
                    let edge = Stroke::new(1.5, palette(ui.ctx()).text);
                    ui.painter().rect_stroke(rect, 2, edge, StrokeKind::Outside);
                }
                if link.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(word.meaning).clicked() {
                    clicked = Some(word);
                }
            }
        }
        (label, clicked)
    }

    fn layout(self, ui: &Ui, mentions: &[Mention]) -> LayoutJob {
        let palette = palette(ui.ctx());
        let mut font = TextStyle::Body.resolve(ui.style());
        font.size = self.size.unwrap_or(font.size);
        let plain = TextFormat::simple(font, if self.is_weak { palette.weak } else { palette.text });
        let underline = Stroke::new(1.0, palette.accent.gamma_multiply(0.5));
        let linked = TextFormat { color: palette.accent, underline, ..plain.clone() };
        let mut job = LayoutJob::default();
        if ui.wrap_mode() == TextWrapMode::Wrap {
            job.wrap.max_width = ui.available_width();
        }
        let mut written = 0;
        for Mention { place, .. } in mentions {
            job.append(&self.text[written..place.start], 0.0, plain.clone());
            job.append(&self.text[place.clone()], 0.0, linked.clone());
            written = place.end;
        }
        job.append(&self.text[written..], 0.0, plain);
        job
    }
}

/// Returns the rectangle that `characters` take on each line of `galley` that has any of them.
fn line_rects(galley: &Galley, characters: &Range<usize>) -> Vec<Rect> {
    let mut rects = Vec::new();
    let mut line_start = 0;
    for line in &galley.rows {
        let glyphs = (line_start..).zip(&line.glyphs).filter(|(index, _)| characters.contains(index));
        if let Some(rect) = glyphs.map(|(_, glyph)| glyph.logical_rect()).reduce(Rect::union) {
            rects.push(rect.translate(line.pos.to_vec2()));
        }
        line_start += line.char_count_including_newline().0;
    }
    rects
}
