//! The strip above the canvas that holds the text and the buttons of a lesson in the introduction.

use egui::{Frame, Margin, Panel, Ui, vec2};

use crate::app::canvas::Guess;
use crate::app::commands::{Action, Controls, RunCommand};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::{BUTTON_HEIGHT, Face, Look, button, text_button};
use crate::library::{INTRODUCTION, Play};

/// Returns the height of the taller of a lesson's two texts. The strip keeps that much room, so that the cells stay
/// where they are when the text changes.
fn text_height(ui: &Ui, texts: [&str; 2]) -> f32 {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let height = |text: &str| {
        ui.painter().layout(text.into(), font.clone(), egui::Color32::PLACEHOLDER, ui.available_width()).size().y
    };
    height(texts[0]).max(height(texts[1]))
}

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &mut OpenWorld) {
    let Some((index, lesson)) = world.lesson.and_then(|index| Some((index, INTRODUCTION.get(index)?))) else { return };
    // `command` is the button that the lesson asks the user to press. Once the task is done, its conclusion is shown.
    let (command, is_done) = match lesson.play {
        Play::Step(goal) => (Some(RunCommand::Step), world.state().generation >= goal),
        Play::Run(goal) | Play::Watch(goal) => (Some(RunCommand::RunOrPause), world.state().generation >= goal),
        Play::Guess => (None, world.canvas.guess.as_ref().is_none_or(Guess::is_marked)),
    };
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 10));
    Panel::top("lesson").resizable(false).frame(frame).show(ui, |ui| {
        ui.heading(format!("{} of {} · {}", index + 1, INTRODUCTION.len(), lesson.title));
        let height = text_height(ui, [lesson.task, lesson.conclusion]);
        let text = ui.label(if is_done { lesson.conclusion } else { lesson.task });
        ui.add_space((height - text.rect.height()).max(0.0));
        let [first_look, next_look] = if is_done { [Look::Plain, Look::Primary] } else { [Look::Primary, Look::Plain] };
        ui.horizontal(|ui| {
            if let Some(command) = command {
                let label = controls.facts.label(command.into());
                controls.add(ui, command, |ui| {
                    button(ui, Face::new(&label, first_look), vec2(76.0, BUTTON_HEIGHT))
                        .accessible_name(format!("Lesson: {label}"))
                });
            }
            let is_last = index + 1 == INTRODUCTION.len();
            if text_button(ui, if is_last { "Finish" } else { "Next" }, next_look).clicked() {
                controls.push(Action::ShowLesson(index + 1));
            }
            if index > 0 && text_button(ui, "Previous", Look::Flat).clicked() {
                controls.push(Action::ShowLesson(index - 1));
            }
            if !is_last && text_button(ui, "Leave", Look::Flat).clicked() {
                world.lesson = None;
            }
        });
    });
}
