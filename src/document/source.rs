//! What a document starts from, and its link to a file.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::formats::disk::name_of;
use crate::formats::{FileKind, Notes};
use crate::life::WorldState;

/// A file's time and length, which are enough to notice that someone else has changed the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    modified: SystemTime,
    length: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            modified: metadata.modified().ok().filter(|&time| time >= SystemTime::UNIX_EPOCH)?,
            length: metadata.len(),
        })
    }
}

/// Whether both paths lead to one file that exists. This reads the disk.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!([a, b].map(fs::canonicalize), [Ok(a), Ok(b)] if a == b)
}

/// A document's file, as it was when last opened or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileLink {
    pub path: PathBuf,
    pub kind: FileKind,
    pub stamp: Option<Stamp>,
    /// The generation of the document that the file holds.
    pub generation: u128,
    /// A description of what was dropped when the file was opened, if anything was.
    pub loss: Option<String>,
}

impl FileLink {
    pub fn name(&self) -> String {
        name_of(&self.path)
    }
}

/// How a world is related to the pattern in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lineage {
    /// The world came from the file's pattern, by edits and runs.
    #[default]
    Descended,
    /// The world has the same start, but Reset or an edit in the past has dropped an edit that the file holds.
    Diverged,
    /// The world has since been started afresh, as by Clear.
    Separate,
}

/// What a document starts from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The world at its first generation, if `state` comes from an edit at a later one. Reset returns to these cells.
    pub earlier: Option<WorldState>,
    /// The world at which the document's timeline begins.
    pub state: WorldState,
    /// A later generation of `state` to show at first.
    pub later: Option<WorldState>,
    pub notes: Notes,
    pub file: Option<FileLink>,
    pub lineage: Lineage,
    pub is_unsaved: bool,
}
