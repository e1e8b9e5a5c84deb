//! Converts between positions on the screen and cells, for one frame.

use egui::{Pos2, Vec2, vec2};

use crate::app::widgets::to_f32;
use crate::life::{Point, Rect, WidePoint};
use crate::picture::Viewport;

/// The furthest that anything is drawn outside the canvas, in points. Positions beyond that are clamped.
const FAR: f64 = 4096.0;

/// The mapping between a rectangle of the screen and the cells that it shows.
#[derive(Clone, Copy)]
pub struct Frame {
    pub rect: egui::Rect,
    pub viewport: Viewport,
    pub pixels_per_point: f32,
}

impl Frame {
    pub fn cell_at(&self, position: Pos2) -> Point {
        let pixels = (position - self.rect.min) * self.pixels_per_point;
        self.viewport.cell_at([pixels.x.into(), pixels.y.into()]).clamped()
    }

    /// Returns the zoom, in points per cell.
    pub fn zoom(&self) -> f64 {
        self.viewport.scale / f64::from(self.pixels_per_point)
    }

    /// Returns the screen position of the top left corner of `cell`, rounded to a whole pixel.
    pub fn corner_of(&self, cell: WidePoint) -> Pos2 {
        let points = self.viewport.position_of(cell).map(|pixels| pixels.round() / f64::from(self.pixels_per_point));
        let far = FAR + f64::from(self.rect.size().max_elem());
        self.rect.min + Vec2::from(points.map(|points| to_f32(points.clamp(-FAR, far))))
    }

    pub fn outline(&self, cells: Rect) -> egui::Rect {
        let end = WidePoint::from(cells.bottom_right()) + WidePoint::new(1, 1);
        // The gap before the next cell belongs to the outline too.
        let gap = vec2(1.0, 1.0) / self.pixels_per_point;
        egui::Rect::from_min_max(self.corner_of(cells.top_left().into()), self.corner_of(end) + gap)
    }
}
