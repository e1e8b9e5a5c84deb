//! Plans where and how to save a world, finds what that would lose, and offers a way to save that loses nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::picker::usable_stem;
use crate::app::widgets::sentence;
use crate::document::{FileLink, Lineage, Snapshot, Stamp, is_same_file};
use crate::formats::disk::name_of;
use crate::formats::{self, Extension, FileKind, Format};
use crate::life::numbers::compact;
use crate::life::{Edges, Topology, WorldState};

/// One way to save.
#[derive(Clone)]
pub struct Target {
    pub snapshot: Arc<Snapshot>,
    pub path: PathBuf,
    pub kind: FileKind,
    /// The stamp of the file that was at the path when the plan was made. The user has agreed to replace no other. A
    /// stamp is a file's time and length.
    pub replaces: Option<Stamp>,
}

/// Whether the user has agreed to replace whatever is at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    Given,
    NotAsked,
}

/// A reason not to save as asked without a question.
enum Concern {
    UnknownExtension(String),
    TooLarge(String),
    FormatLoses(Vec<String>),
    /// Another program, such as Golly, would misread the file, for this reason.
    MisreadElsewhere(&'static str),
    Exists,
    ChangedOnDisk,
    /// The file holds something that was left out when it was opened, as this text describes.
    OpeningDropped(String),
    /// The world has been cleared, replaced or renumbered since it came from the file.
    StartedAfresh,
    /// The file holds an edit that the world no longer has.
    Diverged,
    /// The user has emptied the world, so its file would be left with no live cells.
    Emptied,
    /// The file holds this generation, which is not the one being saved.
    OtherGeneration(u128),
    /// The world has been rewound to before an unsaved edit.
    LaterEdit,
    /// The pattern has died out since an unsaved edit.
    DiedOut,
}

/// The way of saving that the user asked for, and a safe way beside it. Making a plan reads the disk.
pub struct Plan {
    pub asked: Target,
    /// A way to save that loses and replaces nothing. If there is no concern, it is the same as `asked`.
    pub safe: Target,
    concerns: Vec<Concern>,
}

/// Returns the format of the world's file if that still serves, and otherwise the plainest format that holds
/// everything.
pub fn usual_format(snapshot: &Snapshot) -> Format {
    let state = &snapshot.state;
    let own = snapshot.file.as_ref().map(|file| file.kind.format.or_rle(state.topology.edges()));
    let lossless = [Format::Grid, Format::Rle]
        .into_iter()
        .filter(|&format| formats::losses(state, format).is_empty() && formats::caution(state, format).is_none());
    own.into_iter()
        .chain(lossless)
        .find(|&format| formats::check_writable(state, format).is_ok())
        .unwrap_or(Format::Macrocell)
}

/// Proposes a file name. The name includes the generation if that differs from the one in the world's own file.
pub fn proposed_stem(snapshot: &Snapshot) -> String {
    let stem = usable_stem(&snapshot.file_stem());
    let generation = snapshot.state.generation;
    if let Some(file) = &snapshot.file
        && snapshot.lineage != Lineage::Separate
        && file.generation != generation
    {
        let base = stem.strip_suffix(&format!("-gen{}", file.generation)).unwrap_or(&stem);
        return format!("{base}-gen{generation}");
    }
    stem
}

/// Lists what saving `state` in `format` would lose.
///
/// A course hands in grid files whether its edges are dead, wrap or mirror, so for a grid those are no loss.
fn losses(state: &WorldState, format: Format) -> Vec<String> {
    if format == Format::Grid
        && state.topology.edges().is_plain()
        && let Some(size) = state.topology.size()
    {
        let with_dead_edges = WorldState { topology: Topology::new(Edges::Dead, size), ..state.clone() };
        return formats::losses(&with_dead_edges, format);
    }
    formats::losses(state, format)
}

/// Chooses a format that holds everything, and if possible one that Golly reads rightly too.
fn safest_format(state: &WorldState, asked: Format) -> Format {
    let holds_all =
        |&format: &Format| losses(state, format).is_empty() && formats::check_writable(state, format).is_ok();
    let lossless = [asked, Format::Rle, Format::Macrocell].into_iter().filter(holds_all);
    lossless.min_by_key(|&format| formats::caution(state, format).is_some()).unwrap_or(Format::Macrocell)
}

impl Plan {
    /// Plans a save to the world's own file. Returns `None` if the world has no file that Petri can write.
    pub fn for_own_file(snapshot: &Arc<Snapshot>) -> Option<Self> {
        let file = snapshot.file.as_ref().filter(|file| file.kind.format.is_writable())?;
        let asked = Target {
            snapshot: Arc::clone(snapshot),
            path: file.path.clone(),
            kind: file.kind,
            replaces: Stamp::of(&file.path),
        };
        Some(Self::new(asked, Consent::Given, Vec::new()))
    }

    /// Plans a save to `path`, whose extension decides the format. A name without an extension gets that of `usual`.
    pub fn for_name(snapshot: &Arc<Snapshot>, path: &Path, usual: Format, consent: Consent) -> Self {
        let (extension, is_compressed) = Extension::of(path);
        let target = |path: PathBuf, format| Target {
            snapshot: Arc::clone(snapshot),
            replaces: Stamp::of(&path),
            path,
            kind: FileKind { format, is_compressed },
        };
        let concerns = match extension {
            Extension::Known(format) => return Self::new(target(path.into(), format), consent, Vec::new()),
            Extension::Missing => Vec::new(),
            Extension::Unknown(extension) => vec![Concern::UnknownExtension(extension)],
        };
        if snapshot.file.as_ref().is_some_and(|own| is_same_file(&own.path, path))
            && let Some(plan) = Self::for_own_file(snapshot)
        {
            return plan;
        }
        let base = if is_compressed { path.with_extension("") } else { path.into() };
        let path = with_extension_of(&base, FileKind { format: usual, is_compressed });
        Self::new(target(path, usual), Consent::NotAsked, concerns)
    }

    /// Adds to `concerns` every other reason not to save as `asked`, and works out the safe way to save.
    fn new(asked: Target, consent: Consent, mut concerns: Vec<Concern>) -> Self {
        let Target { snapshot, path, kind, .. } = &asked;
        let own = snapshot.file.as_deref().filter(|own| is_same_file(&own.path, path));
        match own {
            Some(own) => concerns.extend(concerns_for_own_file(snapshot, own)),
            None if consent == Consent::NotAsked && path.exists() => concerns.push(Concern::Exists),
            None => {}
        }
        let mut safe = asked.clone();
        if snapshot.hides_an_edit() {
            concerns.push(Concern::LaterEdit);
            safe.snapshot = Arc::new(snapshot.at_last_edit());
        } else if snapshot.unsaved_edit_behind().is_some() && snapshot.state.cells.is_empty() {
            concerns.push(Concern::DiedOut);
            safe.snapshot = Arc::new(snapshot.at_last_edit());
        }
        if let Err(error) = formats::check_writable(&snapshot.state, kind.format) {
            concerns.push(Concern::TooLarge(error.to_string()));
        }
        concerns.extend(formats::caution(&snapshot.state, kind.format).map(Concern::MisreadElsewhere));
        let lost = losses(&snapshot.state, kind.format);
        if !lost.is_empty() {
            concerns.push(Concern::FormatLoses(lost));
        }

        if !concerns.is_empty() {
            safe.kind.format = safest_format(&safe.snapshot.state, kind.format);
            let base = if own.is_some() {
                path.with_file_name(proposed_stem(&safe.snapshot))
            } else if kind.is_compressed {
                path.with_extension("").with_extension("")
            } else {
                path.with_extension("")
            };
            safe.path = unused_path(&base, safe.kind);
            safe.replaces = None;
        }
        Self { asked, safe, concerns }
    }

    pub fn has_concerns(&self) -> bool {
        !self.concerns.is_empty()
    }

    /// Returns the label of the button that saves as asked despite the concerns. There is no such button if saving as
    /// asked is impossible, or is the same as the safe way.
    pub fn insisting_label(&self) -> Option<&'static str> {
        let mut label = None;
        for concern in &self.concerns {
            label = match concern {
                Concern::TooLarge(_) => return None,
                Concern::UnknownExtension(_) => label,
                Concern::FormatLoses(_) | Concern::MisreadElsewhere(_) | Concern::LaterEdit | Concern::DiedOut => {
                    label.or(Some("Save anyway"))
                }
                Concern::Exists
                | Concern::ChangedOnDisk
                | Concern::OpeningDropped(_)
                | Concern::StartedAfresh
                | Concern::Diverged
                | Concern::Emptied
                | Concern::OtherGeneration(_) => Some("Replace"),
            };
        }
        label
    }

    /// Describes every concern, and then the safe way to save.
    pub fn in_words(&self) -> String {
        let concerns: Vec<String> = self.concerns.iter().map(|concern| concern.in_words(&self.asked)).collect();
        let what = if Arc::ptr_eq(&self.safe.snapshot, &self.asked.snapshot) {
            "it".into()
        } else {
            format!("generation {}, which has your last edit,", compact(self.safe.snapshot.state.generation))
        };
        format!(
            "{}\n\nPetri can save {what} as “{}” instead, in the same folder.",
            concerns.join("\n"),
            name_of(&self.safe.path)
        )
    }
}

fn concerns_for_own_file(snapshot: &Snapshot, own: &FileLink) -> Vec<Concern> {
    let mut concerns = Vec::new();
    if own.stamp != Stamp::of(&own.path) {
        concerns.push(Concern::ChangedOnDisk);
    }
    concerns.extend(own.loss.clone().map(Concern::OpeningDropped));
    if snapshot.lineage == Lineage::Separate {
        concerns.push(Concern::StartedAfresh);
    } else if own.generation != snapshot.state.generation {
        concerns.push(Concern::OtherGeneration(own.generation));
    } else if snapshot.lineage == Lineage::Diverged {
        concerns.push(Concern::Diverged);
    } else if snapshot.is_unsaved && snapshot.state.cells.is_empty() {
        concerns.push(Concern::Emptied);
    }
    concerns
}

impl Concern {
    fn in_words(&self, Target { snapshot, path, kind, .. }: &Target) -> String {
        let name = name_of(path);
        let generation = compact(snapshot.state.generation);
        match self {
            Self::UnknownExtension(extension) => {
                format!(
                    "Petri does not save .{extension} files. It saves .txt (grid), .rle, .cells, .lif and .mc, and any of those as .gz."
                )
            }
            Self::TooLarge(cause) => sentence(cause),
            Self::FormatLoses(losses) => format!("A {} file cannot hold {}.", kind.format.title(), losses.join(" or ")),
            Self::MisreadElsewhere(caution) => sentence(caution),
            Self::Exists => format!("“{name}” already exists."),
            Self::ChangedOnDisk => format!("Another program has changed “{name}” since Petri opened it."),
            Self::OpeningDropped(loss) => format!("“{name}” holds more than Petri took from it. {}", sentence(loss)),
            Self::StartedAfresh => {
                format!(
                    "“{name}” holds the pattern that was here before the world was cleared, replaced or renumbered."
                )
            }
            Self::Diverged => format!("“{name}” holds an edit that this world no longer has."),
            Self::Emptied => format!("The world is empty, so “{name}” would be left with no live cells."),
            Self::OtherGeneration(held) => {
                format!(
                    "“{name}” holds generation {}. Saving there would replace it with generation {generation}.",
                    compact(*held)
                )
            }
            Self::DiedOut => format!("Nothing is alive at generation {generation}, so the file would be empty."),
            Self::LaterEdit => format!(
                "You edited generation {} and have rewound to {generation}. A file holds only one generation.",
                compact(snapshot.last_edited.generation)
            ),
        }
    }
}

fn with_extension_of(base: &Path, kind: FileKind) -> PathBuf {
    let path = base.with_added_extension(kind.format.extensions()[0]);
    if kind.is_compressed { path.with_added_extension("gz") } else { path }
}

/// Returns `base` with the extension of `kind`, and with a number added if a file already has that name.
fn unused_path(base: &Path, kind: FileKind) -> PathBuf {
    let mut path = with_extension_of(base, kind);
    let mut number = 1_u64;
    while path.symlink_metadata().is_ok() {
        number += 1;
        let mut numbered = base.as_os_str().to_owned();
        numbered.push(format!("-{number}"));
        path = with_extension_of(Path::new(&numbered), kind);
    }
    path
}
