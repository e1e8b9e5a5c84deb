//! The bar that replaces the panels while presenting, and the size of the text meanwhile.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, Vec2, vec2};

use super::left;
use crate::app::commands::{Controls, RunCommand, ViewCommand};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, bold, button};
use crate::life::numbers::{compact, grouped};

/// The size, in points, that the window has while presenting. All the text is enlarged until the window is this size.
const STAGE: Vec2 = vec2(850.0, 530.0);
/// The enlargement is rounded down to a multiple of this, so that small changes of size do not lay out the text again.
const ZOOM_STEP: f32 = 0.125;
const COUNT_SIZE: f32 = 28.0;

/// Returns the enlargement that suits a projector, for a window of `size` points without any enlargement.
pub fn zoom_factor(size: Vec2) -> f32 {
    ((size / STAGE).min_elem() / ZOOM_STEP).floor() * ZOOM_STEP
}

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 6));
    Panel::top("counter").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let row = vec2(ui.available_width(), COUNT_SIZE + 8.0);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| counts_and_name(ui, controls));
        ui.horizontal_wrapped(|ui| {
            controls.button(ui, RunCommand::RunOrPause, Look::Plain, vec2(92.0, BUTTON_HEIGHT));
            for command in [RunCommand::Back, RunCommand::Step, RunCommand::Reset] {
                controls.button(ui, command, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
            }
            controls.button(ui, ViewCommand::Explain, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
            ui.allocate_ui_with_layout(vec2(200.0, BUTTON_HEIGHT), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                left::speed(ui, controls, world.playback().reached_speed());
            });
        });
    });
}

fn counts_and_name(ui: &mut Ui, controls: &mut Controls) {
    let state = &controls.facts.snapshot.state;
    for (name, count) in [("Generation", state.generation), ("Population", state.population())] {
        ui.weak(name);
        let value = Label::new(RichText::new(compact(count)).font(bold(COUNT_SIZE))).extend();
        let width = ui.add(value).accessible_name(format!("{name} {}", grouped(count))).rect.width();
        // Each count has room for four digits, so that the widgets after it do not shake as the count changes.
        ui.add_space((COUNT_SIZE * 3.2 - width).max(COUNT_SIZE * 0.5));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let stop = Face::new("Stop presenting", Look::Plain);
        controls.add(ui, ViewCommand::Present, |ui| button(ui, stop, vec2(0.0, BUTTON_HEIGHT)));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(controls.facts.snapshot.name()).font(bold(18.0))).truncate());
        });
    });
}
