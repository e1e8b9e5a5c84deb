//! The part of an answer that only a log has: advice, the first few wrong cells, and how the log was read.
//!
//! A *log* is what a student's own Life program printed. Its *reading* is the way that Petri took grids from the text.

use egui::{Button, RichText, Ui};

use super::answer::Answer;
use super::fault_view::FaultView;
use crate::analysis::log::{Checked, LogReport, telling_grid};
use crate::app::commands::{Action, Controls};
use crate::app::widgets::{Look, palette, sentence, text_button};
use crate::life::{Edges, MemoryBudget, Topology, WorldState};

/// `edges` is the kind of edges that the user requires, or `None` for any.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    answer: &Answer,
    checked: &Checked,
    edges: Option<Edges>,
    fault_view: &mut FaultView,
) {
    let has_reading = answer.subject.is_some();
    let Ok(report) = &checked.answer else {
        if has_reading && text_button(ui, "Show the reading…", Look::Plain).clicked() {
            controls.push(Action::ShowLogReading);
        }
        return;
    };
    details(ui, answer, report, fault_view);
    let edges =
        edges.or(report.edges.first().copied()).filter(|&edges| edges != Edges::Unlimited).unwrap_or(Edges::Dead);
    // A right log may leave some usual mistakes untested, so the user is offered a grid that would show them.
    if !report.untested().is_empty() && text_button(ui, "Open a grid that would tell", Look::Plain).clicked() {
        controls.actions.extend(telling_grid().to_state(edges, MemoryBudget::BOUNDLESS).ok().map(Action::OpenGrid));
        controls.push(Action::Advise("Save this grid, run your program on it, and check what that prints."));
    }
    ui.label(RichText::new(report.how_it_was_read()).small().weak());
    ui.horizontal(|ui| {
        if has_reading && ui.link(RichText::new("Show the reading…").small()).clicked() {
            controls.push(Action::ShowLogReading);
        }
        if let Some(first) = &answer.start
            && let Some(size) = first.topology.size()
            && ui.link(RichText::new("Open its first grid").small()).clicked()
        {
            controls.push(Action::OpenGrid(WorldState { topology: Topology::new(edges, size), ..first.clone() }));
        }
    });
}

fn details(ui: &mut Ui, answer: &Answer, report: &LogReport, fault_view: &mut FaultView) {
    if let Some(advice) = report.advice() {
        ui.label(advice);
    }
    for warning in &report.warnings {
        ui.colored_label(palette(ui.ctx()).warning, sentence(warning));
    }
    let Some(fault) = report.fault() else { return };
    for &cell in &answer.cells {
        let text = RichText::new(fault.explain(cell)).small();
        if ui.add(Button::selectable(fault_view.focus() == Some(cell), text).wrap()).clicked() {
            fault_view.focus_on(cell);
        }
    }
}
