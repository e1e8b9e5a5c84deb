//! Opening, saving and closing, as conversations of dialogs that never block the window and never lose work.

mod chooser;
mod closing;
mod context;
mod exporting;
mod folders;
mod lookup;
mod opening;
mod picker;
mod save_plan;
mod saving;
mod writing;

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;

use egui::Context;

use self::chooser::PathChooser;
use self::closing::{Closing, Goal};
use self::context::{FileContext, Interruption};
use self::exporting::Exporting;
use self::opening::{FileToOpen, OnFailure, Opened, Opening};
use self::picker::{Purpose, SystemDialog};
use self::saving::{Destination, Part, Saving};
use crate::app::background::Background;
use crate::app::commands::{Action, Export, PasteUse};
use crate::app::notices::{Notices, Severity};
use crate::app::open_world::{TabRole, WorldId, Worlds};
use crate::app::preferences::Preferences;
use crate::app::storage::Storage;
use crate::app::widgets::NoReply;
use crate::formats::drawing::Choices;
use crate::formats::{Collection, Format};

pub use folders::Folders;

/// What a path is wanted for, when it is not a world's.
#[derive(Clone, Copy)]
pub enum PathPurpose {
    Log,
    LogFolder,
    Start,
    Kit,
    LibraryFolder,
    Script,
}

/// What is left for the window to do.
pub enum Outcome {
    Fetched(PathPurpose, PathBuf),
    Collection(Collection, PathBuf, PasteUse),
    /// What was opened has turned out to be logs, or folders of them.
    Logs(Vec<PathBuf>),
    /// The user should see how this file is read before it opens.
    Reading(PathBuf),
    Quit,
}

enum Activity {
    Opening(Opening),
    Saving(Saving),
    Closing(Closing),
    Exporting(Exporting),
    Fetching(PathPurpose, PathChooser),
    ChoosingToRead(PathChooser),
}

impl Activity {
    fn is_writing(&self) -> bool {
        match self {
            Self::Saving(saving) => saving.is_writing(),
            Self::Closing(closing) => closing.is_writing(),
            Self::Exporting(exporting) => exporting.is_writing(),
            Self::Opening(_) | Self::Fetching(..) | Self::ChoosingToRead(_) => false,
        }
    }
}

pub struct Files {
    context: FileContext,
    activity: Option<Activity>,
    /// Asked for while a file was being written, which only its own Cancel stops.
    next: Option<Activity>,
    /// Ended by a file dialog that may have failed. It goes on in the path box if the user asks.
    resumable: Option<Activity>,
    /// These conversations go on when their system dialogs, which the user has left open, give a path.
    set_aside: Vec<(SystemDialog, Activity)>,
    to_open: VecDeque<FileToOpen>,
    /// Those found so far among files that were opened together.
    logs: Vec<PathBuf>,
}

impl Files {
    pub fn new(folders: Folders, uses_system_dialog: bool, background: &Background) -> Self {
        let background = background.clone();
        let context = FileContext {
            folders,
            uses_system_dialog,
            just_used: None,
            types_next_path: false,
            interruption: None,
            background,
        };
        Self {
            context,
            activity: None,
            next: None,
            resumable: None,
            set_aside: Vec::new(),
            to_open: VecDeque::new(),
            logs: Vec::new(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.activity.is_some() || !self.to_open.is_empty()
    }

    fn begin(&mut self, activity: Activity) {
        self.resumable = None;
        self.context.types_next_path = false;
        if self.activity.as_ref().is_some_and(Activity::is_writing) {
            self.next = Some(activity);
        } else {
            self.activity = Some(activity);
        }
    }

    pub fn choose_and_open(&mut self) {
        self.begin(Activity::Opening(Opening::choose(&self.context)));
    }

    pub fn choose_and_show_reading(&mut self) {
        self.begin(Activity::ChoosingToRead(PathChooser::browse(Purpose::Open, &self.context)));
    }

    /// One after another, once nothing else is going on.
    pub fn open(&mut self, paths: Vec<PathBuf>, role: TabRole) {
        let is_only_one = paths.len() == 1 && role == TabRole::Own;
        let on_failure = if is_only_one { OnFailure::AskAgain } else { OnFailure::Notice };
        self.to_open.extend(paths.into_iter().map(|path| FileToOpen::new(path, role, on_failure)));
    }

    /// Opens a file whose reading the user has seen and accepted.
    pub fn open_as_read(&mut self, path: PathBuf, choices: Choices) {
        let file = FileToOpen::new(path, TabRole::Own, OnFailure::Notice);
        self.to_open.push_back(FileToOpen { choices, is_reviewed: true, ..file });
    }

    pub fn reload(&mut self, worlds: &Worlds) {
        if let Some(opening) = Opening::reload(worlds, &self.context) {
            self.begin(Activity::Opening(opening));
        }
    }

    pub fn save(&mut self, world: WorldId) {
        self.begin(Activity::Saving(Saving::new(world, Part::InView, Destination::OwnFile, None)));
    }

    pub fn save_as(&mut self, world: WorldId, format: Option<Format>) {
        self.begin(Activity::Saving(Saving::new(world, Part::InView, Destination::Ask, format)));
    }

    pub fn save_last_edit(&mut self, world: WorldId) {
        self.begin(Activity::Saving(Saving::new(world, Part::LastEdit, Destination::Ask, None)));
    }

    pub fn close_tab(&mut self, world: WorldId) {
        self.begin(Activity::Closing(Closing::new(Goal::CloseTab(world))));
    }

    pub fn quit(&mut self) {
        self.to_open.clear();
        self.begin(Activity::Closing(Closing::new(Goal::Quit)));
    }

    pub fn fetch(&mut self, wanted_for: PathPurpose) {
        let purpose = match wanted_for {
            PathPurpose::Log | PathPurpose::Start | PathPurpose::Script => Purpose::Open,
            PathPurpose::LibraryFolder | PathPurpose::LogFolder | PathPurpose::Kit => Purpose::Folder,
        };
        self.begin(Activity::Fetching(wanted_for, PathChooser::browse(purpose, &self.context)));
    }

    pub fn export(&mut self, export: Export) {
        self.begin(Activity::Exporting(Exporting::new(export, &self.context)));
    }

    /// Makes the conversation that has just begun ask for its path in the path box.
    pub fn use_path_box(&mut self) {
        self.context.types_next_path = true;
    }

    pub fn type_path(&mut self) {
        if let Some(mut activity) = self.resumable.take() {
            if let Activity::Closing(closing) = &mut activity {
                closing.forget_answers();
            }
            self.begin(activity);
        }
    }

    /// `notices` are the window's, and stay whichever tab is shown.
    pub fn show(
        &mut self,
        ctx: &Context,
        worlds: &mut Worlds,
        storage: Option<&Storage>,
        preferences: &mut Preferences,
        notices: &mut Notices,
    ) -> Option<Outcome> {
        if self.activity.is_none() {
            self.activity = self.take_answered(worlds, notices);
        }
        if self.activity.is_none() {
            let Some(file) = self.to_open.pop_front() else {
                return (!self.logs.is_empty()).then(|| Outcome::Logs(mem::take(&mut self.logs)));
            };
            self.activity = Some(Activity::Opening(Opening::open(file, worlds, &self.context)));
        }
        let context = &mut self.context;
        let reply = match self.activity.as_mut()? {
            Activity::Opening(opening) => {
                let reply = opening.show(ctx, context, worlds, preferences);
                // Whoever gives up on a rule file has given up on one file, and not on those after it.
                if matches!(reply, Err(NoReply::Cancelled)) && !opening.is_finding_rule() {
                    self.to_open.clear();
                }
                reply.map(|opened| {
                    match opened {
                        Opened::Shown => {}
                        Opened::Collection(collection, path, purpose) => {
                            return Some(Outcome::Collection(collection, path, purpose));
                        }
                        Opened::InDoubt(path) => return Some(Outcome::Reading(path)),
                        Opened::Unread(path, problem) => {
                            notices.offer(Severity::Error, problem, "Show the reading…", Action::ShowFileReading(path));
                        }
                        Opened::Log(path) => self.logs.push(path),
                        Opened::Failed(problem) => notices.add(Severity::Error, problem),
                    }
                    None
                })
            }
            Activity::Saving(saving) => saving.show(ctx, context, worlds).map(|()| None),
            Activity::Closing(closing) => {
                closing.show(ctx, context, worlds, storage).map(|goal| (goal == Goal::Quit).then_some(Outcome::Quit))
            }
            Activity::Exporting(exporting) => exporting.show(ctx, context).map(|path| {
                worlds.active_mut().notices.add(Severity::Passing, format!("Wrote {}.", path.display()));
                None
            }),
            Activity::ChoosingToRead(chooser) => {
                chooser.show(ctx, context).map(|(path, _)| Some(Outcome::Reading(context.folders.find(&path))))
            }
            Activity::Fetching(wanted_for, chooser) => {
                chooser.show(ctx, context).map(|(path, _)| Some(Outcome::Fetched(*wanted_for, path)))
            }
        };
        if let Some(path) = context.just_used.take() {
            preferences.add_recent(&path);
        }
        if matches!(reply, Err(NoReply::Pending)) {
            return None;
        }
        let ended = mem::replace(&mut self.activity, self.next.take());
        match context.interruption.take() {
            Some(Interruption::NoPath) => {
                self.resumable = ended;
                let notices = &mut worlds.active_mut().notices;
                notices.offer(Severity::Passing, "No file was chosen.", "Type a path", Action::TypePath);
            }
            Some(Interruption::DialogLeftOpen(dialog)) => {
                // The user has gone back to work, so a later Save must write the file and close nothing.
                let waiting = match ended {
                    Some(Activity::Closing(closing)) => closing.into_saving().map(Activity::Saving),
                    other => other,
                };
                self.set_aside.extend(waiting.map(|activity| (dialog, activity)));
            }
            None => {}
        }
        ctx.request_repaint();
        reply.ok().flatten()
    }

    /// Takes a conversation that was set aside and whose system dialog has now given a path.
    fn take_answered(&mut self, worlds: &mut Worlds, notices: &mut Notices) -> Option<Activity> {
        self.set_aside.retain(|(dialog, _)| dialog.is_open() || dialog.chosen_path().is_some());
        let index = self.set_aside.iter().position(|(dialog, _)| dialog.chosen_path().is_some())?;
        let (_, activity) = self.set_aside.remove(index);
        if let Activity::Saving(saving) = &activity {
            if worlds.get_mut(saving.world()).is_none() {
                notices.add(Severity::Error, "Nothing was saved, because that file dialog's tab has been closed.");
            }
            worlds.activate(saving.world());
        }
        Some(activity)
    }
}
