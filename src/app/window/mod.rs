//! `Window` owns every part of the user interface, and sets the order in which the parts run in each frame.

mod actions;
mod arrivals;
mod facts;
mod session;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Popup, Pos2, Ui};

use super::background::{Background, Task};
use super::challenges::follow_challenge;
use super::clipboard::Clipboard;
use super::commands::{Controls, InputOrder, Keymap};
use super::decorations::Decorations;
use super::dialogs::{ChoiceDialog, Dialog};
use super::files::{Files, Folders};
use super::notices::Notices;
use super::open_world::{OpenWorld, TabRole, WorldId, Worlds};
use super::options::Options;
use super::own_scripts::OwnScripts;
use super::panels::Panels;
use super::preferences::Preferences;
use super::storage::{Restored, Storage};
use super::widgets::{NoReply, Waiting, theme};
use crate::folders::own_script_folder;
use crate::life::{MemoryBudget, Pattern, Point};

/// Notices stack up from this far above the bottom of the canvas, clear of the progress of long work.
const NOTICE_LIFT: f32 = 60.0;

enum Phase {
    /// The tabs that were open when Petri last ran are being read.
    Restoring(Task<Restored>, Waiting),
    Open,
    /// No question about unsaved work remains, so the system may close the window.
    Quitting,
}

pub struct Window {
    phase: Phase,
    worlds: Worlds,
    panels: Panels,
    dialog: Option<Dialog>,
    /// Dialogs for choosing a pattern from a collection, which are waiting for their turn to be shown.
    choices: VecDeque<ChoiceDialog>,
    files: Files,
    clipboard: Clipboard,
    /// The world that was on show when text was last pasted. The user may change tabs while the text is being read.
    pasted_into: Option<WorldId>,
    /// The notices that do not belong to any one world.
    notices: Notices,
    preferences: Preferences,
    /// The keys that `preferences` give.
    keymap: Arc<Keymap>,
    own_scripts: OwnScripts,
    /// The memory budget that holds unless the user has raised the limit.
    usual_budget: MemoryBudget,
    storage: Option<Storage>,
    decorations: Decorations,
    /// When the window was told to close, if it has not been drawn since.
    closing_unseen_since: Option<Instant>,
    background: Background,
}

impl Window {
    /// Creates the window's state, and starts restoring earlier tabs and opening the files in `options`.
    ///
    /// # Errors
    /// Fails if the system refuses to start a thread.
    pub fn new(ctx: &Context, options: Options) -> io::Result<Self> {
        theme::install(ctx);
        ctx.add_plugin(InputOrder::default());
        let usual_budget = options.memory_mib.map_or_else(MemoryBudget::of_window, MemoryBudget::from_mib);
        let waker = ctx.clone();
        let background =
            Background::new(usual_budget, options.rule_places(), options.simulation, move || waker.request_repaint());

        let script_folder = options.data_folder.as_deref().map(own_script_folder);
        let mut notices = Notices::default();
        let (storage, preferences) = match options.data_folder {
            Some(folder) => {
                let (storage, preferences) = Storage::open(&folder, &background, &mut notices)?;
                (Some(storage), preferences)
            }
            None => (None, Preferences::default()),
        };
        background.set_budget(preferences.memory_limit.budget(usual_budget));
        ctx.set_theme(preferences.theme);
        ctx.set_zoom_factor(preferences.text_size.zoom_factor());
        // Petri handles the zoom keys as its own commands, so that the size of text is remembered.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let named_files = options.files.iter().map(|path| options.working_folder.join(path)).collect();
        let restoring = match &storage {
            Some(storage) => storage.start_restoring(named_files),
            None => Task::spawn(&background, |_| Ok(Restored::default())),
        };

        let folders = Folders {
            working: options.working_folder,
            program: options.program_folder,
            last: None,
            remembered: preferences.last_folder(),
        };
        let mut files = Files::new(folders, options.uses_system_dialog, &background);
        files.open(options.files, TabRole::Own);
        Ok(Self {
            phase: Phase::Restoring(restoring, Waiting::default()),
            worlds: Worlds::new(&background)?,
            panels: Panels::default(),
            dialog: None,
            choices: VecDeque::new(),
            files,
            clipboard: Clipboard::new(background.clone()),
            pasted_into: None,
            notices,
            keymap: Arc::new(Keymap::new(preferences.keys.clone())),
            own_scripts: OwnScripts::new(script_folder, background.clone()),
            preferences,
            usual_budget,
            storage,
            decorations: Decorations::default(),
            closing_unseen_since: None,
            background,
        })
    }

    /// Returns the live cells of the active world.
    #[must_use]
    pub fn cells(&self) -> &Pattern {
        self.worlds.active().state().alive()
    }

    /// Returns the position on the screen of the middle of `cell`.
    #[must_use]
    pub fn position_of(&self, cell: Point) -> Option<Pos2> {
        self.worlds.active().canvas.position_of(cell)
    }

    #[must_use]
    pub fn title(&self) -> &str {
        self.decorations.title()
    }

    /// Returns whether the window is still waiting for a background task, a world's worker or a script.
    #[must_use]
    pub fn is_working(&self) -> bool {
        let is_waiting = |world: &OpenWorld| world.is_behind() || world.script().is_working();
        self.background.is_working() || self.worlds.all().iter().any(is_waiting)
    }

    /// Returns a function that writes out the settings and recovery copies, or `None` if there is no data folder. Any
    /// thread may call the function when the process is being ended from outside.
    #[must_use]
    pub fn last_writes(&self) -> Option<impl Fn() + Send + Sync + use<>> {
        self.storage.as_ref().map(Storage::last_writes)
    }

    fn is_restoring(&self) -> bool {
        matches!(self.phase, Phase::Restoring(..))
    }

    /// Whether a menu or a dialog has the user's attention.
    fn is_covered(&self, ctx: &Context) -> bool {
        self.dialog.is_some() || self.files.is_active() || !matches!(self.phase, Phase::Open) || Popup::is_any_open(ctx)
    }
}

impl eframe::App for Window {
    /// Does the work that must go on even while the window is hidden.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.background.set_budget(self.preferences.memory_limit.budget(self.usual_budget));
        self.finish_restoring();
        self.poll_clipboard(ctx);
        let now = ctx.input(|input| input.time);
        if let Some(seconds) = self.worlds.update(now, &mut self.clipboard, &self.preferences) {
            ctx.request_repaint_after(Duration::from_secs_f64(seconds));
        }
        if !self.files.is_active() {
            self.worlds.watch_files();
            self.worlds.serve_script(ctx, &mut self.clipboard);
            let is_covered = self.is_covered(ctx);
            self.own_scripts.update(is_covered, self.worlds.active_mut(), &mut self.notices);
        }
        self.handle_close_request(ctx);
        self.update_storage();
        self.decorations.update(ctx, &self.worlds);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.closing_unseen_since = None;
        self.panels.right.room.measure(ui.available_width());
        // Keys come first, so that a tool chosen in this frame is the one that draws in it.
        self.take_input(ctx);
        follow_challenge(self.worlds.active_mut(), &mut self.preferences.challenges, &self.background);

        let mut controls = Controls { facts: self.facts(ctx), actions: Vec::new() };
        let canvas = self.panels.show(ui, &mut controls, &mut self.worlds, &mut self.preferences, &self.background);
        let room = self.notices.show(ctx, canvas.with_max_y(canvas.bottom() - NOTICE_LIFT), &mut controls);
        self.worlds.active_mut().notices.show(ctx, room, &mut controls);
        // A dialog concerns the active world, so it is dropped when a file operation may be about to change that world.
        if self.files.is_active() {
            self.dialog = None;
        } else if self.dialog.is_none() {
            self.dialog = self.choices.pop_front().map(Dialog::Choice);
        }
        if self.dialog.take_if(|dialog| dialog.show(ctx, &mut controls)).is_some() {
            ctx.request_repaint();
        }

        match &mut self.phase {
            Phase::Restoring(task, waiting) => {
                let fraction = Some(task.progress().fraction());
                if waiting.show(ctx, "Opening", "The tabs that you had last time", fraction) == NoReply::Cancelled {
                    task.progress().cancel();
                }
            }
            Phase::Open => {
                self.perform_all(ctx, controls.actions);
                self.show_files(ctx);
            }
            Phase::Quitting => {}
        }
        self.panels.set_zoom(ctx, &self.preferences);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, #[cfg(unix)] _: Option<&eframe::glow::Context>) {
        self.update_storage();
        self.storage = None;
    }
}
