//! The controls that float over the canvas.

use egui::{Align2, Area, Context, Id, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::app::commands::{Controls, ViewCommand};
use crate::app::render::Frame;
use crate::app::widgets::{BUTTON_HEIGHT, Face, ICON_BUTTON, Look, button, card};
use crate::life;

/// Shows `contents` in a row on a floating card, at the place in `canvas` that `align` names.
fn strip(ctx: &Context, name: &str, canvas: Rect, align: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name)).pivot(align).fixed_pos(align.pos_in_rect(&canvas.shrink(12.0)));
    area.fade_in(false).accessible_name(name).show(ctx, |ui| {
        card(ctx).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(contents);
        });
    });
}

pub fn zoom_buttons(ctx: &Context, canvas: Rect, controls: &mut Controls) {
    strip(ctx, "Zoom", canvas, Align2::RIGHT_BOTTOM, |ui| {
        for command in [ViewCommand::ZoomOut, ViewCommand::ZoomIn, ViewCommand::Fit, ViewCommand::Follow] {
            controls.button(ui, command, Look::Icon, ICON_BUTTON);
        }
    });
}

/// Shows a Fit button with an arrow towards `bounds`. The canvas calls this when every live cell is off-screen.
pub fn lost_cells(ctx: &Context, frame: &Frame, bounds: life::Rect, controls: &mut Controls) {
    const ARROWS: [[Icon; 3]; 3] = [
        [Icon::ArrowUpLeft, Icon::ArrowUp, Icon::ArrowUpRight],
        [Icon::ArrowLeft, Icon::Expand, Icon::ArrowRight],
        [Icon::ArrowDownLeft, Icon::ArrowDown, Icon::ArrowDownRight],
    ];
    let visible = frame.viewport.visible();
    // Along one axis, this gives 0 if the cells lie before the view, 2 if they lie after it, and otherwise 1.
    let side = |first, last, from, to| 1 + usize::from(first > to) - usize::from(last < from);
    let arrow = ARROWS[side(bounds.top, bounds.bottom, visible.top, visible.bottom)]
        [side(bounds.left, bounds.right, visible.left, visible.right)];
    strip(ctx, "Off-screen", frame.rect, Align2::CENTER_TOP, |ui| {
        let face = Face { icon: Some(arrow), ..Face::new("Cells off-screen: Fit", Look::Plain) };
        controls.add(ui, ViewCommand::Fit, |ui| button(ui, face, vec2(0.0, BUTTON_HEIGHT)));
    });
}
