//! Notices when a world's file has changed on disk, or has gone.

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
        // A stamp is a file's time and length. `known` is the stamp last reported, and `last_seen` is from the last
        // look.
        let mut known = file.stamp;
        let mut last_seen = known;
        let look = move || {
            let stamp = Stamp::of(&path);
            // Some editors save by removing the file first, so a file counts as deleted only when two looks in a row
            // miss it.
            let has_just_gone = last_seen.is_some() && stamp.is_none();
            last_seen = stamp;
            if has_just_gone || stamp == known {
                return None;
            }
            known = stamp;
            Some(if stamp.is_some() { FileChange::Modified } else { FileChange::Deleted })
        };
        Self { file: Arc::clone(file), watch: Watch::new(background, look) }
    }
}
