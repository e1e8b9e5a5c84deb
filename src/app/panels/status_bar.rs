//! The bar under the canvas, which holds the rewind slider and the status line.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};

use crate::app::canvas::Canvas;
use crate::app::commands::{Action, Controls};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::{Face, Look, button, cell_in_words, from_count, progress_bar, slider};
use crate::life::WorldState;
use crate::life::numbers::{compact, counted};
use crate::picture::floor_i128;

/// The most steps that the rewind slider has. On a longer timeline, each step covers several generations.
const MOST_NOTCHES: usize = 1 << 20;

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 7));
    Panel::bottom("bottom").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        rewind(ui, controls, world.playback().jump_target().unwrap_or(world.state().generation));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(work) = world.long_work() {
                    if button(ui, Face::new("Cancel", Look::Plain), vec2(0.0, 22.0)).clicked() {
                        controls.push(Action::CancelWork);
                    }
                    progress_bar(ui, work.fraction, 110.0);
                    ui.label(work.activity);
                } else {
                    ui.weak(zoom_in_words(world.canvas.view().zoom));
                }
                let text = RichText::new(place_in_words(&world.canvas, controls)).weak();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
            });
        });
    });
}

/// Shows the rewind slider at `heading_for`: the target of a jump that is under way, or else the current generation.
fn rewind(ui: &mut Ui, controls: &mut Controls, heading_for: u128) {
    let start = controls.facts.snapshot.start;
    let furthest = controls.facts.snapshot.furthest;
    let stride = (furthest - start).div_ceil(MOST_NOTCHES as u128).max(1);
    let notch_of = |generation: u128| {
        usize::try_from((generation.clamp(start, furthest) - start).div_ceil(stride)).unwrap_or(MOST_NOTCHES)
    };
    let mut notch = notch_of(heading_for);
    let last = notch_of(furthest);
    ui.horizontal(|ui| {
        ui.weak(compact(start));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // The label's width depends only on its length, so that the slider does not tremble as the digits change.
            let end = compact(furthest);
            let width = 8.0 * from_count(end.len());
            ui.add_sized(vec2(width, 20.0), Label::new(RichText::new(end).weak()).extend());
            let response = ui.add_enabled(last > 0, |ui: &mut Ui| slider(ui, "Rewind", &mut notch, last.max(1)));
            if response.on_disabled_hover_text("Run or step first; then drag here to rewind").changed() {
                controls.push(Action::Jump(start.saturating_add(stride.saturating_mul(notch as u128)).min(furthest)));
            }
        });
    });
}

fn place_in_words(canvas: &Canvas, controls: &Controls) -> String {
    let WorldState { topology, rule, cells, .. } = &controls.facts.snapshot.state;
    let mut parts: Vec<String> = Vec::new();
    if let Some(cell) = canvas.indicated()
        && topology.contains(cell)
    {
        parts.push(cell_in_words(cell, *topology));
        if rule.has_higher_states() {
            let label = rule.state_label(cells.state_at(cell));
            parts.push(format!("state {}", label.trim_start_matches("State ")));
        }
    }
    if controls.facts.has_cursor {
        parts.push("Arrows move, D toggles, Shift+arrows select".into());
    } else if let Some(rect) = controls.facts.selection {
        parts.push(format!("{} × {} selected", counted(rect.height(), "row"), counted(rect.width(), "column")));
    }
    parts.join("  ·  ")
}

fn zoom_in_words(zoom: f64) -> String {
    match zoom {
        3.0.. => format!("{zoom:.0} px a cell"),
        0.7.. => format!("{zoom:.1} px a cell"),
        0.1.. => format!("{:.1} cells a px", 1.0 / zoom),
        _ => format!("{} cells a px", compact(floor_i128(1.0 / zoom).unsigned_abs())),
    }
}
