//! What a widget or a key asks of the window.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::command::Command;
use crate::app::preferences::Speed;
use crate::document::{Edit, Request};
use crate::formats::Collection;
use crate::formats::drawing::Choices;
use crate::library::{Entry, Example};
use crate::life::{Point, Progress, Rect, Topology, WorldState};
use crate::search::Appearance;

/// A pattern that a menu or the Library offers.
#[derive(Clone)]
pub enum PatternSource {
    Entry(&'static Entry),
    Example(Example),
    File(PathBuf),
    /// By its place among the collection's names.
    Member(Arc<Collection>, usize),
}

#[derive(Clone)]
pub enum Action {
    Command(Command),
    Request(Request),
    /// An arrow key, as a step of one cell, and whether Shift was down.
    Arrow(Point, bool),
    /// Text has arrived from the clipboard.
    Pasted(String),
    PastedInPlace(String),
    /// Backs out of one thing: a paste, long work, the selection or a run.
    Escape,
    /// Gives the keyboard to the field of the page on show.
    FocusPage,
    Jump(u128),
    SetSpeed(Speed),
    /// Generations a frame.
    SetStride(u128),
    /// Puts this cell in the middle of the view.
    Centre(Point),
    OpenSoup(Arc<Appearance>),
    CancelWork,
    NewWorld(Topology),
    OpenFile(PathBuf),
    /// Shows this file's text beside the cells that Petri makes of it.
    ShowFileReading(PathBuf),
    /// Does the same for the log whose answer is shown.
    ShowLogReading,
    /// Opens a file with the layout that the user has accepted.
    OpenAsRead(PathBuf, Box<Choices>),
    /// Checks the logs again with the layout that the user has accepted.
    CheckAsRead(Box<Choices>),
    OpenGrid(WorldState),
    /// A notice on whichever world is then active.
    Advise(&'static str),
    CheckLog(PathBuf),
    /// Opens a pattern in the one tab that such patterns share.
    Preview(PatternSource),
    /// The user has chosen this pattern of a collection.
    Choose(Arc<Collection>, usize, PasteUse),
    AddToLibrary(PathBuf),
    /// By its place in the introduction.
    ShowLesson(usize),
    /// By its place in the strip.
    ShowTab(usize),
    CloseTab(usize),
    /// Asks in the window for the path that the system's dialog did not give.
    TypePath,
    SaveLastEdit,
    /// Takes a pattern in hand, to place like a paste.
    Stamp(PatternSource),
    /// A drag from the Library has ended.
    DropStamp,
    /// Selects these cells and brings them into view.
    Reveal(Rect),
    Export(Export),
    /// Something to tell the user, in passing.
    Hint(&'static str),
}

impl Action {
    pub fn command(command: impl Into<Command>) -> Self {
        Self::Command(command.into())
    }

    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Request(request) = self { request.edit() } else { None }
    }
}

type Fill = dyn Fn(&mut dyn Write, &Progress) -> io::Result<()> + Send + Sync;

/// Something other than the world itself, to write to a file.
#[derive(Clone)]
pub struct Export {
    /// Without an extension.
    pub name: String,
    pub kind: (&'static str, &'static [&'static str]),
    pub fill: Arc<Fill>,
}

/// What text or a pattern is being read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteUse {
    Paste,
    InPlace,
    Open,
    Preview,
    Log,
}
