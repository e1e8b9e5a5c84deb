//! The row of tools above the canvas. It has a place of its own, so it covers no cell, and its height never changes.

use egui::{DragValue, Frame, Label, Margin, Panel, Popup, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::editor::Editor;
use super::stroke::LARGEST_BRUSH;
use super::{hand_bar, state_picker};
use crate::app::commands::{Action, Command, Controls, EditCommand, PASTE_MODES, Tool};
use crate::app::widgets::{BUTTON_HEIGHT, ICON_BUTTON, Look, bold, icon_button, palette, text_button};

pub fn show(ui: &mut Ui, controls: &mut Controls, editor: &mut Editor, brush: &mut u8) {
    let palette = palette(ui.ctx());
    let fill = if editor.ghost.is_some() { palette.accent_wash } else { palette.panel };
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 4));
    Panel::top("tools").exact_size(BUTTON_HEIGHT + 8.0).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_centered(|ui| {
            if editor.ghost.is_some() {
                placing(ui, controls, &mut editor.advance_by);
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

/// Shows the controls that take the place of the tools while a stamp or a paste is waiting to be placed.
fn placing(ui: &mut Ui, controls: &mut Controls, advance_by: &mut i64) {
    ui.add_space(4.0);
    ui.label(RichText::new("Click to place").font(bold(14.0)));
    ui.add_space(2.0);
    hand_bar::turn_and_advance(ui, controls, advance_by);
    ui.separator();
    let mode = Command::Edit(EditCommand::PasteMode(controls.facts.paste_mode)).spec();
    let opener = text_button(ui, mode.label, Look::Flat).accessible_name("Paste mode").on_hover_text(mode.help);
    Popup::menu(&opener).show(|ui| controls.menu_entries(ui, Command::among(&PASTE_MODES)));
    if icon_button(ui, Icon::X, "Cancel placing").clicked() {
        controls.push(Action::Escape);
    }
    ui.add(Label::new(RichText::new("< > rotate · X Y flip · , . advance").small().weak()).truncate());
}
