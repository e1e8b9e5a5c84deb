//! Files on disk. A save is atomic: the old file stays whole until the new one is.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::codec::{Contents, read, write};
use super::error::{ReadError, WriteError};
use super::format::FileKind;
use super::notes::Notes;
use super::text::{MAX_BYTES, too_long};
use crate::life::{MemoryBudget, Progress, State};

pub fn open(path: &Path, budget: MemoryBudget, progress: &Progress) -> Result<Contents, ReadError> {
    read(open_file(path)?, budget, progress)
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

pub fn save(path: &Path, state: &State, notes: &Notes, kind: FileKind, progress: &Progress) -> Result<(), WriteError> {
    replace(path, kind.compression(), |out| write(state, notes, kind.format, out, progress))
}

/// Writes beside the file that `path` leads to, and renames over it. Its permissions are kept.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    compression: Option<Compression>,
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
        // Renaming would get round the file's protection.
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }
        _ => {}
    }
    let target = link_target(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".petri-").make_in(folder, create)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Follows symbolic links, even to a file that does not exist yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("the symbolic links form a loop"))
}
