//! Saving, with a question first wherever something would be lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Poll;

use egui::Context;

use super::chooser::{Choice, PathChooser, Surroundings};
use super::picker::Purpose;
use super::waiting::Waiting;
use crate::app::widgets::{ask, sentence};
use crate::document::{FileLink, Snapshot, Stamp, Task};
use crate::formats::{self, Extension, FileKind, Format, disk};
use crate::life::Rule;
use crate::life::numbers::{compact, grouped};

pub struct Saving {
    snapshot: Arc<Snapshot>,
    stage: Stage,
}

enum Stage {
    Choosing(PathChooser),
    Asking(Plan),
    Writing { path: PathBuf, task: Task<FileLink>, waiting: Waiting },
}

struct Plan {
    path: PathBuf,
    kind: FileKind,
    may_replace: bool,
    /// Still to be asked, the next one last.
    questions: Vec<Question>,
}

enum Question {
    UnknownExtension(String),
    TooLarge(String),
    Exists,
    ChangedOnDisk,
    LaterGeneration(u128),
    LaterEdits,
    Losses(Vec<String>),
}

#[derive(Clone, Copy)]
enum Answer {
    GoOn,
    As(Format),
    Elsewhere,
    LastEdit,
    Cancel,
}

impl Saving {
    /// To the document's own file if it has one that can be written, unless `asks_where`.
    pub fn new(snapshot: Arc<Snapshot>, asks_where: bool, around: &Surroundings) -> Self {
        let stage = match snapshot.file.as_deref().filter(|file| !asks_where && file.kind.format.is_writable()) {
            Some(file) => Stage::Asking(Plan::new(&snapshot, file.path.clone(), file.kind, true)),
            None => Stage::Choosing(PathChooser::browse(purpose(&snapshot), around)),
        };
        Self { snapshot, stage }
    }

    pub fn is_working(&self) -> bool {
        match &self.stage {
            Stage::Choosing(chooser) => chooser.is_working(),
            Stage::Asking(plan) => plan.questions.is_empty(),
            Stage::Writing { .. } => true,
        }
    }

    /// Ready with `None` if the user has cancelled.
    pub fn show(&mut self, ctx: &Context, around: &Surroundings) -> Poll<Option<(Arc<Snapshot>, FileLink)>> {
        let snapshot = &self.snapshot;
        self.stage = match &mut self.stage {
            Stage::Choosing(chooser) => match chooser.show(ctx, around) {
                Some(Choice::Picked(path)) => Stage::Asking(Plan::for_name(snapshot, &path, true)),
                Some(Choice::Typed(path)) => Stage::Asking(Plan::for_name(snapshot, &path, false)),
                Some(Choice::Cancelled) => return Poll::Ready(None),
                None => return Poll::Pending,
            },
            Stage::Asking(plan) => match plan.questions.last().map(|question| question.ask(ctx, plan, snapshot)) {
                None => plan.write(snapshot, around),
                Some(None) => return Poll::Pending,
                Some(Some(Answer::Cancel)) => return Poll::Ready(None),
                Some(Some(Answer::Elsewhere)) => Stage::Choosing(PathChooser::browse(purpose(snapshot), around)),
                Some(Some(Answer::As(format))) => {
                    let path = if plan.kind.is_compressed { plan.path.with_extension("") } else { plan.path.clone() };
                    Stage::Asking(Plan::for_name(snapshot, &path.with_extension(format.extensions()[0]), false))
                }
                Some(Some(Answer::LastEdit)) => {
                    self.snapshot = Arc::new(snapshot.at_last_edit());
                    Stage::Asking(Plan::new(&self.snapshot, plan.path.clone(), plan.kind, plan.may_replace))
                }
                Some(Some(Answer::GoOn)) => {
                    plan.questions.pop();
                    ctx.request_repaint();
                    return Poll::Pending;
                }
            },
            Stage::Writing { path, task, waiting } => match task.poll() {
                Some(Ok(file)) => return Poll::Ready(Some((Arc::clone(snapshot), file))),
                Some(Err(cause)) => {
                    let problem = format!(
                        "“{}” was not saved, and any old file is as it was. {}",
                        name_of(path),
                        sentence(cause)
                    );
                    Stage::Choosing(PathChooser::again(purpose(snapshot), path, problem))
                }
                None if waiting.show(ctx, "Saving", &name_of(path), None) => return Poll::Ready(None),
                None => return Poll::Pending,
            },
        };
        ctx.request_repaint();
        Poll::Pending
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The file's own format if it still serves, and otherwise the plainest one that holds everything.
fn usual_format(snapshot: &Snapshot) -> Format {
    let state = &snapshot.state;
    let own = snapshot.file.as_ref().map(|file| file.kind.format.or_rle(state.topology.edges()));
    let lossless = [Format::Grid, Format::Rle].into_iter().filter(|&format| formats::losses(state, format).is_empty());
    own.into_iter()
        .chain(lossless)
        .find(|&format| formats::check_writable(state, format).is_ok())
        .unwrap_or(Format::Macrocell)
}

fn purpose(snapshot: &Snapshot) -> Purpose {
    let format = usual_format(snapshot);
    let mut formats = Format::WRITABLE;
    formats.sort_by_key(|&other| other != format);
    Purpose::save(&snapshot.file_stem(), formats.map(|format| (format.title(), format.extensions())).into())
}

impl Plan {
    /// `may_replace` if the user has already agreed to replace whatever is at `path`.
    fn for_name(snapshot: &Snapshot, path: &Path, may_replace: bool) -> Self {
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

    fn new(snapshot: &Snapshot, path: PathBuf, kind: FileKind, may_replace: bool) -> Self {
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

    fn write(&self, snapshot: &Arc<Snapshot>, around: &Surroundings) -> Stage {
        let (snapshot, path, kind) = (Arc::clone(snapshot), self.path.clone(), self.kind);
        let task = Task::spawn(&around.wake, move |progress| {
            disk::save(&path, &snapshot.state, &snapshot.notes, kind, progress).map_err(|error| error.to_string())?;
            Ok(FileLink { stamp: Stamp::of(&path), path, kind, generation: snapshot.state.generation })
        });
        Stage::Writing { path: self.path.clone(), task, waiting: Waiting::default() }
    }
}

impl Question {
    fn ask(&self, ctx: &Context, plan: &Plan, snapshot: &Snapshot) -> Option<Answer> {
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
