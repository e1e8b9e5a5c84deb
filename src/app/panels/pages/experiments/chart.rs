//! A chart with fixed axes that start at 0, on which an experiment paints its own lines and points.

use egui::{Color32, Painter, Pos2, Response, Role, Sense, Ui, WidgetInfo};
use egui_plot::{GridMark, Plot, PlotBounds, PlotResponse, PlotTransform};

use crate::app::widgets::palette;
use crate::life::numbers::grouped;

/// The share of each axis that is left clear at either end, so that no point is cut off.
const MARGIN: [f64; 2] = [0.015, 0.05];
/// The least distances, in points, between the numbers on the x and y axes.
const MARK_SPACING: [f32; 2] = [56.0, 22.0];
/// The room, in points, that the numbers and titles take from a chart's width and height.
const ROOM_FOR_LABELS: [f32; 2] = [60.0, 40.0];

pub struct Axes<'a> {
    /// The chart's accessible name.
    pub name: &'a str,
    pub x_title: &'a str,
    /// The greatest values along the x and y axes.
    pub greatest: [f64; 2],
    /// The text that follows each number on the x and y axes.
    pub units: [&'a str; 2],
}

pub struct Chart {
    pub response: Response,
    pub painter: Painter,
    transform: PlotTransform,
}

impl Chart {
    /// Shows the axes across the whole width of `ui`.
    pub fn show(ui: &mut Ui, axes: &Axes<'_>, height: f32) -> Self {
        let label = |value: f64, axis: usize| format!("{}{}", grouped(value), axes.units[axis]);
        let size = [ui.available_width(), height];
        let marks_along = |axis: usize| {
            let most = (size[axis] - ROOM_FOR_LABELS[axis]) / MARK_SPACING[axis];
            marks(axes.greatest[axis], f64::from(most).clamp(2.0, 10.0))
        };
        let bounds = PlotBounds::from_min_max(
            [0, 1].map(|axis| -axes.greatest[axis] * MARGIN[axis]),
            [0, 1].map(|axis| axes.greatest[axis] * (1.0 + MARGIN[axis])),
        );
        let plot = Plot::new(axes.name)
            .height(height)
            .x_axis_label(axes.x_title)
            .x_axis_formatter(|mark, _| label(mark.value, 0))
            .y_axis_formatter(|mark, _| label(mark.value, 1))
            .x_grid_spacer(|_| marks_along(0))
            .y_grid_spacer(|_| marks_along(1))
            .y_axis_min_width(44.0)
            .grid_color(palette(ui.ctx()).border)
            .show_x(false)
            .show_y(false)
            .show_crosshair(false);
        let plot = plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
        let plot = plot.allow_axis_zoom_drag(false).allow_double_click_reset(false).sense(Sense::CLICK);
        let PlotResponse { response, transform, .. } = plot.show(ui, |plot| plot.set_plot_bounds(bounds));
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, axes.name));
        Self { response, painter: ui.painter_at(*transform.frame()), transform }
    }

    pub fn position_of(&self, point: [f64; 2]) -> Pos2 {
        self.transform.position_from_point(&point.into())
    }

    /// Joins `points` with separate segments, because the sharp turns of a single path would swell into wedges.
    pub fn line(&self, points: &[[f64; 2]], colour: Color32) {
        for &ends in points.array_windows::<2>() {
            self.painter.line_segment(ends.map(|point| self.position_of(point)), (1.5, colour));
        }
    }
}

/// Returns round whole numbers from 0 up to `greatest`, with at most `most_steps` steps between them.
fn marks(greatest: f64, most_steps: f64) -> Vec<GridMark> {
    let least_step = (greatest / most_steps).max(1.0);
    let power = 10.0_f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least_step);
    let step = step.unwrap_or(10.0 * power).round();
    let values = (0..).map(|index: u32| f64::from(index) * step).take_while(|&value| value <= greatest);
    // The plot fades a mark whose step is short, so each mark claims a step as long as the axis.
    values.map(|value| GridMark { value, step_size: greatest }).collect()
}
