//! Draws a *lane*, which is the band that a spaceship will fly along. A bar ends a lane whose ship is eaten, and a cross
//! ends one whose ship crashes.

use egui::{Painter, Shape, Stroke, Vec2};

use crate::analysis::{Lane, LaneEnd};
use crate::app::render::Frame;
use crate::app::widgets::{color, palette, to_f32};
use crate::life::{Point, WidePoint};

/// The distance, in points, from the middle of a cross to its sides.
const CROSS: f32 = 6.0;

/// Paints `lane`, moved by `carried`. Only the stretch near the view is drawn, since an `f32` cannot hold a place that
/// is far off the screen.
pub fn paint_lane(painter: &Painter, frame: &Frame, lane: &Lane, carried: WidePoint) {
    let from_middle = |corner: WidePoint| {
        let pixels = frame.viewport.position_within(corner + carried, [0.0; 2]);
        let [x, y] = pixels.map(|pixels| pixels / f64::from(frame.pixels_per_point));
        [x - f64::from(frame.rect.width() / 2.0), y - f64::from(frame.rect.height() / 2.0)]
    };
    let first = WidePoint::from(lane.start.top_left());
    let past = WidePoint::from(lane.start.bottom_right()) + WidePoint::new(1, 1);
    let corners = [first, past, WidePoint::new(past.x, first.y), WidePoint::new(first.x, past.y)].map(from_middle);
    let Point { x, y } = lane.direction;
    let direction = frame.geometry().to_position([x, y].map(|cells| i32::try_from(cells).map_or(0.0, f64::from)));
    let along = Vec2::from(direction.map(to_f32)).normalized();
    let across = along.rot90();
    // The lane is measured from the middle of the view, along its direction of flight and across that direction.
    let measure = |axis: Vec2, [x, y]: [f64; 2]| f64::from(axis.x) * x + f64::from(axis.y) * y;
    let middle = [0, 1].map(|axis| f64::midpoint(corners[0][axis], corners[1][axis]));
    let distances = corners.map(|corner| (measure(across, corner) - measure(across, middle)).abs());
    let half_width = distances.into_iter().fold(1.0, f64::max);
    let reach = f64::from(frame.rect.size().length());
    let [left, right] = [-half_width, half_width].map(|side| (measure(across, middle) + side).clamp(-reach, reach));
    let back = measure(along, middle).clamp(-reach, reach);
    let stop = lane.end.map(|(cell, _)| {
        let [first, past] = [WidePoint::from(cell), WidePoint::from(cell) + WidePoint::new(1, 1)].map(from_middle);
        f64::midpoint(measure(along, first), measure(along, past))
    });
    let front = stop.unwrap_or(reach).clamp(back, reach);
    let place = |ahead: f64, side: f64| frame.rect.center() + along * to_f32(ahead) + across * to_f32(side);
    let ink = color(palette(painter.ctx()).cells.ghost);
    let corners = vec![place(back, left), place(front, left), place(front, right), place(back, right)];
    painter.add(Shape::convex_polygon(corners, ink.gamma_multiply(0.12), Stroke::NONE));
    for side in [left, right] {
        painter.line_segment([place(back, side), place(front, side)], Stroke::new(1.0, ink.gamma_multiply(0.5)));
    }
    let palette = palette(painter.ctx());
    let marks = match lane.end {
        Some((_, LaneEnd::Eaten)) => vec![([place(front, left), place(front, right)], ink)],
        Some((_, LaneEnd::Crash)) => {
            let centre = place(front, f64::midpoint(left, right));
            let arms = [Vec2::new(CROSS, CROSS), Vec2::new(CROSS, -CROSS)];
            arms.map(|arm| ([centre - arm, centre + arm], palette.error)).into()
        }
        Some((_, LaneEnd::Continues | LaneEnd::Unknown)) | None => Vec::new(),
    };
    for (ends, colour) in marks {
        painter.line_segment(ends, Stroke::new(2.5, colour));
    }
}
