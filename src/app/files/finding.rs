//! Reads a file on another thread, to find out what opening it should do.
//!
//! A file's *layout* is the way in which its text stands for cells, and its *reading* is Petri's interpretation of that
//! layout. A *log* is the text of several generations, as printed by another program.

use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use super::outcome::PathPurpose;
use crate::analysis::log::{Likeness, likeness};
use crate::app::open_world::{TabRole, WorldId};
use crate::document::{FileLink, Stamp, is_same_file};
use crate::formats::disk::name_of;
use crate::formats::drawing::Choices;
use crate::formats::{self, Collection, Contents, ReadError, RulePlaces, Unpacked, disk};
use crate::grading::{Language, is_class_download};
use crate::life::{MemoryBudget, Progress};

/// A source file is code, and not only a list of cells, if one of these words is in its first `CODE_SAMPLE_BYTES`.
const SIGNS_OF_CODE: [&str; 7] = ["for", "while", "def", "function", "main", "import", "require"];
const CODE_SAMPLE_BYTES: u64 = 64 << 10;

/// A file that is to be opened.
#[derive(Clone)]
pub struct FileToOpen {
    pub path: PathBuf,
    pub role: TabRole,
    pub on_failure: OnFailure,
    /// The user's corrections to how the layout is read.
    pub choices: Choices,
    /// Whether the user has just seen how the file is read, and so needs no warnings about that.
    pub is_reviewed: bool,
    /// The user has said that the pattern's rule is in this file.
    pub rule_file: Option<PathBuf>,
}

impl FileToOpen {
    pub fn new(path: PathBuf, role: TabRole, on_failure: OnFailure) -> Self {
        Self { path, role, on_failure, choices: Choices::default(), is_reviewed: false, rule_file: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnFailure {
    /// The user is asked for another path. This suits the one file that they asked for.
    AskAgain,
    /// A notice gives the cause. This suits one of several files, which should not hold up the rest.
    Notice,
}

/// What a path has turned out to be.
pub enum FoundFile {
    /// No tab has this pattern yet. The `Likeness` says whether the file might also be a log.
    New(Contents, FileLink, Likeness),
    /// The path is a program's log, or a folder of logs.
    Log(PathBuf),
    /// The path is a student's program or a class's work, which opens on the Check page without being run.
    ToCheck(PathPurpose, PathBuf),
    /// A tab has this file, and should now take what the file holds.
    Newer(WorldId, Contents, FileLink),
    AlreadyOpen(WorldId),
    Collection(Collection, PathBuf),
    /// The pattern needs a rule file, and this message says which.
    MissingRule(String),
    /// The file's layout is in doubt or refused, and the user should see it now.
    InDoubt(PathBuf),
    /// The file's layout is refused for this cause, and the user may wish to see it.
    Unread(PathBuf, String),
}

/// A tab that is linked to a file.
pub struct LinkedTab {
    pub id: WorldId,
    pub file: Arc<FileLink>,
    pub reloads: Reloads,
}

/// When a tab is reloaded if its file is opened again.
#[derive(Clone, Copy)]
pub enum Reloads {
    Always,
    IfChanged,
    Never,
}

/// Reads `file`, unless one of the `linked` tabs has it and should not be reloaded. The error is the cause of a
/// failure.
pub fn examine_file(
    file: &FileToOpen,
    folders: &Folders,
    rules: RulePlaces,
    linked: &[LinkedTab],
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<FoundFile, String> {
    let rules = match &file.rule_file {
        Some(path) => with_rule_file(&rules, path, budget, progress)?,
        None => rules,
    };
    let path = folders.find(&file.path);
    // A pipe can be read only once, so its reading cannot be shown.
    let can_show_reading = path.is_file() && !file.is_reviewed;
    let asks_first = can_show_reading && file.on_failure == OnFailure::AskAgain;
    match read(&path, file, &rules, linked, budget, progress) {
        Ok(FoundFile::New(contents, ..)) if asks_first && contents.is_layout_in_doubt() => Ok(FoundFile::InDoubt(path)),
        Err(error) if error.is_about_layout() && asks_first => Ok(FoundFile::InDoubt(path)),
        Err(error) if error.is_about_layout() && can_show_reading => Ok(FoundFile::Unread(path, error.to_string())),
        Err(error) if error.wants_rule_file() => Ok(FoundFile::MissingRule(error.to_string())),
        found => found.map_err(|error| error.to_string()),
    }
}

fn read(
    path: &Path,
    file: &FileToOpen,
    rules: &RulePlaces,
    linked: &[LinkedTab],
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<FoundFile, ReadError> {
    // The stamp is taken first, so that a change made during the reading is noticed.
    let stamp = Stamp::of(path);
    let tab = linked.iter().find(|tab| is_same_file(&tab.file.path, path));
    if let Some(tab) = tab {
        let needs_reading = match tab.reloads {
            Reloads::Always => true,
            Reloads::IfChanged => tab.file.stamp != stamp,
            Reloads::Never => false,
        };
        if !needs_reading {
            return Ok(FoundFile::AlreadyOpen(tab.id));
        }
    }
    let absolute = path::absolute(path).unwrap_or_else(|_| path.into());
    if tab.is_none() && !file.is_reviewed && file.role == TabRole::Own {
        if is_class_download(path) {
            let purpose = if path.is_dir() { PathPurpose::ClassFolder } else { PathPurpose::ClassZip };
            return Ok(FoundFile::ToCheck(purpose, absolute));
        }
        if is_a_program(path) {
            return Ok(FoundFile::ToCheck(PathPurpose::Program, absolute));
        }
    }
    let likeness = match tab {
        None if path.is_dir() => Likeness::Log,
        // A pipe can be read only once.
        None if !file.is_reviewed && path.is_file() => likeness(disk::open_file(path)?, budget, progress),
        _ => Likeness::Pattern,
    };
    if likeness == Likeness::Log {
        return Ok(FoundFile::Log(absolute));
    }
    let mut contents = if tab.is_some() || !file.choices.is_empty() {
        formats::read_with(disk::open_file(path)?, &file.choices, &rules.beside(&absolute), budget, progress)?
    } else {
        match formats::unpack(disk::open_file(path)?, &rules.beside(&absolute), budget, progress)? {
            Unpacked::Pattern(contents) => *contents,
            Unpacked::Collection(collection) => return Ok(FoundFile::Collection(collection, absolute)),
        }
    };
    if file.is_reviewed && contents.is_layout_in_doubt() {
        contents.warnings.clear();
    }
    formats::keep_rule_file(&mut contents, rules, progress);
    let link = FileLink {
        path: absolute,
        kind: contents.kind,
        stamp,
        generation: contents.state.generation,
        loss: contents.loss.clone(),
    };
    Ok(match tab {
        Some(tab) => FoundFile::Newer(tab.id, contents, link),
        None => FoundFile::New(contents, link, likeness),
    })
}

/// Tells whether `path` is code in a language that Petri has commands for.
fn is_a_program(path: &Path) -> bool {
    let has_code = || {
        let mut sample = Vec::new();
        disk::open_file(path).ok()?.take(CODE_SAMPLE_BYTES).read_to_end(&mut sample).ok()?;
        let text = String::from_utf8_lossy(&sample);
        Some(text.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| SIGNS_OF_CODE.contains(&word)))
    };
    match Language::of_file(path) {
        None | Some(Language::Other) => false,
        Some(language) => path.is_file() && (language == Language::Cargo || has_code() == Some(true)),
    }
}

/// Returns `rules` with the rule file at `path` put first.
fn with_rule_file(
    rules: &RulePlaces,
    path: &Path,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<RulePlaces, String> {
    let read = |file| formats::read_with(file, &Choices::default(), &rules.beside(path), budget, progress);
    let mut contents =
        disk::open_file(path).and_then(read).map_err(|error| error.within(&name_of(path)).to_string())?;
    formats::keep_rule_file(&mut contents, rules, progress);
    let rule_file = contents.rule_file.ok_or_else(|| format!("“{}” is not a rule file", name_of(path)))?;
    Ok(rules.beside(path).with(&[rule_file]))
}
