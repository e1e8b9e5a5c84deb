//! Carries out each `Action`, and passes each command to its handler.

use std::sync::Arc;

use egui::Context;

use super::Window;
use crate::app::challenges::show_challenge;
use crate::app::commands::{Action, Command, Keymap, PasteUse, RunCommand, WidePage};
use crate::app::dialogs::{Dialog, WordDialog};
use crate::app::files::PathPurpose;
use crate::app::handlers::{EditHandler, FileHandler, RunHandler, ViewHandler};
use crate::app::lessons::{clicker_action, show_lesson};
use crate::app::notices::Severity;
use crate::app::open_world::TabRole;
use crate::app::panels::{Arrangement, Logs};
use crate::app::widgets::sentence;
use crate::document::{Edit, PasteMode};
use crate::formats::Annotations;
use crate::life::Point;

impl Window {
    pub(super) fn perform_all(&mut self, ctx: &Context, actions: Vec<Action>) {
        for action in actions {
            self.perform(ctx, action);
            ctx.request_repaint();
        }
    }

    pub(super) fn perform(&mut self, ctx: &Context, action: Action) {
        let world = self.worlds.active_mut();
        if matches!(action, Action::Pasted(_) | Action::PastedInPlace(_)) {
            self.pasted_into = Some(world.id());
        }
        match action {
            Action::Command(command) => self.command(ctx, command),
            Action::Request(request) => world.send(request),
            Action::Arrow(step, is_shifted) => self.arrow(step, is_shifted),
            Action::Clicker(usual) => self.clicker(ctx, usual),
            Action::Escape => self.escape(ctx),
            Action::Pasted(text) => self.file_handler(ctx).take_pasted(text),
            Action::FocusPage => self.panels.right.focus(ctx, &self.preferences),
            Action::Jump(generation) => world.jump(generation),
            Action::SetSpeed(speed) => world.set_speed(speed, &mut self.preferences),
            Action::SetStride(stride) => world.stride = stride,
            Action::Centre(cell) => world.canvas.steering.centre_on(cell),
            Action::OpenSoup(found) => self.file_handler(ctx).open_soup(&found),
            Action::OpenFind(search, source) => self.panels.wide.discover.open_find(search, *source, &mut self.worlds),
            Action::ShowFinds(search) => self.panels.wide.open(WidePage::Discover(search), &mut self.worlds),
            Action::AddInPlace(cells) => {
                self.panels.wide.close();
                if let Some(bounds) = cells.bounds() {
                    world.canvas.reveal(bounds);
                }
                world.edit(Some(Edit::Paste(cells, PasteMode::Or, Annotations::default())));
            }
            Action::Make(entry) => self.panels.wide.make(entry, &mut self.worlds),
            // Ctrl+Shift+O asks for the clipboard's text, which arrives while Ctrl and Shift are still held.
            Action::PastedInPlace(text) if self.clipboard.is_awaiting_text() => {
                self.file_handler(ctx).take_pasted(text)
            }
            Action::PastedInPlace(text) => self.clipboard.receive(text, PasteUse::InPlace),
            Action::SetStateColour(state, colour) => {
                self.preferences.state_colours.set(world.state().rule, state, colour)
            }
            Action::SetKeys(settings) => {
                self.preferences.keys.clone_from(&settings);
                self.keymap = Arc::new(Keymap::new(*settings));
            }
            Action::RunOwnScript(name) => {
                self.own_scripts.run(name, world);
                self.panels.wide.close();
            }
            Action::AddOwnScript(name) => self.own_scripts.add(&name, self.preferences.script.clone()),
            Action::Shift(offset) => self.edit_handler(ctx).shift(offset),
            Action::CancelWork => world.cancel(),
            Action::OpenFile(path) => self.files.open(vec![path], TabRole::Own),
            Action::ShowFileReading(path) => self.dialog = Some(self.file_handler(ctx).file_reading(path)),
            Action::ShowLogReading => self.dialog = self.file_handler(ctx).log_reading(),
            Action::OpenAsRead(path, choices) => self.files.open_as_read(path, *choices),
            Action::CheckAsRead(choices) => self.panels.wide.check.terms.layout = *choices,
            Action::OpenGrid(state) => self.file_handler(ctx).open_grid(state),
            Action::ExplainStart(state) => self.file_handler(ctx).explain_start(state),
            Action::Advise(text) => world.notices.add(Severity::Advice, text),
            Action::CheckLog(path) => self.file_handler(ctx).check(Logs::Files(vec![path])),
            Action::Preview(source) => self.file_handler(ctx).preview(source),
            Action::Choose(collection, index, purpose) => self.clipboard.read_member(collection, index, purpose),
            Action::AddToLibrary(path) => self.file_handler(ctx).use_path(PathPurpose::LibraryFolder, path),
            Action::ShowLesson(index) => {
                show_lesson(&mut self.worlds, index);
                if self.worlds.active().lesson().is_none() && !self.panels.is_presenting() {
                    self.panels.wide.open(WidePage::Learn, &mut self.worlds);
                }
            }
            Action::ShowChallenge(index) => show_challenge(&mut self.worlds, index, &self.preferences.challenges),
            Action::ShowTab(index) => self.worlds.activate_at(index),
            Action::CloseTab(index) => {
                if let Some(world) = self.worlds.all().get(index) {
                    self.files.close_tab(world.id());
                }
            }
            Action::SaveLastEdit => self.files.save_last_edit(world.id()),
            Action::TypePath => self.files.type_path(),
            Action::Stamp(source) => {
                self.panels.wide.close();
                self.edit_handler(ctx).stamp(source);
            }
            Action::Place(contents) => {
                self.panels.wide.close();
                world.start_paste_in_view(*contents);
            }
            Action::ShowWord(term) => {
                self.dialog = Some(Dialog::Word(Box::new(WordDialog::new(term, self.background.clone()))));
            }
            Action::OpenExampleOf(term) => self.file_handler(ctx).open_example_of(term),
            Action::DropStamp => {
                let edit = world.canvas.drop_ghost(ctx.pointer_latest_pos());
                world.edit(edit);
            }
            Action::Reveal(cells) => world.canvas.reveal(cells),
            Action::Export(export) => self.files.export(export),
            Action::ExportMarks(marks) => self.files.export_marks(marks),
            Action::ExportFolder(export) => self.files.export_folder(export),
            Action::Hint(text) => world.notices.add(Severity::Passing, text),
        }
    }

    fn arrow(&mut self, step: Point, is_shifted: bool) {
        match self.panels.wide.shown(&self.worlds) {
            Some(WidePage::Check) => self.panels.wide.check.move_focus(step),
            Some(WidePage::Twins) => self.panels.wide.twins.move_cell(step),
            Some(_) => {}
            None => {
                let world = self.worlds.active_mut();
                let state = world.state().clone();
                let edit = world.canvas.arrow(step, is_shifted, &state);
                world.edit(edit);
            }
        }
    }

    fn clicker(&mut self, ctx: &Context, usual: RunCommand) {
        match self.panels.wide.shown(&self.worlds) {
            Some(WidePage::Twins) => self.command(ctx, usual.into()),
            Some(_) => {}
            None => {
                let action = clicker_action(self.worlds.active_mut(), usual);
                self.perform(ctx, action);
            }
        }
    }

    fn escape(&mut self, ctx: &Context) {
        if self.panels.wide.shown(&self.worlds).is_some() {
            return self.panels.wide.go_back(&mut self.worlds);
        }
        let world = self.worlds.active_mut();
        let is_idle = !world.has_something_to_escape();
        if is_idle && self.panels.is_graph_enlarged {
            self.panels.is_graph_enlarged = false;
        } else if is_idle && self.panels.is_presenting() {
            self.panels.arrange(ctx, Arrangement::Working);
        } else {
            world.escape();
        }
    }

    /// Passes `command` to its handler, or shows a notice that says why it cannot be carried out now.
    fn command(&mut self, ctx: &Context, command: Command) {
        if let Some(why) = self.facts(ctx).obstacle(command) {
            self.worlds.active_mut().notices.add(Severity::Passing, sentence(why));
            return;
        }
        if let Command::Run(command) = command
            && command.drives_the_twins()
            && self.panels.wide.shown(&self.worlds) == Some(WidePage::Twins)
        {
            return self.panels.wide.twins.perform(command);
        }
        if matches!(command, Command::File(_) | Command::View(_)) {
            self.worlds.active_mut().finish_label();
        }
        if command.needs_the_canvas() {
            self.panels.wide.close();
        }
        let preferences = &mut self.preferences;
        let dialog = match command {
            Command::File(command) => self.file_handler(ctx).perform(command),
            Command::Edit(command) => self.edit_handler(ctx).perform(command),
            Command::View(command) => {
                ViewHandler { ctx, worlds: &mut self.worlds, panels: &mut self.panels, preferences }.perform(command)
            }
            Command::Run(command) => {
                let world = self.worlds.active_mut();
                RunHandler { world, right_panel: &mut self.panels.right, preferences }.perform(command)
            }
        };
        if dialog.is_some() {
            self.dialog = dialog;
        }
    }

    pub(super) fn file_handler<'a>(&'a mut self, ctx: &'a Context) -> FileHandler<'a> {
        FileHandler {
            ctx,
            worlds: &mut self.worlds,
            files: &mut self.files,
            clipboard: &mut self.clipboard,
            panels: &mut self.panels,
            preferences: &mut self.preferences,
            background: &self.background,
        }
    }

    fn edit_handler<'a>(&'a mut self, ctx: &'a Context) -> EditHandler<'a> {
        EditHandler {
            ctx,
            is_world_hidden: self.panels.wide.shown(&self.worlds).is_some(),
            world: self.worlds.active_mut(),
            clipboard: &mut self.clipboard,
            preferences: &mut self.preferences,
            background: &self.background,
        }
    }
}
