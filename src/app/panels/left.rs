//! The left panel, which holds the main job: the file and run buttons, the counts, the graph and the verdict.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use super::{graph, verdict_row, world_settings};
use crate::app::commands::{Action, Command, Controls, EditCommand, FileCommand, RunCommand, ViewCommand};
use crate::app::open_world::OpenWorld;
use crate::app::preferences::{Preferences, Speed};
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, captioned, slider};
use crate::life::WorldState;
use crate::life::numbers::{compact, grouped};

const WIDTH: f32 = 248.0;
const SIDE_MARGIN: i8 = 12;
/// The least height at which the main buttons and the counts stay fixed while the rest of the panel scrolls. A shorter
/// panel, which only enlarged text gives, scrolls as a whole.
const ROOM_TO_FIX_THE_BUTTONS: f32 = 420.0;
/// In a window that is shorter than this, the graph and the random fill come last, so that the edges stay in sight.
const ROOM_FOR_EVERYTHING: f32 = 660.0;

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld, preferences: &mut Preferences) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin { top: 12, ..Margin::ZERO });
    Panel::left("side").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        let margins = Frame::new().inner_margin(Margin::symmetric(SIDE_MARGIN, 0));
        let has_fixed_part = ui.available_height() >= ROOM_TO_FIX_THE_BUTTONS;
        if has_fixed_part {
            margins.show(ui, |ui| main_job(ui, controls, world));
        }
        ScrollArea::vertical().show(ui, |ui| {
            margins.show(ui, |ui| {
                if !has_fixed_part {
                    main_job(ui, controls, world);
                }
                extras(ui, controls, world, preferences);
            });
        });
    });
}

fn main_job(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld) {
    controls.pair(ui, [FileCommand::Open, FileCommand::Save]);
    controls.button(ui, RunCommand::RunOrPause, Look::Primary, vec2(ui.available_width(), 42.0));
    controls.pair(ui, [RunCommand::Back, RunCommand::Step]);
    controls.pair::<Command>(ui, [RunCommand::Reset.into(), EditCommand::Clear.into()]);
    speed(ui, controls, world.playback().reached_speed());
    ui.separator();
    counts(ui, &controls.facts.snapshot.state);
}

fn extras(ui: &mut Ui, controls: &mut Controls, world: &OpenWorld, preferences: &mut Preferences) {
    let is_short = ui.ctx().content_rect().height() < ROOM_FOR_EVERYTHING;
    if !is_short {
        graph::show_small(ui, controls, world.populations());
    }
    verdict_row::show(ui, controls, world);
    ui.separator();
    let size = vec2(ui.available_width(), BUTTON_HEIGHT);
    controls.button(ui, ViewCommand::Explain, Look::Plain, size);
    if !is_short {
        controls.button(ui, EditCommand::FillAtRandom, Look::Plain, size);
    }
    ui.separator();
    world_settings::show(ui, controls, preferences);
    if is_short {
        ui.separator();
        controls.button(ui, EditCommand::FillAtRandom, Look::Plain, size);
        graph::show_small(ui, controls, world.populations());
    }
    ui.add_space(4.0);
}

/// Shows the speed and its slider. `reached` is the speed that the run has actually reached, if that is known.
pub fn speed(ui: &mut Ui, controls: &mut Controls, reached: Option<f64>) {
    let speed = controls.facts.speed;
    match controls.facts.stride {
        1 => captioned(ui, "Speed", &speed.describe(reached)),
        stride => {
            ui.horizontal(|ui| {
                ui.weak(speed.describe(None).replace("generation", "frame"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let label = format!("{} a frame", compact(stride));
                    controls.add(ui, RunCommand::ChooseStride, |ui| ui.add(Button::new(label).small().truncate()));
                });
            });
        }
    }
    ui.add_space(-8.0);
    let mut notch = speed.notch();
    if slider(ui, "Generations a second", &mut notch, Speed::LAST_NOTCH).changed() {
        controls.push(Action::SetSpeed(Speed::at_notch(notch)));
    }
}

fn counts(ui: &mut Ui, state: &WorldState) {
    ui.columns(2, |columns| {
        for (ui, (name, count)) in
            columns.iter_mut().zip([("Generation", state.generation), ("Population", state.population())])
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.weak(name);
            let text = compact(count);
            let size = match text.len() {
                ..=7 => 26.0,
                8..=10 => 19.0,
                _ => 13.0,
            };
            let value = Label::new(RichText::new(text).font(bold(size)).line_height(Some(30.0))).extend();
            ui.add(value).accessible_name(format!("{name} {}", grouped(count))).on_hover_text(grouped(count));
        }
    });
}
