//! Finds the file that a typed path means, and the folder in which a dialog starts.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::formats::{Contents, Extension, Format, disk};
use crate::life::{MemoryBudget, Progress};

/// The search for grid files looks at no more than this many entries of a folder.
const MOST_ENTRIES_SEARCHED: usize = 300;
/// The search for grid files skips any file of this size or more.
const GRID_FILE_BYTES_LIMIT: u64 = 1 << 18;
const GRID_FILE_BUDGET: MemoryBudget = MemoryBudget::from_mib(8);

#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub working: PathBuf,
    /// The folder that holds Petri's executable.
    pub program: Option<PathBuf>,
    /// The folder of the last file opened or saved in this window.
    pub last: Option<PathBuf>,
    /// The folder of the last file that was used before this window started.
    pub remembered: Option<PathBuf>,
}

impl Folders {
    /// Returns the folder in which a dialog starts. This reads the disk.
    pub fn start(&self) -> PathBuf {
        // The order of choice is the last folder used, a folder with grid files, and then the last session's folder.
        let existing = |folder: &Option<PathBuf>| folder.clone().filter(|folder| folder.is_dir());
        let with_grids = || {
            [Some(&self.working), self.program.as_ref()]
                .into_iter()
                .flatten()
                .find(|folder| has_grid_files(folder))
                .cloned()
        };
        existing(&self.last)
            .or_else(with_grids)
            .or_else(|| existing(&self.remembered))
            .or_else(|| existing(&Some(self.working.clone())))
            .unwrap_or_else(env::temp_dir)
    }

    /// Returns the file that `path` means. A relative path is looked for in each folder. This reads the disk.
    pub fn find(&self, path: &Path) -> PathBuf {
        let folders = [Some(&self.working), self.program.as_ref(), self.last.as_ref()];
        folders
            .into_iter()
            .flatten()
            .map(|folder| folder.join(path))
            .find(|path| path.exists())
            .unwrap_or_else(|| self.working.join(path))
    }
}

/// Reads a path as people type or paste it, which may be in quotes or start with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    match (text.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

fn has_grid_files(folder: &Path) -> bool {
    let is_grid = |path: PathBuf| {
        let (extension, _) = Extension::of(&path);
        // Among programs, which have no extension, a few lines of some script will pass for a drawing with odd marks.
        let is_sure = |contents: &Contents| contents.marks.is_none() || !matches!(extension, Extension::Missing);
        matches!(extension, Extension::Missing | Extension::Known(Format::Grid))
            && fs::metadata(&path).is_ok_and(|metadata| metadata.is_file() && metadata.len() < GRID_FILE_BYTES_LIMIT)
            && disk::open(&path, GRID_FILE_BUDGET, &Progress::default())
                .is_ok_and(|contents| contents.kind.format == Format::Grid && is_sure(&contents))
    };
    let Ok(entries) = fs::read_dir(folder) else { return false };
    entries.flatten().take(MOST_ENTRIES_SEARCHED).any(|entry| is_grid(entry.path()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_starts_where_the_grid_files_are_and_then_where_it_was() {
        let [working, program, last] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let mut folders =
            Folders { working: working.path().into(), program: Some(program.path().into()), ..Folders::default() };
        fs::write(working.path().join("letter.txt"), "Dear class").unwrap();
        fs::write(program.path().join("script"), "fif\nifi\nfif\n").unwrap();
        assert_eq!(folders.start(), working.path());
        fs::write(program.path().join("my colony"), "1\n2\n-X\n").unwrap();
        assert_eq!(folders.start(), program.path());
        assert_eq!(folders.find(Path::new("my colony")), program.path().join("my colony"));
        fs::write(working.path().join("a.txt"), "1\n2\n-X\n").unwrap();
        assert_eq!(folders.start(), working.path());
        folders.last = Some(last.path().into());
        assert_eq!(folders.start(), last.path());
        drop(last);
        assert_eq!(folders.start(), working.path());
    }
}
