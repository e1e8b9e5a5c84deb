//! The card on which a label's text is typed, and on which a label or an arrow is resized, coloured or deleted.
//!
//! An *annotation* is either a label or an arrow.

use egui::{
    Align2, Area, Context, DragValue, Event, Id, Key, KeyboardShortcut, Modifiers, Rect, TextEdit, Ui, Vec2, vec2,
};

use super::labels::Labels;
use super::lettering::Amendment;
use super::overlays::TOOLS_HEIGHT;
use crate::app::render::Frame;
use crate::app::widgets::{Look, card, colour_choices, group, number_field, palette, text_button};
use crate::formats::{Annotation, AnnotationKind};

const WIDTH: f32 = 250.0;
/// The height, in points, that the card needs below its annotation. With less, it goes above.
const ROOM: f32 = 170.0;
const GAP: f32 = 10.0;
/// The most characters that can be typed into a label.
const LONGEST_TEXT: usize = 1000;
/// The sizes of a label's font and the widths of an arrow's line that LifeViewer accepts.
const FONT_SIZES: [f64; 2] = [4.0, 128.0];
const LINE_WIDTHS: [f64; 2] = [1.0, 16.0];

/// How the user has finished with the card.
#[derive(Clone, Copy)]
pub enum CardEnding {
    Keep,
    Delete,
    Cancel,
}

pub struct LabelCard {
    original: Option<Annotation>,
    draft: Annotation,
    /// The corner of the card that is next to the annotation, and its distance from that annotation's place. They are
    /// chosen once, so that the buttons stay still while the text grows.
    placing: Option<(Align2, Vec2)>,
    has_had_focus: bool,
}

impl LabelCard {
    pub fn new(annotation: Annotation, is_new: bool) -> Self {
        Self { original: (!is_new).then(|| annotation.clone()), draft: annotation, placing: None, has_had_focus: false }
    }

    /// Returns the change that `ending` makes. A label with no text is deleted.
    pub fn amendment(&self, ending: CardEnding) -> Amendment {
        let is_blank = matches!(&self.draft.kind, AnnotationKind::Label(text) if text.trim().is_empty());
        let amended = match ending {
            CardEnding::Keep if !is_blank => Some(self.draft.clone()),
            CardEnding::Keep | CardEnding::Delete => None,
            CardEnding::Cancel => self.original.clone(),
        };
        Amendment { original: self.original.clone(), amended }
    }

    /// Shows the card beside its annotation. Returns how the user has finished with it, if they have.
    pub fn show(&mut self, ctx: &Context, frame: &Frame, labels: &Labels) -> Option<CardEnding> {
        let place = frame.position_of(self.draft.place.cell(), self.draft.place.offset().map(|cells| cells + 0.5));
        let is_first_frame = self.placing.is_none();
        let (pivot, offset) = *self.placing.get_or_insert_with(|| {
            let bounds = labels.bounds_of(&self.draft).unwrap_or(Rect::from_center_size(place, vec2(0.0, 24.0)));
            // A label grows downwards, so the card goes above it if it can.
            if bounds.top() - ROOM >= frame.rect.top() + TOOLS_HEIGHT || bounds.bottom() + ROOM > frame.rect.bottom() {
                (Align2::CENTER_BOTTOM, bounds.center_top() - place - vec2(0.0, GAP))
            } else {
                (Align2::CENTER_TOP, bounds.center_bottom() - place + vec2(0.0, 3.0 * GAP))
            }
        });
        if is_first_frame {
            ctx.request_repaint();
        }
        let area = Area::new(Id::unique("label card")).pivot(pivot).fixed_pos(place + offset).fade_in(false);
        let shown = area
            .constrain_to(frame.rect.shrink(4.0))
            .accessible_name("Label or arrow")
            .show(ctx, |ui| card(ctx).inner_margin(8).show(ui, |ui| self.contents(ui)).inner);
        let pressed_at = ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        // The press that opened the card may be in the same frame.
        let is_left = !is_first_frame && pressed_at.is_some_and(|position| !shown.response.rect.contains(position));
        shown.inner.or(is_left.then_some(CardEnding::Keep))
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<CardEnding> {
        ui.set_width(WIDTH);
        let mut ending = ui.input(|input| input.key_pressed(Key::Escape)).then_some(CardEnding::Cancel);
        let mut field = None;
        if let AnnotationKind::Label(text) = &mut self.draft.kind {
            let edit = TextEdit::multiline(text)
                .desired_rows(2)
                .desired_width(WIDTH)
                .char_limit(LONGEST_TEXT)
                .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
                .hint_text("Type a label. Shift+Enter starts a new line.");
            let response = ui.add(edit).accessible_name("Label text");
            if response.has_focus() && ui.input(|input| input.events.iter().any(is_plain_enter)) {
                ending = Some(CardEnding::Keep);
            }
            field = Some(response);
        }
        if field.is_none() && ui.input(|input| input.key_pressed(Key::Delete)) && !ui.ctx().text_edit_focused() {
            ending = Some(CardEnding::Delete);
        }
        let usual = palette(ui.ctx()).text;
        colour_choices(ui, &mut self.draft.style.colour, usual);
        group(ui, WIDTH, |ui| {
            let (name, [least, most]) = if field.is_some() { ("Size", FONT_SIZES) } else { ("Width", LINE_WIDTHS) };
            let size = DragValue::new(&mut self.draft.style.size).range(least..=most).clamp_existing_to_range(false);
            number_field(ui, name, size.max_decimals(0).speed(0.2));
            if text_button(ui, "Delete", Look::Flat).clicked() {
                ending = Some(CardEnding::Delete);
            }
            let done = text_button(ui, "Done", Look::Primary);
            if done.clicked() {
                ending = Some(CardEnding::Keep);
            }
            let first = field.as_ref().unwrap_or(&done);
            self.has_had_focus |= first.has_focus();
            // A click on a colour leaves nothing with the focus, and typing would then set off shortcuts.
            if !self.has_had_focus || ui.memory(|memory| memory.focused().is_none()) {
                first.request_focus();
            }
        });
        ending
    }
}

fn is_plain_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift)
}
