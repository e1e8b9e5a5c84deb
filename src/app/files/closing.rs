//! Closing a tab or the window. Nothing else asks about unsaved edits.

use std::sync::Arc;

use egui::Context;

use super::context::FileContext;
use super::lookup::Lookup;
use super::save_plan::Plan;
use super::saving::{Destination, Part, Saving, wait_for};
use crate::app::background::Task;
use crate::app::open_world::{OpenWorld, WorldId, Worlds};
use crate::app::storage::Storage;
use crate::app::widgets::{NoReply, Reply, Waiting, ask, button_row, dialog};
use crate::document::Snapshot;
use crate::life::numbers::compact;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    CloseTab(WorldId),
    Quit,
}

pub struct Closing {
    goal: Goal,
    /// What the user has said of each world. Nothing is discarded until all have an answer, since they may cancel.
    fates: Vec<(WorldId, Fate)>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Saved,
    Kept,
    Discarded,
}

enum Stage {
    /// For the next world that needs a question.
    Looking(Waiting),
    Planning(WorldId, Lookup<Option<Plan>>),
    Asking(WorldId, Option<Box<Plan>>),
    Saving(WorldId, Saving),
    /// Until the recovery copies are on disk.
    Keeping(Task<()>, Waiting),
}

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Keep,
    Discard,
}

impl Closing {
    pub fn new(goal: Goal) -> Self {
        Self { goal, fates: Vec::new(), stage: Stage::Looking(Waiting::default()) }
    }

    /// For when the user has been free to edit since.
    pub fn forget_answers(&mut self) {
        self.fates.clear();
    }

    /// Gives up closing, and returns the save that was under way, if there was one.
    pub fn into_saving(self) -> Option<Saving> {
        if let Stage::Saving(_, saving) = self.stage { Some(saving) } else { None }
    }

    pub fn is_writing(&self) -> bool {
        matches!(&self.stage, Stage::Saving(_, saving) if saving.is_writing())
    }

    /// Gives the goal, once it has been reached.
    pub fn show(
        &mut self,
        ctx: &Context,
        context: &mut FileContext,
        worlds: &mut Worlds,
        storage: Option<&Storage>,
    ) -> Reply<Goal> {
        let looking = || Stage::Looking(Waiting::default());
        let unanswered = self.unanswered(worlds);
        self.stage = match &mut self.stage {
            Stage::Looking(waiting) => {
                wait_until_idle(self.goal, worlds, waiting, ctx)?;
                let Some(&id) = unanswered.first() else { return self.finish(ctx, worlds, storage) };
                worlds.activate(id);
                let snapshot = Part::Work.of(worlds.active().snapshot());
                Stage::Planning(id, Lookup::new(&context.background, move || Plan::for_own_file(&snapshot)))
            }
            Stage::Planning(id, lookup) => Stage::Asking(*id, lookup.show(ctx)?.map(Box::new)),
            Stage::Asking(id, plan) => {
                let can_keep = self.goal == Goal::Quit && storage.is_some_and(Storage::can_keep_worlds);
                let to_keep = if can_keep { unanswered.len() } else { 0 };
                let name = worlds.distinct_name(worlds.active_index());
                match (question(ctx, &name, worlds.active().snapshot(), plan.as_deref(), to_keep)?, plan) {
                    (Answer::Save, Some(plan)) => Stage::Saving(*id, Saving::to(&plan.safe, *id, Part::Work, context)),
                    (Answer::Save, None) => Stage::Saving(*id, Saving::new(*id, Part::Work, Destination::Ask, None)),
                    (Answer::Keep, _) => {
                        self.fates.extend(unanswered.into_iter().map(|id| (id, Fate::Kept)));
                        looking()
                    }
                    (Answer::Discard, _) => {
                        self.fates.push((*id, Fate::Discarded));
                        looking()
                    }
                }
            }
            Stage::Saving(id, saving) => {
                saving.show(ctx, context, worlds)?;
                self.fates.push((*id, Fate::Saved));
                looking()
            }
            Stage::Keeping(task, waiting) => match task.poll() {
                Some(Err(_)) if self.fates.iter().any(|&(_, fate)| fate == Fate::Kept) => {
                    self.fates.retain(|&(_, fate)| fate != Fate::Kept);
                    looking()
                }
                Some(_) => return Ok(self.goal),
                None => return Err(waiting.show(ctx, "One moment", "Petri is keeping your tabs for next time.", None)),
            },
        };
        ctx.request_repaint();
        Err(NoReply::Pending)
    }

    /// The worlds with unsaved edits that are still to be asked about, the one on show first.
    fn unanswered(&self, worlds: &Worlds) -> Vec<WorldId> {
        let unsaved = worlds.all().iter().filter(|world| world.is_unsaved()).map(OpenWorld::id);
        let mut ids: Vec<WorldId> =
            unsaved.filter(|&id| self.goal.covers(id) && self.fates.iter().all(|&(known, _)| known != id)).collect();
        ids.sort_by_key(|&id| id != worlds.active().id());
        ids
    }

    fn finish(&mut self, ctx: &Context, worlds: &mut Worlds, storage: Option<&Storage>) -> Reply<Goal> {
        if let Goal::CloseTab(id) = self.goal {
            worlds.close(id);
            return Ok(self.goal);
        }
        for &(id, _) in self.fates.iter().filter(|(_, fate)| *fate == Fate::Discarded) {
            worlds.close(id);
        }
        let Some(storage) = storage else { return Ok(self.goal) };
        self.stage = Stage::Keeping(storage.flush(worlds), Waiting::default());
        ctx.request_repaint();
        Err(NoReply::Pending)
    }
}

impl Goal {
    fn covers(self, id: WorldId) -> bool {
        self == Self::Quit || self == Self::CloseTab(id)
    }
}

/// Until a world has applied every edit and its script has ended, nobody knows what is unsaved.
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

/// `to_keep` is how many worlds could be kept for next time.
fn question(ctx: &Context, name: &str, snapshot: &Arc<Snapshot>, plan: Option<&Plan>, to_keep: usize) -> Reply<Answer> {
    let is_deleted = plan.is_some_and(|plan| plan.asked.replaces.is_none());
    let trouble = if is_deleted { "is no longer on disk" } else { "has edits that are not saved" };
    let mut text = vec![format!("“{name}” {trouble}.")];
    let generation = Part::Work.of(snapshot).state.generation;
    if generation != snapshot.state.generation {
        text.push(format!("Saving keeps generation {}, which has your last edit.", compact(generation)));
    }
    let concerns = plan.filter(|plan| plan.has_concerns());
    text.extend(concerns.map(Plan::in_words));

    let mut answers = vec![(if concerns.is_some() { "Save as new file" } else { "Save changes" }, Answer::Save)];
    match to_keep {
        0 => {}
        1 => answers.push(("Keep for next time", Answer::Keep)),
        _ => answers.push(("Keep all for next time", Answer::Keep)),
    }
    answers.push(("Don't save", Answer::Discard));
    ask(ctx, "Save your changes?", &text.join("\n"), &answers)
}
