//! The left panel folded to a column of icons, for a window that has no room for the whole panel.

use egui::{Frame, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::app::commands::{Command, Controls, EditCommand, FileCommand, RunCommand, ViewCommand};
use crate::app::widgets::{Face, Look, bold, button};
use crate::life::numbers::{compact, grouped};

const WIDTH: f32 = 56.0;
const COMMANDS: [Command; 7] = [
    Command::Run(RunCommand::RunOrPause),
    Command::Run(RunCommand::Step),
    Command::Run(RunCommand::Back),
    Command::Run(RunCommand::Reset),
    Command::Edit(EditCommand::Clear),
    Command::File(FileCommand::Open),
    Command::File(FileCommand::Save),
];

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(4, 4));
    Panel::left("folded").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.vertical_centered(|ui| {
                let size = vec2(44.0, 32.0);
                let unfold = Face { icon: Some(Icon::PanelLeftOpen), ..Face::new("Show the left panel", Look::Icon) };
                if controls.facts.page.is_some() {
                    controls.add(ui, ViewCommand::Panel, |ui| button(ui, unfold, size));
                    ui.separator();
                }
                for command in COMMANDS {
                    controls.button(ui, command, Look::Icon, size);
                }
                ui.separator();
                let state = &controls.facts.snapshot.state;
                for (short, name, count) in
                    [("Gen.", "Generation", state.generation), ("Pop.", "Population", state.population())]
                {
                    let full = format!("{name} {}", grouped(count));
                    ui.label(RichText::new(short).small().weak());
                    ui.add(Label::new(RichText::new(compact(count)).font(bold(12.0))).truncate()).accessible_name(full);
                }
            });
        });
    });
}
