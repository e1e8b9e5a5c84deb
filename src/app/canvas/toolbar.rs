//! The row of tools above the canvas. It has a place of its own, so it covers no cell, and its height never changes.

use egui::{DragValue, Frame, Label, Margin, Panel, RichText, Ui, vec2};

use super::editor::Editor;
use super::state_picker;
use super::stroke::LARGEST_BRUSH;
use crate::app::commands::{Action, Controls, EditCommand, Tool};
use crate::app::widgets::{BUTTON_HEIGHT, ICON_BUTTON, Look, bold, palette, text_button};

const TURNS: [EditCommand; 4] =
    [EditCommand::RotateAnticlockwise, EditCommand::RotateClockwise, EditCommand::FlipX, EditCommand::FlipY];

pub fn show(ui: &mut Ui, controls: &mut Controls, editor: &mut Editor, brush: &mut u8) {
    let palette = palette(ui.ctx());
    let fill = if editor.ghost.is_some() { palette.accent_wash } else { palette.panel };
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 4));
    Panel::top("tools").exact_size(BUTTON_HEIGHT + 8.0).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_centered(|ui| {
            if editor.ghost.is_some() {
                placing(ui, controls);
            } else {
                tools(ui, controls, editor, brush);
            }
        });
    });
}

fn tools(ui: &mut Ui, controls: &mut Controls, editor: &mut Editor, brush: &mut u8) {
    for tool in Tool::ALL {
        controls.button(ui, EditCommand::Tool(tool), Look::Icon, ICON_BUTTON);
    }
    if matches!(editor.tool, Tool::Draw | Tool::Erase) {
        let size = DragValue::new(brush).range(1..=LARGEST_BRUSH).speed(0.1).prefix("Brush ");
        ui.add_sized(vec2(72.0, 28.0), size)
            .accessible_name("Brush size")
            .on_hover_text("The brush's side in cells: drag, or click and type");
    }
    if controls.facts.snapshot.state.rule.has_higher_states() {
        ui.separator();
        state_picker::show(ui, controls, &mut editor.pencil);
    }
}

/// While a stamp or a paste is in hand.
fn placing(ui: &mut Ui, controls: &mut Controls) {
    ui.add_space(4.0);
    ui.label(RichText::new("Click to place").font(bold(14.0)));
    ui.add_space(8.0);
    for command in TURNS {
        controls.button(ui, command, Look::Icon, ICON_BUTTON);
    }
    if text_button(ui, "Cancel", Look::Flat).accessible_name("Cancel placing").clicked() {
        controls.push(Action::Escape);
    }
    ui.add_space(8.0);
    ui.add(Label::new(RichText::new("< > rotate · X Y flip · D places").weak()).truncate());
}
