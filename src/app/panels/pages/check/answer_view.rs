//! Shows the answer for one program or log. Its words are on the left, and its *evidence* is on the right: the wrong
//! grid, the program's errors, or what the program printed.

use std::sync::Arc;

use egui::{FontId, Frame, Label, Margin, Panel, RichText, ScrollArea, TextWrapMode, Ui};

use super::answer::Answer;
use super::fault_view::FaultView;
use super::{log_card, program_card};
use crate::app::commands::Controls;
use crate::app::widgets::{RADIUS, bold, color, palette};
use crate::grading::Findings;
use crate::life::Edges;

const NARROWEST_COLUMN: f32 = 300.0;
const WIDEST_COLUMN: f32 = 420.0;
/// With less height than this, the text that stands in for an answer is left out.
const ROOM_FOR_A_PLACEHOLDER: f32 = 40.0;

#[derive(Default)]
pub struct AnswerView {
    /// The answer that was last shown, to which the fault view's focus belongs.
    shown: Option<Arc<Answer>>,
    pub fault_view: FaultView,
    shows_output: bool,
}

impl AnswerView {
    /// Shows `answer` in all the room that is left. `edges` is the kind that the user requires, or `None` for any.
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, answer: Option<&Arc<Answer>>, edges: Option<Edges>) {
        let Some(answer) = answer else {
            return placeholder(ui, "The answer appears here, with the first grid that is wrong.");
        };
        if !self.shown.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, answer)) {
            self.shown = Some(Arc::clone(answer));
            self.fault_view = FaultView::starting_at(answer.cells.first().copied());
            self.shows_output &= !answer.output.is_empty();
        }
        let width = (ui.available_width() * 0.4).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let frame = Frame::new().inner_margin(Margin { right: 12, top: 4, ..Margin::ZERO });
        let column = Panel::left("answer").exact_size(width).resizable(false).show_separator_line(false);
        column.frame(frame).show(ui, |ui| {
            ui.spacing_mut().scroll.floating_allocated_width = ui.spacing().scroll.bar_width;
            let scroll = ScrollArea::vertical().id_salt(&answer.row.student.name).auto_shrink(false);
            scroll.show(ui, |ui| self.show_words(ui, controls, answer, edges));
        });
        self.show_evidence(ui, answer);
    }

    fn show_words(&mut self, ui: &mut Ui, controls: &mut Controls, answer: &Answer, edges: Option<Edges>) {
        ui.spacing_mut().item_spacing.y = 6.0;
        let (icon, colour) = answer.kind.badge(palette(ui.ctx()));
        let mut heading = format!("{icon} {}: {}", answer.row.student.name, answer.result);
        if let (None, Some(mark)) = (answer.log(), answer.row.mark()) {
            heading = format!("{heading}, {mark} of 100");
        }
        ui.label(RichText::new(heading).color(colour).font(bold(15.0)));
        ui.label(&answer.summary);
        match &answer.row.findings {
            Findings::Program(report) => program_card::show(ui, controls, answer, report, &mut self.shows_output),
            Findings::Log(checked) => log_card::show(ui, controls, answer, checked, edges, &mut self.fault_view),
        }
        let parts = [&answer.row.file, &answer.row.student.id, &answer.row.student.email];
        let source: Vec<&str> = parts.into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        if !source.is_empty() {
            ui.label(RichText::new(source.join(" · ")).small().weak());
        }
    }

    fn show_evidence(&mut self, ui: &mut Ui, answer: &Answer) {
        if self.shows_output {
            return show_text(ui, "What it printed", &answer.output, TextWrapMode::Extend);
        }
        match (answer.fault(), &answer.row.findings) {
            (Some(fault), Findings::Log(_)) => self.fault_view.show(ui, fault, None),
            (Some(fault), Findings::Program(_)) => self.fault_view.show(ui, fault, answer.start.as_ref()),
            (None, Findings::Program(report)) if !report.errors.is_empty() => {
                show_text(ui, "Its errors", &report.errors, TextWrapMode::Wrap)
            }
            (None, _) => placeholder(ui, "If a grid is wrong, it appears here beside the right one."),
        }
    }
}

fn placeholder(ui: &mut Ui, text: &str) {
    if ui.available_height() >= ROOM_FOR_A_PLACEHOLDER {
        ui.centered_and_justified(|ui| ui.weak(text));
    }
}

fn show_text(ui: &mut Ui, title: &str, text: &str, wrapping: TextWrapMode) {
    let fill = color(palette(ui.ctx()).cells.outside);
    Frame::new().fill(fill).corner_radius(RADIUS).inner_margin(12).show(ui, |ui| {
        ui.weak(title);
        ScrollArea::new([wrapping == TextWrapMode::Extend, true]).id_salt(title).auto_shrink(false).show(ui, |ui| {
            ui.add(Label::new(RichText::new(text).font(FontId::monospace(12.5))).wrap_mode(wrapping).selectable(true));
        });
    });
}
