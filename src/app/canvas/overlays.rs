//! The controls that float over the canvas.

use egui::{Align2, Area, Context, Id, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::app::commands::{Controls, ViewCommand};
use crate::app::render::Frame;
use crate::app::widgets::{BUTTON_HEIGHT, Face, ICON_BUTTON, Look, button, card};
use crate::life;

/// The gap between a floating control and the edge of the canvas.
const GAP: f32 = 8.0;
/// The distance from the top of the canvas to the bottom of the floating tools.
pub const TOOLS_HEIGHT: f32 = 48.0;
/// The distance from the top of the canvas at which the floating tools are out of the way.
pub const BELOW_THE_TOOLS: f32 = TOOLS_HEIGHT + 6.0;
/// The width that the zoom buttons need, with Follow.
const ROOM_FOR_ZOOM: f32 = 160.0;

/// Shows `contents` in a row on a card, in the corner or at the side of `canvas` that `align` gives. Returns the card's
/// place on the screen.
pub fn float(ctx: &Context, name: &str, canvas: Rect, align: Align2, contents: impl FnOnce(&mut Ui)) -> Rect {
    let area = Area::new(Id::unique(name)).pivot(align).fixed_pos(align.pos_in_rect(&canvas.shrink(GAP)));
    let shown = area.fade_in(false).accessible_name(name).show(ctx, |ui| {
        card(ctx).show(ui, |ui| {
            // Otherwise the contents would be offered only the width that they took in the last frame.
            ui.set_max_width((canvas.width() - 4.0 * GAP).max(0.0));
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().interact_size.y = BUTTON_HEIGHT - 4.0;
            ui.horizontal(contents);
        });
    });
    shown.response.rect
}

/// Shows the zoom buttons at the top right, or at the bottom right if the tools leave too little `room` beside them.
pub fn zoom_buttons(ctx: &Context, canvas: Rect, room: f32, controls: &mut Controls) {
    let corner = if room >= ROOM_FOR_ZOOM { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM };
    float(ctx, "Zoom", canvas, corner, |ui| {
        if controls.facts.follows || controls.facts.snapshot.has_past() {
            controls.button(ui, ViewCommand::Follow, Look::Icon, ICON_BUTTON);
        }
        controls.button(ui, ViewCommand::ZoomOut, Look::Icon, ICON_BUTTON);
        controls.button(ui, ViewCommand::ZoomIn, Look::Icon, ICON_BUTTON);
        controls.word_button(ui, ViewCommand::Fit, vec2(36.0, BUTTON_HEIGHT));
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
    let room = frame.rect.with_min_y(frame.rect.top() + BELOW_THE_TOOLS - GAP);
    float(ctx, "Off-screen", room, Align2::CENTER_TOP, |ui| {
        let face = Face { icon: Some(arrow), ..Face::new("Cells off-screen: Fit", Look::Plain) };
        controls.add(ui, ViewCommand::Fit, |ui| button(ui, face, vec2(0.0, BUTTON_HEIGHT)));
    });
}
