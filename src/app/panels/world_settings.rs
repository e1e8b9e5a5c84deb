//! The World section of the left panel, which unfolds to the edges, size, rule, colour and random fill.

use egui::{
    Align2, Button, DragValue, FontId, Frame, Popup, Role, Sense, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};
use lucide_icons::Icon;

use crate::app::commands::{COLOURINGS, Command, Controls, EditCommand, SYMMETRIES, ViewCommand};
use crate::app::preferences::Preferences;
use crate::app::widgets::{RADIUS, bold, palette};
use crate::life::numbers::grouped;
use crate::life::{Edges, Symmetry, Topology, WorldState};

const HEADING_HEIGHT: f32 = 40.0;

/// Shows the section. A bounded world's edges show even while the section is folded, since a grid file cannot say
/// what its edges are.
pub fn show(ui: &mut Ui, controls: &mut Controls, preferences: &mut Preferences) {
    let state = controls.facts.snapshot.state.clone();
    heading(ui, &state, &mut preferences.unfolds_world);
    if preferences.unfolds_world || state.topology != Topology::Unlimited {
        plain_edges(ui, controls);
    }
    if !preferences.unfolds_world {
        return;
    }
    let edges = Command::Edit(EditCommand::Edges(state.topology.edges())).spec().label;
    let other_edges = if state.topology.edges().is_plain() { "Other shapes" } else { edges };
    setting(ui, controls, "Edges", other_edges, EditCommand::OtherEdges);
    setting(ui, controls, "Size", &size_in_words(state.topology).unwrap_or("No limit".into()), EditCommand::Resize);
    let rule = state.rule.name().map_or(state.rule.to_string(), |name| format!("{name} · {}", state.rule));
    setting(ui, controls, "Rule", &rule, EditCommand::ChooseRule);
    colouring(ui, controls);
    fill(ui, controls, &mut preferences.fill_percent);
}

/// Returns the size of a world with `topology`, or `None` if it has no limit in any direction.
fn size_in_words(topology: Topology) -> Option<String> {
    match topology.size() {
        Some(size) => Some(format!("{} × {}", grouped(size.rows()), grouped(size.columns()))),
        None => topology.size_in_words(),
    }
}

/// Shows the button that folds and unfolds the section, with the world's size and rule on it.
fn heading(ui: &mut Ui, state: &WorldState, is_unfolded: &mut bool) {
    let palette = palette(ui.ctx());
    let size = size_in_words(state.topology).unwrap_or("Unlimited".into());
    let summary = format!("{size} · {}", state.rule.name().map_or(state.rule.to_string(), Into::into));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEADING_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(summary.clone()),
        ..WidgetInfo::selected(Role::Button, true, *is_unfolded, "World settings")
    });
    *is_unfolded ^= response.clicked();
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect.expand2(vec2(4.0, 0.0)), RADIUS, palette.hovered);
    }
    let arrow = char::from(if *is_unfolded { Icon::ChevronDown } else { Icon::ChevronRight });
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, arrow, FontId::proportional(16.0), palette.weak);
    ui.painter().text(rect.left_top() + vec2(0.0, 3.0), Align2::LEFT_TOP, "World", bold(14.0), palette.text);
    let font = FontId::proportional(12.5);
    let summary = WidgetText::from(summary).into_galley(ui, Some(TextWrapMode::Truncate), rect.width() - 20.0, font);
    ui.painter().galley_with_override_text_color(rect.left_top() + vec2(0.0, 21.0), summary, palette.weak);
    response.on_hover_text("The world's edges, size, rule and colour");
}

fn plain_edges(ui: &mut Ui, controls: &mut Controls) {
    Frame::new().fill(palette(ui.ctx()).control).corner_radius(RADIUS + 2).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = ui.available_width();
        ui.horizontal(|ui| {
            for edges in Edges::PLAIN {
                let share = if edges == Edges::Unlimited { 0.33 } else { 0.22 };
                controls.word_button(ui, EditCommand::Edges(edges), vec2(width * share, 28.0));
            }
        });
    });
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

/// Shows the settings of a random fill. `percent` is the percentage of cells that start alive.
fn fill(ui: &mut Ui, controls: &mut Controls, percent: &mut u8) {
    captioned_row(ui, "Fill", |ui| {
        ui.add_sized(vec2(52.0, 28.0), DragValue::new(percent).range(1..=100).speed(0.3).suffix("%"))
            .accessible_name("Density")
            .on_hover_text("The share of cells that start alive in a random fill: drag, or click and type");
        let symmetry = controls.facts.fill_symmetry;
        let value = if symmetry == Symmetry::None { "Symmetry" } else { symmetry.label() };
        let opener = ui.add(wide_button(ui, value, Icon::ChevronDown)).accessible_name("Fill symmetry");
        Popup::menu(&opener).width(240.0).show(|ui| controls.menu_entries(ui, Command::among(&SYMMETRIES)));
    });
}
