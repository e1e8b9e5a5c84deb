//! The part of an answer that only a program has: its buttons, and the marks for each group of grids.

use egui::{RichText, Sides, Ui};
use lucide_icons::Icon;

use super::answer::Answer;
use super::parts::button_unless;
use crate::app::commands::{Action, Controls};
use crate::app::widgets::{Face, Look, palette, text_button};
use crate::grading::TestReport;

pub fn show(ui: &mut Ui, controls: &mut Controls, answer: &Answer, report: &TestReport, shows_output: &mut bool) {
    if let Some(example) = report.counterexample.as_ref().filter(|example| example.misprint.is_some()) {
        ui.weak(format!("It is judged with {} edges.", example.edges));
    }
    ui.horizontal_wrapped(|ui| {
        let no_start = answer.start.is_none().then_some("Petri has seen no start go wrong");
        if button_unless(ui, Face::new("Open this start", Look::Plain), no_start).clicked() {
            controls.actions.extend(answer.start.clone().map(Action::ExplainStart));
        }
        let no_output = answer.output.is_empty().then_some("It printed nothing, or was not run");
        let output = Face { is_on: Some(*shows_output), ..Face::new("Show its output", Look::Plain) };
        *shows_output ^= button_unless(ui, output, no_output).clicked();
        if text_button(ui, "Copy feedback", Look::Plain).clicked() {
            ui.ctx().copy_text(answer.row.in_full());
            controls.push(Action::Hint("Copied the feedback."));
        }
    });
    if report.mark().is_none() {
        return;
    }
    let palette = palette(ui.ctx());
    ui.spacing_mut().item_spacing.y = 2.0;
    for group in &report.groups {
        let (icon, colour, earned) =
            if group.is_passed { (Icon::Check, palette.accent, group.worth) } else { (Icon::X, palette.error, 0) };
        let name = |ui: &mut Ui| {
            let word = if group.is_passed { "Passed" } else { "Failed" };
            ui.colored_label(colour, char::from(icon).to_string()).accessible_name(word);
            ui.label(RichText::new(group.name).size(13.0));
        };
        let marks = |ui: &mut Ui| ui.label(RichText::new(format!("{earned} of {}", group.worth)).size(13.0).weak());
        Sides::new().height(18.0).shrink_left().truncate().show(ui, name, marks);
    }
}
