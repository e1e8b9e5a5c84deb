//! Draws arrowheads on the cells of von Neumann's rules whose states have a direction, which colour alone cannot show.

use egui::{Color32, Painter, Shape, Stroke, Vec2};

use crate::app::render::Frame;
use crate::life::{Family, Rect, WorldState};

/// The least zoom at which arrowheads are drawn, in points per cell.
const LEAST_ZOOM: f64 = 10.0;

pub fn paint(painter: &Painter, frame: &Frame, state: &WorldState) {
    if frame.zoom() < LEAST_ZOOM || !matches!(state.rule.family(), Family::VonNeumann(_)) {
        return;
    }
    let shown = state.cells.inside(frame.viewport.visible()).states().into_iter();
    painter.extend(shown.filter_map(|(cell, own)| {
        Some(arrowhead(frame.outline(Rect::sized(cell, 1, 1)), state.rule.heading_of(own)?))
    }));
}

/// Returns a triangle within `cell` that points along `heading`, which is in quarter turns anticlockwise from east.
pub fn arrowhead(cell: egui::Rect, heading: u8) -> Shape {
    let forward = [Vec2::RIGHT, Vec2::UP, Vec2::LEFT, Vec2::DOWN][usize::from(heading)] * cell.width() / 4.0;
    let back = cell.center() - forward * 0.8;
    let corners = vec![back + forward.rot90(), cell.center() + forward, back - forward.rot90()];
    Shape::convex_polygon(corners, Color32::from_black_alpha(170), Stroke::NONE)
}
