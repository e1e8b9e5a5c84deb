//! The population graph.

use std::sync::Arc;

use egui::{Color32, Context, Frame, Role, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{HoverPosition, Line, Plot, PlotResponse, VLine};
use lucide_icons::Icon;

use crate::analysis::Populations;
use crate::app::commands::{Action, Controls, FileCommand, ViewCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Look, RADIUS, bare_icon_button, color, palette};
use crate::life::numbers::{compact, to_f64};
use crate::picture::floor_i128;

const SMALL_HEIGHT: f32 = 48.0;
/// The population from which the graph's range is widened by hand, by `HUGE_MARGIN` of the population each way.
const HUGE_POPULATION: f64 = 1e12;
const HUGE_MARGIN: f64 = 1e-12;

pub fn show_small(ui: &mut Ui, controls: &mut Controls, populations: &Populations) {
    let backing = Frame::new().fill(color(palette(ui.ctx()).cells.dead)).corner_radius(RADIUS).inner_margin(4);
    let plot = Plot::new("small graph")
        .height(SMALL_HEIGHT)
        .min_size(vec2(0.0, 0.0))
        .show_axes(false)
        .show_grid(false)
        .show_background(false);
    let plot = plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false).sense(Sense::CLICK);
    backing.show(ui, |ui| {
        if !controls.facts.snapshot.has_past() {
            let note = egui::RichText::new("Population over time").small().weak();
            ui.add_sized(vec2(ui.available_width(), SMALL_HEIGHT), egui::Label::new(note));
            return;
        }
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            show_plot(ui, plot.width(ui.available_width() - 28.0), controls, populations);
            controls.add(ui, ViewCommand::Graph, |ui| bare_icon_button(ui, Icon::Maximize2, "Enlarge the graph"));
        });
    });
}

pub fn show_enlarged(ctx: &Context, controls: &mut Controls, populations: &Populations, is_open: &mut bool) {
    egui::Window::new("Population")
        .open(is_open)
        .collapsible(false)
        .default_size(vec2(480.0, 340.0))
        .default_pos([290.0, 90.0])
        .show(ctx, |ui| {
            ui.horizontal(|ui| {
                controls.button(ui, FileCommand::ExportPopulation, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
                ui.weak("Click the graph to rewind.");
            });
            let start = controls.facts.snapshot.start;
            let plot = Plot::new("large graph")
                .x_axis_formatter(move |mark, _| mark_label(mark.value, start))
                .y_axis_formatter(|mark, _| mark_label(mark.value, 0));
            show_plot(ui, plot.x_axis_label("Generation").include_y(0), controls, populations);
        });
}

fn show_plot(ui: &mut Ui, plot: Plot<'_>, controls: &mut Controls, populations: &Populations) {
    let palette = palette(ui.ctx());
    let snapshot = Arc::clone(&controls.facts.snapshot);
    // Generations are counted from the world's start, so that a world opened at generation 10^30 still has a graph.
    let x = |generation: u128| to_f64(generation.saturating_sub(snapshot.start));
    let generation_at =
        |x: f64| snapshot.start.saturating_add(floor_i128(x.max(0.0) + 0.5).unsigned_abs()).min(snapshot.furthest);
    let spans = populations.spans().take_while(|&(generation, _)| generation <= snapshot.furthest);
    // A span of generations has a range of populations, and both ends of the range are plotted.
    let mut points: Vec<[f64; 2]> =
        spans.flat_map(|(generation, range)| range.map(|population| [x(generation), to_f64(population)])).collect();
    points.dedup();
    let start = snapshot.start;
    let highest = points.iter().map(|&[_, population]| population).fold(0.0, f64::max);
    // The plot gives a level line a range of one cell, which rounds to nothing at a population of 2^53. So a huge
    // population is given a range in proportion to its size.
    let plot = match highest {
        ..1.0 => plot.include_y(4),
        HUGE_POPULATION.. => plot.include_y(highest * (1.0 - HUGE_MARGIN)).include_y(highest * (1.0 + HUGE_MARGIN)),
        _ => plot,
    };
    let plot = plot.grid_color(palette.border).include_x(0).include_x(10).show_y(false).label_formatter(move |hover| {
        match hover {
            HoverPosition::NearDataPoint { position, .. } => {
                Some(format!("{} cells at {}", whole_label(position.y, 0), whole_label(position.x, start)))
            }
            HoverPosition::Elsewhere { .. } => None,
        }
    });
    let PlotResponse { response, transform, .. } = plot.show(ui, |plot| {
        // This invisible line only provides the bounds and the hover text. The visible line is painted below in
        // separate segments, because the sharp turns of a single path would swell into wedges.
        plot.line(Line::new("Population", points.clone()).color(Color32::TRANSPARENT).width(0.0));
        if snapshot.state.generation < snapshot.furthest {
            plot.vline(VLine::new("Now", x(snapshot.state.generation)).color(palette.weak));
        }
    });
    let painter = ui.painter_at(*transform.frame());
    // A segment that spans more generations than this is drawn faintly, since the populations along it are unknown.
    let longest_step = (x(snapshot.furthest) / 16.0).max(16.0);
    for &[from, to] in points.array_windows() {
        let is_sampled = to[0] - from[0] <= longest_step;
        let colour = if is_sampled { palette.accent } else { palette.accent.gamma_multiply(0.4) };
        painter.line_segment([from, to].map(|point| transform.position_from_point(&point.into())), (1.5, colour));
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Population graph"));
    if response.clicked()
        && let Some(position) = response.interact_pointer_pos()
    {
        controls.push(Action::Jump(generation_at(transform.value_from_position(position).x)));
    }
}

/// Returns the label for `value` plus `offset`. The label is empty if `value` is negative or not a whole number.
fn whole_label(value: f64, offset: u128) -> String {
    if value < 0.0 || value.fract() > 1e-9 {
        String::new()
    } else {
        compact(offset.saturating_add(floor_i128(value).unsigned_abs()))
    }
}

/// Returns the label for a mark on an axis. Round millions are written short, as in `2e6`, since a long label is cut
/// off at the plot's edge.
fn mark_label(value: f64, offset: u128) -> String {
    let short = format!("{value:e}");
    let long = whole_label(value, offset);
    if offset == 0 && value >= 1e6 && short.len() < long.len() { short } else { long }
}
