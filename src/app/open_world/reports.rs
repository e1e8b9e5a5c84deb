//! Acts on what a world's worker reports, which mostly means showing a notice.

use super::{Guide, OpenWorld, announce};
use crate::app::clipboard::{Clipboard, CopyStyle};
use crate::app::notices::Severity;
use crate::document::{Report, Request};

impl OpenWorld {
    pub(super) fn take_report(&mut self, report: Report, clipboard: &mut Clipboard) {
        let notices = &mut self.notices;
        let state = &self.queue.snapshot().state;
        match report {
            Report::Dropped { cells, step } => announce::dropped(notices, cells, step.map(Request::UndoThrough)),
            Report::StatesLost(step) => announce::states_lost(notices, Request::UndoThrough(step)),
            Report::Refilled(step) => announce::refilled(notices, Request::UndoThrough(step)),
            // Giving up an attempt is part of playing a challenge, and needs no warning.
            Report::EditsDropped(_) if matches!(self.guide, Some(Guide::Challenge(_))) => {}
            Report::EditsDropped(step) => announce::edits_dropped(notices, Request::UndoThrough(step)),
            Report::Cut(state, annotations, selection) => {
                clipboard.copy(state, annotations, Some(selection), CopyStyle::Plain)
            }
            Report::Refused(reason) => notices.add(Severity::Passing, reason),
            Report::CannotAdvance => announce::cannot_advance(notices, state.rule),
            Report::OtherSetting => announce::other_setting(notices, state),
            Report::Select(selection) => self.canvas.editor.selection = Some(selection),
            Report::Scripted => {
                if let Some(cells) = state.cells.bounds()
                    && let Some(view) = self.canvas.visible()
                    && !view.encloses(cells)
                {
                    self.canvas.steering.fit();
                }
            }
            Report::PastForgotten => announce::past_forgotten(notices),
            Report::Asleep { bytes } => self.bytes_asleep = bytes,
            Report::Failed(error) => {
                announce::failed(notices, &error, state, self.background.budget());
                self.pause();
            }
            Report::Crashed(cause) => {
                announce::crashed(notices, &cause);
                // The new document has the whole budget, and must be told its share again.
                self.budget = self.background.budget();
                self.pause();
            }
        }
    }
}
