//! What the window does about each action, and about each answer from another thread.

use std::sync::Arc;

use egui::{Context, ViewportCommand};

use super::clipboard::Purpose;
use super::command::Command;
use super::controls::Action;
use super::dialogs::Dialog;
use super::files::{Intent, Outcome};
use super::frame_timer::Speed;
use super::notices::Weight;
use super::startup::WELCOME;
use super::widgets::sentence;
use super::window::Window;
use crate::document::{Edit, FileLink, Report, Request, Source, Watch};
use crate::formats::{Contents, FileKind, Format, Notes};
use crate::life::numbers::{compact, counted};
use crate::life::{Edges, Error, State, Topology};

impl Window {
    pub(super) fn perform(&mut self, ctx: &Context, action: Action) {
        let state = self.session.snapshot().state.clone();
        match action {
            Action::Command(command) => match self.facts(false).obstacle(command) {
                None => self.command(ctx, command, &state),
                Some(_) if command == Command::Deselect => self.session.cancel(),
                Some(why) => self.notices.add(Weight::Passing, sentence(why)),
            },
            Action::Request(request) => self.session.send(request),
            Action::Arrow(step, is_shifted) => {
                let edit = self.canvas.arrow(step, is_shifted, &state);
                self.edit(edit);
            }
            Action::Pasted(text) => self.clipboard.receive(text),
            Action::Scrub(generation) => self.session.scrub(generation),
            Action::CancelWork => self.session.cancel(),
            Action::NewWorld(topology) => self.begin(Intent::Replace(Box::new(Contents {
                state: State { topology, rule: state.rule, ..State::default() },
                notes: Notes::default(),
                kind: FileKind { format: Format::Rle, is_compressed: false },
                warnings: Vec::new(),
            }))),
            Action::OpenPath(path) => self.begin(Intent::Open(path)),
            Action::OpenExample(example) => match example.open() {
                Ok(contents) => self.begin(Intent::Replace(Box::new(contents))),
                Err(error) => self.notices.add(Weight::Error, sentence(error)),
            },
            Action::Hint(text) => self.notices.add(Weight::Passing, text),
        }
    }

    fn command(&mut self, ctx: &Context, command: Command, state: &State) {
        if let Some(dialog) = Dialog::for_command(command, state) {
            // What a new size would cut must not change while the user thinks about it.
            if matches!(dialog, Dialog::Size(_)) {
                self.session.pause();
            }
            self.dialog = Some(dialog);
            return;
        }
        let (preferences, selection) = (&mut self.preferences, self.canvas.editor.selection);
        match command {
            Command::Open => self.begin(Intent::Choose),
            Command::OpenClipboard => self.clipboard.ask(ctx, Purpose::Open),
            Command::Reload => self
                .session
                .snapshot()
                .file
                .clone()
                .into_iter()
                .for_each(|file| self.begin(Intent::Open(file.path.clone()))),
            Command::Save | Command::SaveAs => self.begin(Intent::Save { asks_where: command == Command::SaveAs }),
            Command::Quit => self.begin(Intent::Quit),
            Command::Undo => self.session.send(Request::Undo),
            Command::Redo => self.session.send(Request::Redo),
            Command::Copy | Command::Cut => self.clipboard.copy(state.clone(), selection, Format::Rle),
            Command::CopyAsGrid => self.clipboard.copy(state.clone(), selection, Format::Grid),
            Command::Paste => self.clipboard.ask(ctx, Purpose::Paste),
            Command::FillAtRandom => {
                let (density, seed) = (f64::from(preferences.fill_percent) / 100.0, fastrand::u64(..));
                self.session.send(match selection {
                    Some(rect) => Request::Edit(Edit::Fill { rect, density, seed }),
                    None => Request::Sow { rect: self.canvas.soup_rect(state), density, seed },
                });
            }
            Command::Clear => self.session.send(Request::Clear),
            Command::Edges(edges) => {
                if edges != Edges::Unlimited {
                    preferences.grid_edges = edges;
                }
                self.edit(state.topology.size().map(|size| Edit::SetTopology(Topology::new(edges, size))));
            }
            Command::GridLines => preferences.shows_lines ^= true,
            Command::Notes => preferences.shows_notes ^= true,
            Command::Theme(theme) => {
                preferences.theme = theme;
                ctx.set_theme(theme);
            }
            Command::RunOrPause if self.session.is_running() => self.session.pause(),
            Command::RunOrPause => {
                self.notices.remove(WELCOME);
                self.session.start();
            }
            Command::Step => self.session.send(Request::Step),
            Command::Back => self.session.send(Request::Back),
            Command::Reset => self.session.send(Request::Reset),
            Command::Faster => preferences.speed = Speed::at_notch(preferences.speed.notch() + 1),
            Command::Slower => preferences.speed = Speed::at_notch(preferences.speed.notch().saturating_sub(1)),
            _ => {}
        }
        let edit = self.canvas.command(command, state);
        self.edit(edit);
    }

    fn edit(&mut self, edit: Option<Edit>) {
        if let Some(edit) = edit {
            self.session.send(Request::Edit(edit));
        }
    }

    pub(super) fn begin(&mut self, intent: Intent) {
        self.session.pause();
        self.dialog = None;
        self.files.begin(intent);
    }

    pub(super) fn conclude(&mut self, ctx: &Context, outcome: Outcome) {
        match outcome {
            Outcome::Opened(contents, file) => self.load(*contents, file),
            Outcome::Saved(snapshot, file) => {
                self.preferences.add_recent(&file.path);
                self.notices.add(Weight::Passing, format!("Saved {}.", file.path.display()));
                // Petri's own write is no reason to reload.
                self.watch = None;
                self.session.send(Request::Saved { snapshot, file });
            }
            Outcome::Quit { is_discarded } => {
                self.closing = Some(is_discarded);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn load(&mut self, Contents { mut state, notes, kind, warnings }: Contents, file: Option<FileLink>) {
        self.notices.clear();
        let edges = self.preferences.grid_edges;
        if let (Format::Grid, Some(size), true) = (kind.format, state.topology.size(), edges != Edges::Dead) {
            state.topology = Topology::new(edges, size);
            self.notices.add(Weight::Passing, format!("Opened with {edges} edges, as you last chose."));
        }
        if !warnings.is_empty() {
            self.notices.add(Weight::Warning, warnings.iter().map(sentence).collect::<Vec<_>>().join("\n"));
        }
        if let Some(file) = &file {
            self.preferences.add_recent(&file.path);
        }
        self.session.send(Request::Load(Box::new(Source { state, notes, file, ..Source::default() })));
    }

    /// Takes in whatever other threads have finished.
    pub(super) fn catch_up(&mut self, ctx: &Context) {
        let before = Arc::clone(self.session.snapshot());
        let reports = self.session.poll(ctx.input(|input| input.time));
        let after = Arc::clone(self.session.snapshot());
        // A pattern that gets a grid is moved to its middle.
        let has_moved =
            before.state.topology.size() != after.state.topology.size() && after.state.topology.size().is_some();
        if before.document != after.document || has_moved {
            self.canvas.start_afresh(self.next_view.take());
        }
        for report in reports {
            self.report(report, after.state.generation);
        }
        match self.clipboard.poll(ctx, &mut self.notices) {
            Some((contents, Purpose::Open)) => self.begin(Intent::Replace(Box::new(contents))),
            Some((contents, Purpose::Paste)) => self.hold(contents, &after.state),
            None => {}
        }
        self.watch_file(after.file.as_ref().filter(|_| self.session.has_every_edit() && !self.files.is_active()));
    }

    fn report(&mut self, report: Report, generation: u128) {
        match report {
            Report::Dropped(cells) => {
                let text = format!("Cut off {} beyond the edge.", counted(cells, "cell"));
                self.notices.offer(Weight::Passing, text, "Undo", Action::Command(Command::Undo));
            }
            Report::Select(rect) => self.canvas.editor.selection = Some(rect),
            Report::Failed(error) => {
                let advice = if matches!(error, Error::OutOfMemory { .. }) {
                    " You can still save it, rewind, or clear part of it."
                } else {
                    ""
                };
                self.notices.add(
                    Weight::Error,
                    format!("Stopped at generation {}. {}{advice}", compact(generation), sentence(error)),
                );
            }
            Report::Crashed(cause) => {
                let text =
                    format!("Petri hit a fault ({cause}). This is the last good world; its undo steps are gone.");
                self.notices.offer(Weight::Error, text, "Save As…", Action::Command(Command::SaveAs));
            }
        }
    }

    /// Makes a pasted pattern the ghost that follows the pointer.
    fn hold(&mut self, pasted: Contents, state: &State) {
        let Some(bounds) = pasted.state.pattern.bounds() else {
            return self.notices.add(Weight::Passing, "The pattern on the clipboard has no live cells.");
        };
        pasted.warnings.iter().for_each(|warning| self.notices.add(Weight::Warning, sentence(warning)));
        let (rule, world) = (pasted.state.rule, state.topology.rect());
        if rule != state.rule && pasted.kind.format.can_name_a_rule() {
            let text = format!("The pasted pattern is for {rule}, and this world runs {}.", state.rule);
            self.notices.offer(
                Weight::Warning,
                text,
                "Use its rule",
                Action::Request(Request::Edit(Edit::SetRule(rule))),
            );
        }
        if bounds.width() > world.width() || bounds.height() > world.height() {
            let text = "The pasted pattern is larger than the grid, and will overhang it.";
            self.notices.offer(Weight::Warning, text, "No edges", Action::Command(Command::Edges(Edges::Unlimited)));
        }
        self.canvas.editor.ghost = Some(pasted.state.pattern);
    }

    fn watch_file(&mut self, file: Option<&Arc<FileLink>>) {
        let Some(file) = file else { return };
        if self.watch.as_ref().is_none_or(|(watched, _)| !Arc::ptr_eq(watched, file)) {
            self.watch = Some((Arc::clone(file), Watch::new(file.path.clone(), file.stamp, Arc::clone(&self.wake))));
        }
        if self.watch.as_ref().is_some_and(|(_, watch)| watch.has_changed()) {
            let text = format!("“{}” has changed on disk.", file.path.file_name().unwrap_or_default().display());
            self.notices.offer(Weight::Advice, text, "Reload", Action::Command(Command::Reload));
        }
    }
}
