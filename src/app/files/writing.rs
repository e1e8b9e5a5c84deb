//! Waiting for a file to be written.

use std::path::{Path, PathBuf};

use egui::Context;

use crate::app::background::{Background, Task};
use crate::app::widgets::{NoReply, Reply, Waiting};
use crate::formats::disk::name_of;
use crate::formats::{WriteError, disk};
use crate::life::Progress;

pub struct Writing<T> {
    pub path: PathBuf,
    task: Task<T>,
    waiting: Waiting,
}

impl<T: Send + 'static> Writing<T> {
    /// `write` replaces the file at the path that it is given.
    pub fn start(
        path: PathBuf,
        background: &Background,
        write: impl FnOnce(&Path, &Progress) -> Result<T, WriteError> + Send + 'static,
    ) -> Self {
        let target = path.clone();
        let task = Task::spawn(background, move |progress| {
            if let Some(folder) = target.parent() {
                disk::remove_abandoned(folder);
            }
            write(&target, progress).map_err(|error| error.to_string())
        });
        Self { path, task, waiting: Waiting::default() }
    }

    /// If it is cancelled or fails, the old file is as it was.
    pub fn show(&mut self, ctx: &Context, title: &str) -> Reply<Result<T, String>> {
        if let Some(outcome) = self.task.poll() {
            return Ok(outcome);
        }
        let progress = self.task.progress();
        let fraction = Some(progress.fraction()).filter(|&fraction| fraction > 0.0);
        let wants_to_cancel = self.waiting.show(ctx, title, &name_of(&self.path), fraction) == NoReply::Cancelled;
        // Once the new file is taking the old one's place it is too late, and the outcome is waited for.
        Err(if wants_to_cancel && progress.cancel() { NoReply::Cancelled } else { NoReply::Pending })
    }
}
