//! What a first start shows, and the introduction that it offers.

use super::canvas::Guess;
use super::open_world::{TabRole, Worlds};
use super::preferences::Speed;
use crate::document::Source;
use crate::library::{Example, INTRODUCTION, Play};
use crate::life::{Point, Rect, Topology};

pub const WELCOME: &str =
    "Cells live or die by how many neighbours they have. Click to draw cells. Press Enter to run.";

/// The example gun, without its walls and the eater that catches its gliders.
pub fn first_world() -> Source {
    let Some(Ok(mut gun)) = Example::named("gun.txt").map(Example::open) else { return Source::default() };
    gun.state.cells = gun.state.cells.inside(Rect::sized(Point::default(), 50, 15));
    gun.notes.comments = "Bill Gosper's gun of 1970 fires a glider every thirty generations.".into();
    Source { state: gun.state.reshaped(Topology::UNLIMITED), notes: gun.notes, ..Source::default() }
}

/// Opens a step of the introduction. It takes the tab of the step before, unless the user has drawn there.
pub fn show_lesson(worlds: &mut Worlds, index: usize) {
    let Some(lesson) = INTRODUCTION.get(index) else { return };
    worlds.active_mut().lesson = None;
    let mut source = Source { state: lesson.start.clone(), ..Source::default() };
    source.notes.name = lesson.title.into();
    let Some(world) = worlds.add(source, TabRole::Preview) else { return };
    world.lesson = Some(index);
    world.canvas.explainer.is_on = matches!(lesson.play, Play::Step(_) | Play::Run(_));
    world.suggest_speed(Speed::per_second(if matches!(lesson.play, Play::Watch(_)) { 20 } else { 1 }));
    if lesson.play == Play::Guess {
        world.canvas.guess = Some(Guess::about(world.state().clone()));
    }
}
