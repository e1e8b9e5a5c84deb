//! The controls that float over the canvas.

use egui::{Align2, Area, Context, DragValue, Id, Rect, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::state_picker::{self, Layout};
use super::stroke::LARGEST_BRUSH;
use crate::app::commands::{Controls, EditCommand, Tool, ViewCommand};
use crate::app::render::Frame;
use crate::app::widgets::{BUTTON_HEIGHT, Face, ICON_BUTTON, Look, button, card};
use crate::life::{self, State};

/// The widths of canvas that hold a row of states, and that row beside the tools.
const ROOM_FOR_STATES: f32 = 400.0;
const ROOM_FOR_ALL: f32 = 660.0;

fn strip(ctx: &Context, name: &str, canvas: Rect, align: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name)).pivot(align).fixed_pos(align.pos_in_rect(&canvas.shrink(12.0)));
    area.fade_in(false).accessible_name(name).show(ctx, |ui| {
        card(ctx).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(contents);
        });
    });
}

pub fn tools(ctx: &Context, canvas: Rect, controls: &mut Controls, brush: &mut u8, pencil: &mut State) {
    let has_states = controls.facts.snapshot.state.rule.has_higher_states();
    let has_room_for_states = canvas.width() >= ROOM_FOR_ALL;
    let has_brush = matches!(controls.facts.tool, Tool::Draw | Tool::Erase);
    let is_narrow = canvas.width() < 290.0;
    strip(ctx, "Tools", canvas, Align2::LEFT_TOP, |ui| {
        for tool in Tool::ALL {
            controls.button(ui, EditCommand::Tool(tool), Look::Icon, ICON_BUTTON);
        }
        if has_brush && !is_narrow {
            brush_size(ui, brush);
        }
        if has_states && has_room_for_states {
            ui.separator();
            state_picker::show(ui, controls, pencil, Layout::Wide);
        }
    });
    if has_states && !has_room_for_states {
        let below = canvas.translate(Vec2::DOWN * if has_brush && is_narrow { 88.0 } else { 44.0 });
        let layout = if canvas.width() < ROOM_FOR_STATES { Layout::Narrow } else { Layout::Wide };
        strip(ctx, "States", below, Align2::LEFT_TOP, |ui| state_picker::show(ui, controls, pencil, layout));
    }
    if has_brush && is_narrow {
        strip(ctx, "Brush", canvas.translate(Vec2::DOWN * 44.0), Align2::LEFT_TOP, |ui| brush_size(ui, brush));
    }
    strip(ctx, "Zoom", canvas, Align2::RIGHT_BOTTOM, |ui| {
        for command in [ViewCommand::ZoomOut, ViewCommand::ZoomIn, ViewCommand::Fit, ViewCommand::Follow] {
            controls.button(ui, command, Look::Icon, ICON_BUTTON);
        }
    });
}

/// When every live cell is off-screen, points to them and offers Fit.
pub fn lost_cells(ctx: &Context, frame: &Frame, bounds: life::Rect, controls: &mut Controls) {
    const ARROWS: [[Icon; 3]; 3] = [
        [Icon::ArrowUpLeft, Icon::ArrowUp, Icon::ArrowUpRight],
        [Icon::ArrowLeft, Icon::Expand, Icon::ArrowRight],
        [Icon::ArrowDownLeft, Icon::ArrowDown, Icon::ArrowDownRight],
    ];
    let visible = frame.viewport.visible();
    let side = |first, last, from, to| 1 + usize::from(first > to) - usize::from(last < from);
    let arrow = ARROWS[side(bounds.top, bounds.bottom, visible.top, visible.bottom)]
        [side(bounds.left, bounds.right, visible.left, visible.right)];
    let below_tools = frame.rect.translate(Vec2::DOWN * 88.0);
    strip(ctx, "Off-screen", below_tools, Align2::CENTER_TOP, |ui| {
        let face = Face { icon: Some(arrow), ..Face::new("Cells off-screen: Fit", Look::Plain) };
        controls.add(ui, ViewCommand::Fit, |ui| button(ui, face, vec2(0.0, BUTTON_HEIGHT)));
    });
}

fn brush_size(ui: &mut Ui, brush: &mut u8) {
    let size = DragValue::new(brush).range(1..=LARGEST_BRUSH).speed(0.1).prefix("Brush ");
    ui.add_sized(vec2(72.0, 28.0), size)
        .accessible_name("Brush size")
        .on_hover_text("The brush's side in cells: drag, or click and type");
}
