//! Opens and saves files on disk. A save is atomic: the old file stays whole until the new one is complete.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use parking_lot::Mutex;

use super::codec::{Contents, write};
use super::collection::read;
use super::error::{ReadError, WriteError};
use super::format::FileKind;
use super::notes::Notes;
use super::text::{MAX_BYTES, too_long};
use crate::life::numbers::printable;
use crate::life::{MemoryBudget, Progress, WorldState};

/// The start of a temporary file's name. Random letters or digits follow it.
const TEMPORARY_PREFIX: &str = ".petri-";
/// The number of random letters or digits that `tempfile` puts in a name.
const RANDOM_LETTERS: usize = 6;
/// A chain of this many symbolic links is taken for a loop.
const MOST_LINKS: usize = 40;
/// The age at which an unlocked temporary file counts as abandoned. A younger one may belong to a save that has yet to
/// lock it.
const ABANDONED_AFTER: Duration = Duration::from_mins(1);

/// The temporary files that this process is writing, and the temporary folders that it is using.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn open(path: &Path, budget: MemoryBudget, progress: &Progress) -> Result<Contents, ReadError> {
    read(open_file(path)?, budget, progress)
}

/// Returns the last part of `path`, made safe to show to the user.
pub fn name_of(path: &Path) -> String {
    printable(path.file_name().unwrap_or(path.as_os_str()).display())
}

pub fn open_file(path: &Path) -> Result<File, ReadError> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
    }
    if metadata.len() > MAX_BYTES {
        return Err(too_long());
    }
    Ok(File::open(path)?)
}

pub fn save(
    path: &Path,
    state: &WorldState,
    notes: &Notes,
    kind: FileKind,
    progress: &Progress,
) -> Result<(), WriteError> {
    replace(path, kind.compression(), progress, |out| write(state, notes, kind.format, out, progress))
}

/// Replaces the file at `path` atomically with the bytes that `fill` writes.
///
/// The bytes go to a temporary file beside the file that `path` leads to, and the temporary file is then renamed over
/// it. The old file's permissions are kept, and so is its owner where the system allows. If cancelling `progress`
/// succeeds, the old file stays.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    compression: Option<Compression>,
    progress: &Progress,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &mut File| -> Result<(), E> {
        let Some(compression) = compression else { return fill(file) };
        let mut encoder = GzEncoder::new(file, compression);
        fill(&mut encoder)?;
        Ok(encoder.try_finish()?)
    };
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a device must be written to, not replaced.
        Some(metadata) if !metadata.is_file() => return fill(&mut File::create(path)?),
        Some(metadata) => check_may_write(path, metadata)?,
        None => {}
    }
    let target = link_target(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
    let _unfinished = Unfinished::register(temporary.path());
    // The lock tells `remove_abandoned` that the file is in use. A failure is harmless: where locks do not work,
    // `remove_abandoned` cannot take one either, and leaves the file alone.
    temporary.as_file().try_lock().ok();
    if let Some(metadata) = existing {
        // The group is set by itself first. Only the superuser may change a file's owner, but any member of a group may
        // give a file to that group.
        #[cfg(unix)]
        for owner in [None, Some(metadata.uid())] {
            fchown(temporary.as_file(), owner, Some(metadata.gid())).ok();
        }
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    progress.commit().map_err(io::Error::other)?;
    // On Windows, `temporary.persist` would fail on a long path, and while a virus scanner has the old file open.
    fs::rename(temporary.path(), &target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Fails if the existing file may not be written to. Renaming needs only the folder's permission, so without this check
/// a save would get round the file's own protection.
fn check_may_write(path: &Path, metadata: &fs::Metadata) -> io::Result<()> {
    // The superuser can open even a read-only file.
    if metadata.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    File::options().write(true).open(path).map(drop)
}

/// Follows symbolic links, even to a file that does not exist yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("the symbolic links form a loop"))
}

/// A guard that keeps a path on the list of [`UNFINISHED`] files until the guard is dropped.
pub struct Unfinished(PathBuf);

impl Unfinished {
    pub fn register(path: &Path) -> Self {
        UNFINISHED.lock().push(path.into());
        Self(path.into())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        UNFINISHED.lock().retain(|path| *path != self.0);
    }
}

/// Removes the temporary files that this process is still writing. Call this when the process is about to end.
pub fn remove_unfinished() {
    for path in UNFINISHED.lock().iter() {
        fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).ok();
    }
}

/// Removes the temporary files that a killed Petri has left in `folder`. This reads the whole folder.
pub fn remove_abandoned(folder: &Path) {
    let is_temporary = |name: &str| {
        let letters = name.strip_prefix(TEMPORARY_PREFIX).unwrap_or_default();
        letters.len() == RANDOM_LETTERS && letters.bytes().all(|letter| letter.is_ascii_alphanumeric())
    };
    let is_old_file = |metadata: fs::Metadata| {
        let age = metadata.modified().ok().and_then(|modified| modified.elapsed().ok());
        metadata.is_file() && age.is_some_and(|age| age > ABANDONED_AFTER)
    };
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary)
            && entry.metadata().is_ok_and(is_old_file)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
