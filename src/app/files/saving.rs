//! Saves a world, and asks one question first if something would be lost.

use std::io;
use std::path::Path;
use std::sync::Arc;

use egui::Context;

use super::chooser::{ChosenPath, choose_path, choose_path_again};
use super::conversation::{Cancelled, Conversation};
use super::picker::DialogPurpose;
use super::save_plan::{Plan, Target, proposed_stem, usual_format};
use super::writing::write_file;
use crate::app::commands::Action;
use crate::app::notices::{Notices, Severity};
use crate::app::open_world::{OpenWorld, WorldId};
use crate::app::widgets::{NoReply, Waiting, sentence};
use crate::document::{FileLink, Lineage, Snapshot, Stamp};
use crate::formats::disk::name_of;
use crate::formats::{Format, disk};
use crate::life::Edges;
use crate::life::numbers::compact;

/// Which generation to save.
#[derive(Clone, Copy)]
pub enum SavedGeneration {
    InView,
    LastEdit,
    /// The generation that holds the user's work. That is the last edit, unless the file is already of the generation
    /// in view.
    Work,
}

impl SavedGeneration {
    pub fn of(self, snapshot: &Arc<Snapshot>) -> Arc<Snapshot> {
        let generation = snapshot.state.generation;
        let is_files_generation = snapshot.lineage == Lineage::Descended
            && snapshot.file.as_ref().is_some_and(|file| file.generation == generation);
        match self {
            Self::LastEdit => Arc::new(snapshot.at_last_edit()),
            Self::Work if snapshot.hides_an_edit() || !is_files_generation => Arc::new(snapshot.at_last_edit()),
            Self::Work | Self::InView => Arc::clone(snapshot),
        }
    }
}

/// What is to be saved.
#[derive(Clone, Copy)]
pub struct SaveRequest {
    pub world: WorldId,
    pub part: SavedGeneration,
    /// The format to propose, if the user has chosen one.
    pub format: Option<Format>,
}

/// The user's answer when a save would lose or replace something.
#[derive(Clone, Copy)]
enum SaveAnswer {
    Safely,
    Elsewhere,
    AsAsked,
}

impl SaveRequest {
    pub fn new(world: WorldId, part: SavedGeneration) -> Self {
        Self { world, part, format: None }
    }

    /// Saves to the world's own file. If it has none that Petri can write, the user is asked for a name.
    pub async fn save(self, conversation: &Conversation) -> Result<(), Cancelled> {
        let snapshot = self.snapshot(conversation).await?;
        if let Some(plan) = conversation.look_up(move || Plan::for_own_file(&snapshot)).await?
            && let Some(target) = confirm(conversation, plan).await?
        {
            return self.save_to(conversation, target).await;
        }
        self.save_as(conversation).await
    }

    /// Asks for a name, and saves there.
    pub async fn save_as(self, conversation: &Conversation) -> Result<(), Cancelled> {
        let chosen = self.choose_name(conversation).await?;
        let target = self.agree_on_target(conversation, chosen).await?;
        self.save_to(conversation, target).await
    }

    /// Saves to a target that the user has agreed to. If that fails, the user is asked for another name.
    pub async fn save_to(self, conversation: &Conversation, mut target: Target) -> Result<(), Cancelled> {
        let file = loop {
            let cause = match write(conversation, &target).await? {
                Ok(file) => break file,
                Err(cause) => cause,
            };
            let name = name_of(&target.path);
            let problem = format!("“{name}” was not saved, and any old file is as it was. {}", sentence(cause));
            let snapshot = self.snapshot(conversation).await?;
            let chosen = choose_path_again(conversation, self.purpose(&snapshot), &target.path, problem).await?;
            target = self.agree_on_target(conversation, chosen).await?;
        };
        conversation
            .with(move |window| {
                window.files.remember(&file.path, window.preferences);
                if let Some(world) = window.worlds.get_mut(self.world) {
                    announce_saved(&mut world.notices, &target.snapshot, &file);
                }
                window.worlds.mark_saved(self.world, target.snapshot, file);
            })
            .await;
        Ok(())
    }

    /// Pauses the world, waits until it has applied every edit, and returns the generation that is to be saved.
    async fn snapshot(self, conversation: &Conversation) -> Result<Arc<Snapshot>, Cancelled> {
        let mut waiting = Waiting::default();
        conversation
            .show(move |window| {
                let world = window.worlds.get_mut(self.world).ok_or(NoReply::Cancelled)?;
                world.pause();
                if world.is_behind() {
                    return Err(wait_for(world, &mut waiting, window.ctx));
                }
                Ok(self.part.of(world.snapshot()))
            })
            .await
    }

    async fn choose_name(self, conversation: &Conversation) -> Result<ChosenPath, Cancelled> {
        let snapshot = self.snapshot(conversation).await?;
        if let Some(folder) = snapshot.file.as_ref().and_then(|file| file.path.parent()).map(Path::to_owned) {
            conversation.with(|window| window.files.folders.last = Some(folder)).await;
        }
        choose_path(conversation, self.purpose(&snapshot)).await
    }

    /// Plans a save to the chosen path, and asks for other names until the user accepts a plan.
    async fn agree_on_target(self, conversation: &Conversation, mut chosen: ChosenPath) -> Result<Target, Cancelled> {
        loop {
            self.return_to_tab(conversation).await?;
            let snapshot = self.snapshot(conversation).await?;
            let format = self.format_for(&snapshot);
            let plan =
                conversation.look_up(move || Plan::for_name(&snapshot, &chosen.path, format, chosen.consent)).await?;
            if let Some(target) = confirm(conversation, plan).await? {
                return Ok(target);
            }
            chosen = self.choose_name(conversation).await?;
        }
    }

    /// Shows the world's tab, which the user may have left or closed while the system's dialog was open.
    async fn return_to_tab(self, conversation: &Conversation) -> Result<(), Cancelled> {
        conversation
            .with(move |window| {
                if window.worlds.get_mut(self.world).is_none() {
                    let problem = "Nothing was saved, because that file dialog's tab has been closed.";
                    window.notices.add(Severity::Error, problem);
                    return Err(Cancelled);
                }
                window.worlds.activate(self.world);
                Ok(())
            })
            .await
    }

    fn format_for(self, snapshot: &Snapshot) -> Format {
        self.format.unwrap_or_else(|| usual_format(snapshot))
    }

    /// Describes the save dialog: the name to suggest, and the formats to offer with the proposed one first.
    fn purpose(self, snapshot: &Snapshot) -> DialogPurpose {
        let proposed = self.format_for(snapshot);
        let mut formats = Format::WRITABLE;
        formats.sort_by_key(|&other| other != proposed);
        DialogPurpose::save(
            &proposed_stem(snapshot),
            formats.map(|format| (format.title(), format.extensions())).into(),
        )
    }
}

/// Says what `world` is still busy with.
pub fn wait_for(world: &OpenWorld, waiting: &mut Waiting, ctx: &Context) -> NoReply {
    match world.long_work() {
        Some(work) => waiting.show(ctx, "One moment", &work.activity, Some(work.fraction)),
        None => waiting.show(ctx, "One moment", "Petri is finishing what you last asked for.", None),
    }
}

/// Asks about the plan's concerns, if it has any. Returns `None` if the user would rather choose another name.
async fn confirm(conversation: &Conversation, plan: Plan) -> Result<Option<Target>, Cancelled> {
    if !plan.has_concerns() {
        return Ok(Some(plan.asked));
    }
    let mut answers = vec![("Save as new file", SaveAnswer::Safely), ("Choose a name…", SaveAnswer::Elsewhere)];
    answers.extend(plan.insisting_label().map(|label| (label, SaveAnswer::AsAsked)));
    Ok(match conversation.ask("Save as a new file?", plan.in_words(), answers).await? {
        SaveAnswer::Safely => Some(plan.safe),
        SaveAnswer::AsAsked => Some(plan.asked),
        SaveAnswer::Elsewhere => None,
    })
}

async fn write(conversation: &Conversation, target: &Target) -> Result<Result<FileLink, String>, Cancelled> {
    let Target { snapshot, path, kind, replaces } = target.clone();
    write_file(conversation, "Saving", &path, move |path, progress| {
        if path.is_file() && Stamp::of(path) != replaces {
            return Err(io::Error::other("another program has just changed it").into());
        }
        disk::save(path, &snapshot.state, &snapshot.notes, kind, progress)?;
        Ok(FileLink {
            path: path.into(),
            kind,
            stamp: Stamp::of(path),
            generation: snapshot.state.generation,
            loss: None,
        })
    })
    .await
}

fn announce_saved(notices: &mut Notices, snapshot: &Snapshot, file: &FileLink) {
    let mut text = vec![format!("Saved {}.", file.path.display())];
    let edges = snapshot.state.topology.edges();
    if file.kind.format == Format::Grid && matches!(edges, Edges::Wrap | Edges::Mirror) {
        text.push(format!("A grid file does not record the {edges} edges."));
    }
    match snapshot.unsaved_edit_behind() {
        Some(edited) => {
            let saved = compact(file.generation);
            text.push(format!("It holds generation {saved}, and not what you drew at generation {}.", compact(edited)));
            notices.offer(Severity::Advice, text.join(" "), "Save that too", Action::SaveLastEdit);
        }
        None => notices.add(Severity::Passing, text.join(" ")),
    }
}
