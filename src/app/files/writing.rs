//! Writes a file on another thread while the window shows its progress.

use std::path::Path;

use super::conversation::{Cancelled, Conversation};
use crate::app::background::Task;
use crate::app::widgets::{NoReply, Waiting};
use crate::formats::disk::name_of;
use crate::formats::{WriteError, disk};
use crate::life::Progress;

/// Runs `write`, which replaces the file at `path`. The inner error is the cause of a failure. If the writing fails or
/// is cancelled, the old file is as it was.
pub async fn write_file<T: Send + 'static>(
    conversation: &Conversation,
    title: &'static str,
    path: &Path,
    write: impl FnOnce(&Path, &Progress) -> Result<T, WriteError> + Send + 'static,
) -> Result<Result<T, String>, Cancelled> {
    let name = name_of(path);
    let path = path.to_owned();
    let task = Task::spawn(&conversation.background, move |progress| {
        if let Some(folder) = path.parent() {
            disk::remove_abandoned(folder);
        }
        write(&path, progress).map_err(|error| error.to_string())
    });
    let mut waiting = Waiting::default();
    conversation
        .show_writing(move |window| {
            if let Some(outcome) = task.poll() {
                return Ok(outcome);
            }
            let progress = task.progress();
            let fraction = Some(progress.fraction()).filter(|&fraction| fraction > 0.0);
            let wants_to_cancel = waiting.show(window.ctx, title, &name, fraction) == NoReply::Cancelled;
            // Once the new file is taking the old one's place, it is too late to cancel, and the outcome is awaited.
            Err(if wants_to_cancel && progress.cancel() { NoReply::Cancelled } else { NoReply::Pending })
        })
        .await
}
