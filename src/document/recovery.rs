//! The recovery copy: what a window needs to carry on where it was, even after a crash.
//!
//! A copy is gzip, whose checksum shows damage. Inside are a line with the version, a line of JSON, the world
//! after its last edit as macrocell and, if the run has gone on from there, a form feed and the world as it is.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

use super::source::{FileLink, Source, Stamp};
use crate::formats::{self, FileKind, Format, Notes, WriteError, disk};
use crate::life::{MemoryBudget, Progress};

const HEADING: &str = "Petri recovery ";
const VERSION: u32 = 1;
const SEPARATOR: u8 = 0x0c;
const EXTENSION: &str = "recovery";

/// Where the camera was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The cell in the middle, and how far into it the middle is.
    pub centre: [i64; 2],
    pub fraction: [f64; 2],
    /// Points a cell.
    pub zoom: f64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    is_unsaved: bool,
    view: View,
    file: Option<StoredLink>,
}

#[derive(Serialize, Deserialize)]
struct StoredLink {
    path: StoredPath,
    format: String,
    is_compressed: bool,
    stamp: Option<Stamp>,
    generation: String,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    NotUnicode(OsString),
}

impl StoredLink {
    fn new(link: &FileLink) -> Self {
        Self {
            path: link
                .path
                .clone()
                .into_os_string()
                .into_string()
                .map_or_else(StoredPath::NotUnicode, StoredPath::Text),
            format: link.kind.format.key().into(),
            is_compressed: link.kind.is_compressed,
            stamp: link.stamp,
            generation: link.generation.to_string(),
        }
    }

    fn restore(self) -> Option<FileLink> {
        Some(FileLink {
            path: match self.path {
                StoredPath::Text(path) => path.into(),
                StoredPath::NotUnicode(path) => path.into(),
            },
            kind: FileKind {
                format: Format::ALL.into_iter().find(|format| format.key() == self.format)?,
                is_compressed: self.is_compressed,
            },
            stamp: self.stamp,
            generation: self.generation.parse().ok()?,
        })
    }
}

#[derive(Debug)]
pub struct Recovered {
    pub source: Source,
    pub view: View,
}

pub fn encode(source: &Source, view: View, out: &mut dyn Write, progress: &Progress) -> Result<(), WriteError> {
    let header = Header { is_unsaved: source.is_unsaved, view, file: source.file.as_ref().map(StoredLink::new) };
    writeln!(out, "{HEADING}{VERSION}\n{}", serde_json::to_string(&header).map_err(io::Error::from)?)?;
    formats::write(&source.state, &source.notes, Format::Macrocell, out, progress)?;
    if let Some(later) = &source.later {
        out.write_all(&[SEPARATOR])?;
        formats::write(later, &Notes::default(), Format::Macrocell, out, progress)?;
    }
    Ok(())
}

fn decode_header(input: &mut impl BufRead) -> Result<Header, String> {
    let mut line = || {
        let mut line = String::new();
        input.by_ref().take(1 << 20).read_line(&mut line).map(|_| line).map_err(damaged)
    };
    match line()?.strip_prefix(HEADING).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => serde_json::from_str(&line()?).map_err(damaged),
        Some(version) if version > VERSION => Err("is from a newer version of Petri".into()),
        _ => Err(damaged("it has no heading")),
    }
}

/// The error completes the sentence "The recovery copy …".
pub fn decode(mut input: impl BufRead, budget: MemoryBudget, progress: &Progress) -> Result<Recovered, String> {
    let header = decode_header(&mut input)?;
    let mut first = Vec::new();
    input.by_ref().take(budget.bytes()).read_until(SEPARATOR, &mut first).map_err(damaged)?;
    let has_later = first.pop_if(|last| *last == SEPARATOR).is_some();
    let contents = formats::read(first.as_slice(), budget, progress).map_err(damaged)?;
    let later = has_later
        .then(|| formats::read(input, budget, progress))
        .transpose()
        .map_err(damaged)?
        .map(|later| later.state);
    let state = contents.state;
    if later.as_ref().is_some_and(|later| {
        later.generation <= state.generation || (later.rule, later.topology) != (state.rule, state.topology)
    }) {
        return Err(damaged("its two worlds do not belong together"));
    }
    let source = Source {
        state,
        later,
        notes: contents.notes,
        file: header.file.and_then(StoredLink::restore),
        is_unsaved: header.is_unsaved,
    };
    Ok(Recovered { source, view: header.view })
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause})")
}

/// One window's recovery copy. A lock, which the system releases however the program ends, marks it as taken.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub fn fresh(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..))))
    }

    /// The best copy that no window is using: the latest with unsaved edits, or else the latest.
    /// Older copies with nothing unsaved are removed, and unreadable ones set aside with a notice each.
    pub fn adopt(folder: &Path, budget: MemoryBudget, progress: &Progress) -> (Option<(Self, Recovered)>, Vec<String>) {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut orphans: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
            .filter_map(|path| Self::claim(path).ok())
            .map(|slot| {
                let is_unsaved = slot
                    .open()
                    .and_then(|mut input| decode_header(&mut input))
                    .map_or(true, |header| header.is_unsaved);
                (is_unsaved, fs::metadata(&slot.path).and_then(|metadata| metadata.modified()).ok(), slot)
            })
            .collect();
        orphans.sort_by_key(|&(is_unsaved, modified, _)| std::cmp::Reverse((is_unsaved, modified)));

        let (mut adopted, mut notices) = (None, Vec::new());
        for (is_unsaved, _, slot) in orphans {
            if progress.check().is_err() {
                break;
            }
            match (&adopted, is_unsaved) {
                (Some(_), true) => {
                    notices.push("Another window left unsaved edits too. Start Petri again to open them.".into())
                }
                (Some(_), false) => slot.remove(),
                (None, _) => match slot.open().and_then(|input| decode(input, budget, progress)) {
                    Ok(recovered) => adopted = Some((slot, recovered)),
                    Err(_) if progress.check().is_err() => {}
                    Err(cause) => notices.push(slot.set_aside(&cause)),
                },
            }
        }
        (adopted, notices)
    }

    fn open(&self) -> Result<impl BufRead + use<>, String> {
        Ok(BufReader::new(GzDecoder::new(File::open(&self.path).map_err(damaged)?)))
    }

    pub fn write(&self, source: &Source, view: View, progress: &Progress) -> Result<(), WriteError> {
        disk::replace(&self.path, Some(flate2::Compression::fast()), |out| encode(source, view, out, progress))
    }

    /// Failing to tidy up loses nothing, so it is not reported.
    pub fn remove(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }

    fn set_aside(self, cause: &str) -> String {
        let aside = self.path.with_extension("set-aside");
        if let Err(error) = fs::rename(&self.path, &aside) {
            return format!("The recovery copy {} {cause}, and could not be set aside: {error}", self.path.display());
        }
        self.remove();
        format!("The last world's recovery copy {cause}. It was set aside as {}.", aside.display())
    }
}
