//! Opening a file in a tab, or bringing forward the tab that has it.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::chooser::PathChooser;
use super::context::FileContext;
use super::picker::Purpose;
use crate::analysis::log::{Likeness, likeness};
use crate::app::background::Task;
use crate::app::commands::{Action, FileCommand, PasteUse};
use crate::app::notices::Severity;
use crate::app::open_world::{TabRole, WorldId, Worlds};
use crate::app::preferences::Preferences;
use crate::app::widgets::{NoReply, Reply, Waiting, ask, sentence};
use crate::document::{FileLink, Lineage, Stamp, is_same_file};
use crate::formats::disk::name_of;
use crate::formats::drawing::Choices;
use crate::formats::{self, Collection, Contents, ReadError, RulePlaces, Unpacked, disk};
use crate::life::{MemoryBudget, Progress};

/// A file that is to be opened.
#[derive(Clone)]
pub struct FileToOpen {
    pub path: PathBuf,
    pub role: TabRole,
    pub on_failure: OnFailure,
    pub choices: Choices,
    /// Whether the user has just seen how the file is read, and so needs no warnings about that.
    pub is_reviewed: bool,
    /// The user has said that its rule is in this file.
    pub rule_file: Option<PathBuf>,
}

impl FileToOpen {
    pub fn new(path: PathBuf, role: TabRole, on_failure: OnFailure) -> Self {
        Self { path, role, on_failure, choices: Choices::default(), is_reviewed: false, rule_file: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnFailure {
    /// For the one file that the user asked for.
    AskAgain,
    /// For one of several, which should not hold up the rest.
    Notice,
}

pub enum Found {
    New(Contents, FileLink, Likeness),
    /// Or a folder of them.
    Log(PathBuf),
    /// A tab has this file, and should now take what it holds.
    Newer(WorldId, Contents, FileLink),
    AlreadyOpen(WorldId),
    Collection(Collection, PathBuf),
    /// With the message that says so.
    MissingRule(String),
    /// The file's layout is in doubt or refused, and the user should see it now.
    InDoubt(PathBuf),
    /// The file's layout is refused for this cause, and the user may wish to see it.
    Unread(PathBuf, String),
}

/// What reading needs to know of a tab that has a file.
struct Linked {
    id: WorldId,
    file: Arc<FileLink>,
    reloads: Reloads,
}

#[derive(Clone, Copy)]
enum Reloads {
    Always,
    IfChanged,
    Never,
}

pub enum Opening {
    Choosing(PathChooser),
    Reading {
        file: FileToOpen,
        task: Task<Found>,
        waiting: Waiting,
    },
    /// Asking whether to look for the rule file that this one needs, and then where it is.
    MissingRule(FileToOpen, String),
    FindingRule(FileToOpen, PathChooser),
}

impl Opening {
    pub fn choose(context: &FileContext) -> Self {
        Self::Choosing(PathChooser::browse(Purpose::Open, context))
    }

    pub fn open(file: FileToOpen, worlds: &Worlds, context: &FileContext) -> Self {
        let linked = worlds.all().iter().filter_map(|world| {
            let has_work = world.is_unsaved() || world.is_behind() || world.script().is_running();
            let reloads = if file.is_reviewed && !world.script().is_running() {
                // It is a step that can be undone.
                Reloads::Always
            } else if has_work {
                Reloads::Never
            } else {
                Reloads::IfChanged
            };
            Some(Linked { id: world.id(), file: world.snapshot().file.clone()?, reloads })
        });
        let linked = linked.collect();
        Self::read(file, linked, worlds.room(), context)
    }

    /// Of the world on show. `None` if it has no file.
    pub fn reload(worlds: &Worlds, context: &FileContext) -> Option<Self> {
        let world = worlds.active();
        let link = world.snapshot().file.clone()?;
        let file = FileToOpen::new(link.path.clone(), world.role(), OnFailure::Notice);
        let file = FileToOpen { choices: world.read_with.clone(), ..file };
        let linked = Linked { id: world.id(), file: link, reloads: Reloads::Always };
        Some(Self::read(file, vec![linked], worlds.room(), context))
    }

    fn read(file: FileToOpen, linked: Vec<Linked>, budget: MemoryBudget, context: &FileContext) -> Self {
        let folders = context.folders.clone();
        let asked = file.clone();
        let rules = context.background.rules.clone();
        let task = Task::spawn(&context.background, move |progress| {
            let rules = match &asked.rule_file {
                Some(path) => with_rule_file(&rules, path, budget, progress)?,
                None => rules,
            };
            let path = folders.find(&asked.path);
            // A pipe can be read only once, so its reading cannot be shown.
            let can_show_reading = path.is_file() && !asked.is_reviewed;
            let asks_first = can_show_reading && asked.on_failure == OnFailure::AskAgain;
            match find(&path, &asked, &rules, &linked, budget, progress) {
                Ok(Found::New(contents, ..)) if asks_first && contents.is_layout_in_doubt() => Ok(Found::InDoubt(path)),
                Err(error) if error.is_about_layout() && asks_first => Ok(Found::InDoubt(path)),
                Err(error) if error.is_about_layout() && can_show_reading => Ok(Found::Unread(path, error.to_string())),
                Err(error) if error.wants_rule_file() => Ok(Found::MissingRule(error.to_string())),
                found => found.map_err(|error| error.to_string()),
            }
        });
        Self::Reading { file, task, waiting: Waiting::default() }
    }

    pub fn is_finding_rule(&self) -> bool {
        matches!(self, Self::MissingRule(..) | Self::FindingRule(..))
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        context: &mut FileContext,
        worlds: &mut Worlds,
        preferences: &Preferences,
    ) -> Reply<Opened> {
        *self = match self {
            Self::Choosing(chooser) => {
                let (path, _) = chooser.show(ctx, context)?;
                Self::open(FileToOpen::new(path, TabRole::Own, OnFailure::AskAgain), worlds, context)
            }
            Self::MissingRule(file, problem) => {
                ask(ctx, "A rule file is missing", problem, &[("Find the file…", ())])?;
                Self::FindingRule(file.clone(), PathChooser::browse(Purpose::Open, context))
            }
            Self::FindingRule(file, chooser) => {
                let (path, _) = chooser.show(ctx, context)?;
                Self::open(FileToOpen { rule_file: Some(path), ..file.clone() }, worlds, context)
            }
            Self::Reading { file, task, waiting } => {
                let name = name_of(&file.path);
                let problem = |cause: String| could_not_open(&file.path, &cause);
                match task.poll() {
                    Some(Ok(Found::MissingRule(cause))) => Self::MissingRule(file.clone(), problem(cause)),
                    Some(Ok(found)) => return Ok(show_found(found, file, context, worlds, preferences)),
                    Some(Err(cause)) if file.on_failure == OnFailure::Notice => {
                        return Ok(Opened::Failed(problem(cause)));
                    }
                    Some(Err(cause)) => Self::Choosing(PathChooser::again(Purpose::Open, &file.path, problem(cause))),
                    None => return Err(waiting.show(ctx, "Opening", &name, Some(task.progress().fraction()))),
                }
            }
        };
        ctx.request_repaint();
        Err(NoReply::Pending)
    }
}

fn could_not_open(path: &Path, cause: &str) -> String {
    format!("“{}” could not be opened. {}", name_of(path), sentence(cause))
}

pub enum Opened {
    Shown,
    Log(PathBuf),
    /// The file holds patterns to choose from.
    Collection(Collection, PathBuf, PasteUse),
    InDoubt(PathBuf),
    /// The file's layout is refused, and this message says so.
    Unread(PathBuf, String),
    Failed(String),
}

fn find(
    path: &Path,
    file: &FileToOpen,
    rules: &RulePlaces,
    linked: &[Linked],
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Found, ReadError> {
    // Taken first, so that a change made during the reading is noticed.
    let stamp = Stamp::of(path);
    let tab = linked.iter().find(|tab| is_same_file(&tab.file.path, path));
    if let Some(tab) = tab {
        let is_read = match tab.reloads {
            Reloads::Always => true,
            Reloads::IfChanged => tab.file.stamp != stamp,
            Reloads::Never => false,
        };
        if !is_read {
            return Ok(Found::AlreadyOpen(tab.id));
        }
    }
    let absolute = path::absolute(path).unwrap_or_else(|_| path.into());
    let likeness = match tab {
        None if path.is_dir() => Likeness::Log,
        // A pipe can be read only once.
        None if !file.is_reviewed && path.is_file() => likeness(disk::open_file(path)?, budget, progress),
        _ => Likeness::Pattern,
    };
    let mut contents = match tab {
        _ if likeness == Likeness::Log => return Ok(Found::Log(absolute)),
        _ if tab.is_some() || !file.choices.is_empty() => {
            formats::read_with(disk::open_file(path)?, &file.choices, &rules.beside(&absolute), budget, progress)?
        }
        _ => match formats::unpack(disk::open_file(path)?, &rules.beside(&absolute), budget, progress)? {
            Unpacked::Pattern(contents) => *contents,
            Unpacked::Collection(collection) => return Ok(Found::Collection(collection, absolute)),
        },
    };
    if file.is_reviewed && contents.layout.is_some() {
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
        Some(tab) => Found::Newer(tab.id, contents, link),
        None => Found::New(contents, link, likeness),
    })
}

/// Adds the rule file at `path`, and puts it first.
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

fn show_found(
    found: Found,
    FileToOpen { role, choices, .. }: &FileToOpen,
    context: &mut FileContext,
    worlds: &mut Worlds,
    preferences: &Preferences,
) -> Opened {
    let role = *role;
    match found {
        Found::MissingRule(cause) => return Opened::Failed(sentence(cause)),
        Found::InDoubt(path) => return Opened::InDoubt(path),
        Found::Unread(path, cause) => {
            let problem = could_not_open(&path, &cause);
            return Opened::Unread(path, problem);
        }
        Found::Log(path) => {
            context.folders.last = path.parent().map(Path::to_owned);
            return Opened::Log(path);
        }
        Found::Collection(collection, path) => {
            context.remember(&path);
            let purpose = if role == TabRole::Preview { PasteUse::Preview } else { PasteUse::Open };
            return Opened::Collection(collection, path, purpose);
        }
        Found::New(contents, file, likeness) => {
            context.remember(&file.path);
            let check = Action::CheckLog(file.path.clone());
            let origin = file.path.clone();
            // Saving the world must never replace a rule file.
            let file = contents.rule_file.is_none().then_some(file);
            let Some(world) = worlds.open(contents, file, role, preferences) else { return Opened::Shown };
            world.read_with = choices.clone();
            world.origin = Some(origin);
            if likeness == Likeness::Either {
                world.notices.offer(Severity::Advice, "More grids follow this one, as in a log.", "Check it", check);
            }
        }
        Found::Newer(id, contents, file) => {
            worlds.activate(id);
            worlds.reload(id, contents, file, preferences);
            worlds.active_mut().read_with = choices.clone();
        }
        Found::AlreadyOpen(id) => {
            worlds.activate(id);
            let world = worlds.active_mut();
            if role == TabRole::Own {
                world.keep_open();
            }
            let snapshot = world.snapshot();
            let difference = if snapshot.is_unsaved {
                "has edits that are not saved"
            } else if snapshot.lineage == Lineage::Separate {
                "has been cleared"
            } else if snapshot.file.as_ref().is_some_and(|file| file.generation != snapshot.state.generation) {
                "is at another generation"
            } else {
                return Opened::Shown;
            };
            let text = format!("“{}” is open in this tab, and {difference}.", snapshot.name());
            world.notices.offer(Severity::Passing, text, "Reload", Action::command(FileCommand::Reload));
        }
    }
    Opened::Shown
}
