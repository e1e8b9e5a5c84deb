//! The format of a recovery copy.
//!
//! A copy is a gzip file, whose checksum reveals damage. It holds, in order:
//!
//! - A line with the version.
//! - A line of JSON.
//! - The cells just after the last edit.
//! - The current cells, if the world has run on since that edit.
//! - The cells of the first generation, if that edit was made at a later one.

use std::ffi::OsString;
use std::io::{self, BufRead, BufWriter, Read, Write};

use serde::{Deserialize, Serialize};

use super::cells;
use crate::document::source::{FileLink, Lineage, Source, Stamp};
use crate::formats::{Annotations, FileKind, Format, Notes};
use crate::life::{Cells, Edges, Error, Flaw, MemoryBudget, Progress, Rule, RuleFile, Size, Topology, WorldState};

const HEADING: &str = "Petri recovery ";
/// The version that is written. Version 3 lacks the annotations. Version 2 also lacks the planes, the suffix and the
/// rule's file. Version 1 also lacks the lineage, the file's loss and the earlier cells.
const VERSION: u32 = 4;
const LONGEST_LINE_BYTES: u64 = 64 << 20;
const WRITE_BUFFER_BYTES: usize = 1 << 16;

/// Where the camera was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The cell in the middle of the view.
    pub centre: [i64; 2],
    /// How far into that cell the middle of the view is, as a fraction of the cell's side.
    pub fraction: [f64; 2],
    /// The side of a cell on the screen, in points.
    pub zoom: f64,
}

/// The line of JSON. Its `setting` and `generation` are those of the world just after the last edit.
#[derive(Serialize, Deserialize)]
struct CopyHeader {
    is_unsaved: bool,
    view: View,
    file: Option<StoredLink>,
    #[serde(default)]
    lineage: Lineage,
    name: String,
    author: String,
    comments: String,
    /// The labels and arrows, as a viewer script in the world's own coordinates.
    #[serde(default)]
    annotations: String,
    #[serde(flatten)]
    setting: StoredSetting,
    generation: u128,
    /// Describes the cells of the first generation, if they are stored.
    earlier: Option<Earlier>,
    /// The generation of the current cells, if they are stored.
    later_generation: Option<u128>,
    /// The number of planes in each set of cells, in the order in which they are stored. A set with no entry has one. A
    /// plane is a pattern that holds one bit for each cell.
    #[serde(default)]
    planes: Vec<usize>,
}

impl CopyHeader {
    fn new(source: &Source, view: View) -> Self {
        let Source { earlier, state, later, notes, file, lineage, is_unsaved } = source;
        let Notes { name, author, comments, annotations } = notes.clone();
        Self {
            is_unsaved: *is_unsaved,
            view,
            file: file.as_ref().map(StoredLink::new),
            lineage: *lineage,
            name,
            author,
            comments,
            annotations: annotations.to_script().join("\n"),
            setting: StoredSetting::new(state),
            generation: state.generation,
            earlier: earlier
                .as_ref()
                .map(|state| Earlier { setting: StoredSetting::new(state), generation: state.generation }),
            later_generation: later.as_ref().map(|later| later.generation),
            planes: states_of(source).map(|state| state.cells.planes().len()).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Earlier {
    #[serde(flatten)]
    setting: StoredSetting,
    generation: u128,
}

/// The rule and topology of a state. The generation is stored apart, because serde cannot flatten a `u128`.
#[derive(Serialize, Deserialize)]
struct StoredSetting {
    rule: String,
    /// The whole text of the rule's file, if the rule came from one.
    rule_file: Option<String>,
    edges: String,
    /// The number of rows, then the number of columns.
    size: Option<[u32; 2]>,
    /// The topology as a rule's suffix, for edges that `edges` and `size` cannot describe.
    suffix: Option<String>,
}

impl StoredSetting {
    fn new(state: &WorldState) -> Self {
        Self {
            rule: state.rule.to_string(),
            rule_file: state.rule.file_text().map(String::from),
            edges: state.topology.edges().name().into(),
            size: state.topology.size().map(|size| [size.rows(), size.columns()]),
            suffix: if state.topology.edges().is_plain() { None } else { state.topology.suffix() },
        }
    }

    fn topology(&self) -> Option<Topology> {
        if let Some(suffix) = &self.suffix {
            return Topology::from_suffix(suffix).ok();
        }
        let edges = Edges::PLAIN.into_iter().find(|edges| edges.name() == self.edges)?;
        if edges == Edges::Unlimited && self.size.is_none() {
            return Some(Topology::Unlimited);
        }
        let [rows, columns] = self.size?;
        let size = Size::new(rows.into(), columns.into()).ok()?;
        Some(Topology::new(edges, size))
    }

    fn rule(&self, budget: MemoryBudget, progress: &Progress) -> Result<Rule, RecoveryError> {
        match self.rule_file.as_ref().map(|text| RuleFile::parse(text, budget, progress)) {
            None => self.rule.parse().map_err(damaged),
            Some(Ok(file)) => Ok(file.into()),
            Some(Err(Flaw::At { cause, .. })) => Err(damaged(cause)),
            Some(Err(Flaw::Unfinished(error))) => Err(RecoveryError::Unfinished(error)),
        }
    }

    /// Builds a state, or returns `None` if the topology is invalid or the cells do not fit the topology and `rule`.
    fn state(&self, cells: Cells, rule: Rule, generation: u128) -> Option<WorldState> {
        let topology = self.topology()?;
        let fits = cells.bounds().is_none_or(|bounds| topology.rect().encloses(bounds));
        let has_the_states = cells.count_by_state().into_keys().all(|state| state <= rule.last_state());
        (fits && has_the_states).then_some(WorldState { cells, rule, topology, generation })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLink {
    path: StoredPath,
    format: String,
    is_compressed: bool,
    stamp: Option<Stamp>,
    generation: u128,
    loss: Option<String>,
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
            generation: link.generation,
            loss: link.loss.clone(),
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
            generation: self.generation,
            loss: self.loss,
        })
    }
}

#[derive(Debug)]
pub struct Recovered {
    pub source: Source,
    pub view: View,
}

/// What can be learnt about a copy without reading its cells.
pub struct Summary {
    pub is_unsaved: bool,
    pub file: Option<FileLink>,
}

/// Why a copy could not be read. Each message completes the sentence "The recovery copy …".
#[derive(Debug, thiserror::Error)]
pub enum RecoveryError {
    #[error("is from a newer version of Petri")]
    Newer,
    #[error("is damaged ({0})")]
    Damaged(String),
    /// Nothing is wrong with the copy: reading it was cancelled, or needs more memory.
    #[error("was not opened, since {0}")]
    Unfinished(Error),
}

/// Returns the states of `source` in the order in which their cells are stored.
fn states_of(source: &Source) -> impl Iterator<Item = &WorldState> {
    [&source.state].into_iter().chain(&source.later).chain(&source.earlier)
}

pub fn encode(source: &Source, view: View, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(WRITE_BUFFER_BYTES, out);
    writeln!(out, "{HEADING}{VERSION}\n{}", serde_json::to_string(&CopyHeader::new(source, view))?)?;
    for state in states_of(source) {
        cells::write(&state.cells, &mut out, progress)?;
    }
    out.flush()
}

fn decode_header(input: &mut impl BufRead) -> Result<CopyHeader, RecoveryError> {
    let mut line = || {
        let mut line = String::new();
        input.by_ref().take(LONGEST_LINE_BYTES).read_line(&mut line).map(|_| line).map_err(damaged)
    };
    match line()?.strip_prefix(HEADING).and_then(|version| version.trim().parse().ok()) {
        Some(1..=VERSION) => serde_json::from_str(&line()?).map_err(damaged),
        Some(version) if version > VERSION => Err(RecoveryError::Newer),
        _ => Err(damaged("it has no heading")),
    }
}

pub fn summarise(mut input: impl BufRead) -> Result<Summary, RecoveryError> {
    let CopyHeader { is_unsaved, file, .. } = decode_header(&mut input)?;
    Ok(Summary { is_unsaved, file: file.and_then(StoredLink::restore) })
}

/// Reads a whole copy from `input`, which must already be decompressed.
pub fn decode(mut input: impl BufRead, budget: MemoryBudget, progress: &Progress) -> Result<Recovered, RecoveryError> {
    let header = decode_header(&mut input)?;
    let misfit = || damaged("its parts do not belong together");
    let mut planes = header.planes.iter().copied();
    let mut read_state = |setting: &StoredSetting, generation| {
        let cells = cells::read(&mut input, planes.next().unwrap_or(1), budget, progress)
            .map_err(|error| error.downcast().map_or_else(damaged, RecoveryError::Unfinished))?;
        setting.state(cells, setting.rule(budget, progress)?, generation).ok_or_else(misfit)
    };
    let state = read_state(&header.setting, header.generation)?;
    let later = header.later_generation.map(|generation| read_state(&header.setting, generation)).transpose()?;
    let earlier =
        header.earlier.as_ref().map(|earlier| read_state(&earlier.setting, earlier.generation)).transpose()?;
    // The gzip checksum is checked only when the reader reaches the end.
    let is_at_end = input.fill_buf().map_err(damaged)?.is_empty();
    if !is_at_end || header.later_generation.is_some_and(|later| later <= header.generation) {
        return Err(misfit());
    }
    let CopyHeader { is_unsaved, view, file, lineage, name, author, comments, annotations, .. } = header;
    let (annotations, _) = Annotations::take_from(&annotations);
    let notes = Notes { name, author, comments, annotations };
    let file = file.and_then(StoredLink::restore);
    Ok(Recovered { source: Source { earlier, state, later, notes, file, lineage, is_unsaved }, view })
}

pub fn damaged(cause: impl std::fmt::Display) -> RecoveryError {
    RecoveryError::Damaged(cause.to_string())
}
