//! Lays out the Check page, and holds its settings and the answers for the open logs.
//!
//! A *log* is what a student's own Life program printed, and an *answer* is the result of checking one log. The *terms*
//! are what the user requires of each log. A *kit* is a folder of test grids with their right output.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{DragValue, Frame, Margin, Panel, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::card;
use super::fault_view::FaultView;
use super::marking::{LogChecker, Logs, Marked, Terms};
use super::table::Table;
use crate::analysis::log::{CsvTable, Grade, write_kit};
use crate::app::background::{Background, Task};
use crate::app::commands::{Action, Controls, Export, FileCommand};
use crate::app::dialogs::ReadingSubject;
use crate::app::widgets::{
    BUTTON_HEIGHT, Look, icon_button, palette, progress_bar, row_label, segmented, sentence, text_button, text_field,
};
use crate::formats::disk::name_of;
use crate::formats::drawing::Choices;
use crate::life::Edges;
use crate::life::numbers::counted;

const DEFAULT_REFERENCE_LENGTH: u32 = 10;
const NARROWEST_COLUMN: f32 = 300.0;
const WIDEST_COLUMN: f32 = 380.0;
/// The mark that starts an exported table. Excel needs the mark to recognise a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct CheckPage {
    marking: Option<LogChecker>,
    edges: Option<Edges>,
    pub start: Option<PathBuf>,
    steps: String,
    /// The user's choices about how the logs spell their cells.
    pub layout: Choices,
    /// Whether the logs have had no answer since they were opened.
    is_new: bool,
    /// Whether the reading dialog should open, because only one log was opened and it could not be read.
    offers_reading: bool,
    table: Table,
    /// The name of the log whose card is shown.
    selected: Option<String>,
    pub fault_view: FaultView,
    /// The task that is writing a kit. Its result is a message for the user.
    kit: Option<Task<String>>,
    kit_outcome: Option<Result<String, String>>,
    /// The number of generations in an exported reference log, which is what a correct program would print.
    pub reference_length: u32,
}

impl Default for CheckPage {
    fn default() -> Self {
        Self {
            marking: None,
            edges: None,
            start: None,
            steps: String::new(),
            layout: Choices::default(),
            is_new: false,
            offers_reading: false,
            table: Table::default(),
            selected: None,
            fault_view: FaultView::default(),
            kit: None,
            kit_outcome: None,
            reference_length: DEFAULT_REFERENCE_LENGTH,
        }
    }
}

impl CheckPage {
    pub fn open(&mut self, logs: Logs) {
        self.marking = Some(LogChecker::new(logs));
        self.layout = Choices::default();
        self.is_new = true;
        self.selected = None;
        self.fault_view = FaultView::starting_at(None);
    }

    pub fn make_kit(&mut self, folder: PathBuf, background: &Background) {
        let edges = self.edges.unwrap_or(Edges::Dead);
        self.kit = Some(Task::spawn(background, move |progress| match write_kit(&folder, edges, progress) {
            Ok(paths) => Ok(format!(
                "Wrote a kit of {} for {edges} edges in “{}”.",
                counted(paths.len(), "file"),
                name_of(&folder)
            )),
            Err(error) => Err(format!("No kit was written. {}", sentence(error))),
        }));
    }

    fn terms(&self) -> Terms {
        Terms {
            edges: self.edges,
            start: self.start.clone(),
            steps: self.steps.parse().ok(),
            layout: self.layout.clone(),
        }
    }

    fn answers(&self) -> Option<&Arc<[Marked]>> {
        self.marking.as_ref()?.answers()?.as_ref().ok()
    }

    fn selected_in(&self, answers: &[Marked]) -> usize {
        answers.iter().position(|marked| self.selected.as_ref() == Some(&marked.checked.name)).unwrap_or(0)
    }

    /// Returns what the reading dialog needs in order to read the log whose card is shown.
    pub fn reading_subject(&self) -> Option<ReadingSubject> {
        let answers = self.answers()?;
        Some(answers.get(self.selected_in(answers))?.subject.clone())
    }

    fn select(&mut self, marked: &Marked) {
        self.selected = Some(marked.checked.name.clone());
        self.fault_view = FaultView::starting_at(marked.cells.first().copied());
    }

    pub fn update(&mut self, background: &Background) {
        if let Some(outcome) = Task::take_finished(&mut self.kit) {
            self.kit_outcome = Some(outcome);
        }
        let terms = self.terms();
        let is_renewed = self.marking.as_mut().is_some_and(|marking| marking.update(&terms, background));
        if is_renewed && let Some(answers) = self.answers().cloned() {
            // An error that names no line is about a text with no grids, which has no reading to show.
            let is_unread = |marked: &Marked| marked.checked.answer.as_ref().is_err_and(|error| error.line().is_some());
            self.offers_reading = std::mem::take(&mut self.is_new) && matches!(&answers[..], [only] if is_unread(only));
            self.table.sort(&answers);
            if let Some(marked) = answers.get(self.selected_in(&answers)) {
                self.select(marked);
            }
        }
    }

    /// Shows the settings and the selected log's card on the left, and the class's table and the wrong grid on the right.
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let terms = self.terms();
        let width = (ui.available_width() * 0.4).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let frame = Frame::new().inner_margin(Margin { right: 12, ..Margin::ZERO });
        let column = Panel::left("check").exact_size(width).resizable(false).show_separator_line(false);
        column.frame(frame).show(ui, |ui| {
            ui.spacing_mut().scroll.floating_allocated_width = ui.spacing().scroll.bar_width;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if self.marking.is_none() {
                    ui.label("Writing your own Life program? Give Petri what it printed, prompts and all.");
                }
                controls.pair(ui, [FileCommand::OpenLog, FileCommand::PasteLog]);
                self.show_terms(ui, controls);
                self.show_progress(ui);
                self.show_card(ui, controls);
                ui.separator();
                self.show_teachers_tools(ui, controls);
            });
        });
        self.show_class(ui, controls);
        self.show_wrong_grid(ui);
        if terms != self.terms() {
            ui.ctx().request_repaint();
        }
    }

    fn show_terms(&mut self, ui: &mut Ui, controls: &mut Controls) {
        ui.horizontal(|ui| {
            row_label(ui, "Edges");
            let kinds = [
                ("Any", None),
                ("Dead", Some(Edges::Dead)),
                ("Wrap", Some(Edges::Wrap)),
                ("Mirror", Some(Edges::Mirror)),
            ];
            segmented(ui, &mut self.edges, &kinds);
        });
        ui.horizontal(|ui| {
            let label = row_label(ui, "Steps");
            ui.add(text_field(&mut self.steps).hint_text("Any").char_limit(7).desired_width(52.0))
                .labelled_by(label.id);
            self.steps.retain(|symbol| symbol.is_ascii_digit());
            let Some(start) = &self.start else {
                controls.button(ui, FileCommand::ChooseStart, Look::Plain, vec2(ui.available_width(), 28.0));
                return;
            };
            let name = format!("From {}", name_of(start));
            ui.add_sized(vec2(ui.available_width() - 38.0, 28.0), egui::Label::new(name).truncate());
            if icon_button(ui, Icon::X, "Take any start").clicked() {
                self.start = None;
            }
        });
    }

    fn show_progress(&mut self, ui: &mut Ui) {
        let Some(marking) = &mut self.marking else { return };
        match (marking.progress(), marking.answers()) {
            (Some(fraction), _) => {
                ui.horizontal(|ui| {
                    row_label(ui, "Checking…");
                    progress_bar(ui, fraction, 110.0);
                    if text_button(ui, "Cancel", Look::Plain).clicked() {
                        marking.cancel();
                    }
                });
            }
            (None, Some(Err(cause))) => _ = ui.colored_label(palette(ui.ctx()).error, cause),
            (None, Some(Ok(_))) => {}
            (None, None) => {
                if text_button(ui, "Check again", Look::Plain).clicked() {
                    marking.start_again();
                    ui.ctx().request_repaint();
                }
            }
        }
    }

    fn show_card(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let Some(answers) = self.answers().cloned() else { return };
        let Some(marked) = answers.get(self.selected_in(&answers)) else { return };
        card::show(ui, controls, marked, self.edges, &mut self.fault_view);
        if std::mem::take(&mut self.offers_reading) {
            controls.push(Action::ShowLogReading);
        }
    }

    /// Shows the table of results, if more than one log is open.
    fn show_class(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let Some(answers) = self.answers().filter(|answers| answers.len() > 1).cloned() else { return };
        ui.horizontal_wrapped(|ui| {
            if text_button(ui, "Export the table…", Look::Plain).clicked() {
                controls.push(Action::Export(table_export(Arc::clone(&answers))));
            }
            ui.weak(totals(&answers));
        });
        if let Some(index) = self.table.show(ui, &answers, self.selected_in(&answers)) {
            self.select(&answers[index]);
            ui.ctx().request_repaint();
        }
    }

    fn show_teachers_tools(&mut self, ui: &mut Ui, controls: &mut Controls) {
        ui.weak("For teachers");
        controls.pair(ui, [FileCommand::OpenLogFolder, FileCommand::MakeKit]);
        match &self.kit_outcome {
            Some(Ok(text)) => _ = ui.weak(text),
            Some(Err(cause)) => _ = ui.colored_label(palette(ui.ctx()).error, cause),
            None => {}
        }
        ui.separator();
        ui.horizontal(|ui| {
            let label = row_label(ui, "Generations");
            ui.add(DragValue::new(&mut self.reference_length).range(1..=100_000)).labelled_by(label.id);
        });
        controls.button(ui, FileCommand::ExportLog, Look::Plain, vec2(ui.available_width(), BUTTON_HEIGHT));
    }

    fn show_wrong_grid(&mut self, ui: &mut Ui) {
        let answers = self.answers().cloned().unwrap_or_default();
        match answers.get(self.selected_in(&answers)).and_then(Marked::fault) {
            Some(fault) => self.fault_view.show(ui, fault),
            None => {
                _ = ui.centered_and_justified(|ui| ui.weak("If a grid is wrong, it appears here beside the right one."))
            }
        }
    }
}

fn totals(answers: &[Marked]) -> String {
    let grades = [
        (Grade::Right, "right"),
        (Grade::RightSoFar, "right so far"),
        (Grade::Wrong, "wrong"),
        (Grade::Unread, "not read"),
    ];
    let total = |(grade, name)| match answers.iter().filter(|marked| marked.checked.grade() == grade).count() {
        0 => None,
        count => Some(format!("{count} {name}")),
    };
    grades.into_iter().filter_map(total).collect::<Vec<_>>().join(", ")
}

fn table_export(answers: Arc<[Marked]>) -> Export {
    Export {
        name: "results".into(),
        kind: ("CSV table", &["csv"]),
        fill: Arc::new(move |out, _| {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
            let mut table = CsvTable::new(out)?;
            answers.iter().try_for_each(|marked| table.add(&marked.checked))
        }),
    }
}
