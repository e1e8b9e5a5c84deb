//! The Learn page's section of challenges, which shows a card for each with the user's progress.

use egui::{Align2, Label, Rect, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::section::folding_heading;
use crate::app::commands::Action;
use crate::app::panels::pages::{PageContext, picture_button};
use crate::app::preferences::ChallengeProgress;
use crate::app::widgets::{bold, column_width, from_count, most_columns, palette};
use crate::library::{CHALLENGES, Challenge};
use crate::life::WorldState;
use crate::life::numbers::counted;

const LEAST_CARD_WIDTH: f32 = 172.0;
const PICTURE_HEIGHT: f32 = 104.0;
/// The greatest distance between the middles of two loose cells in a picture.
const LOOSE_CELL_PITCH: f32 = 20.0;

#[derive(Default)]
pub struct ChallengeCards {
    shows_all: bool,
    /// The picture of each challenge. The pictures are kept so that their textures are not drawn again in each frame.
    pictures: Vec<WorldState>,
    /// The progress from which `pictures` were made.
    pictured: Option<ChallengeProgress>,
}

impl ChallengeCards {
    pub fn show(&mut self, ui: &mut Ui, page: &mut PageContext<'_>) {
        let progress = &page.preferences.challenges;
        if self.pictured.as_ref() != Some(progress) {
            self.pictures = CHALLENGES.iter().map(|challenge| picture(challenge, progress)).collect();
            self.pictured = Some(progress.clone());
        }
        let solved = CHALLENGES.iter().filter(|challenge| progress.has_solved(challenge)).count();
        let note = format!("{solved} of {} solved", CHALLENGES.len());
        folding_heading(ui, "Challenges", Some(&note), &mut self.shows_all);
        let columns = most_columns(ui, LEAST_CARD_WIDTH);
        let width = column_width(ui, columns);
        let shown: Vec<usize> =
            if self.shows_all { (0..CHALLENGES.len()).collect() } else { one_row(columns, progress) };
        for row in shown.chunks(columns) {
            ui.horizontal_top(|ui| {
                for &index in row {
                    ui.vertical(|ui| ui.push_id(index, |ui| show_card(ui, page, index, &self.pictures[index], width)));
                }
            });
        }
    }
}

/// Returns the indices of a row of `columns` challenges, which holds the first that is unsolved.
fn one_row(columns: usize, progress: &ChallengeProgress) -> Vec<usize> {
    let unsolved = CHALLENGES.iter().position(|challenge| !progress.has_solved(challenge)).unwrap_or(0);
    let first = unsolved.saturating_sub(columns / 2).min(CHALLENGES.len().saturating_sub(columns));
    (first..CHALLENGES.len()).take(columns).collect()
}

/// Returns the user's own best answer, or else the cells that the challenge gives.
fn picture(challenge: &Challenge, progress: &ChallengeProgress) -> WorldState {
    let own = progress.best(challenge).and_then(|best| challenge.answered_with(&best.cells));
    own.unwrap_or_else(|| challenge.start.clone())
}

fn show_card(ui: &mut Ui, page: &mut PageContext<'_>, index: usize, picture: &WorldState, width: f32) {
    let challenge = &CHALLENGES[index];
    let palette = palette(ui.ctx());
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 2.0;
    let card = picture_button(ui, page, challenge.title, picture, vec2(width, PICTURE_HEIGHT));
    if card.gained_focus() {
        card.scroll_to_me(None);
    }
    let progress = &page.preferences.challenges;
    let is_solved = progress.has_solved(challenge);
    let (mark, colour) = if is_solved { (char::from(Icon::Check), palette.accent) } else { ('?', palette.weak) };
    let font = egui::FontId::proportional(16.0);
    if picture.cells.is_empty() && !is_solved {
        paint_loose_cells(ui, card.rect, usize::try_from(*challenge.added.end()).unwrap_or(0));
    } else {
        ui.painter().text(card.rect.right_top() + vec2(-8.0, 6.0), Align2::RIGHT_TOP, mark, font, colour);
    }
    let status = match progress.best(challenge) {
        Some(best) if challenge.goal.target().is_some() => {
            format!("{}: {}", if is_solved { "Solved" } else { "Your best" }, counted(best.score, "generation"))
        }
        Some(_) => "Solved".into(),
        None => challenge.brief.into(),
    };
    ui.add_space(2.0);
    ui.add(Label::new(RichText::new(challenge.title).font(bold(13.0))).truncate());
    ui.add(Label::new(RichText::new(status).small().color(colour)).truncate());
    if card.on_hover_text(challenge.task).clicked() {
        page.controls.push(Action::ShowChallenge(index));
    }
}

/// Draws a question mark above `count` cells that are laid out apart, so that they cannot be taken for an answer.
fn paint_loose_cells(ui: &Ui, card: Rect, count: usize) {
    let palette = palette(ui.ctx());
    ui.painter().text(card.center() - vec2(0.0, 14.0), Align2::CENTER_CENTER, '?', bold(38.0), palette.weak);
    let pitch = LOOSE_CELL_PITCH.min(card.width() / from_count(count + 2));
    for index in 0..count {
        let across = (from_count(index) - from_count(count - 1) / 2.0) * pitch;
        let cell = Rect::from_center_size(card.center() + vec2(across, 26.0), vec2(pitch, pitch) / 2.0);
        ui.painter().rect_filled(cell, pitch / 10.0, palette.accent);
    }
}
