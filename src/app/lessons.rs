//! Opens the lessons, which are the steps of the introduction "Learn it in one minute".

use super::canvas::Guess;
use super::commands::{Action, RunCommand};
use super::open_world::{Guide, OpenWorld, TabRole, Worlds};
use super::preferences::Speed;
use crate::document::Source;
use crate::library::{INTRODUCTION, Lesson, Play};

/// Opens the lesson at `index`. The lesson reuses the tab of the one before, unless the user has drawn there.
/// An `index` past the last lesson opens an empty world to draw in.
pub fn show_lesson(worlds: &mut Worlds, index: usize) {
    worlds.active_mut().guide.take_if(|guide| matches!(guide, Guide::Lesson(_)));
    let Some(lesson) = INTRODUCTION.get(index) else {
        worlds.add(Source::default(), TabRole::Preview);
        return;
    };
    let mut source = Source { state: lesson.start.clone(), ..Source::default() };
    source.notes.name = lesson.title.into();
    let Some(world) = worlds.add(source, TabRole::Preview) else { return };
    world.guide = Some(Guide::Lesson(index));
    world.canvas.explainer.is_on = matches!(lesson.play, Play::Step(_) | Play::Run(_));
    world.suggest_speed(Speed::per_second(if matches!(lesson.play, Play::Watch(_)) { 20 } else { 1 }));
    if lesson.play == Play::Guess {
        let guess = Guess::about(world.state().clone());
        world.canvas.start_guess(guess);
    }
}

/// Returns whether the user has done the task of `lesson`, which `world` shows.
pub fn is_done(lesson: &Lesson, world: &OpenWorld) -> bool {
    match lesson.play {
        Play::Step(goal) | Play::Run(goal) | Play::Watch(goal) => world.state().generation >= goal,
        Play::Guess => world.canvas.guess.as_ref().is_none_or(Guess::is_marked),
    }
}

/// Returns the command that does the task of `lesson`. Step checks a guess.
pub fn play_command(lesson: &Lesson) -> RunCommand {
    match lesson.play {
        Play::Step(_) | Play::Guess => RunCommand::Step,
        Play::Run(_) | Play::Watch(_) => RunCommand::RunOrPause,
    }
}

/// Returns what a presenter's clicker does in `world`. `usual` is Step or Back, which the key means outside the
/// introduction. Within it, the forward key does the lesson's task and then turns the page.
pub fn clicker_action(world: &OpenWorld, usual: RunCommand) -> Action {
    let Some((index, lesson)) = world.lesson().and_then(|index| Some((index, INTRODUCTION.get(index)?))) else {
        return Action::command(usual);
    };
    if usual == RunCommand::Back {
        Action::ShowLesson(index.saturating_sub(1))
    } else if is_done(lesson, world) || world.playback().is_running() {
        Action::ShowLesson(index + 1)
    } else {
        Action::command(play_command(lesson))
    }
}
