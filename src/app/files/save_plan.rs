//! Where and how a world is to be saved, and the questions that this raises.

use std::path::{Path, PathBuf};

use egui::Context;

use crate::app::widgets::{ask, sentence};
use crate::document::{Snapshot, Stamp};
use crate::formats::{self, Extension, FileKind, Format};
use crate::life::Rule;
use crate::life::numbers::{compact, grouped};

/// Making one reads the disk.
pub struct Plan {
    pub path: PathBuf,
    pub kind: FileKind,
    pub may_replace: bool,
    /// Still to be asked, the next one last.
    pub questions: Vec<Question>,
}

pub enum Question {
    UnknownExtension(String),
    TooLarge(String),
    Exists,
    ChangedOnDisk,
    LaterGeneration(u128),
    LaterEdits,
    Losses(Vec<String>),
}

#[derive(Clone, Copy)]
pub enum Answer {
    GoOn,
    As(Format),
    Elsewhere,
    LastEdit,
    Cancel,
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The file's own format if it still serves, and otherwise the plainest one that holds everything.
pub fn usual_format(snapshot: &Snapshot) -> Format {
    let state = &snapshot.state;
    let own = snapshot.file.as_ref().map(|file| file.kind.format.or_rle(state.topology.edges()));
    let lossless = [Format::Grid, Format::Rle].into_iter().filter(|&format| formats::losses(state, format).is_empty());
    own.into_iter()
        .chain(lossless)
        .find(|&format| formats::check_writable(state, format).is_ok())
        .unwrap_or(Format::Macrocell)
}

impl Plan {
    /// `may_replace` if the user has already agreed to replace whatever is at `path`.
    pub fn for_name(snapshot: &Snapshot, path: &Path, may_replace: bool) -> Self {
        let ((extension, is_compressed), usual) = (Extension::of(path), usual_format(snapshot));
        let kind = |format| FileKind { format, is_compressed };
        if let Extension::Known(format) = extension {
            return Self::new(snapshot, path.into(), kind(format), may_replace);
        }
        if let Some(own) = snapshot.file.as_ref().filter(|own| own.path == path && own.kind.format.is_writable()) {
            return Self::new(snapshot, path.into(), own.kind, true);
        }
        let base = if is_compressed { path.with_extension("") } else { path.into() };
        let mut extended = base.with_added_extension(usual.extensions()[0]);
        if is_compressed {
            extended.add_extension("gz");
        }
        let mut plan = Self::new(snapshot, extended, kind(usual), false);
        if let Extension::Unknown(extension) = extension {
            plan.questions.push(Question::UnknownExtension(extension));
        }
        plan
    }

    pub fn new(snapshot: &Snapshot, path: PathBuf, kind: FileKind, may_replace: bool) -> Self {
        let (state, stamp) = (&snapshot.state, Stamp::of(&path));
        let own = snapshot.file.as_deref().filter(|own| own.path == path);
        let losses = formats::losses(state, kind.format);
        let questions = [
            (!losses.is_empty()).then_some(Question::Losses(losses)),
            own.filter(|own| own.generation < state.generation).map(|own| Question::LaterGeneration(own.generation)),
            own.filter(|own| stamp.is_some() && own.stamp != stamp).map(|_| Question::ChangedOnDisk),
            (snapshot.is_unsaved && snapshot.last_edited.generation > state.generation).then_some(Question::LaterEdits),
            (own.is_none() && !may_replace && stamp.is_some()).then_some(Question::Exists),
            formats::check_writable(state, kind.format).err().map(|error| Question::TooLarge(error.to_string())),
        ];
        Self { path, kind, may_replace, questions: questions.into_iter().flatten().collect() }
    }
}

impl Question {
    pub fn ask(&self, ctx: &Context, plan: &Plan, snapshot: &Snapshot) -> Option<Answer> {
        let (name, format) = (name_of(&plan.path), plan.kind.format.title());
        let (elsewhere, replace) = (("Choose another name", Answer::Elsewhere), ("Replace", Answer::GoOn));
        let (title, text, first, second) = match self {
            Self::UnknownExtension(extension) => (
                "Unknown kind of file",
                format!(
                    "Petri does not save .{extension} files. It saves .txt (grid), .rle, .cells, .lif and .mc, and any of those as .gz. Save in {format} format as “{name}”?"
                ),
                ("Save with that name", Answer::GoOn),
                elsewhere,
            ),
            Self::TooLarge(cause) => (
                "Too large for this format",
                sentence(cause),
                ("Save as macrocell", Answer::As(Format::Macrocell)),
                elsewhere,
            ),
            Self::Exists => ("Replace the file?", format!("“{name}” already exists."), elsewhere, replace),
            Self::ChangedOnDisk => (
                "The file has changed",
                format!("Another program has changed “{name}” since Petri opened it."),
                elsewhere,
                replace,
            ),
            Self::LaterGeneration(earlier) => (
                "Replace the starting pattern?",
                format!(
                    "“{name}” holds generation {}, and the world is now at generation {}. Saving here would lose the starting pattern.",
                    grouped(earlier),
                    compact(snapshot.state.generation)
                ),
                elsewhere,
                replace,
            ),
            Self::LaterEdits => (
                "Your last edit is not in view",
                format!(
                    "You edited generation {}, and have rewound to {}. Only the generation in view is saved.",
                    compact(snapshot.last_edited.generation),
                    compact(snapshot.state.generation)
                ),
                ("Save the last edit instead", Answer::LastEdit),
                ("Save this generation", Answer::GoOn),
            ),
            // A course hands in grid files whatever its edges are.
            Self::Losses(losses)
                if plan.kind.format == Format::Grid
                    && losses.len() == 1
                    && snapshot.state.rule == Rule::LIFE
                    && snapshot.state.topology.size().is_some() =>
            {
                (
                    "A grid file does not record edges",
                    format!(
                        "A grid file cannot hold {}. The cells and the size are kept. RLE holds everything.",
                        losses[0]
                    ),
                    ("Save as a grid file", Answer::GoOn),
                    ("Save as RLE", Answer::As(Format::Rle)),
                )
            }
            Self::Losses(losses) => (
                "This format cannot hold everything",
                format!(
                    "A {format} file cannot hold {}. The cells are kept. RLE holds everything.",
                    losses.join(" or ")
                ),
                ("Save as RLE", Answer::As(Format::Rle)),
                ("Save anyway", Answer::GoOn),
            ),
        };
        ask(ctx, title, &text, &[first, second, ("Cancel", Answer::Cancel)])
    }
}
