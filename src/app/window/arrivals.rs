//! Takes in what arrives from outside the widgets: keys, dropped files, pasted text and the results of file operations.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, ViewportCommand};

use super::{Phase, Window};
use crate::app::canvas::Canvas;
use crate::app::clipboard::Received;
use crate::app::commands::{Action, FileCommand, PasteUse, take_key_actions};
use crate::app::dialogs::ChoiceDialog;
use crate::app::files::FileOutcome;
use crate::app::notices::Severity;
use crate::app::open_world::TabRole;
use crate::app::panels::{Arrangement, Logs};
use crate::app::widgets::sentence;
use crate::formats::{Collection, Unpacked};

impl Window {
    pub(super) fn take_input(&mut self, ctx: &Context) {
        self.panels.menu_keys.watch(ctx, &self.keymap);
        if !self.is_covered(ctx) {
            let has_selection = self.worlds.active().canvas.editor.selection.is_some();
            let actions = take_key_actions(ctx, Canvas::id(), &self.keymap, has_selection);
            self.perform_all(ctx, actions);
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.files.open(dropped, TabRole::Own);
        #[cfg(target_os = "macos")]
        self.files.open(crate::app::macos::take_opened(ctx), TabRole::Own);
    }

    /// Finishes any copy, and opens, pastes or checks whatever pasted text has been parsed.
    pub(super) fn poll_clipboard(&mut self, ctx: &Context) {
        let notices = &mut self.worlds.active_mut().notices;
        self.clipboard.update(ctx, notices);
        // A paste may open a tab, which must not happen while the user is being asked about another tab.
        if self.files.is_active() {
            return;
        }
        let (unpacked, purpose) = match self.clipboard.take_received(notices) {
            Some((Received::Patterns(unpacked), purpose)) => (unpacked, purpose),
            Some((Received::Log(text), _)) => return self.file_handler(ctx).check(Logs::Text(text)),
            Some((Received::MissingRule(cause), _)) => {
                let text = format!("{} Open that file to add it, and then try again.", sentence(cause));
                return notices.offer(Severity::Error, text, "Find it…", Action::command(FileCommand::Open));
            }
            None => return,
        };
        self.panels.wide.close();
        match (unpacked, purpose) {
            (Unpacked::Collection(collection), _) => self.offer(collection, None, purpose),
            (Unpacked::Pattern(contents), PasteUse::Open) => {
                _ = self.worlds.open(*contents, None, TabRole::Own, &self.preferences)
            }
            (Unpacked::Pattern(contents), PasteUse::Preview) => {
                _ = self.worlds.open(*contents, None, TabRole::Preview, &self.preferences)
            }
            (Unpacked::Pattern(contents), PasteUse::InPlace) => match self.worlds.active_mut() {
                world if self.pasted_into == Some(world.id()) => world.paste_in_place(&contents),
                world => world.notices.add(Severity::Passing, "Nothing was pasted, since you had left that tab."),
            },
            (Unpacked::Pattern(contents), PasteUse::Paste | PasteUse::Log) => {
                self.worlds.active_mut().start_paste(*contents)
            }
        }
    }

    /// Lets the user choose a pattern from `collection`. If there is only one pattern, it is read without asking.
    fn offer(&mut self, collection: Collection, path: Option<PathBuf>, purpose: PasteUse) {
        let collection = Arc::new(collection);
        if collection.names().len() == 1 {
            self.clipboard.read_member(collection, 0, purpose);
        } else {
            self.choices.push_back(ChoiceDialog::new(collection, path, purpose));
        }
    }

    pub(super) fn show_files(&mut self, ctx: &Context) {
        let storage = self.storage.as_ref();
        match self.files.show(ctx, &mut self.worlds, storage, &mut self.preferences, &mut self.notices) {
            Some(FileOutcome::PathChosen(purpose, path)) => self.file_handler(ctx).use_path(purpose, path),
            Some(FileOutcome::Collection(collection, path, purpose)) => self.offer(collection, Some(path), purpose),
            Some(FileOutcome::Logs(paths)) => self.file_handler(ctx).check(Logs::Files(paths)),
            Some(FileOutcome::Reading(path)) => self.perform(ctx, Action::ShowFileReading(path)),
            Some(FileOutcome::Quit) => {
                self.phase = Phase::Quitting;
                // Otherwise the next start would be in full screen.
                self.panels.arrange(ctx, Arrangement::Working);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }
}
