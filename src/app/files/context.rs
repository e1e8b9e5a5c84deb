use std::path::{Path, PathBuf};

use super::folders::Folders;
use super::picker::SystemDialog;
use crate::app::background::Background;

/// What every part of the conversation needs.
pub struct FileContext {
    pub folders: Folders,
    pub uses_system_dialog: bool,
    /// The file that has just been opened or saved, for the list of recent ones.
    pub just_used: Option<PathBuf>,
    /// The next path is asked for in the path box, because the user has chosen to type it.
    pub types_next_path: bool,
    /// The path chooser sets this when it ends a conversation that may yet go on.
    pub interruption: Option<Interruption>,
    pub background: Background,
}

/// The reason why a conversation has stopped without a path.
pub enum Interruption {
    /// The system's dialog gave no path. Either the user cancelled it or it failed.
    NoPath,
    /// The user went back to the window while the system's dialog was still open.
    DialogLeftOpen(SystemDialog),
}

impl FileContext {
    pub fn remember(&mut self, file: &Path) {
        self.folders.last = file.parent().map(Path::to_owned);
        self.just_used = Some(file.into());
    }
}
