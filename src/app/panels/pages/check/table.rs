//! The table of results for a whole class, with a row for each log.
//!
//! A *log* is what a student's own Life program printed, and an *answer* is the result of checking one log.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::marking::Marked;
use crate::analysis::log::{Checked, Grade};
use crate::app::widgets::{from_count, palette};

const ROW_HEIGHT: f32 = 24.0;
/// The most of the height that the table takes. The wrong grid has the rest.
const SHARE_OF_HEIGHT: f32 = 0.4;
const PADDING: f32 = 5.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ClassColumn {
    #[default]
    Log,
    Result,
    Why,
}

/// Each column's title, and where it starts and ends as fractions of the width.
const COLUMNS: [(ClassColumn, &str, [f32; 2]); 3] = [
    (ClassColumn::Log, "Log", [0.0, 0.28]),
    (ClassColumn::Result, "Result", [0.28, 0.56]),
    (ClassColumn::Why, "Why", [0.56, 1.0]),
];

#[derive(Default)]
pub struct Table {
    sorted_by: ClassColumn,
    is_reversed: bool,
    /// The indices of the answers, in the order that their rows are shown.
    order: Vec<usize>,
}

pub fn badge(ui: &Ui, grade: Grade) -> (char, Color32) {
    let palette = palette(ui.ctx());
    let (icon, colour) = match grade {
        Grade::Right => (Icon::Check, palette.accent),
        Grade::RightSoFar => (Icon::CircleQuestionMark, palette.warning),
        Grade::Wrong => (Icon::X, palette.error),
        Grade::Unread => (Icon::Minus, palette.weak),
    };
    (icon.into(), colour)
}

impl Table {
    pub fn sort(&mut self, answers: &[Marked]) {
        self.order = (0..answers.len()).collect();
        let checked = |&index: &usize| &answers[index].checked;
        match self.sorted_by {
            ClassColumn::Log => {}
            ClassColumn::Result => {
                self.order.sort_by_key(|index| (checked(index).grade(), checked(index).generation()))
            }
            ClassColumn::Why => self.order.sort_by_cached_key(|index| why(checked(index))),
        }
        if self.is_reversed {
            self.order.reverse();
        }
    }

    /// Shows the table, and returns the index of the answer that was clicked.
    pub fn show(&mut self, ui: &mut Ui, answers: &[Marked], selected: usize) -> Option<usize> {
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.titles(ui, answers);
            let height = (from_count(answers.len()) * ROW_HEIGHT).min(ui.available_height() * SHARE_OF_HEIGHT);
            let scroll = ScrollArea::vertical()
                .id_salt("logs")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show_rows(ui, ROW_HEIGHT, self.order.len(), |ui, rows| {
                for &index in &self.order[rows] {
                    if row(ui, &answers[index], index == selected) {
                        clicked = Some(index);
                    }
                }
            });
        });
        clicked
    }

    fn titles(&mut self, ui: &mut Ui, answers: &[Marked]) {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        for (column, title, shares) in COLUMNS {
            let response = ui.interact(part(whole, shares), ui.make_persistent_id(title), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
            if response.clicked() {
                self.is_reversed = self.sorted_by == column && !self.is_reversed;
                self.sorted_by = column;
                self.sort(answers);
            }
            let arrow = char::from(if self.is_reversed { Icon::ChevronUp } else { Icon::ChevronDown });
            let text = if self.sorted_by == column { format!("{title} {arrow}") } else { title.into() };
            let palette = palette(ui.ctx());
            paint_text(
                ui,
                response.rect,
                text,
                if response.hovered() || response.has_focus() { palette.text } else { palette.weak },
            );
        }
    }
}

/// Returns the text of the Why column. A right log names its edges there, because two right logs may still disagree
/// when any edges are allowed.
fn why(checked: &Checked) -> String {
    match (&checked.answer, checked.grade()) {
        (Ok(report), Grade::Right) => format!("{} edges", report.edges_in_words()),
        _ => checked.reason(),
    }
}

/// Shows the row for one log, and returns whether it was clicked.
fn row(ui: &mut Ui, Marked { checked, .. }: &Marked, is_selected: bool) -> bool {
    let palette = palette(ui.ctx());
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (result, reason) = (checked.result(), why(checked));
    let label = format!("{}: {result}", checked.name);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &label));
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(whole, 4, if is_selected { palette.control } else { palette.hovered });
    }
    let (icon, colour) = badge(ui, checked.grade());
    let texts =
        [(checked.name.clone(), palette.text), (format!("{icon} {result}"), colour), (reason.clone(), palette.weak)];
    for ((text, colour), (.., shares)) in texts.into_iter().zip(COLUMNS) {
        paint_text(ui, part(whole, shares), text, colour);
    }
    response.on_hover_text(format!("{label}\n{reason}").trim_end()).clicked()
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
