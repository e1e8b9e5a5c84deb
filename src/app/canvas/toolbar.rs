//! The tools, which float over the top left corner of the canvas.

use egui::{Align2, Context, DragValue, Popup, PopupCloseBehavior, Rect, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::editor::Editor;
use super::overlays::float;
use super::stroke::LARGEST_BRUSH;
use super::{hand_bar, state_picker};
use crate::app::commands::{Action, Command, Controls, EditCommand, PASTE_MODES, Tool};
use crate::app::preferences::Preferences;
use crate::app::widgets::{BUTTON_HEIGHT, Face, ICON_BUTTON, Look, bold, button, icon_button, text_button};

const COMMON_TOOLS: [Tool; 3] = [Tool::Draw, Tool::Erase, Tool::Select];
const OTHER_TOOLS: [Tool; 6] = [Tool::Lasso, Tool::Fill, Tool::Pick, Tool::Text, Tool::Pan, Tool::Inspect];
/// The least width of canvas on which the tools have words as well as icons.
const ROOM_FOR_WORDS: f32 = 470.0;
/// The least width of canvas on which one of the less common tools has its words too.
const ROOM_FOR_ALL_WORDS: f32 = 620.0;
/// The least width of canvas on which the keys for placing a pattern are listed.
const ROOM_FOR_KEYS: f32 = 860.0;

/// Shows the tools, and returns their place on the screen. `holds_a_part` says whether a paste can snap to a lane.
pub fn show(
    ctx: &Context,
    canvas: Rect,
    controls: &mut Controls,
    editor: &mut Editor,
    holds_a_part: bool,
    preferences: &mut Preferences,
) -> Rect {
    float(ctx, "Tools", canvas, Align2::LEFT_TOP, |ui| {
        if editor.ghost.is_some() {
            placing(ui, controls, &mut editor.advance_by, holds_a_part);
            if canvas.width() >= ROOM_FOR_KEYS {
                ui.label(RichText::new(placing_keys(ctx, controls)).small().weak());
            }
            return;
        }
        let look = if canvas.width() >= ROOM_FOR_WORDS { Look::Flat } else { Look::Icon };
        let size = if look == Look::Flat { vec2(76.0, BUTTON_HEIGHT) } else { ICON_BUTTON };
        for tool in COMMON_TOOLS {
            controls.button(ui, EditCommand::Tool(tool), look, size);
        }
        more_tools(ui, controls, &mut preferences.brush);
        if OTHER_TOOLS.contains(&editor.tool) {
            let has_room = canvas.width() >= ROOM_FOR_ALL_WORDS;
            let (look, size) = if has_room { (look, size) } else { (Look::Icon, ICON_BUTTON) };
            controls.button(ui, EditCommand::Tool(editor.tool), look, size);
        }
        if controls.facts.snapshot.state.rule.has_higher_states() {
            ui.separator();
            state_picker::show(ui, controls, &mut editor.pencil, preferences);
        }
    })
}

/// Shows the button whose menu holds the less common tools and the size of the brush.
fn more_tools(ui: &mut Ui, controls: &mut Controls, brush: &mut u8) {
    let face = Face { icon: Some(Icon::Ellipsis), ..Face::new("More tools", Look::Icon) };
    let opener = button(ui, face, ICON_BUTTON).on_hover_text("More tools, and the size of the brush");
    Popup::menu(&opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let actions_before = controls.actions.len();
        controls.menu_entries(ui, OTHER_TOOLS.map(|tool| EditCommand::Tool(tool).into()));
        if controls.actions.len() > actions_before {
            ui.close();
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.weak("Brush size");
            ui.add(DragValue::new(brush).range(1..=LARGEST_BRUSH).speed(0.1))
                .accessible_name("Brush size")
                .on_hover_text("The brush's side in cells: drag, or click and type");
        });
    });
}

/// Shows the controls that take the place of the tools while a stamp or a paste is waiting to be placed.
fn placing(ui: &mut Ui, controls: &mut Controls, advance_by: &mut i64, holds_a_part: bool) {
    ui.add_space(4.0);
    ui.label(RichText::new("Click to place").font(bold(14.0)));
    ui.add_space(2.0);
    hand_bar::turn_and_advance(ui, controls, advance_by);
    ui.separator();
    let mode = Command::Edit(EditCommand::PasteMode(controls.facts.paste_mode)).spec();
    let opener = text_button(ui, mode.label, Look::Flat).accessible_name("Paste mode").on_hover_text(mode.help);
    Popup::menu(&opener).show(|ui| controls.menu_entries(ui, Command::among(&PASTE_MODES)));
    if holds_a_part {
        controls.button(ui, EditCommand::Snap, Look::Icon, ICON_BUTTON);
    }
    if icon_button(ui, Icon::X, "Cancel placing").clicked() {
        controls.push(Action::Escape);
    }
}

/// Lists the keys that turn, flip and advance a paste, as the user has set them.
fn placing_keys(ctx: &Context, controls: &Controls) -> String {
    let pairs = [
        ([EditCommand::RotateAnticlockwise, EditCommand::RotateClockwise], "rotate"),
        ([EditCommand::FlipX, EditCommand::FlipY], "flip"),
        ([EditCommand::AdvanceBack, EditCommand::Advance], "advance"),
    ];
    let shortest_key = |command: EditCommand| {
        let keys = controls.facts.keymap.keys_of(Command::from(command));
        keys.into_iter().map(|key| key.text(ctx)).min_by_key(String::len)
    };
    let mut listed = Vec::new();
    for (commands, verb) in pairs {
        let keys = commands.map(shortest_key);
        if let [Some(first), Some(second)] = keys {
            listed.push(format!("{first} {second} {verb}"));
        }
    }
    format!("{}  ", listed.join(" · "))
}
