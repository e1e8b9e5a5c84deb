//! The folder of recovery copies, which several windows may share.
//!
//! A *recovery copy* is a file from which one tab's world is restored at the next start.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use super::copy::{Recovered, RecoveryError, Summary, View, damaged, decode, encode, summarise};
use crate::document::source::Source;
use crate::formats::{WriteError, disk};
use crate::life::{MemoryBudget, Progress};

const COPY_EXTENSION: &str = "recovery";
const LOCK_EXTENSION: &str = "lock";

/// The place of one world's recovery copy. A file lock marks the slot as taken, and the system releases that lock
/// however the program ends.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension(LOCK_EXTENSION))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    /// Claims a slot with a new random name in `folder`. No copy exists until the slot is written.
    pub fn fresh(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(Self::path_of(folder, &format!("{:016x}", fastrand::u64(..))))
    }

    /// Takes every copy that no window is using, the latest first. Locks that have no copy are removed.
    pub fn claim_orphans(folder: &Path) -> Vec<Self> {
        let paths: BTreeSet<PathBuf> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| {
                path.extension().is_some_and(|extension| extension == COPY_EXTENSION || extension == LOCK_EXTENSION)
            })
            .map(|path| path.with_extension(COPY_EXTENSION))
            .collect();
        let mut orphans = Vec::new();
        for slot in paths.into_iter().filter_map(|path| Self::claim(path).ok()) {
            if matches!(slot.path.try_exists(), Ok(false)) {
                slot.remove();
            } else {
                orphans.push(slot);
            }
        }
        orphans.sort_by_cached_key(|slot| Reverse(slot.path.metadata().and_then(|metadata| metadata.modified()).ok()));
        orphans
    }

    pub fn path_of(folder: &Path, name: &str) -> PathBuf {
        folder.join(name).with_added_extension(COPY_EXTENSION)
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().display().to_string()
    }

    fn open(&self) -> Result<impl BufRead + use<>, RecoveryError> {
        Ok(BufReader::new(GzDecoder::new(File::open(&self.path).map_err(damaged)?)))
    }

    pub fn summary(&self) -> Result<Summary, RecoveryError> {
        summarise(self.open()?)
    }

    pub fn read(&self, budget: MemoryBudget, progress: &Progress) -> Result<Recovered, RecoveryError> {
        decode(self.open()?, budget, progress)
    }

    pub fn write(&self, source: &Source, view: View, progress: &Progress) -> Result<(), WriteError> {
        let compression = Some(flate2::Compression::fast());
        Ok(disk::replace(&self.path, compression, progress, |out| encode(source, view, out, progress))?)
    }

    /// Deletes the copy and its lock file. A failure to delete them loses nothing, so it is not reported.
    pub fn remove(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension(LOCK_EXTENSION)).ok();
    }

    /// Renames the copy so that it is not tried again, and returns its new path.
    pub fn set_aside(self) -> io::Result<PathBuf> {
        let aside = self.path.with_extension("set-aside");
        fs::rename(&self.path, &aside)?;
        self.remove();
        Ok(aside)
    }
}
