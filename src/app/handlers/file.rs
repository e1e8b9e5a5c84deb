//! Carries out the file commands, and opens the patterns, logs and pasted text that arrive from elsewhere.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use crate::analysis::bounds_of;
use crate::analysis::log::write_reference;
use crate::app::background::Background;
use crate::app::clipboard::Clipboard;
use crate::app::commands::{Export, FileCommand, PasteUse, PatternSource, WidePage};
use crate::app::dialogs::{
    Dialog, NAME_SCRIPT, PictureDialog, PuzzleTab, ReadingDialog, ReadingSubject, SizeDialog, WorksheetDialog,
    options_as_on_screen, pace_on_screen,
};
use crate::app::files::{Files, PathPurpose};
use crate::app::notices::Severity;
use crate::app::open_world::{OpenWorld, TabRole, Worlds};
use crate::app::panels::{Logs, Panels};
use crate::app::preferences::{Page, Preferences};
use crate::app::widgets::sentence;
use crate::document::Source;
use crate::formats::{Contents, ReadError, names_its_format};
use crate::library::{Behaviour, Word};
use crate::life::numbers::{compact, grouped};
use crate::life::{MemoryBudget, WorldState};
use crate::picture::{PictureFormat, PictureOptions};
use crate::search::Appearance;

pub struct FileHandler<'a> {
    pub ctx: &'a Context,
    pub worlds: &'a mut Worlds,
    pub files: &'a mut Files,
    pub clipboard: &'a mut Clipboard,
    pub panels: &'a mut Panels,
    pub preferences: &'a mut Preferences,
    pub background: &'a Background,
}

impl FileHandler<'_> {
    /// Carries out `command`, and returns the dialog to show if the command needs one.
    pub fn perform(mut self, command: FileCommand) -> Option<Dialog> {
        let world = self.worlds.active();
        match command {
            FileCommand::New => {
                return Some(Dialog::Size(Box::new(SizeDialog::for_new_world(world.state(), self.background))));
            }
            FileCommand::NewTab => _ = self.worlds.add(Source::default(), TabRole::Placeholder),
            FileCommand::Open => self.files.choose_and_open(),
            FileCommand::OpenWithReading => self.files.choose_and_show_reading(),
            FileCommand::OpenClipboard => self.clipboard.ask(self.ctx, PasteUse::Open),
            FileCommand::Reload => self.files.reload(self.worlds),
            FileCommand::Save => self.files.save(world.id()),
            FileCommand::SaveAs => self.files.save_as(world.id(), None),
            FileCommand::SaveInFormat(format) => self.files.save_as(world.id(), Some(format)),
            FileCommand::OpenTypedPath => {
                self.files.choose_and_open();
                self.files.use_path_box();
            }
            FileCommand::SaveToTypedPath => {
                self.files.save_as(world.id(), None);
                self.files.use_path_box();
            }
            FileCommand::ExportPicture => return Some(self.picture_dialog(PictureFormat::Png)),
            FileCommand::MakeGif => return Some(self.picture_dialog(PictureFormat::Gif)),
            FileCommand::PrintWorksheet => return Some(self.worksheet_dialog()),
            FileCommand::ExportPopulation => self.files.export(population_table(world)),
            FileCommand::ExportLog => {
                self.files.export(reference_log(
                    world,
                    self.panels.wide.check.reference_length,
                    self.background.budget(),
                ));
            }
            FileCommand::TestProgram => self.files.ask_for_path(PathPurpose::Program),
            FileCommand::GradeZip => self.files.ask_for_path(PathPurpose::ClassZip),
            FileCommand::GradeFolder => self.files.ask_for_path(PathPurpose::ClassFolder),
            FileCommand::OpenLog => self.files.ask_for_path(PathPurpose::Log),
            FileCommand::PasteLog => {
                self.panels.wide.open(WidePage::Check, self.worlds);
                self.clipboard.ask(self.ctx, PasteUse::Log);
            }
            FileCommand::OpenLogFolder => self.files.ask_for_path(PathPurpose::LogFolder),
            FileCommand::ChooseStart => self.files.ask_for_path(PathPurpose::Start),
            FileCommand::MakeKit => self.files.export_folder(self.panels.wide.check.kit()),
            FileCommand::AddFolder => self.files.ask_for_path(PathPurpose::LibraryFolder),
            FileCommand::OpenScript => self.files.ask_for_path(PathPurpose::Script),
            FileCommand::SaveScript => self.files.export(script_file(self.preferences.script.clone())),
            FileCommand::AddScript => return Some(Dialog::OneLine(&NAME_SCRIPT, String::new())),
            FileCommand::CloseTab => self.files.close_tab(world.id()),
            FileCommand::Quit => self.files.quit(self.panels.wide.check.unexported_marks()),
        }
        None
    }

    /// Finishes the command that asked for `path`.
    pub fn use_path(self, purpose: PathPurpose, path: PathBuf) {
        match purpose {
            PathPurpose::Log | PathPurpose::LogFolder => self.check(Logs::Files(vec![path])),
            PathPurpose::Start => {
                self.panels.wide.check.terms.start = Some(path);
                self.panels.wide.open(WidePage::Check, self.worlds);
            }
            PathPurpose::Program => {
                self.panels.wide.check.open_program(path, self.background);
                self.show_check();
            }
            PathPurpose::ClassZip | PathPurpose::ClassFolder => {
                self.panels.wide.check.open_class(path, self.background);
                self.show_check();
            }
            PathPurpose::Script => {
                self.panels.right.script.open(path, self.background);
                self.panels.turn_to(Page::Script, self.preferences);
            }
            PathPurpose::LibraryFolder => {
                let folder = path.display().to_string();
                self.preferences.library_folders.retain(|known| *known != folder);
                self.preferences.library_folders.push(folder);
                self.panels.right.library.reveals_last_folder = true;
                if self.panels.wide.shown(self.worlds) != Some(WidePage::Gallery) {
                    self.panels.turn_to(Page::Library, self.preferences);
                }
            }
        }
    }

    /// Opens `logs` on the Check page, which compares them with the generations that Petri computes.
    pub fn check(self, logs: Logs) {
        self.panels.wide.check.open_logs(logs);
        self.show_check();
    }

    fn show_check(self) {
        // Warnings about the world's file would be mistaken for warnings about what is being checked.
        self.worlds.active_mut().notices.remove_warnings();
        self.panels.wide.open(WidePage::Check, self.worlds);
    }

    /// Returns the dialog that shows how the file at `path` is read. If a tab has that file open, the dialog starts
    /// from that tab's choices.
    pub fn file_reading(self, path: PathBuf) -> Dialog {
        let has_file = |world: &&OpenWorld| world.snapshot().file.as_ref().is_some_and(|file| file.path == path);
        let choices = self.worlds.all().iter().find(has_file).map(|world| world.read_with.clone()).unwrap_or_default();
        Dialog::Reading(Box::new(ReadingDialog::new(ReadingSubject::File(path), &choices, self.background)))
    }

    /// Returns the dialog that shows how the Check page's log is read, if there is a log to show.
    pub fn log_reading(self) -> Option<Dialog> {
        let check = &self.panels.wide.check;
        Some(Dialog::Reading(Box::new(ReadingDialog::new(
            check.reading_subject()?,
            &check.terms.layout,
            self.background,
        ))))
    }

    pub fn open_grid(self, state: WorldState) {
        self.worlds.add(Source { state, ..Source::default() }, TabRole::Own);
    }

    pub fn explain_start(self, state: WorldState) {
        let mut source = Source { state, ..Source::default() };
        source.notes.name = "Smallest start".into();
        if let Some(world) = self.worlds.add(source, TabRole::Own) {
            world.canvas.explainer.is_on = true;
        }
    }

    /// Previews a soup (a random start) from a search. If an object was found in it, the tab goes to that object.
    pub fn open_soup(self, found: &Appearance) {
        let mut source = Source { state: found.soup.clone(), ..Source::default() };
        source.notes.name = "Soup".into();
        let note = found
            .object
            .as_ref()
            .map(|seen| format!("{} appears at generation {}.", seen.apgcode, grouped(seen.generation)));
        source.notes.comments = note.unwrap_or_default();
        let Some(world) = self.worlds.add(source, TabRole::Preview) else { return };
        let Some(seen) = &found.object else { return };
        world.jump(seen.generation);
        if let Some(cells) = bounds_of(&seen.cells) {
            world.canvas.reveal(cells);
        }
    }

    pub fn preview(self, source: PatternSource) {
        let (contents, behaviour) = match source {
            PatternSource::File(path) => return self.files.open(vec![path], TabRole::Preview),
            PatternSource::Member(collection, index) => {
                return self.clipboard.read_member(collection, index, PasteUse::Preview);
            }
            PatternSource::Entry(entry) => (entry.open(), Some(entry.behaviour)),
            PatternSource::Example(example) => (example.open(), None),
        };
        self.open_built_in(contents, behaviour, TabRole::Preview);
    }

    /// Opens the example of `word`. It has a tab of its own, since the preview tab may hold the lesson or the pattern
    /// in which the user met the word.
    pub fn open_example_of(self, word: &Word) {
        self.open_built_in(word.open_example(), word.entry().map(|entry| entry.behaviour), TabRole::Own);
    }

    fn open_built_in(self, contents: Result<Contents, ReadError>, behaviour: Option<Behaviour>, role: TabRole) {
        match contents {
            Ok(contents) => {
                let world = self.worlds.open(contents, None, role, self.preferences);
                if let Some(world) = world
                    && let Some(behaviour) = behaviour
                {
                    world.set_speed_and_follow_for(behaviour);
                }
            }
            Err(error) => self.worlds.active_mut().notices.add(Severity::Error, sentence(error)),
        }
    }

    /// Handles `text` from the clipboard. The text is read as a pattern, unless a log was asked for, or the Check page
    /// is shown and the text does not name a pattern format.
    pub fn take_pasted(self, text: String) {
        let is_check_shown = self.panels.wide.shown(self.worlds) == Some(WidePage::Check);
        let unasked = if is_check_shown && !names_its_format(&text) { PasteUse::Log } else { PasteUse::Paste };
        let asked = self.clipboard.take_purpose();
        match asked.unwrap_or(unasked) {
            PasteUse::Log if asked.is_none() && self.panels.wide.check.holds_a_class() => {
                let advice = "To check a pasted log, close this class first with Check something else.";
                self.worlds.active_mut().notices.add(Severity::Passing, advice);
            }
            PasteUse::Log => self.check(Logs::Text(text.into())),
            purpose @ (PasteUse::Paste | PasteUse::InPlace | PasteUse::Open | PasteUse::Preview) => {
                self.clipboard.receive(text, purpose)
            }
        }
    }

    fn worksheet_dialog(&mut self) -> Dialog {
        self.worlds.active_mut().pause();
        let tab = |(index, world): (usize, &OpenWorld)| {
            let snapshot = world.snapshot();
            let name = match &snapshot.file {
                Some(_) if snapshot.notes.name.is_empty() => snapshot.file_stem(),
                _ => snapshot.notes.name.clone(),
            };
            let label = match snapshot.state.generation {
                0 => self.worlds.distinct_name(index),
                generation => format!("{}, at generation {}", self.worlds.distinct_name(index), compact(generation)),
            };
            PuzzleTab { label, name, state: snapshot.state.clone() }
        };
        let tabs = self.worlds.all().iter().enumerate().map(tab).collect();
        Dialog::Worksheet(Box::new(WorksheetDialog::new(tabs, self.worlds.active_index(), self.background.clone())))
    }

    fn picture_dialog(&mut self, format: PictureFormat) -> Dialog {
        let world = self.worlds.active_mut();
        let pace = pace_on_screen(world.speed(self.preferences), world.stride, world.playback().reached_speed());
        world.pause();
        // A GIF ignores a selection that exactly bounds the cells. Pasting leaves such a selection behind, and the
        // pattern's later generations may not fit inside it.
        let selection = world
            .canvas
            .editor
            .selection_bounds()
            .filter(|&selection| format == PictureFormat::Png || Some(selection) != world.state().cells.bounds());
        let options = PictureOptions {
            format,
            pace: Some(pace),
            // Explaining would give away the answer to a guess.
            explains: world.canvas.explainer.is_on && world.canvas.guess.is_none(),
            ..options_as_on_screen(self.ctx, self.preferences, world.snapshot(), selection)
        };
        let dialog =
            PictureDialog::new(Arc::clone(world.snapshot()), options, world.canvas.visible(), self.background.clone());
        Dialog::Picture(Box::new(dialog))
    }
}

fn script_file(code: String) -> Export {
    Export {
        name: "script".into(),
        kind: ("Rhai script", &["rhai"]),
        fill: Arc::new(move |out, _| out.write_all(code.as_bytes())),
    }
}

fn population_table(world: &OpenWorld) -> Export {
    let mut populations = world.populations().clone();
    populations.forget_after(world.snapshot().furthest);
    Export::csv(world.snapshot().file_stem(), Arc::new(move |out, _| populations.write_csv(out)))
}

fn reference_log(world: &OpenWorld, generations: u32, budget: MemoryBudget) -> Export {
    let state = world.state().clone();
    Export {
        name: format!("{} log", world.snapshot().file_stem()),
        kind: ("Text", &["txt"]),
        fill: Arc::new(move |out, progress| {
            write_reference(&state, generations, budget, out, progress).map_err(io::Error::other)
        }),
    }
}
