//! Defines `Action`, which is something that a widget or a key asks the window to do.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::command::{Command, Discovery, RunCommand};
use crate::app::preferences::{KeySettings, Speed};
use crate::document::{Request, Source};
use crate::formats::drawing::Choices;
use crate::formats::{Collection, Contents, WriteError};
use crate::library::{Entry, Example, Word};
use crate::life::{Cells, Point, Progress, Rect, State, WorldState};
use crate::search::Appearance;

/// A pattern that a menu or the Library offers.
#[derive(Clone)]
pub enum PatternSource {
    Entry(&'static Entry),
    Example(Example),
    File(PathBuf),
    /// One pattern of a collection, such as a zip archive. The number is an index into the collection's names.
    Member(Arc<Collection>, usize),
}

#[derive(Clone)]
pub enum Action {
    Command(Command),
    /// Sends this request to the active world.
    Request(Request),
    /// An arrow key was pressed. The fields are its direction, as a step of one cell, and whether Shift was down.
    Arrow(Point, bool),
    /// Text has arrived from the clipboard.
    Pasted(String),
    /// Text has arrived from the clipboard, and its cells are to go back where they were copied from.
    PastedInPlace(String),
    /// Cancels one thing, as Esc does: a paste, long work, the selection or a run.
    Escape,
    /// A presenter's clicker, or Page Down or Page Up, was pressed. The command is Step or Back, which the key means
    /// outside the introduction.
    Clicker(RunCommand),
    /// Gives the keyboard focus to the text field of the page that the right panel shows.
    FocusPage,
    /// Goes to this generation.
    Jump(u128),
    SetSpeed(Speed),
    /// Sets the number of generations by which each frame of a run advances.
    SetStride(u128),
    /// Puts this cell in the middle of the view.
    Centre(Point),
    /// Opens a soup (a random start) that a search has found.
    OpenSoup(Arc<Appearance>),
    /// Opens something that a search has found. The tab offers the way back to that search's page.
    OpenFind(Discovery, Box<Source>),
    /// Shows this search's page with the finds that it has, and starts no new search.
    ShowFinds(Discovery),
    /// Pastes these cells where they lie, and goes back to the world.
    AddInPlace(Cells),
    /// Searches for collisions of gliders that make this object from the Library.
    Make(&'static Entry),
    /// Gives this state of the active world's rule a colour, or else its usual one.
    SetStateColour(State, Option<[u8; 3]>),
    SetKeys(Box<KeySettings>),
    /// Runs the script of this name from the user's own folder.
    RunOwnScript(Arc<str>),
    /// Keeps the Script page's code in the user's own folder, under this name.
    AddOwnScript(Arc<str>),
    /// Moves the selection, or else all the cells, by this offset.
    Shift(Point),
    CancelWork,
    OpenFile(PathBuf),
    /// Shows this file's text beside the cells that Petri reads from it.
    ShowFileReading(PathBuf),
    /// Shows the text of the log that is selected on the Check page, beside the grids that Petri reads from it.
    ShowLogReading,
    /// Opens a file with the layout that the user has accepted.
    OpenAsRead(PathBuf, Box<Choices>),
    /// Checks the logs again with the layout that the user has accepted.
    CheckAsRead(Box<Choices>),
    /// Opens this world in a tab of its own.
    OpenGrid(WorldState),
    /// Opens a start on which a program goes wrong, with Explain on.
    ExplainStart(WorldState),
    /// Shows this advice as a notice, on whichever world is active when the action is performed.
    Advise(&'static str),
    CheckLog(PathBuf),
    /// Opens a pattern in the preview tab, which is reused for the next pattern unless the user edits it.
    Preview(PatternSource),
    /// Reads the pattern that the user has chosen from a collection. The number is the pattern's index.
    Choose(Arc<Collection>, usize, PasteUse),
    AddToLibrary(PathBuf),
    /// Opens the lesson with this index in the introduction.
    ShowLesson(usize),
    /// Opens the challenge with this index in the list of challenges.
    ShowChallenge(usize),
    /// Switches to the tab with this index in the tab strip.
    ShowTab(usize),
    CloseTab(usize),
    /// Asks the user to type a path, after the system's file dialog has given none.
    TypePath,
    SaveLastEdit,
    /// Makes a pattern follow the pointer, so that the user can place it like a paste.
    Stamp(PatternSource),
    /// Makes these cells follow the pointer, as `Stamp` does.
    Place(Box<Contents>),
    /// Shows the dialog that defines this word.
    ShowWord(&'static Word),
    /// Opens this word's example in a tab of its own.
    OpenExampleOf(&'static Word),
    /// A drag from the Library has ended.
    DropStamp,
    /// Selects these cells and brings them into view.
    Reveal(Rect),
    Export(Export),
    ExportMarks(MarksExport),
    ExportFolder(FolderExport),
    /// Shows this text as a notice that soon goes away.
    Hint(&'static str),
}

impl Action {
    pub fn command(command: impl Into<Command>) -> Self {
        Self::Command(command.into())
    }
}

type Fill = dyn Fn(&mut dyn Write, &Progress) -> io::Result<()> + Send + Sync;

/// A file to write that holds something other than the world itself, such as a picture or a table.
#[derive(Clone)]
pub struct Export {
    /// The suggested name of the file, without an extension.
    pub name: String,
    /// The name of the file type, and its extensions.
    pub kind: (&'static str, &'static [&'static str]),
    /// Writes the file's contents.
    pub fill: Arc<Fill>,
}

impl Export {
    pub fn csv(name: impl Into<String>, fill: Arc<Fill>) -> Self {
        Self { name: name.into(), kind: ("CSV table", &["csv"]), fill }
    }
}

/// The export of a class's marks, which are lost when the window closes.
#[derive(Clone)]
pub struct MarksExport {
    pub class_name: String,
    pub export: Export,
    /// Whether the class was still being graded when the export was made.
    pub is_partial: bool,
    /// Whether the export has been written to a file.
    pub is_written: Arc<AtomicBool>,
}

type FillFolder = dyn Fn(&Path, &Progress) -> Result<String, WriteError> + Send + Sync;

/// Several files to write into one folder, such as a class's feedback.
#[derive(Clone)]
pub struct FolderExport {
    /// The end of the names of any files that the export may replace. The user is asked before that happens.
    pub replaced_suffix: Option<&'static str>,
    /// Writes the files, and returns a sentence that says what was written.
    pub fill: Arc<FillFolder>,
}

/// The purpose for which a text or a pattern is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteUse {
    Paste,
    /// The cells are pasted back where they were copied from.
    InPlace,
    Open,
    Preview,
    /// The text is the output of a Life program, and is to be checked.
    Log,
}
