//! The strip under the canvas that says what Explain's marks mean.
//!
//! Explain is the view that marks the cells that are about to be born, change or die.

use egui::{FontId, Frame, Label, Margin, Panel, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::camera::Audience;
use super::explainer::Detail;
use super::fate_marks;
use crate::analysis::{FURTHEST_SHOWN, Fate, Legend};
use crate::app::widgets::{color, palette};
use crate::life::WorldState;

/// The side of a sample cell, as a multiple of the text size.
const SAMPLE_IN_EMS: f32 = 1.6;
/// The least height, for the canvas and this strip together, at which the strip has its second line.
const ROOM_FOR_A_NOTE: f32 = 260.0;

pub fn show(ui: &mut Ui, state: &WorldState, detail: Detail, audience: Audience) {
    let size = if audience == Audience::Room { (ui.available_width() / 60.0).round().max(14.0) } else { 14.0 };
    let has_room_for_a_note = ui.available_height() >= ROOM_FOR_A_NOTE;
    let legend = Legend::of(state.rule, state.generation);
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 8));
    Panel::bottom("legend").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::new(6.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            for (fate, words) in &legend.fates {
                entry(ui, *fate, words, detail, size);
            }
        });
        if !has_room_for_a_note {
            return;
        }
        let note = match (detail, &legend.numbers) {
            _ if state.rule.reach() > FURTHEST_SHOWN => "This rule looks too far for its steps to be explained.",
            (Detail::Nothing, _) => "Zoom in to see what is about to change.",
            (_, None) => "The Inspect tool says why a cell changes.",
            (Detail::Tints, Some(_)) => "Zoom in to see how many live neighbours each cell has.",
            (Detail::Numbers, Some(meaning)) => meaning,
        };
        // The note always takes one line. If the zoom could change the strip's height, a fitted view would never come
        // to rest.
        ui.add(Label::new(RichText::new(note).size(size).weak()).truncate());
    });
}

/// Shows a sample cell, drawn as the canvas draws `fate`, with `words` beside it. `size` is the size of the text.
fn entry(ui: &mut Ui, fate: Fate, words: &str, detail: Detail, size: f32) {
    let sample_side = (size * SAMPLE_IN_EMS).round();
    let colours = palette(ui.ctx()).cells;
    let fill = match fate {
        Fate::LivesOn => colours.alive,
        Fate::Dies => fate_marks::dying(colours),
        Fate::IsBorn | Fate::Changes if detail == Detail::Numbers => colours.dead,
        Fate::IsBorn | Fate::Changes => fate_marks::arriving(colours),
    };
    // The sample and its words share one allocation, so that a row never breaks between them.
    let text = ui.painter().layout_no_wrap(words.to_owned(), FontId::proportional(size), palette(ui.ctx()).text);
    let (rect, response) =
        ui.allocate_exact_size(vec2(sample_side + 8.0 + text.size().x + 16.0, sample_side + 2.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    let sample = Rect::from_min_size(rect.min, Vec2::splat(sample_side));
    ui.painter().rect_filled(sample, 3, color(fill));
    if detail == Detail::Numbers {
        fate_marks::paint(ui.painter(), sample, fate);
    }
    ui.painter().galley(sample.right_center() + vec2(8.0, -text.size().y / 2.0), text, palette(ui.ctx()).text);
}
