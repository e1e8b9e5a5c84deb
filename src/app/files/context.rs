//! What the window remembers from one conversation about files to the next.

use std::path::{Path, PathBuf};

use super::folders::Folders;
use crate::app::preferences::Preferences;

pub struct FileContext {
    pub folders: Folders,
    pub uses_system_dialog: bool,
    /// The next path is asked for in the path box, because the user has chosen to type it.
    pub types_next_path: bool,
    /// The logs that have been found so far among files that were opened together.
    pub logs: Vec<PathBuf>,
}

impl FileContext {
    /// Adds a file that has just been opened or saved to the recent ones, and starts the next dialog in its folder.
    pub fn remember(&mut self, file: &Path, preferences: &mut Preferences) {
        self.folders.last = file.parent().map(Path::to_owned);
        preferences.add_recent(file);
    }
}
