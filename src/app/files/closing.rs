//! Closes a tab or the window. Nothing else asks about unsaved edits, or about marks that have not been exported.

use std::sync::Arc;

use egui::Context;

use super::conversation::{Cancelled, Conversation, WindowParts};
use super::exporting::export_marks;
use super::save_plan::Plan;
use super::saving::{SaveRequest, SavedGeneration, wait_for};
use crate::app::commands::MarksExport;
use crate::app::open_world::{OpenWorld, WorldId, Worlds};
use crate::app::storage::Storage;
use crate::app::widgets::{NoReply, Reply, Waiting, ask, button_row, dialog};
use crate::document::Snapshot;
use crate::life::numbers::compact;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    CloseTab(WorldId),
    Quit,
}

/// What the user wants done with a world's unsaved edits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Decision {
    Save,
    /// The edits stay in the recovery copy, and come back at the next start.
    Keep,
    Discard,
}

/// What the user has said of each world. Nothing is discarded until all have an answer, since the user may yet cancel.
type Decisions = Vec<(WorldId, Decision)>;

pub async fn close_tab(conversation: &Conversation, id: WorldId) -> Result<(), Cancelled> {
    ask_about_unsaved(conversation, Goal::CloseTab(id), &mut Decisions::new()).await?;
    conversation.with(move |window| window.worlds.close(id)).await;
    Ok(())
}

/// Asks whether to export `marks` before the window closes, and exports them if the user wants that.
pub async fn offer_to_export(conversation: &Conversation, marks: MarksExport) -> Result<(), Cancelled> {
    let mut text = format!("The marks of “{}” have not been exported, and Petri does not keep them.", marks.class_name);
    if marks.is_partial {
        text.push_str(" The grading had not ended when you chose to quit, so the export will lack the later marks.");
    }
    let answers = vec![("Export the marks…", true), ("Don't export", false)];
    if conversation.ask("Export the marks?", text, answers).await? {
        export_marks(conversation, marks).await?;
    }
    // A user who went back to work during the export no longer means to quit.
    if conversation.was_left.get() { Err(Cancelled) } else { Ok(()) }
}

/// Returns once the window may close.
pub async fn prepare_to_quit(conversation: &Conversation) -> Result<(), Cancelled> {
    let mut decisions = Decisions::new();
    loop {
        ask_about_unsaved(conversation, Goal::Quit, &mut decisions).await?;
        for &(id, decision) in &decisions {
            if decision == Decision::Discard {
                conversation.with(move |window| window.worlds.close(id)).await;
            }
        }
        let are_copies_written = write_recovery_copies(conversation).await?;
        if are_copies_written || decisions.iter().all(|&(_, decision)| decision != Decision::Keep) {
            return Ok(());
        }
        // The worlds could not be kept after all, so the user is asked about them again.
        decisions.retain(|&(_, decision)| decision != Decision::Keep);
    }
}

/// Asks about each unsaved world that `goal` would close, and saves those that the user wants saved.
async fn ask_about_unsaved(
    conversation: &Conversation,
    goal: Goal,
    decisions: &mut Decisions,
) -> Result<(), Cancelled> {
    loop {
        let mut waiting = Waiting::default();
        conversation.show(move |window| wait_until_idle(goal, window.worlds, &mut waiting, window.ctx)).await?;
        let mut undecided = conversation.with(move |window| unsaved_worlds(goal, window.worlds)).await;
        undecided.retain(|&id| decisions.iter().all(|&(decided, _)| decided != id));
        let Some(&id) = undecided.first() else { return Ok(()) };

        let snapshot = conversation.with(move |window| show_work(id, window.worlds)).await;
        let plan = conversation.look_up(move || Plan::for_own_file(&snapshot)).await?;
        let safe_target = plan.as_ref().map(|plan| plan.safe.clone());
        let count = undecided.len();
        let decision = conversation.show(move |window| question(window, goal, plan.as_ref(), count)).await?;
        match decision {
            Decision::Keep => decisions.extend(undecided.into_iter().map(|id| (id, decision))),
            Decision::Discard => decisions.push((id, decision)),
            Decision::Save => {
                let request = SaveRequest::new(id, SavedGeneration::Work);
                match safe_target {
                    Some(target) => request.save_to(conversation, target).await?,
                    None => request.save_as(conversation).await?,
                }
                // A user who went back to work during the save no longer means to close anything.
                if conversation.was_left.get() {
                    return Err(Cancelled);
                }
                // The other worlds may have been edited since the user answered for them.
                if conversation.was_interrupted.take() {
                    decisions.clear();
                }
                decisions.push((id, decision));
            }
        }
    }
}

/// Returns the worlds with unsaved edits that `goal` would close. The world on show comes first.
fn unsaved_worlds(goal: Goal, worlds: &Worlds) -> Vec<WorldId> {
    let unsaved = worlds.all().iter().filter(|world| world.is_unsaved()).map(OpenWorld::id);
    let mut ids: Vec<WorldId> = unsaved.filter(|&id| goal.covers(id)).collect();
    ids.sort_by_key(|&id| id != worlds.active().id());
    ids
}

/// Shows a world's tab, and returns the generation that holds the user's work.
fn show_work(id: WorldId, worlds: &mut Worlds) -> Arc<Snapshot> {
    worlds.activate(id);
    SavedGeneration::Work.of(worlds.active().snapshot())
}

/// Waits until the recovery copies are on disk, and returns false if writing them has failed.
async fn write_recovery_copies(conversation: &Conversation) -> Result<bool, Cancelled> {
    let Some(task) = conversation.with(|window| window.storage.map(|storage| storage.flush(window.worlds))).await
    else {
        return Ok(true);
    };
    let mut waiting = Waiting::default();
    conversation
        .show(move |window| match task.poll() {
            Some(outcome) => Ok(outcome.is_ok()),
            None => Err(waiting.show(window.ctx, "One moment", "Petri is keeping your tabs for next time.", None)),
        })
        .await
}

impl Goal {
    fn covers(self, id: WorldId) -> bool {
        self == Self::Quit || self == Self::CloseTab(id)
    }
}

/// Until a world has applied every edit and its script has ended, nobody knows what is unsaved. So this pauses each
/// world that `goal` would close, and replies only once all of them are idle.
fn wait_until_idle(goal: Goal, worlds: &mut Worlds, waiting: &mut Waiting, ctx: &Context) -> Reply<()> {
    let ids: Vec<WorldId> = worlds.all().iter().map(OpenWorld::id).collect();
    for (index, id) in ids.into_iter().enumerate().filter(|&(_, id)| goal.covers(id)) {
        let name = worlds.distinct_name(index);
        let Some(world) = worlds.get_mut(id) else { continue };
        world.pause();
        if world.script().is_running() {
            ask_to_stop_script(&name, ctx)?;
            world.stop_script();
            return Err(NoReply::Pending);
        }
        if world.is_behind() {
            return Err(wait_for(world, waiting, ctx));
        }
    }
    Ok(())
}

fn ask_to_stop_script(name: &str, ctx: &Context) -> Reply<()> {
    let text = format!("Petri is waiting for the script in “{name}”. Stopping it leaves that world as it was.");
    dialog(ctx, "A script is still running", 420.0, |ui| {
        ui.label(text);
        button_row(ui, &[("Cancel", Err(NoReply::Cancelled)), ("Stop the script", Ok(()))], true)
    })
}

/// Asks what to do with the world on show. `undecided` counts the unsaved worlds that have no answer yet.
fn question(window: &WindowParts<'_>, goal: Goal, plan: Option<&Plan>, undecided: usize) -> Reply<Decision> {
    let name = window.worlds.distinct_name(window.worlds.active_index());
    let snapshot = window.worlds.active().snapshot();
    let is_deleted = plan.is_some_and(|plan| plan.asked.replaces.is_none());
    let trouble = if is_deleted { "is no longer on disk" } else { "has edits that are not saved" };
    let mut text = vec![format!("“{name}” {trouble}.")];
    let generation = SavedGeneration::Work.of(snapshot).state.generation;
    if generation != snapshot.state.generation {
        text.push(format!("Saving keeps generation {}, which has your last edit.", compact(generation)));
    }
    let concerns = plan.filter(|plan| plan.has_concerns());
    text.extend(concerns.map(Plan::in_words));

    let mut answers = vec![(if concerns.is_some() { "Save as new file" } else { "Save changes" }, Decision::Save)];
    if goal == Goal::Quit && window.storage.is_some_and(Storage::can_keep_worlds) {
        answers.push((if undecided == 1 { "Keep for next time" } else { "Keep all for next time" }, Decision::Keep));
    }
    answers.push(("Don't save", Decision::Discard));
    ask(window.ctx, "Save your changes?", &text.join("\n"), &answers)
}
