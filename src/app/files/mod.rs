//! Opens, saves and closes worlds, in conversations of dialogs that never block the window and never lose work.
//!
//! Each job is an `async fn` that reads from top to bottom, and `conversation` runs it a little in each frame.
//! [`Files`] decides which conversation has the window.

mod chooser;
mod closing;
mod context;
mod conversation;
mod exporting;
mod finding;
mod folders;
mod opening;
mod outcome;
mod picker;
mod save_plan;
mod saving;
mod writing;

use std::collections::VecDeque;
use std::mem;
use std::path::{Path, PathBuf};

use egui::Context;

use self::chooser::choose_path;
use self::context::FileContext;
use self::conversation::{Cancelled, Conversation, Interruption, RunningConversation, Stop, WindowParts};
use self::finding::{FileToOpen, OnFailure};
use self::opening::ReadingFor;
use self::picker::{DialogPurpose, SystemDialog};
use self::saving::{SaveRequest, SavedGeneration};
use crate::app::background::Background;
use crate::app::commands::{Action, Export, FolderExport, MarksExport};
use crate::app::notices::{Notices, Severity};
use crate::app::open_world::{TabRole, WorldId, Worlds};
use crate::app::preferences::Preferences;
use crate::app::storage::Storage;
use crate::formats::Format;
use crate::formats::drawing::Choices;

pub use folders::Folders;
pub use outcome::{FileOutcome, PathPurpose};

/// One conversation about files. The job that *has the window* is the one that may show its dialogs.
struct FileJob {
    conversation: RunningConversation<Option<FileOutcome>>,
    /// Cancelling the opening of one file also cancels the files that are waiting behind it.
    is_opening: bool,
}

pub struct Files {
    context: FileContext,
    background: Background,
    /// The job that has the window.
    current: Option<FileJob>,
    /// A job that was asked for while a file was being written.
    next: Option<FileJob>,
    /// A job whose file dialog gave no path. It goes on in the path box if the user asks.
    resumable: Option<FileJob>,
    /// These jobs go on when their system dialogs, which the user has left open, give a path.
    set_aside: Vec<(SystemDialog, FileJob)>,
    /// The files that are waiting to be opened, one at a time.
    to_open: VecDeque<FileToOpen>,
}

impl Files {
    pub fn new(folders: Folders, uses_system_dialog: bool, background: &Background) -> Self {
        Self {
            context: FileContext { folders, uses_system_dialog, types_next_path: false, logs: Vec::new() },
            background: background.clone(),
            current: None,
            next: None,
            resumable: None,
            set_aside: Vec::new(),
            to_open: VecDeque::new(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.current.is_some() || !self.to_open.is_empty()
    }

    /// Gives the window to `job`, which cancels the current one. If a file is being written, `job` waits for that.
    fn begin_job(&mut self, job: FileJob) {
        self.resumable = None;
        self.context.types_next_path = false;
        if self.current.as_ref().is_some_and(|current| current.conversation.is_writing()) {
            self.next = Some(job);
        } else {
            self.current = Some(job);
        }
    }

    /// Begins a conversation whose result is for the window to act on.
    fn begin_for_window(&mut self, run: impl AsyncFnOnce(&Conversation) -> Result<FileOutcome, Cancelled> + 'static) {
        let conversation =
            RunningConversation::new(&self.background, async |conversation| run(conversation).await.map(Some));
        self.begin_job(FileJob { conversation, is_opening: false });
    }

    /// Begins a conversation that leaves nothing for the window to do.
    fn begin(&mut self, run: impl AsyncFnOnce(&Conversation) -> Result<(), Cancelled> + 'static) {
        let conversation =
            RunningConversation::new(&self.background, async |conversation| run(conversation).await.map(|()| None));
        self.begin_job(FileJob { conversation, is_opening: false });
    }

    fn opening_job(&self, file: FileToOpen, reason: ReadingFor) -> FileJob {
        let conversation = RunningConversation::new(&self.background, async move |conversation| {
            opening::open(conversation, file, reason).await
        });
        FileJob { conversation, is_opening: true }
    }

    pub fn choose_and_open(&mut self) {
        let conversation = RunningConversation::new(&self.background, opening::choose_and_open);
        self.begin_job(FileJob { conversation, is_opening: true });
    }

    /// Asks for a file, and has the window show how its layout would be read before it opens.
    pub fn choose_and_show_reading(&mut self) {
        self.begin_for_window(async |conversation| {
            Ok(FileOutcome::Reading(choose_path(conversation, DialogPurpose::Open).await?.path))
        });
    }

    /// Opens the files one after another, once no other job has the window.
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

    /// Reads the file of the world on show again, if it has one.
    pub fn reload(&mut self, worlds: &Worlds) {
        let world = worlds.active();
        let Some(link) = &world.snapshot().file else { return };
        let file = FileToOpen::new(link.path.clone(), world.role(), OnFailure::Notice);
        let file = FileToOpen { choices: world.read_with.clone(), ..file };
        self.begin_job(self.opening_job(file, ReadingFor::Reloading(world.id())));
    }

    pub fn save(&mut self, world: WorldId) {
        self.begin(async move |conversation| SaveRequest::new(world, SavedGeneration::InView).save(conversation).await);
    }

    pub fn save_as(&mut self, world: WorldId, format: Option<Format>) {
        self.begin(async move |conversation| {
            SaveRequest { world, part: SavedGeneration::InView, format }.save_as(conversation).await
        });
    }

    pub fn save_last_edit(&mut self, world: WorldId) {
        self.begin(async move |conversation| {
            SaveRequest::new(world, SavedGeneration::LastEdit).save_as(conversation).await
        });
    }

    pub fn close_tab(&mut self, world: WorldId) {
        self.begin(async move |conversation| closing::close_tab(conversation, world).await);
    }

    /// Asks about unsaved edits, and about each of `marks`, and then has the window close.
    pub fn quit(&mut self, marks: Vec<MarksExport>) {
        self.to_open.clear();
        self.begin_for_window(async |conversation| {
            for marks in marks {
                closing::offer_to_export(conversation, marks).await?;
            }
            closing::prepare_to_quit(conversation).await.map(|()| FileOutcome::Quit)
        });
    }

    /// Asks the user for a path, and passes it to the window.
    pub fn ask_for_path(&mut self, wanted_for: PathPurpose) {
        let purpose = match wanted_for {
            PathPurpose::Log
            | PathPurpose::Start
            | PathPurpose::Program
            | PathPurpose::ClassZip
            | PathPurpose::Script => DialogPurpose::Open,
            PathPurpose::LibraryFolder | PathPurpose::LogFolder | PathPurpose::ClassFolder => DialogPurpose::Folder,
        };
        self.begin_for_window(async move |conversation| {
            let path = choose_path(conversation, purpose).await?.path;
            let folder = path.parent().map(Path::to_owned);
            if matches!(wanted_for, PathPurpose::Program | PathPurpose::ClassZip | PathPurpose::ClassFolder) {
                conversation.with(|window| window.files.folders.last = folder).await;
            }
            Ok(FileOutcome::PathChosen(wanted_for, path))
        });
    }

    pub fn export(&mut self, export: Export) {
        self.begin(async move |conversation| exporting::export(conversation, export).await);
    }

    pub fn export_marks(&mut self, marks: MarksExport) {
        self.begin(async move |conversation| exporting::export_marks(conversation, marks).await);
    }

    pub fn export_folder(&mut self, export: FolderExport) {
        self.begin(async move |conversation| exporting::export_folder(conversation, export).await);
    }

    /// Makes the conversation that has just begun ask for its path in the path box.
    pub fn use_path_box(&mut self) {
        self.context.types_next_path = true;
    }

    /// Takes up the job whose file dialog gave no path, and asks for the path in the path box.
    pub fn type_path(&mut self) {
        if let Some(job) = self.resumable.take() {
            self.begin_job(job);
        }
    }

    /// Runs the current job for one frame. `notices` are the window's own, which stay whichever tab is shown.
    pub fn show(
        &mut self,
        ctx: &Context,
        worlds: &mut Worlds,
        storage: Option<&Storage>,
        preferences: &mut Preferences,
        notices: &mut Notices,
    ) -> Option<FileOutcome> {
        let Some(mut job) = self.current.take().or_else(|| self.take_waiting_job()) else {
            let logs = mem::take(&mut self.context.logs);
            return (!logs.is_empty()).then_some(FileOutcome::Logs(logs));
        };
        let mut window = WindowParts { ctx, worlds, storage, preferences, notices, files: &mut self.context };
        let Some(stop) = job.conversation.advance(&mut window) else {
            self.current = Some(job);
            return None;
        };
        self.current = self.next.take();
        ctx.request_repaint();
        match stop {
            Stop::Ended(Ok(outcome)) => return outcome,
            Stop::Ended(Err(Cancelled)) if job.is_opening => self.to_open.clear(),
            Stop::Ended(Err(Cancelled)) => {}
            Stop::Interrupted(Interruption::NoPath) => {
                self.resumable = Some(job);
                let notices = &mut worlds.active_mut().notices;
                notices.offer(Severity::Passing, "No file was chosen.", "Type a path", Action::TypePath);
            }
            Stop::Interrupted(Interruption::DialogLeftOpen(dialog)) => self.set_aside.push((dialog, job)),
        }
        None
    }

    /// Takes a job whose system dialog has given a path since it was set aside, or else the next file to open.
    fn take_waiting_job(&mut self) -> Option<FileJob> {
        self.set_aside.retain(|(dialog, _)| dialog.is_open() || dialog.chosen_path().is_some());
        if let Some(index) = self.set_aside.iter().position(|(dialog, _)| dialog.chosen_path().is_some()) {
            let (_, job) = self.set_aside.remove(index);
            return Some(job);
        }
        let file = self.to_open.pop_front()?;
        Some(self.opening_job(file, ReadingFor::Opening))
    }
}
