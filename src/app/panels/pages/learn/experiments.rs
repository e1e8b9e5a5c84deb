//! The Learn page's "Experiments and paper" section, which has a card for each command in a list.

use egui::{Color32, FontId, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::commands::{Command, Controls, EditCommand, FileCommand, ViewCommand, WidePage};
use crate::app::widgets::{RADIUS, bold, column_width, most_columns, palette, sentence};

/// The commands that have a card, in order. A card shows its command's label and help.
const COMMANDS: &[Command] = &[
    Command::View(ViewCommand::WidePage(WidePage::Twins)),
    Command::View(ViewCommand::WidePage(WidePage::Crowding)),
    Command::File(FileCommand::PrintWorksheet),
    Command::Edit(EditCommand::TypeText),
];
const NARROWEST_CARD: f32 = 240.0;
const CARD_MARGIN: f32 = 14.0;
const TITLE_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    ui.add_space(12.0);
    ui.label(RichText::new("Experiments and paper").font(bold(15.0)));
    let most_in_a_row = most_columns(ui, NARROWEST_CARD);
    // The cards are shared evenly among the rows, so that four cards make two pairs where only three would fit.
    let in_a_row = COMMANDS.len().div_ceil(COMMANDS.len().div_ceil(most_in_a_row));
    let width = column_width(ui, in_a_row);
    for row in COMMANDS.chunks(in_a_row) {
        let help_height = row.iter().map(|&command| help_text(ui, command, width).size().y).fold(0.0, f32::max);
        let size = vec2(width, TITLE_HEIGHT + help_height + 2.0 * CARD_MARGIN);
        ui.horizontal(|ui| {
            for &command in row {
                controls.add(ui, command, |ui| show_card(ui, command, size));
            }
        });
    }
}

fn help_text(ui: &Ui, command: Command, card_width: f32) -> std::sync::Arc<egui::Galley> {
    let width = card_width - 2.0 * CARD_MARGIN;
    ui.painter().layout(sentence(command.spec().help), FontId::proportional(14.0), Color32::PLACEHOLDER, width)
}

fn show_card(ui: &mut Ui, command: Command, size: egui::Vec2) -> Response {
    let palette = palette(ui.ctx());
    let label = command.spec().label;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let is_lit = response.hovered() || response.has_focus();
    let (fill, edge) = if is_lit { (palette.control, palette.accent) } else { (palette.panel, palette.border) };
    let painter = ui.painter();
    painter.rect(rect, RADIUS + 3, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let corner = rect.min + vec2(CARD_MARGIN, CARD_MARGIN);
    painter.text(corner, egui::Align2::LEFT_TOP, label.trim_end_matches('…'), bold(15.0), palette.text);
    painter.galley(corner + vec2(0.0, TITLE_HEIGHT), help_text(ui, command, size.x), palette.weak);
    response
}
