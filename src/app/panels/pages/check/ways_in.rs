//! What the Check page shows while nothing is open: a card for each way in, and the tools for setting an assignment.

use egui::{Align, Color32, DragValue, FontId, Layout, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::marking::Terms;
use super::parts::{choose_edges, choose_start};
use crate::app::commands::{Controls, FileCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Look, bold, card, number_field, palette};

/// With less width than this, the cards are stacked.
const ROOM_FOR_A_ROW: f32 = 600.0;
const CARD_MARGIN: f32 = 14.0;
const MOST_BUTTONS: usize = 3;

struct WayIn {
    icon: Icon,
    title: &'static str,
    text: &'static str,
    commands: &'static [FileCommand],
}

const WAYS_IN: [WayIn; 3] = [
    WayIn {
        icon: Icon::FileCode,
        title: "My program",
        text: "Choose your source file. Petri runs it on grids that show the usual mistakes, each time that you save.",
        commands: &[FileCommand::TestProgram],
    },
    WayIn {
        icon: Icon::ScrollText,
        title: "A log",
        text: "Give Petri what a Life program printed, prompts and all. It finds the first grid that is wrong.",
        commands: &[FileCommand::OpenLog, FileCommand::PasteLog, FileCommand::OpenLogFolder],
    },
    WayIn {
        icon: Icon::Users,
        title: "A class",
        text: "Open a download from Moodle, Canvas or Gradescope, to get a mark and feedback for each student.",
        commands: &[FileCommand::GradeZip, FileCommand::GradeFolder],
    },
];

pub fn show(ui: &mut Ui, controls: &mut Controls, terms: &mut Terms, reference_length: &mut u32) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if ui.available_width() < ROOM_FOR_A_ROW {
            for way in &WAYS_IN {
                show_card(ui, controls, way);
            }
        } else {
            ui.columns(WAYS_IN.len(), |columns| {
                for (ui, way) in columns.iter_mut().zip(&WAYS_IN) {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| show_card(ui, controls, way));
                }
            });
        }
        ui.weak("You can also drop any of these on the window. Nothing runs until you confirm it.");
        ui.add_space(12.0);
        show_teachers_tools(ui, controls, terms, reference_length);
    });
}

fn show_card(ui: &mut Ui, controls: &mut Controls, way: &WayIn) {
    card(ui.ctx()).inner_margin(CARD_MARGIN).show(ui, |ui| {
        let width = ui.available_width();
        ui.set_width(width);
        ui.label(RichText::new(format!("{}  {}", char::from(way.icon), way.title)).font(bold(17.0)));
        // Every card leaves room for the longest text and the most buttons, so that the cards line up.
        let height_of = |way: &WayIn| {
            ui.painter().layout(way.text.into(), FontId::proportional(14.0), Color32::PLACEHOLDER, width).size().y
        };
        let spare_height = WAYS_IN.iter().map(height_of).fold(0.0, f32::max) - height_of(way);
        ui.colored_label(palette(ui.ctx()).weak, way.text);
        ui.add_space(spare_height + 4.0);
        for (index, &command) in way.commands.iter().enumerate() {
            let look = if index == 0 { Look::Primary } else { Look::Plain };
            controls.button(ui, command, look, vec2(width, BUTTON_HEIGHT));
        }
        for _ in way.commands.len()..MOST_BUTTONS {
            ui.allocate_space(vec2(width, BUTTON_HEIGHT));
        }
    });
}

fn show_teachers_tools(ui: &mut Ui, controls: &mut Controls, terms: &mut Terms, reference_length: &mut u32) {
    let size = vec2(180.0, BUTTON_HEIGHT);
    ui.label(RichText::new("Setting an assignment").font(bold(15.0)));
    ui.horizontal_wrapped(|ui| {
        controls.button(ui, FileCommand::MakeKit, Look::Plain, size);
        choose_edges(ui, &mut terms.edges);
        if terms.start.is_some() {
            choose_start(ui, controls, &mut terms.start);
        }
    });
    ui.horizontal_wrapped(|ui| {
        controls.button(ui, FileCommand::ExportLog, Look::Plain, size);
        number_field(ui, "Generations", DragValue::new(reference_length).range(1..=100_000));
    });
}
