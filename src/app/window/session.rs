//! Starts and ends a session: restores the last tabs, keeps the data folder up to date, and closes the window.

use std::mem;
use std::time::{Duration, Instant};

use egui::{Context, ViewportCommand};

use super::{Phase, Window};
use crate::app::open_world::{OpenWorld, TabRole};
use crate::app::storage::{Restored, Storage};
use crate::app::welcome::first_world;
use crate::app::widgets::sentence;

/// How long a minimised window that has been told to close is given to reappear, so that it can ask about unsaved work.
const TIME_TO_COME_BACK: Duration = Duration::from_secs(1);

impl Window {
    /// Shows the restored tabs once they have been read, or the welcome world if there is nothing to restore or open.
    pub(super) fn finish_restoring(&mut self) {
        let Phase::Restoring(task, _) = &self.phase else { return };
        let Some(outcome) = task.poll() else { return };
        let restored =
            outcome.unwrap_or_else(|cause| Restored { warnings: vec![sentence(cause)], ..Restored::default() });
        self.phase = Phase::Open;
        if restored.tabs.is_empty() && !self.files.is_active() {
            self.welcome();
        }
        if let Some(storage) = &self.storage {
            storage.bring_back(restored, &mut self.worlds, &mut self.notices);
        }
    }

    fn welcome(&mut self) {
        let Ok(world) = OpenWorld::new(first_world(), TabRole::Placeholder, None, &self.background) else { return };
        if !mem::replace(&mut self.preferences.is_welcomed, true) {
            self.panels.greet();
        }
        self.worlds.restore(vec![world], 0);
    }

    /// Passes the current preferences and tabs to storage, and shows a notice for any write that has failed.
    pub(super) fn update_storage(&mut self) {
        if !self.is_restoring()
            && let Some(storage) = &mut self.storage
        {
            storage.keep_preferences(&self.preferences);
            storage.keep_worlds(&self.worlds);
            storage.tell_failures(&mut self.notices);
        }
    }

    /// Holds back the system's request to close the window, so that the user can first be asked about unsaved work.
    pub(super) fn handle_close_request(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && matches!(self.phase, Phase::Open) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.worlds.active_mut().finish_label();
            self.files.quit(self.panels.wide.check.unexported_marks());
            self.closing_unseen_since.get_or_insert_with(Instant::now);
        }
        let Some(since) = self.closing_unseen_since else { return };
        // Wayland does not let a minimised window restore itself, so the user cannot be asked about unsaved work. The
        // window closes anyway if no marks await export, and every tab is saved or will be restored at the next start.
        let keeps_worlds = self.storage.as_ref().is_some_and(Storage::can_keep_worlds)
            || !self.worlds.all().iter().any(OpenWorld::is_unsaved);
        if since.elapsed() < TIME_TO_COME_BACK {
            ctx.request_repaint_after(TIME_TO_COME_BACK);
        } else if keeps_worlds && self.panels.wide.check.unexported_marks().is_empty() {
            self.phase = Phase::Quitting;
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
