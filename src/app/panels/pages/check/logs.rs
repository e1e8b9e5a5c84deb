//! Shows the settings for checking logs, and a table if there is more than one log.
//!
//! A *log* is what a student's own Life program printed, and its *reading* is the way that Petri took grids from it.

use std::sync::Arc;

use egui::{Ui, vec2};

use super::answer::Answer;
use super::exports;
use super::marking::{LogChecker, Logs, Terms};
use super::parts::{choose_edges, choose_start, progress_with_cancel, settings_bar, status_row};
use super::table::{Table, TableRow};
use crate::app::background::Background;
use crate::app::commands::{Action, Controls, FileCommand};
use crate::app::widgets::{BUTTON_HEIGHT, Look, group, palette, row_label, text_button, text_field};
use crate::formats::disk::name_of;
use crate::life::numbers::counted;

pub struct LogWork {
    pub name: String,
    checker: LogChecker,
    pub table: Table,
    failure: Option<String>,
    /// Whether the logs have had no answer since they were opened.
    is_new: bool,
    /// Whether the reading dialog should open, because only one log was opened and it could not be read.
    offers_reading: bool,
}

impl LogWork {
    pub fn new(logs: Logs) -> Self {
        let name = match &logs {
            Logs::Files(paths) if paths.len() == 1 => name_of(&paths[0]),
            Logs::Files(paths) => counted(paths.len(), "log"),
            Logs::Text(_) => String::new(),
        };
        let checker = LogChecker::new(logs);
        Self { name, checker, table: Table::of_logs(), failure: None, is_new: true, offers_reading: false }
    }

    pub fn update(&mut self, terms: &Terms, background: &Background) {
        let Some(outcome) = self.checker.update(terms, background) else { return };
        self.failure = outcome.as_ref().err().cloned();
        let answers = outcome.unwrap_or_default();
        // An error that names no line is about a text with no grids, which has no reading to show.
        let is_unread = |answer: &Answer| {
            answer.log().is_some_and(|log| log.answer.as_ref().is_err_and(|error| error.line().is_some()))
        };
        if self.failure.is_none() && std::mem::take(&mut self.is_new) {
            self.offers_reading = matches!(&answers[..], [only] if is_unread(only));
        }
        let row = |answer: Answer| TableRow {
            student: answer.row.student.clone(),
            note: String::new(),
            answer: Some(Arc::new(answer)),
        };
        self.table.set_rows(answers.into_iter().map(row).collect());
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, terms: &mut Terms) {
        settings_bar(ui, |ui| ui.horizontal_wrapped(|ui| show_terms(ui, controls, terms)));
        let is_a_class = self.table.rows().len() > 1;
        let Self { checker, table, failure, .. } = self;
        let status = |ui: &mut Ui| match (checker.progress(), &*failure) {
            (Some(fraction), _) => progress_with_cancel(ui, "Checking…", fraction),
            (None, Some(failure)) => {
                ui.colored_label(palette(ui.ctx()).error, failure);
                false
            }
            (None, None) => {
                show_outcome(ui, checker, table);
                false
            }
        };
        let (is_cancelled, ()) = status_row(ui, status, |ui| show_buttons(ui, controls, table));
        if is_cancelled {
            self.checker.cancel();
            self.table.set_rows(Vec::new());
            self.failure = None;
        } else if is_a_class {
            self.table.show(ui, true);
        }
        if std::mem::take(&mut self.offers_reading) {
            controls.push(Action::ShowLogReading);
        }
    }
}

fn show_terms(ui: &mut Ui, controls: &mut Controls, terms: &mut Terms) {
    choose_edges(ui, &mut terms.edges);
    group(ui, 130.0, |ui| {
        let label = row_label(ui, "Steps");
        ui.add(text_field(&mut terms.steps).hint_text("Any").char_limit(7).desired_width(60.0)).labelled_by(label.id);
        terms.steps.retain(|symbol| symbol.is_ascii_digit());
    });
    choose_start(ui, controls, &mut terms.start);
}

/// Shows the totals of a class, or a way to start again after a cancel.
fn show_outcome(ui: &mut Ui, checker: &mut LogChecker, table: &Table) {
    if table.rows().len() > 1 {
        ui.label(table.totals());
    } else if table.rows().is_empty() && text_button(ui, "Check again", Look::Plain).clicked() {
        checker.start_again();
        ui.ctx().request_repaint();
    } else if checker.follows_files() {
        ui.weak("Petri checks the log again whenever its file changes.");
    }
}

fn show_buttons(ui: &mut Ui, controls: &mut Controls, table: &Table) {
    if table.rows().len() <= 1 {
        for command in [FileCommand::PasteLog, FileCommand::OpenLog] {
            controls.button(ui, command, Look::Plain, vec2(0.0, BUTTON_HEIGHT));
        }
        return;
    }
    if text_button(ui, "Export feedback…", Look::Plain).clicked() {
        controls.push(Action::ExportFolder(exports::feedback(table)));
    }
    if text_button(ui, "Export the table…", Look::Plain).clicked() {
        controls.push(Action::Export(exports::log_results(table)));
    }
}
