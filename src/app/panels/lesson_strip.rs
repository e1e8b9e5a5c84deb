//! The strip above the canvas that holds the text and the buttons of a lesson in the introduction.

use egui::{Ui, vec2};

use super::strip;
use crate::app::commands::{Action, Controls};
use crate::app::lessons::{is_done, play_command};
use crate::app::open_world::OpenWorld;
use crate::app::widgets::{BUTTON_HEIGHT, Face, LinkedText, Look, button, text_button};
use crate::library::INTRODUCTION;

pub fn show(ui: &mut Ui, controls: &mut Controls, world: &mut OpenWorld) {
    let Some(index) = world.lesson() else { return };
    let Some(lesson) = INTRODUCTION.get(index) else { return };
    let is_done = is_done(lesson, world);
    strip::show(ui, "lesson", |ui| {
        ui.heading(format!("{} of {} · {}", index + 1, INTRODUCTION.len(), lesson.title));
        let height = strip::tallest(ui, INTRODUCTION.iter().flat_map(|lesson| [lesson.task, lesson.conclusion]));
        let text =
            if is_done { controls.linked_text(ui, LinkedText::new(lesson.conclusion)) } else { ui.label(lesson.task) };
        ui.add_space((height - text.rect.height()).max(0.0));
        let [play_look, next_look] = if is_done { [Look::Plain, Look::Primary] } else { [Look::Primary, Look::Plain] };
        ui.horizontal(|ui| {
            let command = play_command(lesson);
            let label = if controls.facts.is_guessing { "Check".into() } else { controls.facts.label(command.into()) };
            controls.add(ui, command, |ui| {
                button(ui, Face::new(&label, play_look), vec2(76.0, BUTTON_HEIGHT))
                    .accessible_name(format!("Lesson: {label}"))
            });
            let is_last = index + 1 == INTRODUCTION.len();
            if text_button(ui, if is_last { "Finish" } else { "Next" }, next_look).clicked() {
                controls.push(Action::ShowLesson(index + 1));
            }
            let previous = ui.add_enabled(index > 0, |ui: &mut Ui| text_button(ui, "Previous", Look::Flat));
            if previous.on_disabled_hover_text("This is the first page").clicked() {
                controls.push(Action::ShowLesson(index - 1));
            }
            if text_button(ui, "Leave", Look::Flat).clicked() {
                world.guide = None;
            }
        });
    });
}
