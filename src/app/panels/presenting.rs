//! The bar that replaces the panels while presenting. Its counts are large enough to read from the back of a room.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};

use crate::app::commands::{Controls, RunCommand, ViewCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, bold, button};
use crate::life::numbers::{compact, grouped};

/// The window's width divided by the size of the counts' text. The text scales so that long numbers fit on any screen.
const WIDTH_IN_EMS: f32 = 30.0;
const ROOM_FOR_PLAYBACK: f32 = 190.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let state = controls.facts.snapshot.state.clone();
    let size = (ui.available_width() / WIDTH_IN_EMS).round();
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(20, 6));
    Panel::top("counter").exact_size(size * 1.3 + 12.0).resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            for (name, count) in [("Generation", state.generation), ("Population", state.population())] {
                ui.label(RichText::new(name).size(size * 0.5).weak());
                let value = Label::new(RichText::new(compact(count)).font(bold(size))).extend();
                let width = ui.add(value).accessible_name(format!("{name} {}", grouped(count))).rect.width();
                // Each count has room for four digits, so that the widgets after it do not shake as the count changes.
                ui.add_space((size * 3.5 - width).max(size * 0.5));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let size = vec2(0.0, BUTTON_HEIGHT);
                controls
                    .add(ui, ViewCommand::Present, |ui| button(ui, Face::new("Stop presenting", Look::Plain), size));
                controls.button(ui, ViewCommand::Explain, Look::Plain, size);
                if ui.available_width() > ROOM_FOR_PLAYBACK {
                    controls.button(ui, RunCommand::Step, Look::Plain, size);
                    controls.button(ui, RunCommand::RunOrPause, Look::Plain, vec2(92.0, BUTTON_HEIGHT));
                }
            });
        });
    });
}
