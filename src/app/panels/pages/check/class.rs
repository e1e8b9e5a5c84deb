//! Lists a class's students, and grades their work once the user has confirmed the commands.
//!
//! A *log* is what a student's Life program printed. Checking logs runs nothing, so a class with no programs needs no
//! confirmation.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};

use egui::Ui;

use super::answer::Answer;
use super::exports;
use super::parts::{button_unless, choose_edges, progress_with_cancel, settings_bar, status_row};
use super::run_bar::{RunBar, RunOffer};
use super::table::{Table, TableRow};
use crate::app::background::{Background, Task};
use crate::app::commands::{Action, Controls, MarksExport};
use crate::app::widgets::{Face, Look, palette, sentence};
use crate::formats::disk::name_of;
use crate::grading::{Class, CommandsByLanguage, Submission, TestTerms};
use crate::life::Edges;
use crate::life::numbers::{counted, grouped};

pub struct ClassWork {
    pub name: String,
    opening: Option<Task<Class>>,
    class: Option<Arc<Class>>,
    /// The number of students who have handed in a program. If there are none, there is no run bar.
    programs: usize,
    run_bar: Option<RunBar>,
    grading: Option<Grading>,
    /// The commands and terms from which the table's answers come. There are no commands if the answers are for logs.
    graded_with: Option<(CommandsByLanguage, TestTerms)>,
    pub table: Table,
    /// Whether the marks that are now in the table have been written to a file.
    are_marks_exported: Arc<AtomicBool>,
    failure: Option<String>,
}

struct Grading {
    task: Task<()>,
    /// Each answer arrives with the index of its student.
    answers: Receiver<(usize, Answer)>,
    /// The results from before this grading, which come back if it is cancelled while it has fewer answers.
    earlier: EarlierResults,
}

struct EarlierResults {
    rows: Vec<TableRow>,
    graded_with: Option<(CommandsByLanguage, TestTerms)>,
    are_marks_exported: Arc<AtomicBool>,
}

impl EarlierResults {
    fn has_more_answers_than(&self, table: &Table) -> bool {
        self.rows.iter().filter(|row| row.answer.is_some()).count() > table.answers().count()
    }
}

impl ClassWork {
    pub fn new(path: PathBuf, background: &Background) -> Self {
        let name = name_of(&path);
        let opening =
            Task::spawn(background, move |progress| Class::open(&path, progress).map_err(|error| error.to_string()));
        Self {
            name,
            opening: Some(opening),
            class: None,
            programs: 0,
            run_bar: None,
            grading: None,
            graded_with: None,
            table: Table::of_students(),
            are_marks_exported: Arc::default(),
            failure: None,
        }
    }

    pub fn update(&mut self, edges: Option<Edges>, background: &Background) {
        match Task::take_finished(&mut self.opening) {
            Some(Ok(class)) => self.list(class, edges, background),
            Some(Err(cause)) => {
                self.failure = Some(format!("“{}” could not be opened. {}", self.name, sentence(cause)))
            }
            None => {}
        }
        if self.graded_with.as_ref().is_some_and(|(commands, terms)| commands.is_empty() && terms.edges != edges) {
            self.check_logs(edges, background);
        }
        let Some(grading) = &self.grading else { return };
        // The task is polled first, so that the last answers are not left behind when it ends.
        let outcome = grading.task.poll();
        self.table.fill(grading.answers.try_iter().collect());
        if let Some(outcome) = outcome {
            self.failure = outcome.err().map(sentence);
            self.grading = None;
        }
    }

    /// Ends any programs that are running. Keeps the marks so far, unless an earlier grading gave more of them.
    pub fn stop(&mut self) {
        let Some(Grading { earlier, .. }) = self.grading.take() else { return };
        if earlier.has_more_answers_than(&self.table) {
            self.table.set_rows(earlier.rows);
            self.graded_with = earlier.graded_with;
            self.are_marks_exported = earlier.are_marks_exported;
        }
    }

    pub fn has_marks(&self) -> bool {
        self.fullest_rows().iter().any(|row| row.answer.is_some())
    }

    /// Returns the rows that a cancel would leave in the table.
    fn fullest_rows(&self) -> &[TableRow] {
        match &self.grading {
            Some(Grading { earlier, .. }) if earlier.has_more_answers_than(&self.table) => &earlier.rows,
            _ => self.table.rows(),
        }
    }

    pub fn has_unexported_marks(&self) -> bool {
        self.has_marks() && !self.are_marks_exported.load(Ordering::Relaxed)
    }

    pub fn marks(&self) -> MarksExport {
        MarksExport {
            class_name: self.name.clone(),
            export: exports::marks(self.fullest_rows().to_vec(), &self.name),
            is_partial: self.grading.is_some(),
            // An export that is made during the grading lacks the later marks, so it does not count.
            is_written: if self.grading.is_some() { Arc::default() } else { Arc::clone(&self.are_marks_exported) },
        }
    }

    fn list(&mut self, class: Class, edges: Option<Edges>, background: &Background) {
        self.programs = class.languages().iter().map(|(_, count)| count).sum();
        self.run_bar = (self.programs > 0).then(|| RunBar::suggesting(class.auto_commands()));
        self.table.set_rows(class.submissions.iter().map(waiting_row).collect());
        self.class = Some(Arc::new(class));
        if self.programs == 0 {
            self.check_logs(edges, background);
        }
    }

    fn check_logs(&mut self, edges: Option<Edges>, background: &Background) {
        self.grade(CommandsByLanguage::new(), TestTerms { edges, ..TestTerms::default() }, background);
    }

    fn grade(&mut self, commands: CommandsByLanguage, terms: TestTerms, background: &Background) {
        let Some(class) = self.class.clone() else { return };
        self.stop();
        let earlier = EarlierResults {
            rows: self.table.rows().to_vec(),
            graded_with: self.graded_with.replace((commands.clone(), terms.clone())),
            are_marks_exported: std::mem::take(&mut self.are_marks_exported),
        };
        self.table.set_rows(class.submissions.iter().map(waiting_row).collect());
        let (outbox, answers) = channel();
        let shared = background.clone();
        let task = Task::spawn(background, move |progress| {
            let deliver = |index, row| {
                outbox.send((index, Answer::new(row, shared.budget()))).ok();
                shared.wake();
            };
            class.grade(&commands, &terms, shared.budget(), progress, deliver).map_err(|error| error.to_string())
        });
        self.grading = Some(Grading { task, answers, earlier });
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, edges: &mut Option<Edges>, background: &Background) {
        if self.class.is_some() {
            self.show_settings(ui, edges, background);
        }
        let (is_cancelled, wants_logs) =
            status_row(ui, |ui| self.show_status(ui, *edges), |ui| self.show_buttons(ui, controls));
        if is_cancelled {
            self.stop();
            // Logs are checked again whenever the edges differ from those of the answers, which would undo the cancel.
            if let Some((_, terms)) = self.graded_with.as_ref().filter(|(commands, _)| commands.is_empty()) {
                *edges = terms.edges;
            }
            if self.opening.take().is_some() {
                self.failure = Some("The class was not opened, since you cancelled.".into());
            }
        }
        if wants_logs {
            self.check_logs(*edges, background);
        }
        if self.class.is_some() {
            self.table.show(ui, self.graded_with.is_some());
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, edges: &mut Option<Edges>, background: &Background) {
        let Some(run_bar) = &mut self.run_bar else { return settings_bar(ui, |ui| choose_edges(ui, edges)) };
        let button = &format!("Run {}", counted(self.programs, "program"));
        let offer = RunOffer { button, code: "the students' code", is_running: self.grading.is_some() };
        if run_bar.show(ui, edges, offer)
            && let Some((commands, terms)) = run_bar.confirmed(*edges)
        {
            let commands = commands.clone();
            self.grade(commands, terms, background);
        }
    }

    /// Returns whether the settings differ from those with which the programs were run.
    fn is_outdated(&self, edges: Option<Edges>) -> bool {
        let (Some((commands, terms)), Some(run_bar)) = (&self.graded_with, &self.run_bar) else { return false };
        !commands.is_empty() && run_bar.confirmed(edges) != Some((commands, terms.clone()))
    }

    /// Returns whether the user has cancelled the opening or the grading.
    fn show_status(&self, ui: &mut Ui, edges: Option<Edges>) -> bool {
        if let Some(opening) = &self.opening {
            return progress_with_cancel(ui, "Opening…", opening.progress().fraction());
        }
        let students = self.table.rows().len();
        if let Some(grading) = &self.grading {
            let text = format!("{} of {}", grouped(self.table.answers().count()), grouped(students));
            return progress_with_cancel(ui, &text, grading.task.progress().fraction());
        }
        let palette = palette(ui.ctx());
        let totals = self.table.totals();
        let (colour, text) = match &self.failure {
            Some(failure) => (palette.error, failure.clone()),
            None if self.graded_with.is_none() => {
                (palette.text, format!("{}. Nothing has been run.", counted(students, "student")))
            }
            None if self.is_outdated(edges) => (palette.warning, format!("With the earlier settings: {totals}")),
            None => (palette.text, totals.into()),
        };
        ui.colored_label(colour, text);
        false
    }

    /// Returns whether the user has asked for the logs to be checked.
    fn show_buttons(&self, ui: &mut Ui, controls: &mut Controls) -> bool {
        let Some(class) = &self.class else { return false };
        let busy = self.grading.is_some().then_some("Wait for the grading to end, or cancel it");
        let has_answers = self.has_marks();
        let obstacle = busy.or((!has_answers).then_some("Nothing has been graded yet"));
        if button_unless(ui, Face::new("Export feedback…", Look::Plain), obstacle).clicked() {
            controls.push(Action::ExportFolder(exports::feedback(&self.table)));
        }
        if button_unless(ui, Face::new("Export marks…", Look::Plain), obstacle).clicked() {
            controls.push(Action::ExportMarks(self.marks()));
        }
        // The button is offered only while it has no answers to replace.
        let offers_logs = class.has_logs() && !has_answers && self.grading.is_none();
        offers_logs
            && button_unless(ui, Face::new("Check the logs", Look::Plain), None)
                .on_hover_text("Check what the programs printed, and run nothing")
                .clicked()
    }
}

fn waiting_row(submission: &Submission) -> TableRow {
    let note = match (&submission.main, submission.language) {
        (Some(main), Some(language)) => format!("{}: {main}", language.name()),
        _ => "no program was found".into(),
    };
    TableRow { student: submission.student.clone(), note, answer: None }
}
