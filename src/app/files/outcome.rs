//! What a conversation about files leaves for the window to do.

use std::path::PathBuf;

use crate::app::commands::PasteUse;
use crate::formats::Collection;

/// What a path is wanted for, when it is not the path of a world.
#[derive(Clone, Copy)]
pub enum PathPurpose {
    /// A log, which is the text of the generations that another program has printed.
    Log,
    LogFolder,
    /// The starting pattern that a log is checked against.
    Start,
    /// A student's source file.
    Program,
    /// A zip that holds the work of a whole class.
    ClassZip,
    ClassFolder,
    LibraryFolder,
    Script,
}

pub enum FileOutcome {
    PathChosen(PathPurpose, PathBuf),
    /// The file holds several patterns to choose from.
    Collection(Collection, PathBuf, PasteUse),
    /// The files that were opened have turned out to be logs, or folders of logs.
    Logs(Vec<PathBuf>),
    /// The user should see how this file is read before it opens.
    Reading(PathBuf),
    Quit,
}
