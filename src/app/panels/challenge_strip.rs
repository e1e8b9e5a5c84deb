//! The strip above the canvas that holds a challenge's task, the feedback on the user's cells, and its buttons.

use egui::{Label, Response, RichText, ScrollArea, Sides, TextStyle, Ui, vec2};
use lucide_icons::Icon;

use super::strip;
use crate::app::challenges::{next_unsolved, start_again};
use crate::app::commands::{Action, Controls, PatternSource, ViewCommand, WidePage};
use crate::app::open_world::{ChallengePlay, Guide, OpenWorld};
use crate::app::preferences::ChallengeProgress;
use crate::app::widgets::{BUTTON_HEIGHT, Face, LinkedText, Look, bold, button, icon_button, palette};
use crate::library::{AddedShape, CHALLENGES};
use crate::life::numbers::grouped;

const START_AGAIN: &str = "Start again";
/// The greatest share of the height of the strip and the canvas that the task may take. The feedback has the same
/// limit. A longer text scrolls.
const MOST_OF_THE_HEIGHT: f32 = 0.14;
/// The least width at which the buttons have words. A narrower strip shows their icons.
const ROOM_FOR_WORDS: f32 = 460.0;
/// The least width at which Start again has words, which it keeps for longest because the feedback names it.
const ROOM_FOR_START_AGAIN: f32 = 280.0;
/// The least height of the strip and the canvas at which the strip has a heading. A lower strip has a small title.
const ROOM_FOR_A_HEADING: f32 = 380.0;
/// The least width at which any feedback fits on one line.
const ROOM_FOR_ONE_LINE: f32 = 920.0;

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &mut OpenWorld, progress: &ChallengeProgress) {
    let Some(Guide::Challenge(play)) = &mut world.guide else { return };
    let most_height = (ui.available_height() * MOST_OF_THE_HEIGHT).max(ui.text_style_height(&TextStyle::Body));
    let has_heading = ui.available_height() >= ROOM_FOR_A_HEADING;
    let mut leaves = false;
    let mut starts_again = false;
    strip::show(ui, "challenge", |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let title = format!("Challenge {} · {}", play.index + 1, play.challenge.title);
        if has_heading {
            leaves = show_heading(ui, title);
        } else {
            ui.add(Label::new(RichText::new(title).font(bold(12.0))).truncate());
        }
        let texts = CHALLENGES.iter().flat_map(|challenge| [challenge.task, challenge.hint, challenge.conclusion]);
        let height = strip::tallest(ui, texts).min(most_height);
        show_in_height(ui, "task", height, |ui| controls.linked_text(ui, LinkedText::new(task(play))));
        let lines = if ui.available_width() >= ROOM_FOR_ONE_LINE { "" } else { "\n" };
        let height = strip::tallest(ui, [lines]).min(most_height);
        show_in_height(ui, "feedback", height, |ui| ui.add(Label::new(feedback(ui, play, progress)).wrap()));
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            starts_again = show_buttons(ui, controls, play, progress);
            leaves |= !has_heading && leave_button(ui);
        });
    });
    if leaves {
        world.guide = None;
    } else if starts_again {
        start_again(world);
    }
}

/// Shows the title, and returns whether the user has asked to leave the challenge.
fn show_heading(ui: &mut Ui, title: String) -> bool {
    let (_, leaves) = Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(title), leave_button);
    leaves
}

fn leave_button(ui: &mut Ui) -> bool {
    icon_button(ui, Icon::X, "Leave the challenge").clicked()
}

/// Shows a text in exactly `height`, so that what lies below it never moves.
fn show_in_height(ui: &mut Ui, name: &str, height: f32, add_text: impl FnOnce(&mut Ui) -> Response) {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(height).max_height(height);
    area.show(ui, add_text);
}

fn task(play: &ChallengePlay) -> &'static str {
    if play.shows_hint {
        play.challenge.hint
    } else if play.is_solved() {
        play.challenge.conclusion
    } else {
        play.challenge.task
    }
}

fn feedback(ui: &Ui, play: &ChallengePlay, progress: &ChallengeProgress) -> RichText {
    let mut text = match play.assessment() {
        None => return RichText::new("Checking…").weak(),
        Some(Err(_)) => return "Petri could not finish checking these cells. Try others.".into(),
        Some(Ok(assessment)) => assessment.feedback.clone(),
    };
    if let Some(best) = progress.best(play.challenge).filter(|_| play.challenge.goal.target().is_some()) {
        text = format!("{text} Your best is {}.", grouped(best.score));
    }
    let font = bold(TextStyle::Body.resolve(ui.style()).size);
    if play.is_solved() {
        RichText::new(format!("Solved! {text}")).font(font).color(palette(ui.ctx()).accent)
    } else {
        RichText::new(text).font(font).color(palette(ui.ctx()).warning)
    }
}

/// Shows the row of buttons, and returns whether the user has asked to start again.
fn show_buttons(ui: &mut Ui, controls: &mut Controls, play: &mut ChallengePlay, progress: &ChallengeProgress) -> bool {
    ui.spacing_mut().item_spacing.x = 4.0;
    let room = ui.available_width();
    let add = |ui: &mut Ui, face: Face<'_>, icon: Icon| {
        let size = vec2(BUTTON_HEIGHT, BUTTON_HEIGHT);
        if room >= ROOM_FOR_WORDS || (face.label == START_AGAIN && room >= ROOM_FOR_START_AGAIN) {
            return button(ui, face, size);
        }
        button(ui, Face { icon: Some(icon), look: Look::Icon, ..face }, size).on_hover_text(face.label)
    };
    let next = next_unsolved(play.index, progress);
    let next_face = Face::new("Next challenge", if play.is_solved() { Look::Primary } else { Look::Plain });
    let next_button = ui.add_enabled(next.is_some(), |ui: &mut Ui| add(ui, next_face, Icon::ArrowRight));
    if next_button.on_disabled_hover_text("You have solved all the others").clicked() {
        controls.actions.extend(next.map(Action::ShowChallenge));
    }
    if add(ui, Face { is_on: Some(play.shows_hint), ..Face::new("Hint", Look::Flat) }, Icon::Lightbulb).clicked() {
        play.shows_hint = !play.shows_hint;
    }
    let starts_again = add(ui, Face::new(START_AGAIN, Look::Flat), Icon::RotateCcw).clicked();
    if add(ui, Face::new("Back to Learn", Look::Flat), Icon::GraduationCap).clicked() {
        controls.push(Action::command(ViewCommand::WidePage(WidePage::Learn)));
    }
    if let AddedShape::Piece(piece) = play.challenge.shape
        && add(ui, Face::new(&format!("Place {}", piece.name.to_lowercase()), Look::Plain), Icon::Stamp).clicked()
    {
        controls.push(Action::Stamp(PatternSource::Entry(piece)));
    }
    starts_again
}
