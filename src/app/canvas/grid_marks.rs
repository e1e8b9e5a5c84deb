//! A bounded world's border, and its row and column numbers.

use egui::{Align2, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, pos2};

use crate::app::render::Frame;
use crate::app::widgets::{color, paint_joins, palette, to_f32};
use crate::life::{Size, Topology, WidePoint};

/// The width of a digit in a row or column number, in points.
const DIGIT_WIDTH: f32 = 7.0;
/// The gap between the grid and its column numbers, in points.
const GAP_ABOVE: f32 = 6.0;
/// The gap between the grid and its row numbers, in points.
const GAP_LEFT: f32 = 7.0;

/// Paints the world's border: solid for dead edges, dashed for edges that wrap, and doubled for mirrors. Edges with
/// unusual joins get arrows.
pub fn border(painter: &Painter, frame: &Frame, topology: Topology) {
    let palette = palette(painter.ctx());
    let outline = frame.outline(topology.rect());
    match topology {
        Topology::Unlimited => {}
        Topology::Strip { .. }
        | Topology::Tube { .. }
        | Topology::ShiftedTorus { .. }
        | Topology::KleinBottle { .. }
        | Topology::CrossSurface(_)
        | Topology::Sphere(_) => paint_joins(painter, outline, topology),
        Topology::Wrap(_) => {
            let near = outline.expand(1.0).intersect(frame.rect.expand(8.0));
            let corners = [near.left_top(), near.right_top(), near.right_bottom(), near.left_bottom(), near.left_top()];
            if near.is_positive() {
                painter.extend(Shape::dashed_line(&corners, Stroke::new(2.0, palette.accent), 7.0, 5.0));
            }
        }
        Topology::Mirror(_) => {
            for gap in [0.0, 3.0] {
                painter.rect_stroke(outline.expand(gap), 0, Stroke::new(1.0, palette.accent), StrokeKind::Outside);
            }
        }
        Topology::Dead(_) => {
            painter.rect_stroke(outline, 0, Stroke::new(1.5, palette.weak), StrokeKind::Outside);
        }
    }
}

/// Paints the column and row numbers along the grid's top and left sides. Once a side has scrolled out of view, its
/// numbers go along that side of the canvas.
pub fn numbers(painter: &Painter, frame: &Frame, size: Size) {
    let Some(shown) = size.rect().intersection(frame.viewport.visible()) else { return };
    let palette = palette(painter.ctx());
    let outline = frame.outline(size.rect());
    let width_of = |last: i64| DIGIT_WIDTH * to_f32(f64::from(last.max(1).ilog10() + 1));
    let top = (outline.top() - GAP_ABOVE).max(frame.rect.top() + 16.0);
    let left = (outline.left() - GAP_LEFT).max(frame.rect.left() + width_of(shown.bottom) + 4.0);
    let backing = color(palette.cells.outside);
    if top > outline.top() - GAP_ABOVE {
        painter.rect_filled(frame.rect.with_max_y(top + 2.0), 0, backing);
    }
    if left > outline.left() - GAP_LEFT {
        painter.rect_filled(frame.rect.with_max_x(left + 3.0), 0, backing);
    }

    let half_cell = to_f32(frame.zoom() / 2.0);
    let label = |position: Pos2, align, number: i64| {
        painter.text(position, align, number, FontId::proportional(11.5), palette.weak)
    };
    for column in round_numbers(shown.left, shown.right, f64::from(width_of(shown.right) + 8.0) / frame.zoom()) {
        let x = frame.corner_of(WidePoint::new(column.into(), 0)).x + half_cell;
        if x > left + 4.0 {
            label(pos2(x, top), Align2::CENTER_BOTTOM, column);
        }
    }
    for row in round_numbers(shown.top, shown.bottom, 16.0 / frame.zoom()) {
        let y = frame.corner_of(WidePoint::new(0, row.into())).y + half_cell;
        if y > top + 4.0 {
            label(pos2(left, y), Align2::RIGHT_CENTER, row);
        }
    }
}

/// Returns the round numbers from `first` to `last`, in steps of at least `apart`, or of 100,000 at the most.
fn round_numbers(first: i64, last: i64, apart: f64) -> impl Iterator<Item = i64> {
    let steps = [1, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000];
    let step = steps.into_iter().find(|&step| f64::from(step) >= apart).map_or(100_000, i64::from);
    ((first + step - 1) / step..=last / step).map(move |index| index * step)
}
