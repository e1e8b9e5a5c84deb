//! All about one log's answer.

use egui::{Button, Frame, RichText, Ui};

use super::exhibit::Exhibit;
use super::marking::Marked;
use super::table::badge;
use crate::analysis::log::{Report, telling_grid};
use crate::app::commands::{Action, Controls};
use crate::app::widgets::{Look, palette, sentence, text_button};
use crate::life::Edges;

/// Tells whether the user wants to change how the log is read.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    marked: &Marked,
    edges: Option<Edges>,
    exhibit: &mut Exhibit,
) -> bool {
    let frame = Frame::new().stroke((1.0, palette(ui.ctx()).border)).corner_radius(8).inner_margin(10);
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 6.0;
        let (icon, colour) = badge(ui, marked.checked.grade());
        ui.label(
            RichText::new(format!("{icon} {}: {}", marked.checked.name, marked.checked.result()))
                .color(colour)
                .size(15.0),
        );
        ui.label(&marked.summary);
        let Ok(report) = &marked.checked.answer else {
            return ui.link("Say which marks are cells…").clicked();
        };
        details(ui, marked, report, exhibit);
        let edges =
            edges.or(report.edges.first().copied()).filter(|&edges| edges != Edges::Unlimited).unwrap_or(Edges::Dead);
        if !report.untested().is_empty() && text_button(ui, "Open a grid that would tell", Look::Plain).clicked() {
            controls.push(Action::OpenGrid(telling_grid(), edges));
            controls.push(Action::Advise("Save this grid, run your program on it, and check what that prints."));
        }
        ui.label(RichText::new(report.how_it_was_read()).small().weak());
        ui.horizontal(|ui| {
            let wants_change = ui.link(RichText::new("Change…").small()).clicked();
            if ui.link(RichText::new("Open its first grid").small()).clicked() {
                controls.push(Action::OpenGrid(report.first.clone(), edges));
            }
            wants_change
        })
        .inner
    };
    frame.show(ui, contents).inner
}

fn details(ui: &mut Ui, marked: &Marked, report: &Report, exhibit: &mut Exhibit) {
    if let Some(advice) = report.advice() {
        ui.label(advice);
    }
    for warning in &report.warnings {
        ui.colored_label(palette(ui.ctx()).warning, sentence(warning));
    }
    let Some(fault) = report.fault() else { return };
    for &cell in &marked.cells {
        let text = RichText::new(fault.explain(cell)).small();
        if ui.add(Button::selectable(exhibit.focus() == Some(cell), text).wrap()).clicked() {
            exhibit.focus_on(cell);
        }
    }
    let label = if exhibit.is_shown { "Back to the world" } else { "Show the grids" };
    exhibit.is_shown ^= text_button(ui, label, Look::Plain).clicked();
}
