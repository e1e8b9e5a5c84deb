//! The card that shows the result of checking one log, with advice and the first few wrong cells.
//!
//! A *log* is what a student's own Life program printed. Its *reading* is the way that Petri took grids from the text.

use egui::{Button, Frame, RichText, Ui};

use super::fault_view::FaultView;
use super::marking::Marked;
use super::table::badge;
use crate::analysis::log::{LogReport, telling_grid};
use crate::app::commands::{Action, Controls};
use crate::app::widgets::{Look, palette, sentence, text_button};
use crate::life::{Edges, MemoryBudget, Topology, WorldState};

/// Shows the card for the log `marked`. `edges` is the kind of edges that the user requires, or `None` for any.
pub fn show(ui: &mut Ui, controls: &mut Controls, marked: &Marked, edges: Option<Edges>, fault_view: &mut FaultView) {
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
            if text_button(ui, "Show the reading…", Look::Plain).clicked() {
                controls.push(Action::ShowLogReading);
            }
            return;
        };
        details(ui, marked, report, fault_view);
        let edges =
            edges.or(report.edges.first().copied()).filter(|&edges| edges != Edges::Unlimited).unwrap_or(Edges::Dead);
        // A right log may leave some usual mistakes untested, so the user is offered a grid that would show them.
        if !report.untested().is_empty() && text_button(ui, "Open a grid that would tell", Look::Plain).clicked() {
            controls.actions.extend(telling_grid().to_state(edges, MemoryBudget::BOUNDLESS).ok().map(Action::OpenGrid));
            controls.push(Action::Advise("Save this grid, run your program on it, and check what that prints."));
        }
        ui.label(RichText::new(report.how_it_was_read()).small().weak());
        ui.horizontal(|ui| {
            if ui.link(RichText::new("Show the reading…").small()).clicked() {
                controls.push(Action::ShowLogReading);
            }
            if let Some(first) = &marked.first_grid
                && let Some(size) = first.topology.size()
                && ui.link(RichText::new("Open its first grid").small()).clicked()
            {
                controls.push(Action::OpenGrid(WorldState { topology: Topology::new(edges, size), ..first.clone() }));
            }
        });
    };
    frame.show(ui, contents);
}

fn details(ui: &mut Ui, marked: &Marked, report: &LogReport, fault_view: &mut FaultView) {
    if let Some(advice) = report.advice() {
        ui.label(advice);
    }
    for warning in &report.warnings {
        ui.colored_label(palette(ui.ctx()).warning, sentence(warning));
    }
    let Some(fault) = report.fault() else { return };
    for &cell in &marked.cells {
        let text = RichText::new(fault.explain(cell)).small();
        if ui.add(Button::selectable(fault_view.focus() == Some(cell), text).wrap()).clicked() {
            fault_view.focus_on(cell);
        }
    }
}
