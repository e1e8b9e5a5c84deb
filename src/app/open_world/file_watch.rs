//! Notices when a world's file has changed on disk, or has gone.

use std::mem;
use std::sync::Arc;

use crate::app::background::{Background, Watch};
use crate::document::{FileLink, Stamp};

#[derive(Clone, Copy)]
pub enum FileChange {
    Modified,
    Deleted,
}

pub struct FileWatch {
    pub file: Arc<FileLink>,
    pub watch: Watch<FileChange>,
}

impl FileWatch {
    pub fn new(file: &Arc<FileLink>, background: &Background) -> Self {
        let path = file.path.clone();
        let mut known = file.stamp;
        let mut last_seen = known;
        let look = move || {
            let stamp = Stamp::of(&path);
            // Some editors save by removing the file first, so a file counts as deleted only when two looks in a row
            // miss it.
            let is_settled = mem::replace(&mut last_seen, stamp).is_none() || stamp.is_some();
            let has_changed = is_settled && mem::replace(&mut known, stamp) != stamp;
            has_changed.then_some(if stamp.is_some() { FileChange::Modified } else { FileChange::Deleted })
        };
        Self { file: Arc::clone(file), watch: Watch::new(background, look) }
    }
}
