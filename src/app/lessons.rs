//! Opens the lessons, which are the steps of the introduction "Try it in one minute".

use super::canvas::Guess;
use super::open_world::{TabRole, Worlds};
use super::preferences::Speed;
use crate::document::Source;
use crate::library::{INTRODUCTION, Play};

/// Opens the lesson at `index`. The lesson reuses the tab of the one before, unless the user has drawn there.
/// An `index` past the last lesson opens an empty world to draw in.
pub fn show_lesson(worlds: &mut Worlds, index: usize) {
    worlds.active_mut().lesson = None;
    let Some(lesson) = INTRODUCTION.get(index) else {
        worlds.add(Source::default(), TabRole::Preview);
        return;
    };
    let mut source = Source { state: lesson.start.clone(), ..Source::default() };
    source.notes.name = lesson.title.into();
    let Some(world) = worlds.add(source, TabRole::Preview) else { return };
    world.lesson = Some(index);
    world.canvas.explainer.is_on = matches!(lesson.play, Play::Step(_) | Play::Run(_));
    world.suggest_speed(Speed::per_second(if matches!(lesson.play, Play::Watch(_)) { 20 } else { 1 }));
    if lesson.play == Play::Guess {
        let guess = Guess::about(world.state().clone());
        world.canvas.start_guess(guess);
    }
}
