//! Holds whatever is open on the Check page, and the settings that outlast it.
//!
//! The page's *work* is one program, some logs or a class. Dropping the work ends any programs that it is running. A
//! *log* is what a student's own Life program printed, and the *terms* are what the user requires of the work.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{RichText, Sides, Ui};

use super::answer::Answer;
use super::answer_view::AnswerView;
use super::class::ClassWork;
use super::exports;
use super::logs::LogWork;
use super::marking::{Logs, Terms};
use super::program::ProgramWork;
use super::ways_in;
use crate::app::background::Background;
use crate::app::commands::{Controls, FolderExport, MarksExport};
use crate::app::dialogs::ReadingSubject;
use crate::app::widgets::{BUTTON_HEIGHT, Look, text_button};
use crate::formats::drawing::Choices;
use crate::life::{Edges, Point};

const DEFAULT_REFERENCE_LENGTH: u32 = 10;

enum Work {
    Program(Box<ProgramWork>),
    Logs(Box<LogWork>),
    Class(Box<ClassWork>),
}

pub struct CheckPage {
    work: Option<Work>,
    /// The closed classes that the user can go back to: those with unexported marks, and the last one with any marks.
    closed_classes: Vec<ClassWork>,
    pub terms: Terms,
    answer_view: AnswerView,
    /// The number of generations in an exported reference log, which is what a correct program would print.
    pub reference_length: u32,
}

impl Default for CheckPage {
    fn default() -> Self {
        Self {
            work: None,
            closed_classes: Vec::new(),
            terms: Terms::default(),
            answer_view: AnswerView::default(),
            reference_length: DEFAULT_REFERENCE_LENGTH,
        }
    }
}

impl Work {
    fn name(&self) -> &str {
        match self {
            Self::Program(program) => &program.name,
            Self::Logs(logs) => &logs.name,
            Self::Class(class) => &class.name,
        }
    }

    fn chosen_answer(&self) -> Option<&Arc<Answer>> {
        match self {
            Self::Program(program) => program.answer.as_ref(),
            Self::Logs(logs) => logs.table.chosen_answer(),
            Self::Class(class) => class.table.chosen_answer(),
        }
    }
}

impl CheckPage {
    pub fn open_logs(&mut self, logs: Logs) {
        self.terms.layout = Choices::default();
        self.set_work(Some(Work::Logs(Box::new(LogWork::new(logs)))));
    }

    /// Opens a student's source file. Nothing is run.
    pub fn open_program(&mut self, path: PathBuf, background: &Background) {
        self.set_work(Some(Work::Program(Box::new(ProgramWork::new(path, background)))));
    }

    /// Lists the students in a zip or a folder. Nothing is run.
    pub fn open_class(&mut self, path: PathBuf, background: &Background) {
        self.set_work(Some(Work::Class(Box::new(ClassWork::new(path, background)))));
    }

    pub fn holds_a_class(&self) -> bool {
        matches!(self.work, Some(Work::Class(_)))
    }

    pub fn unexported_marks(&self) -> Vec<MarksExport> {
        let open = if let Some(Work::Class(class)) = &self.work { Some(&**class) } else { None };
        let classes = open.into_iter().chain(&self.closed_classes);
        classes.filter(|class| class.has_unexported_marks()).map(ClassWork::marks).collect()
    }

    fn set_work(&mut self, work: Option<Work>) {
        if let Some(Work::Class(mut class)) = std::mem::replace(&mut self.work, work)
            && class.has_marks()
        {
            class.stop();
            self.closed_classes.retain(ClassWork::has_unexported_marks);
            self.closed_classes.push(*class);
        }
        self.answer_view = AnswerView::default();
    }

    pub fn kit(&self) -> FolderExport {
        exports::kit(self.terms.edges.unwrap_or(Edges::Dead))
    }

    /// Returns what the reading dialog needs in order to read the log whose answer is shown.
    pub fn reading_subject(&self) -> Option<ReadingSubject> {
        self.work.as_ref()?.chosen_answer()?.subject.clone()
    }

    /// Explains the cell that is `step` away from the one that is being explained.
    pub fn move_focus(&mut self, step: Point) {
        self.answer_view.fault_view.move_focus(step);
    }

    pub fn update(&mut self, background: &Background) {
        match &mut self.work {
            Some(Work::Program(program)) => program.update(self.terms.edges, background),
            Some(Work::Logs(logs)) => logs.update(&self.terms, background),
            Some(Work::Class(class)) => class.update(self.terms.edges, background),
            None => {}
        }
    }

    /// Shows the name of the work beside the page's title, with a button that closes the work.
    pub fn show_name(&mut self, ui: &mut Ui) {
        let Some(work) = &self.work else { return };
        let (_, close) = Sides::new().height(BUTTON_HEIGHT).shrink_left().truncate().show(
            ui,
            |ui| ui.label(RichText::new(work.name()).size(17.0).weak()),
            |ui| text_button(ui, "Check something else", Look::Plain),
        );
        if close.on_hover_text("Close this, and end any program that is running").clicked() {
            self.set_work(None);
        }
    }

    fn offer_closed_classes(&mut self, ui: &mut Ui) {
        let is_chosen = |class: &ClassWork| {
            text_button(ui, &format!("Back to the marks of “{}”", class.name), Look::Plain).clicked()
        };
        if let Some(index) = self.closed_classes.iter().position(is_chosen) {
            let class = self.closed_classes.remove(index);
            self.set_work(Some(Work::Class(Box::new(class))));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, background: &Background) {
        if self.work.is_none() {
            self.offer_closed_classes(ui);
        }
        let Some(work) = &mut self.work else {
            return ways_in::show(ui, controls, &mut self.terms, &mut self.reference_length);
        };
        let terms = self.terms.clone();
        match work {
            Work::Program(program) => program.show(ui, &mut self.terms.edges, background),
            Work::Logs(logs) => logs.show(ui, controls, &mut self.terms),
            Work::Class(class) => class.show(ui, controls, &mut self.terms.edges, background),
        }
        self.answer_view.show(ui, controls, work.chosen_answer(), self.terms.edges);
        if terms != self.terms {
            ui.ctx().request_repaint();
        }
    }
}
