//! Writes something other than the world itself: a picture, a table, a log, or a folder of files.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::chooser::{ChosenPath, choose_path, choose_path_again};
use super::conversation::{Cancelled, Conversation};
use super::picker::DialogPurpose;
use super::save_plan::Consent;
use super::writing::write_file;
use crate::app::commands::{Export, FolderExport, MarksExport};
use crate::app::notices::Severity;
use crate::app::widgets::sentence;
use crate::formats::disk;

/// Asks for a path and writes `export` there. If the writing fails, the user is asked for another path.
pub async fn export(conversation: &Conversation, export: Export) -> Result<(), Cancelled> {
    let purpose = DialogPurpose::save(&export.name, vec![export.kind]);
    let (_, extensions) = export.kind;
    let mut chosen = choose_path(conversation, purpose.clone()).await?;
    loop {
        let ChosenPath { path, consent } = with_extension(chosen, extensions[0]);
        if consent == Consent::NotAsked && !may_write(conversation, &path).await? {
            chosen = choose_path(conversation, purpose.clone()).await?;
            continue;
        }
        let fill = Arc::clone(&export.fill);
        let written = write_file(conversation, "Writing", &path, move |path, progress| {
            Ok(disk::replace(path, None, progress, |out| fill(out, progress))?)
        });
        let Err(cause) = written.await? else {
            let text = format!("Wrote {}.", path.display());
            conversation.with(|window| window.worlds.active_mut().notices.add(Severity::Passing, text)).await;
            return Ok(());
        };
        let problem = format!("Nothing was written. {}", sentence(cause));
        chosen = choose_path_again(conversation, purpose.clone(), &path, problem).await?;
    }
}

pub async fn export_marks(conversation: &Conversation, marks: MarksExport) -> Result<(), Cancelled> {
    export(conversation, marks.export).await?;
    marks.is_written.store(true, Ordering::Relaxed);
    Ok(())
}

/// Asks for a folder and writes `export` into it. If the writing fails, the user is asked for another folder.
pub async fn export_folder(conversation: &Conversation, export: FolderExport) -> Result<(), Cancelled> {
    let mut folder = choose_path(conversation, DialogPurpose::Folder).await?.path;
    loop {
        if let Some(suffix) = export.replaced_suffix
            && !may_write_into(conversation, &folder, suffix).await?
        {
            folder = choose_path(conversation, DialogPurpose::Folder).await?.path;
            continue;
        }
        let fill = Arc::clone(&export.fill);
        match write_file(conversation, "Writing", &folder, move |folder, progress| fill(folder, progress)).await? {
            Ok(text) => {
                conversation.with(|window| window.worlds.active_mut().notices.add(Severity::Passing, text)).await;
                return Ok(());
            }
            Err(cause) => {
                let problem = format!("The files could not be written. {}", sentence(cause));
                folder = choose_path_again(conversation, DialogPurpose::Folder, &folder, problem).await?.path;
            }
        }
    }
}

/// Returns whether no file in `folder` has a name that ends with `suffix`, or else whether the user agrees to go on.
async fn may_write_into(conversation: &Conversation, folder: &Path, suffix: &'static str) -> Result<bool, Cancelled> {
    let looked_in = folder.to_owned();
    let has_one = move || {
        let mut entries = fs::read_dir(looked_in).into_iter().flatten().flatten();
        entries.any(|entry| entry.file_name().to_string_lossy().ends_with(suffix))
    };
    if !conversation.look_up(has_one).await? {
        return Ok(true);
    }
    let text = format!("“{}” already has files whose names end with {suffix}.", folder.display());
    conversation.ask("Replace the files?", text, vec![("Choose another folder", false), ("Replace", true)]).await
}

/// Adds `extension` if the path lacks it. The user has not agreed to replace a file of the longer name.
fn with_extension(chosen: ChosenPath, extension: &str) -> ChosenPath {
    if chosen.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        return chosen;
    }
    ChosenPath { path: chosen.path.with_added_extension(extension), consent: Consent::NotAsked }
}

/// Returns whether there is no file at `path`, or else whether the user agrees to replace it.
async fn may_write(conversation: &Conversation, path: &Path) -> Result<bool, Cancelled> {
    let looked_for = path.to_owned();
    if !conversation.look_up(move || looked_for.exists()).await? {
        return Ok(true);
    }
    let text = format!("“{}” already exists.", path.display());
    conversation.ask("Replace the file?", text, vec![("Choose another name", false), ("Replace", true)]).await
}
