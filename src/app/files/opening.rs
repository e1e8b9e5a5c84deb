//! Opens a file in a tab, or brings forward the tab that has it.
//!
//! A file's *reading* is the way in which Petri has interpreted its layout, which the user can review and correct.

use std::path::{Path, PathBuf};

use super::chooser::{choose_path, choose_path_again, folders};
use super::conversation::{Cancelled, Conversation, WindowParts};
use super::finding::{FileToOpen, FoundFile, LinkedTab, OnFailure, Reloads, examine_file};
use super::outcome::FileOutcome;
use super::picker::DialogPurpose;
use crate::analysis::log::Likeness;
use crate::app::background::Task;
use crate::app::commands::{Action, FileCommand, PasteUse};
use crate::app::notices::Severity;
use crate::app::open_world::{OpenWorld, TabRole, WorldId, Worlds};
use crate::app::widgets::{Waiting, sentence};
use crate::document::Lineage;
use crate::formats::disk::name_of;

/// Why a file is being read.
#[derive(Clone, Copy)]
pub enum ReadingFor {
    Opening,
    /// This tab takes what its file holds, whatever edits it has.
    Reloading(WorldId),
}

pub async fn choose_and_open(conversation: &Conversation) -> Result<Option<FileOutcome>, Cancelled> {
    let chosen = choose_path(conversation, DialogPurpose::Open).await?;
    open(conversation, FileToOpen::new(chosen.path, TabRole::Own, OnFailure::AskAgain), ReadingFor::Opening).await
}

/// Opens `file`, and asks for a missing rule file or for another path as needed. Returns whatever is left for the
/// window to do.
pub async fn open(
    conversation: &Conversation,
    mut file: FileToOpen,
    mut reason: ReadingFor,
) -> Result<Option<FileOutcome>, Cancelled> {
    loop {
        match read(conversation, &file, reason).await? {
            Ok(FoundFile::MissingRule(cause)) => {
                // Whoever gives up on a rule file has given up on one pattern, and not on the files after it.
                let Ok(rule_file) = ask_for_rule_file(conversation, could_not_open(&file.path, &cause)).await else {
                    return Ok(None);
                };
                file.rule_file = Some(rule_file);
            }
            Err(cause) if file.on_failure == OnFailure::AskAgain => {
                let problem = could_not_open(&file.path, &cause);
                let chosen = choose_path_again(conversation, DialogPurpose::Open, &file.path, problem).await?;
                file = FileToOpen::new(chosen.path, TabRole::Own, OnFailure::AskAgain);
            }
            found => return Ok(conversation.with(move |window| show_found(found, file, window)).await),
        }
        // The user may have edited the tab while choosing a file, so a retry must not reload over those edits.
        reason = ReadingFor::Opening;
    }
}

async fn ask_for_rule_file(conversation: &Conversation, problem: String) -> Result<PathBuf, Cancelled> {
    conversation.ask("A rule file is missing", problem, vec![("Find the file…", ())]).await?;
    Ok(choose_path(conversation, DialogPurpose::Open).await?.path)
}

/// Reads the file on another thread, and shows its progress. The inner error is the cause of a failure.
async fn read(
    conversation: &Conversation,
    file: &FileToOpen,
    reason: ReadingFor,
) -> Result<Result<FoundFile, String>, Cancelled> {
    let name = name_of(&file.path);
    let is_reviewed = file.is_reviewed;
    let linked = conversation.with(move |window| linked_tabs(window.worlds, reason, is_reviewed)).await;
    let budget = conversation.with(|window| window.worlds.room()).await;
    let folders = folders(conversation).await;
    let rules = conversation.background.rules.clone();
    let file = file.clone();
    let task = Task::spawn(&conversation.background, move |progress| {
        examine_file(&file, &folders, rules, &linked, budget, progress)
    });
    let mut waiting = Waiting::default();
    conversation
        .show(move |window| {
            task.poll().ok_or_else(|| waiting.show(window.ctx, "Opening", &name, Some(task.progress().fraction())))
        })
        .await
}

/// Returns the tabs that may already have the file, each with the terms on which it would be reloaded.
fn linked_tabs(worlds: &Worlds, reason: ReadingFor, is_reviewed: bool) -> Vec<LinkedTab> {
    let link =
        |world: &OpenWorld, reloads| Some(LinkedTab { id: world.id(), file: world.snapshot().file.clone()?, reloads });
    let reloads = |world: &OpenWorld| {
        if world.script().is_running() {
            Reloads::Never
        } else if is_reviewed {
            // The user has asked for this reading, and can undo the reload.
            Reloads::Always
        } else if world.is_unsaved() || world.is_behind() {
            Reloads::Never
        } else {
            Reloads::IfChanged
        }
    };
    match reason {
        ReadingFor::Opening => worlds.all().iter().filter_map(|world| link(world, reloads(world))).collect(),
        ReadingFor::Reloading(id) => worlds
            .all()
            .iter()
            .filter(|world| world.id() == id)
            .filter_map(|world| link(world, Reloads::Always))
            .collect(),
    }
}

fn could_not_open(path: &Path, cause: &str) -> String {
    format!("“{}” could not be opened. {}", name_of(path), sentence(cause))
}

/// Shows a pattern in its tab, or a failure in a notice. Anything else is left for the window.
fn show_found(found: Result<FoundFile, String>, file: FileToOpen, window: &mut WindowParts<'_>) -> Option<FileOutcome> {
    let FileToOpen { path: asked_path, role, choices, .. } = file;
    let WindowParts { worlds, preferences, notices, files, .. } = window;
    match found {
        Err(cause) | Ok(FoundFile::MissingRule(cause)) => {
            notices.add(Severity::Error, could_not_open(&asked_path, &cause))
        }
        Ok(FoundFile::InDoubt(path)) => return Some(FileOutcome::Reading(path)),
        Ok(FoundFile::Unread(path, cause)) => {
            let problem = could_not_open(&path, &cause);
            notices.offer(Severity::Error, problem, "Show the reading…", Action::ShowFileReading(path));
        }
        Ok(FoundFile::Log(path)) => {
            files.folders.last = path.parent().map(Path::to_owned);
            files.logs.push(path);
        }
        Ok(FoundFile::ToCheck(purpose, path)) => {
            files.folders.last = path.parent().map(Path::to_owned);
            return Some(FileOutcome::PathChosen(purpose, path));
        }
        Ok(FoundFile::Collection(collection, path)) => {
            files.remember(&path, preferences);
            let purpose = if role == TabRole::Preview { PasteUse::Preview } else { PasteUse::Open };
            return Some(FileOutcome::Collection(collection, path, purpose));
        }
        Ok(FoundFile::New(contents, link, likeness)) => {
            files.remember(&link.path, preferences);
            let origin = link.path.clone();
            // Saving the world must never replace a rule file.
            let link = contents.rule_file.is_none().then_some(link);
            let world = worlds.open(contents, link, role, preferences)?;
            if likeness == Likeness::Either {
                let check = Action::CheckLog(origin.clone());
                world.notices.offer(Severity::Advice, "More grids follow this one, as in a log.", "Check it", check);
            }
            world.read_with = choices;
            world.origin = Some(origin);
        }
        Ok(FoundFile::Newer(id, contents, link)) => {
            worlds.activate(id);
            worlds.reload(id, contents, link, preferences);
            worlds.active_mut().read_with = choices;
        }
        Ok(FoundFile::AlreadyOpen(id)) => {
            worlds.activate(id);
            if role == TabRole::Own {
                worlds.active_mut().keep_open();
            }
            offer_reload(worlds.active_mut());
        }
    }
    None
}

/// Says how the world differs from its file, if it does.
fn offer_reload(world: &mut OpenWorld) {
    let snapshot = world.snapshot();
    let difference = if snapshot.is_unsaved {
        "has edits that are not saved"
    } else if snapshot.lineage == Lineage::Separate {
        "has been cleared"
    } else if snapshot.file.as_ref().is_some_and(|file| file.generation != snapshot.state.generation) {
        "is at another generation"
    } else {
        return;
    };
    let text = format!("“{}” is open in this tab, and {difference}.", snapshot.name());
    world.notices.offer(Severity::Passing, text, "Reload", Action::command(FileCommand::Reload));
}
