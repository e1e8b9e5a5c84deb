//! Copies patterns to the system clipboard and pastes them from it. The text is written and parsed off the window's
//! thread.

mod text;

use std::collections::VecDeque;
use std::env;
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{ColorImage, Context, ViewportCommand};
use rustc_hash::FxBuildHasher;

use self::text::{excerpt, fitting_text};
use super::background::{Background, Task};
use super::commands::PasteUse;
use super::notices::{Notices, Severity};
use super::widgets::sentence;
use crate::analysis::log::{Likeness, likeness};
use crate::document::Selection;
use crate::formats::{self, Annotations, Collection, Format, Notes, ReadError, Unpacked, disk};
use crate::life::numbers::counted;
use crate::life::{MemoryBudget, Point, Progress, Rect, Share, WidePoint, WorldState};

/// The most text that may be copied on X11, whose clipboard hands text over in one request of under 16 MiB. Longer text
/// makes the program that pastes wait for ever.
const MOST_ON_X11: MemoryBudget = MemoryBudget::from_bytes((16 << 20) - 1024);
/// How many frames to wait for pasted text before the clipboard is taken to be empty. An empty clipboard never answers.
const FRAMES_TO_ANSWER: u8 = 4;

pub enum CopyStyle {
    Plain,
    /// The text has one character for each cell, dead cells included.
    Grid,
    /// The text is headed by these notes, and is wrapped in a forum's `[code]` tags.
    Forum(Arc<Notes>),
}

/// Where the cells of the last copy lay, for pasting them in place. The copied text leaves the position out, so that
/// other programs can paste the cells where they like.
#[derive(Clone, Copy)]
struct Origin {
    /// The hash of the copied text.
    text_hash: u64,
    corner: Point,
}

/// Hashes the words of `text` without the whitespace between them, because a clipboard may change line endings.
fn hash_of(text: &str) -> u64 {
    FxBuildHasher.hash_one(text.split_whitespace().collect::<Vec<_>>())
}

enum Copied {
    Text { text: String, origin: Option<Origin>, notice: String },
    Picture(ColorImage),
}

/// What pasted text or a pasted file turned out to hold.
pub enum Received {
    Patterns(Unpacked),
    Log(Arc<str>),
    /// A pattern whose rule file was not found, with the message that says so.
    MissingRule(String),
}

pub struct Clipboard {
    background: Background,
    copying: Option<Task<Copied>>,
    origin: Option<Origin>,
    /// Why the clipboard's text was asked for, and how many more frames to wait for it.
    asked: Option<(PasteUse, u8)>,
    /// The tasks that are parsing pasted text or files, oldest first, each with the use for its result.
    readings: VecDeque<(Task<Received>, PasteUse)>,
}

impl Clipboard {
    pub fn new(background: Background) -> Self {
        Self { background, copying: None, origin: None, asked: None, readings: VecDeque::new() }
    }

    /// Starts writing the selection, or the whole world, as text, with those of the world's `annotations` that go with
    /// it. [`Self::update`] puts the text on the clipboard.
    pub fn copy(
        &mut self,
        state: WorldState,
        annotations: Annotations,
        selection: Option<Selection>,
        style: CopyStyle,
    ) {
        let what = if selection.is_some() { "the selection".into() } else { counted(state.population(), "cell") };
        let mut room = self.background.budget().share(Share::Clipboard);
        if is_on_x11() {
            room = room.min(MOST_ON_X11);
        }
        let task = Task::spawn(&self.background, move |progress| {
            let asked = if let CopyStyle::Grid = style { Format::Grid } else { Format::Rle };
            let mut notes = if let CopyStyle::Forum(notes) = &style { Notes::clone(notes) } else { Notes::default() };
            notes.annotations = match &selection {
                _ if asked == Format::Grid => Annotations::default(),
                Some(selection) => selection.annotations_of(&annotations, &state.cells),
                None => annotations,
            };
            let (part, shift) = match &selection {
                Some(selection) => excerpt(&state, selection, asked)?,
                None => (state, WidePoint::default()),
            };
            let notes = notes.moved(shift);
            let (mut text, format) = fitting_text(&part, &notes, asked, room, progress)?;
            if let CopyStyle::Forum(_) = style {
                text = format!("[code]\n{text}[/code]\n");
            }
            let manner = if format == asked { "" } else { " as macrocell, which is shorter than RLE" };
            let notice = format!("Copied {what}{manner}.");
            let bounds = part.cells.moved(WidePoint::default() - shift).bounds();
            let origin = bounds.map(|bounds| Origin { text_hash: hash_of(&text), corner: bounds.top_left() });
            Ok(Copied::Text { text, origin, notice })
        });
        self.copying = Some(task);
    }

    /// Asks the system for the clipboard's text. The text arrives later in a paste event, and should then be passed to
    /// [`Self::receive`].
    pub fn ask(&mut self, ctx: &Context, purpose: PasteUse) {
        self.asked = Some((purpose, FRAMES_TO_ANSWER));
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub fn copy_picture(&mut self, draw: impl FnOnce(&Progress) -> Result<ColorImage, String> + Send + 'static) {
        self.copying = Some(Task::spawn(&self.background, |progress| draw(progress).map(Copied::Picture)));
    }

    /// Reads a file as if it had been pasted.
    pub fn paste_file(&mut self, path: PathBuf) {
        let rules = self.background.rules.beside(&path);
        self.start_reading(PasteUse::Paste, move |budget, progress| {
            formats::unpack(disk::open_file(&path)?, &rules, budget, progress).map(Received::Patterns)
        });
    }

    /// Starts reading the pattern at `index` of a file that holds several.
    pub fn read_member(&mut self, collection: Arc<Collection>, index: usize, purpose: PasteUse) {
        self.start_reading(purpose, move |budget, progress| {
            Ok(Received::Patterns(Unpacked::Pattern(Box::new(collection.read(index, budget, progress)?))))
        });
    }

    fn start_reading(
        &mut self,
        purpose: PasteUse,
        read: impl FnOnce(MemoryBudget, &Progress) -> Result<Received, ReadError> + Send + 'static,
    ) {
        // Only the last of several pastes or previews is wanted.
        self.readings.retain(|&(_, earlier)| earlier != purpose || purpose == PasteUse::Open);
        let budget = self.background.budget();
        let rules = self.background.rules.clone();
        let task = Task::spawn(&self.background, move |progress| match read(budget, progress) {
            Ok(Received::Patterns(Unpacked::Pattern(mut contents))) => {
                formats::keep_rule_file(&mut contents, &rules, progress);
                Ok(Received::Patterns(Unpacked::Pattern(contents)))
            }
            Err(error) if error.wants_rule_file() => Ok(Received::MissingRule(error.to_string())),
            outcome => outcome.map_err(|error| error.to_string()),
        });
        self.readings.push_back((task, purpose));
    }

    pub fn is_awaiting_text(&self) -> bool {
        self.asked.is_some()
    }

    /// Returns the purpose that was given to [`Self::ask`], if text is still awaited, and stops waiting.
    pub fn take_purpose(&mut self) -> Option<PasteUse> {
        self.asked.take().map(|(purpose, _)| purpose)
    }

    /// Starts parsing pasted `text`, for [`Self::take_received`]. If the text is Petri's own last copy and is to be
    /// pasted in place, its cells are moved back to where they were copied from.
    pub fn receive(&mut self, text: String, purpose: PasteUse) {
        let rules = self.background.rules.clone();
        let origin = if purpose == PasteUse::InPlace { self.origin } else { None };
        self.start_reading(purpose, move |budget, progress| {
            if let Likeness::Log = likeness(text.as_bytes(), budget, progress) {
                return Ok(Received::Log(text.into()));
            }
            let mut unpacked = formats::unpack(text.as_bytes(), &rules, budget, progress)?;
            if let Unpacked::Pattern(contents) = &mut unpacked
                && let Some(origin) = origin
                && origin.text_hash == hash_of(&text)
            {
                let cells = &mut contents.state.cells;
                let corner = cells.bounds().map_or(origin.corner, Rect::top_left);
                let shift = WidePoint::from(origin.corner) - corner.into();
                *cells = cells.moved(shift);
                contents.notes.annotations = contents.notes.annotations.moved(shift);
            }
            Ok(Received::Patterns(unpacked))
        });
    }

    /// Puts a finished copy on the clipboard, and gives up on pasted text that has not come. Call this once a frame.
    pub fn update(&mut self, ctx: &Context, notices: &mut Notices) {
        match Task::take_finished(&mut self.copying) {
            Some(Ok(Copied::Text { text, origin, notice })) => {
                self.origin = origin;
                ctx.copy_text(text);
                notices.add(Severity::Passing, notice);
            }
            Some(Ok(Copied::Picture(image))) => {
                ctx.copy_image(image);
                notices.add(Severity::Passing, "Copied the picture.");
            }
            Some(Err(cause)) => notices.add(Severity::Error, format!("Nothing was copied. {}", sentence(cause))),
            None => {}
        }
        if let Some((purpose, frames)) = self.asked {
            self.asked = frames.checked_sub(1).map(|frames| (purpose, frames));
            if self.asked.is_none() {
                notices.add(Severity::Passing, "The clipboard holds no text.");
            }
            ctx.request_repaint();
        }
    }

    /// Returns the result of the oldest reading, if it has finished. A failure becomes a notice instead.
    pub fn take_received(&mut self, notices: &mut Notices) -> Option<(Received, PasteUse)> {
        let (task, _) = self.readings.front()?;
        let outcome = task.poll()?;
        let (_, purpose) = self.readings.pop_front()?;
        // The next reading may have finished already, so the window needs another frame to collect it.
        self.background.wake();
        match outcome {
            Ok(received) => Some((received, purpose)),
            Err(cause) => {
                notices.add(Severity::Error, format!("That could not be read as a pattern. {}", sentence(cause)));
                None
            }
        }
    }
}

/// Tells whether the window uses X11, by the same variables that winit goes by.
fn is_on_x11() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(all(unix, not(target_os = "macos"))) && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}
