//! A small framed picture of a pattern, which runs while the pointer is over it.

use egui::{Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use super::context::PageContext;
use crate::app::widgets::{RADIUS, color, palette};
use crate::life::{self, WorldState};

/// The most points that one cell takes in a thumbnail.
const LARGEST_CELL: f32 = 14.0;

/// Shows a thumbnail of `start` as a button, whose accessible name is `name`.
pub fn picture_button(ui: &mut Ui, page: &mut PageContext<'_>, name: &str, start: &WorldState, size: Vec2) -> Response {
    let (_, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    paint_frame(ui, &response);
    paint_cells(ui, page, &response, start, is_lit(&response));
    response
}

/// Returns whether the pointer is over `thumbnail`, or the keyboard has reached it.
pub fn is_lit(thumbnail: &Response) -> bool {
    thumbnail.hovered() || thumbnail.has_focus()
}

pub fn paint_frame(ui: &Ui, thumbnail: &Response) {
    let palette = palette(ui.ctx());
    let edge = Stroke::new(1.0, if is_lit(thumbnail) { palette.accent } else { palette.border });
    ui.painter().rect(thumbnail.rect, RADIUS, color(palette.cells.dead), edge, StrokeKind::Inside);
}

/// Draws `start` within `thumbnail`. While `is_running` is set, the picture steps through the later generations.
pub fn paint_cells(ui: &Ui, page: &mut PageContext<'_>, thumbnail: &Response, start: &WorldState, is_running: bool) {
    let now =
        if is_running { page.animation.animate(ui.ctx(), thumbnail.id, start, page.background) } else { start.clone() };
    let place: Rect = thumbnail.rect.shrink(4.0);
    page.miniatures.paint(ui, thumbnail.id, place, &now, framing(start, &now), LARGEST_CELL);
}

/// Returns the rectangle of cells that a thumbnail shows. The rectangle stays round `start` for as long as it holds the
/// cells of `now`, and after that it moves with them.
fn framing(start: &WorldState, now: &WorldState) -> life::Rect {
    let first = start.extent().unwrap_or(life::Rect::sized(life::Point::default(), 1, 1)).grown(1);
    match now.extent() {
        Some(bounds) if !first.encloses(bounds) => {
            let (from, to) = (first.centre(), bounds.centre());
            first.moved(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y)).union(bounds)
        }
        _ => first,
    }
}
