//! Shows the results of a sweep as two charts, and opens the grid of any point that is clicked.
//!
//! A *sweep* runs many random grids, and a *trial* is the result of one of them.

use std::sync::Arc;

use egui::{CursorIcon, Pos2, RichText, Stroke, Ui, vec2};

use super::chart::{Axes, Chart};
use super::parts::grids_in_words;
use crate::analysis::Settling;
use crate::app::commands::{Action, Export};
use crate::app::panels::pages::context::PageContext;
use crate::app::widgets::{Look, bold, palette, sentence, text_button};
use crate::experiments::{Sweep, Trial};
use crate::life::numbers::{counted, grouped};
use crate::search::Appearance;

/// The least width at which the two charts stand side by side.
const ROOM_FOR_TWO_CHARTS: f32 = 560.0;
/// The height that is kept for the charts' titles and for the lines below the charts.
const ROOM_FOR_CAPTIONS: f32 = 104.0;
/// The pointer picks a point that is at most this far from it.
const REACH: f32 = 16.0;
const POINT_RADIUS: f32 = 2.5;
const OPENED: &str = "This is the grid that you chose. Press Run to watch it. \
    The charts are kept under Tools > Experiments > How crowded a start?";

#[derive(Clone, Copy)]
enum Measure {
    Survivors,
    Time,
}

/// Shows `sweep` in about `height` points, or in more if that is too little.
pub fn show(ui: &mut Ui, page: &mut PageContext<'_>, sweep: &Arc<Sweep>, height: f32) {
    let top = ui.cursor().top();
    show_summary(ui, sweep);
    let height = (height - (ui.cursor().top() - top) - ROOM_FOR_CAPTIONS).clamp(170.0, 520.0);
    let mut pointed_at = None;
    let mut chosen = None;
    let mut show = |ui: &mut Ui, measure| {
        if let Some((trial, is_clicked)) = show_chart(ui, sweep, measure, height) {
            pointed_at = Some(trial);
            chosen = is_clicked.then_some(trial);
        }
    };
    if ui.available_width() >= ROOM_FOR_TWO_CHARTS {
        ui.columns(2, |columns| {
            show(&mut columns[0], Measure::Survivors);
            show(&mut columns[1], Measure::Time);
        });
    } else {
        show(ui, Measure::Survivors);
        show(ui, Measure::Time);
    }
    ui.horizontal_wrapped(|ui| chosen = chosen.or(show_buttons(ui, page, sweep)));
    match pointed_at {
        Some(trial) => ui.label(trial_in_words(sweep, trial)),
        None => ui.weak("Each point is one grid, and the line is their average. Click a point to open its grid."),
    };
    if let Some(trial) = chosen {
        match sweep.plan.grid(trial.number, page.background.budget()) {
            Ok(soup) => {
                page.controls.push(Action::OpenSoup(Arc::new(Appearance { soup, object: None })));
                page.controls.push(Action::Hint(OPENED));
            }
            Err(error) => _ = ui.colored_label(ui.visuals().error_fg_color, sentence(error)),
        }
    }
}

fn show_summary(ui: &mut Ui, sweep: &Sweep) {
    let unsettled = sweep.trials.iter().filter(|trial| trial.end.settling.is_none()).count();
    let died = sweep.trials.iter().filter(|trial| trial.end.settling.is_some() && trial.end.population == 0).count();
    ui.label(format!(
        "Petri ran {} of {}. Of these, {} died out, and {} settled into standing still or repeating.",
        counted(sweep.trials.len(), "grid"),
        grids_in_words(sweep.plan.grids),
        grouped(died),
        grouped(sweep.trials.len() - died - unsettled),
    ));
    if unsettled > 0 {
        let warning = format!(
            "{} did not settle within {}. Each is drawn as a cross, and is counted in the averages as it was then.",
            counted(unsettled, "grid"),
            counted(sweep.plan.limit, "generation"),
        );
        ui.colored_label(palette(ui.ctx()).warning, warning);
    }
}

/// Shows one chart. Returns the trial whose point is under the pointer, and whether it was clicked.
fn show_chart<'a>(ui: &mut Ui, sweep: &'a Sweep, measure: Measure, height: f32) -> Option<(&'a Trial, bool)> {
    let palette = palette(ui.ctx());
    let (name, unit) = match measure {
        Measure::Survivors => ("Cells alive at the end", "%"),
        Measure::Time => ("Generations taken to settle", ""),
    };
    let value = |trial: &Trial| match measure {
        Measure::Survivors => sweep.percentage(trial.end.population),
        Measure::Time => sweep.generations_run(trial).into(),
    };
    ui.label(RichText::new(name).font(bold(14.0)));
    let greatest = [100.0, sweep.trials.iter().map(value).fold(2.0, f64::max)];
    let chart =
        Chart::show(ui, &Axes { name, x_title: "Cells alive at the start", greatest, units: ["%", unit] }, height);
    let position = |trial: &Trial| chart.position_of([sweep.percentage(trial.first_population), value(trial)]);
    for trial in &sweep.trials {
        let centre = position(trial);
        if trial.end.settling.is_some() {
            chart.painter.circle_filled(centre, POINT_RADIUS, palette.accent.gamma_multiply(0.7));
        } else {
            for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                chart.painter.line_segment([centre - arm, centre + arm], (1.5, palette.warning));
            }
        }
    }
    chart.line(&sweep.means(value), palette.text);

    let pointer: Pos2 = chart.response.interact_pointer_pos().or(chart.response.hover_pos())?;
    let distances = sweep.trials.iter().map(|trial| (trial, position(trial).distance(pointer)));
    let (nearest, _) = distances.filter(|&(_, distance)| distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1))?;
    chart.painter.circle_stroke(position(nearest), POINT_RADIUS + 4.0, Stroke::new(2.0, palette.text));
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    Some((nearest, chart.response.clicked()))
}

/// Shows the buttons below the charts, and returns the trial whose grid the user has asked to open.
fn show_buttons<'a>(ui: &mut Ui, page: &mut PageContext<'_>, sweep: &'a Arc<Sweep>) -> Option<&'a Trial> {
    if text_button(ui, "Export CSV…", Look::Plain).on_hover_text("Save a table with a row for each grid").clicked() {
        let sweep = Arc::clone(sweep);
        let fill = Arc::new(move |out: &mut dyn std::io::Write, _: &_| sweep.write_csv(out));
        page.controls.push(Action::Export(Export::csv("crowding", fill)));
    }
    let settled = || sweep.trials.iter().filter(|trial| trial.end.settling.is_some());
    let mut chosen = None;
    for (label, trial) in [
        ("Open the fullest at the end", sweep.trials.iter().max_by_key(|trial| trial.end.population)),
        ("Open the slowest to settle", settled().max_by_key(|trial| sweep.generations_run(trial))),
        ("Open one that did not settle", sweep.trials.iter().find(|trial| trial.end.settling.is_none())),
    ] {
        if let Some(trial) = trial
            && text_button(ui, label, Look::Plain).on_hover_text(trial_in_words(sweep, trial)).clicked()
        {
            chosen = Some(trial);
        }
    }
    chosen
}

fn trial_in_words(sweep: &Sweep, trial: &Trial) -> String {
    let left = counted(trial.end.population, "cell");
    let end = match trial.end.settling {
        None => format!("still had not settled at generation {}, with {left}", grouped(sweep.plan.limit)),
        Some(Settling { generation, .. }) if trial.end.population == 0 => {
            format!("died out by generation {}", grouped(generation))
        }
        Some(Settling { generation, period: 1 }) => {
            format!("stands still from generation {}, with {left}", grouped(generation))
        }
        Some(Settling { generation, period }) => {
            format!(
                "repeats every {} generations from generation {}, with {left}",
                grouped(period),
                grouped(generation)
            )
        }
    };
    format!("Grid {} started with {}, and {end}.", trial.number, counted(trial.first_population, "cell"))
}
