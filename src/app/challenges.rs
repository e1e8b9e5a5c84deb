//! Opens the challenges in tabs, and remembers the user's best answers.

use super::background::Background;
use super::commands::Tool;
use super::open_world::{ChallengePlay, Guide, OpenWorld, TabRole, Worlds};
use super::preferences::{BestAnswer, ChallengeProgress, Speed};
use crate::document::{Request, Source};
use crate::library::{AddedShape, CHALLENGES, Challenge};
use crate::life::{Point, Rect};

/// The cells round which the view is put if a challenge gives none.
const EMPTY_STAGE: Rect = Rect::sized(Point::new(0, 0), 11, 3);
/// The number of cells that are in view on each side of the given cells.
const MARGIN: i64 = 4;
/// The margin in a challenge that needs room to place a piece in a glider's path.
const MARGIN_FOR_A_PIECE: i64 = 10;

/// Shows the challenge at `index`, in the tab where it was begun if that is still open. The tab of the challenge that
/// the user is leaving is closed if its answer is remembered, so that solved challenges do not pile up.
pub fn show_challenge(worlds: &mut Worlds, index: usize, progress: &ChallengeProgress) {
    let Some(challenge) = CHALLENGES.get(index) else { return };
    let finished = is_finished(worlds.active(), progress).then(|| worlds.active().id());
    if let Some(begun) = worlds.all().iter().position(|world| is_tab_of(challenge, world)) {
        worlds.activate_at(begun);
    } else if let Some(world) = worlds.add(source_of(challenge), TabRole::Preview) {
        set_stage(world, challenge);
    } else {
        return;
    }
    let world = worlds.active_mut();
    world.guide = Some(Guide::Challenge(Box::new(ChallengePlay::new(index, challenge))));
    if let Some(finished) = finished.filter(|&finished| finished != world.id()) {
        worlds.close(finished);
    }
}

/// Puts back the starting world of the challenge that `world` shows, as a step that can be undone.
pub fn start_again(world: &mut OpenWorld) {
    let Some(challenge) = world.challenge().map(|play| play.challenge) else { return };
    world.send(Request::Reload(Box::new(source_of(challenge))));
    set_stage(world, challenge);
}

/// Keeps the assessment of `world` up to date if it shows a challenge, and records whatever it has earned.
pub fn follow_challenge(world: &mut OpenWorld, progress: &mut ChallengeProgress, background: &Background) {
    let snapshot = world.snapshot().clone();
    let Some(Guide::Challenge(play)) = &mut world.guide else { return };
    play.update(&snapshot, background);
    if let Some(earned) = play.earned() {
        progress.record(play.challenge.id, BestAnswer { score: earned.score, cells: earned.answer.clone() });
    }
}

/// Returns the first unsolved challenge after the one at `index`, going round to the start of the list if need be.
pub fn next_unsolved(index: usize, progress: &ChallengeProgress) -> Option<usize> {
    (index + 1..CHALLENGES.len()).chain(0..index).find(|&next| !progress.has_solved(&CHALLENGES[next]))
}

fn source_of(challenge: &Challenge) -> Source {
    let mut source = Source { state: challenge.start.clone(), ..Source::default() };
    source.notes.name = challenge.title.into();
    source
}

/// Sets the view, the tool and the speed for the start of `challenge`.
fn set_stage(world: &mut OpenWorld, challenge: &Challenge) {
    let margin = if matches!(challenge.shape, AddedShape::Piece(_)) { MARGIN_FOR_A_PIECE } else { MARGIN };
    world.canvas.start_afresh(None);
    world.canvas.steering.reveal(challenge.start.cells.bounds().unwrap_or(EMPTY_STAGE).grown(margin));
    world.canvas.editor.tool = Tool::Draw;
    world.suggest_speed(Speed::per_second(challenge.speed));
}

/// Returns whether `challenge` was begun in `world`. A tab that has been restored is known only by its name.
fn is_tab_of(challenge: &Challenge, world: &OpenWorld) -> bool {
    match &world.guide {
        Some(Guide::Challenge(play)) => play.challenge.id == challenge.id,
        Some(Guide::Lesson(_)) => false,
        None => world.snapshot().file.is_none() && world.snapshot().notes.name == challenge.title,
    }
}

/// Returns whether `world` holds nothing but a solution that `progress` remembers.
fn is_finished(world: &OpenWorld, progress: &ChallengeProgress) -> bool {
    let Some(play) = world.challenge() else { return false };
    let (Some(earned), Some(best)) = (play.earned(), progress.best(play.challenge)) else { return false };
    let snapshot = world.snapshot();
    let holds_more = snapshot.file.is_some() || *snapshot.notes != source_of(play.challenge).notes;
    play.is_solved() && earned.answer == best.cells && !holds_more
}
