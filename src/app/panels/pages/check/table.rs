//! The table of results for a whole class, with a row for each student or each log.
//!
//! A *log* is what a student's own Life program printed, and an *answer* is the result for one program or log.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::answer::Answer;
use crate::analysis::log::Checked;
use crate::app::widgets::{from_count, palette};
use crate::grading::{Student, commonest_mistake};
use crate::life::numbers::grouped;

const ROW_HEIGHT: f32 = 26.0;
/// The height that the table leaves for the chosen answer, unless the table would then have less than `LEAST_SHARE` of
/// the height, or fewer than `FEWEST_ROWS` in view.
const ROOM_FOR_AN_ANSWER: f32 = 320.0;
const LEAST_SHARE: f32 = 0.4;
const FEWEST_ROWS: f32 = 3.5;
const PADDING: f32 = 8.0;
const NO_ANSWER: &str = "Not run";

#[derive(Clone, Copy, PartialEq, Eq)]
enum ClassColumn {
    Name,
    Result,
    Mark,
    Why,
}

/// Each column with its title, and with where it starts and ends as fractions of the width.
type Columns = &'static [(ClassColumn, &'static str, [f32; 2])];

const STUDENT_COLUMNS: Columns = &[
    (ClassColumn::Name, "Student", [0.0, 0.24]),
    (ClassColumn::Result, "Result", [0.24, 0.40]),
    (ClassColumn::Mark, "Mark", [0.40, 0.49]),
    (ClassColumn::Why, "Why", [0.49, 1.0]),
];
const LOG_COLUMNS: Columns = &[
    (ClassColumn::Name, "Log", [0.0, 0.28]),
    (ClassColumn::Result, "Result", [0.28, 0.46]),
    (ClassColumn::Why, "Why", [0.46, 1.0]),
];

#[derive(Clone)]
pub struct TableRow {
    /// A log that belongs to no download has its file's name as the student's.
    pub student: Student,
    /// The text of the Why column until there is an answer.
    pub note: String,
    pub answer: Option<Arc<Answer>>,
}

pub struct Table {
    columns: Columns,
    /// The rows in order of name.
    rows: Vec<TableRow>,
    /// The indices of the rows, in the order that they are shown.
    order: Vec<usize>,
    sorted_by: ClassColumn,
    is_reversed: bool,
    /// The index of the row whose answer is shown.
    chosen: usize,
    totals: String,
}

impl Table {
    pub fn of_students() -> Self {
        Self {
            columns: STUDENT_COLUMNS,
            rows: Vec::new(),
            order: Vec::new(),
            sorted_by: ClassColumn::Name,
            is_reversed: false,
            chosen: 0,
            totals: String::new(),
        }
    }

    pub fn of_logs() -> Self {
        Self { columns: LOG_COLUMNS, ..Self::of_students() }
    }

    pub fn rows(&self) -> &[TableRow] {
        &self.rows
    }

    pub fn answers(&self) -> impl Iterator<Item = &Arc<Answer>> {
        self.rows.iter().filter_map(|row| row.answer.as_ref())
    }

    pub fn chosen_answer(&self) -> Option<&Arc<Answer>> {
        self.rows.get(self.chosen)?.answer.as_ref()
    }

    /// Returns the count of each result, and the commonest mistake.
    pub fn totals(&self) -> &str {
        &self.totals
    }

    /// Replaces the rows. The same student stays chosen.
    pub fn set_rows(&mut self, rows: Vec<TableRow>) {
        let chosen = self.rows.get(self.chosen).map(|row| &row.student);
        self.chosen = rows.iter().position(|row| Some(&row.student) == chosen).unwrap_or(0);
        self.rows = rows;
        self.sort();
        self.count();
    }

    /// Gives each answer to the row with that index.
    pub fn fill(&mut self, answers: Vec<(usize, Answer)>) {
        if answers.is_empty() {
            return;
        }
        for (index, answer) in answers {
            if let Some(row) = self.rows.get_mut(index) {
                row.answer = Some(Arc::new(answer));
            }
        }
        self.sort();
        self.count();
    }

    fn count(&mut self) {
        let mut counts = BTreeMap::new();
        for answer in self.answers() {
            *counts.entry(answer.kind).or_insert(0) += 1;
        }
        let unanswered = (NO_ANSWER, self.rows.len() - self.answers().count());
        let counts = counts.into_iter().map(|(kind, count)| (kind.title(), count)).chain([unanswered]);
        let in_words = |(title, count): (&str, usize)| format!("{} {}", grouped(count), title.to_lowercase());
        let results: Vec<String> = counts.filter(|&(_, count)| count > 0).map(in_words).collect();
        let mistake = commonest_mistake(self.answers().map(|answer| &answer.row))
            .map(|(mistake, count)| format!(" Commonest mistake: {} ({}).", mistake.title(), grouped(count)));
        self.totals = format!("{}.{}", results.join(", "), mistake.unwrap_or_default());
    }

    fn sort(&mut self) {
        self.order = (0..self.rows.len()).collect();
        let answer = |&index: &usize| self.rows[index].answer.as_deref();
        match self.sorted_by {
            ClassColumn::Name => {}
            ClassColumn::Result => self.order.sort_by_key(|index| {
                answer(index).map(|answer| (answer.kind, answer.log().and_then(Checked::generation)))
            }),
            ClassColumn::Mark => self.order.sort_by_key(|index| answer(index).and_then(|answer| answer.row.mark())),
            ClassColumn::Why => self.order.sort_by_key(|&index| self.rows[index].why()),
        }
        if self.is_reversed {
            self.order.reverse();
        }
    }

    /// Shows the table across the whole width. Unless it `leaves_room` for an answer, it may take all the height too.
    pub fn show(&mut self, ui: &mut Ui, leaves_room: bool) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.show_titles(ui);
            let room = ui.available_height() - if leaves_room { ROOM_FOR_AN_ANSWER } else { 0.0 };
            let least = (LEAST_SHARE * ui.available_height()).max(FEWEST_ROWS * ROW_HEIGHT);
            let height = (from_count(self.rows.len()) * ROW_HEIGHT).min(room.max(least));
            let scroll = ScrollArea::vertical()
                .id_salt("class")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show_rows(ui, ROW_HEIGHT, self.order.len(), |ui, shown| {
                for &index in &self.order[shown] {
                    if self.rows[index].show(ui, self.columns, leaves_room && index == self.chosen) {
                        self.chosen = index;
                        ui.ctx().request_repaint();
                    }
                }
            });
        });
    }

    fn show_titles(&mut self, ui: &mut Ui) {
        let palette = palette(ui.ctx());
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        ui.painter().hline(whole.x_range(), whole.bottom() - 0.5, Stroke::new(1.0, palette.border));
        for &(column, title, shares) in self.columns {
            let response = ui.interact(part(whole, shares), ui.make_persistent_id(title), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
            if response.clicked() {
                self.is_reversed = self.sorted_by == column && !self.is_reversed;
                self.sorted_by = column;
                self.sort();
            }
            let arrow = char::from(if self.is_reversed { Icon::ChevronUp } else { Icon::ChevronDown });
            let text = if self.sorted_by == column { format!("{title} {arrow}") } else { title.into() };
            let colour = if response.hovered() || response.has_focus() { palette.text } else { palette.weak };
            paint_text(ui, response.rect, text, colour);
        }
    }
}

impl TableRow {
    fn why(&self) -> &str {
        self.answer.as_ref().map_or(&self.note, |answer| &answer.why)
    }

    /// Shows the row, and returns whether it was clicked.
    fn show(&self, ui: &mut Ui, columns: Columns, is_chosen: bool) -> bool {
        let palette = palette(ui.ctx());
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        let name = format!("{}{}", self.student.name, if self.student.is_late { " (late)" } else { "" });
        let result = self.answer.as_ref().map_or(NO_ANSWER, |answer| &answer.result);
        let label = format!("{name}: {result}");
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &label));
        let painter = ui.painter();
        painter.hline(whole.x_range(), whole.bottom() - 0.5, Stroke::new(1.0, palette.border));
        if is_chosen || response.hovered() {
            painter.rect_filled(whole, 0, if is_chosen { palette.accent_wash } else { palette.hovered });
        }
        if response.has_focus() {
            painter.rect_stroke(whole, 0, Stroke::new(2.0, palette.text), StrokeKind::Inside);
        }
        for &(column, _, shares) in columns {
            let (text, colour) = match (column, &self.answer) {
                (ClassColumn::Name, _) => (name.clone(), palette.text),
                (ClassColumn::Result, Some(answer)) => {
                    let (icon, colour) = answer.kind.badge(palette);
                    (format!("{icon} {result}"), colour)
                }
                (ClassColumn::Result, None) => (result.into(), palette.weak),
                (ClassColumn::Mark, answer) => {
                    let mark = answer.as_ref().and_then(|answer| answer.row.mark());
                    (mark.map(grouped).unwrap_or_default(), palette.text)
                }
                (ClassColumn::Why, _) => (self.why().into(), palette.weak),
            };
            paint_text(ui, part(whole, shares), text, colour);
        }
        response.on_hover_text(format!("{label}\n{}", self.why()).trim_end()).clicked()
    }
}

/// Returns the part of the row `whole` that lies between two fractions of its width.
fn part(whole: Rect, shares: [f32; 2]) -> Rect {
    let [left, right] = shares.map(|share| whole.left() + share * whole.width());
    Rect::from_x_y_ranges(left..=right, whole.y_range())
}

fn paint_text(ui: &Ui, room: Rect, text: String, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text, FontId::proportional(13.5), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room.width() - PADDING);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(pos2(room.left() + PADDING, room.center().y - galley.size().y / 2.0), galley, colour);
}
