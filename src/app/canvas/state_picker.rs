//! The toolbar's control for choosing the state to draw with, under a rule that has more than two states.

use egui::{Button, Label, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::app::commands::{Action, Controls, EditCommand, Tool, ViewCommand};
use crate::app::preferences::Preferences;
use crate::app::render::paint_swatch;
use crate::app::widgets::{Look, icon_button, palette};
use crate::life::{Rule, State};
use crate::picture::StateColours;

/// The most states that the toolbar shows side by side. A rule with more also gets a drop-down list.
const MOST_IN_A_ROW: State = 6;
const SWATCH: f32 = 20.0;
/// The width, in points, that a row of states needs. With less, only the chosen state is shown.
const ROOM_FOR_A_ROW: f32 = 320.0;

pub fn show(ui: &mut Ui, controls: &mut Controls, pencil: &mut State, preferences: &Preferences) {
    let rule = controls.facts.snapshot.state.rule;
    let colours = StateColours::new(rule, palette(ui.ctx()).cells).with(&preferences.state_colours.of(rule));
    let most_shown = if ui.available_width() >= ROOM_FOR_A_ROW { MOST_IN_A_ROW } else { 1 };
    let mut in_row: Vec<State> = (1..=rule.last_state().min(most_shown)).collect();
    let has_list = in_row.len() < usize::from(rule.last_state());
    // If the chosen state lies beyond the row, it takes the row's last place, so that it is always shown.
    if let Some(last) = in_row.last_mut() {
        *last = (*last).max(*pencil);
    }
    let mut chosen = None;
    for state in in_row {
        let name = rule.state_label(state);
        let (rect, response) = ui.allocate_exact_size(vec2(SWATCH + 8.0, 32.0), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, state == *pencil, &name));
        swatch(ui, rect.center(), rule, &colours, state);
        if state == *pencil || response.hovered() || response.has_focus() {
            let ring = if state == *pencil { palette(ui.ctx()).text } else { palette(ui.ctx()).weak };
            let around = Rect::from_center_size(rect.center(), vec2(SWATCH + 6.0, SWATCH + 6.0));
            ui.painter().rect_stroke(around, 6, Stroke::new(1.5, ring), StrokeKind::Inside);
        }
        if response.on_hover_text(name).clicked() {
            chosen = chosen.or(Some(state));
        }
    }
    if has_list {
        let opener = icon_button(ui, Icon::ChevronDown, "All states");
        chosen = chosen.or(list(&opener, rule, &colours, *pencil));
    }
    controls.button(ui, ViewCommand::StateColour, Look::Icon, vec2(26.0, 26.0));
    ui.add_space(4.0);
    ui.add(Label::new(rule.state_label(*pencil)).truncate())
        .accessible_name(format!("Drawing with {}", rule.state_label(*pencil)));
    if let Some(state) = chosen {
        *pencil = state;
        controls.push(Action::command(EditCommand::Tool(Tool::Draw)));
    }
}

fn swatch(ui: &Ui, centre: egui::Pos2, rule: Rule, colours: &StateColours, state: State) {
    let border = Stroke::new(1.0, palette(ui.ctx()).border);
    let square = Rect::from_center_size(centre, vec2(SWATCH, SWATCH));
    paint_swatch(ui.painter(), square, rule, colours, state);
    ui.painter().rect_stroke(square, 4, border, StrokeKind::Inside);
}

/// Shows the drop-down list of all live states under the button `opener`, and returns the state that was clicked.
fn list(opener: &Response, rule: Rule, colours: &StateColours, pencil: State) -> Option<State> {
    let mut chosen = None;
    Popup::menu(opener).width(280.0).show(|ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for state in 1..=rule.last_state() {
                let name = rule.state_label(state);
                let row = Button::selectable(state == pencil, format!("        {name}")).min_size(vec2(260.0, 26.0));
                let response = ui.add(row).accessible_name(name);
                swatch(ui, response.rect.left_center() + vec2(SWATCH / 2.0 + 4.0, 0.0), rule, colours, state);
                if response.clicked() {
                    chosen = chosen.or(Some(state));
                }
            }
        });
    });
    chosen
}
