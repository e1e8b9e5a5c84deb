//! The left panel, which holds the file and run buttons, the counts, the graph, the verdict and the world's settings.

use egui::{Align, Button, DragValue, Frame, Label, Layout, Margin, Panel, Popup, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::{graph, verdict_row};
use crate::app::commands::{
    Action, COLOURINGS, Command, Controls, EditCommand, FileCommand, RunCommand, SYMMETRIES, ViewCommand,
};
use crate::app::open_world::OpenWorld;
use crate::app::preferences::{Preferences, Speed};
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, RADIUS, bold, button, captioned, palette, slider};
use crate::life::numbers::{compact, grouped};
use crate::life::{Edges, Symmetry, WorldState};

const WIDTH: f32 = 276.0;
const OTHER_EDGES_WIDTH: f32 = 28.0;

pub fn show(ui: &mut Ui, controls: &mut Controls, open_world: &OpenWorld, preferences: &mut Preferences) {
    let frame = Frame::new().fill(ui.visuals().panel_fill);
    Panel::left("side").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
                let state = controls.facts.snapshot.state.clone();
                controls.pair(ui, [FileCommand::Open, FileCommand::Save]);
                ui.add_space(2.0);
                controls.button(ui, RunCommand::RunOrPause, Look::Primary, vec2(ui.available_width(), 42.0));
                controls.pair(ui, [RunCommand::Back, RunCommand::Step]);
                controls.pair::<Command>(ui, [RunCommand::Reset.into(), EditCommand::Clear.into()]);
                controls.button(ui, ViewCommand::Explain, Look::Plain, vec2(ui.available_width(), BUTTON_HEIGHT));
                speed(ui, controls, open_world.playback().reached_speed());
                ui.separator();
                counts(ui, &state);
                graph::show_small(ui, controls, open_world.populations());
                ui.add_space(-4.0);
                // A lesson hides the verdict, which would call the glider an oscillator on the introduction's small
                // grid.
                if open_world.lesson.is_none() {
                    verdict_row::show(ui, controls, open_world);
                } else {
                    ui.add_space(12.0);
                }
                ui.add_space(-8.0);
                ui.separator();
                world(ui, controls, &state);
                colouring(ui, controls);
                fill(ui, controls, &mut preferences.fill_percent);
            });
        });
    });
}

/// Shows the speed and its slider. `reached` is the speed that the run has actually reached, if that is known.
fn speed(ui: &mut Ui, controls: &mut Controls, reached: Option<f64>) {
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

fn world(ui: &mut Ui, controls: &mut Controls, state: &WorldState) {
    ui.weak("Edges");
    ui.add_space(-4.0);
    Frame::new().fill(palette(ui.ctx()).control).corner_radius(RADIUS + 2).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = ui.available_width() - OTHER_EDGES_WIDTH;
        ui.horizontal(|ui| {
            for edges in Edges::PLAIN {
                let share = if edges == Edges::Unlimited { 0.34 } else { 0.22 };
                controls.button(ui, EditCommand::Edges(edges), Look::Flat, vec2(width * share, 28.0));
            }
            controls.button(ui, EditCommand::OtherEdges, Look::Icon, vec2(OTHER_EDGES_WIDTH, 28.0));
        });
    });
    let size = match state.topology.size() {
        Some(size) => format!("{} × {}", grouped(size.rows()), grouped(size.columns())),
        None => state.topology.size_in_words().unwrap_or("No limit".into()),
    };
    let shape = Command::Edit(EditCommand::Edges(state.topology.edges())).spec().label;
    let size = if state.topology.edges().is_plain() { size } else { format!("{shape} · {size}") };
    setting(ui, controls, "Size", &size, EditCommand::Resize);
    let rule = state.rule.name().map_or(state.rule.to_string(), |name| format!("{name} · {}", state.rule));
    setting(ui, controls, "Rule", &rule, EditCommand::ChooseRule);
}

/// Shows a row with `caption` and a button that displays `value`. The button runs `command` to change the value.
fn setting(ui: &mut Ui, controls: &mut Controls, caption: &str, value: &str, command: EditCommand) {
    captioned_row(ui, caption, |ui| {
        let button = wide_button(ui, value, Icon::Pencil);
        controls.add(ui, command, |ui| ui.add(button).accessible_name(format!("{caption}: {value}")));
    });
}

fn colouring(ui: &mut Ui, controls: &mut Controls) {
    captioned_row(ui, "Colour", |ui| {
        let chosen = Command::View(ViewCommand::Colouring(controls.facts.colouring)).spec().label;
        let value = if controls.facts.snapshot.state.rule.has_higher_states() { "By state" } else { chosen };
        let response = ui.add(wide_button(ui, value, Icon::ChevronDown)).accessible_name(format!("Colour: {value}"));
        Popup::menu(&response)
            .width(response.rect.width())
            .show(|ui| controls.menu_entries(ui, Command::among(&COLOURINGS)));
    });
}

fn captioned_row(ui: &mut Ui, caption: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(46.0, 28.0), *ui.layout(), |ui| {
            ui.set_min_size(vec2(46.0, 28.0));
            ui.weak(caption);
        });
        control(ui);
    });
}

fn wide_button<'a>(ui: &Ui, value: &'a str, icon: Icon) -> Button<'a> {
    Button::new(value).shortcut_text(char::from(icon).to_string()).truncate().min_size(vec2(ui.available_width(), 28.0))
}

/// Shows the controls for a random fill. `percent` is the percentage of cells that start alive.
fn fill(ui: &mut Ui, controls: &mut Controls, percent: &mut u8) {
    ui.horizontal(|ui| {
        controls.button(ui, EditCommand::FillAtRandom, Look::Plain, vec2(ui.available_width() - 104.0, BUTTON_HEIGHT));
        let density = DragValue::new(percent).range(1..=100).speed(0.3).suffix("%");
        ui.add_sized(vec2(62.0, BUTTON_HEIGHT), density)
            .accessible_name("Density")
            .on_hover_text("The share of cells that start alive: drag, or click and type");
        let is_on = Some(controls.facts.fill_symmetry != Symmetry::None);
        let face = Face { icon: Some(Icon::Ellipsis), is_on, ..Face::new("Fill symmetry", Look::Icon) };
        let opener = button(ui, face, vec2(26.0, BUTTON_HEIGHT)).on_hover_text(controls.facts.fill_symmetry.label());
        Popup::menu(&opener).width(240.0).show(|ui| controls.menu_entries(ui, Command::among(&SYMMETRIES)));
    });
}
