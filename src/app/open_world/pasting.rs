//! Starts a paste in an open world, and keeps the notices about that paste true.
//!
//! The *ghost* is a pasted pattern that follows the pointer until it is placed.

use super::{OpenWorld, announce};
use crate::app::background::Task;
use crate::app::canvas::Ghost;
use crate::app::commands::Action;
use crate::app::notices::Severity;
use crate::document::{Edit, Request};
use crate::formats::Contents;

impl OpenWorld {
    /// Makes a pasted pattern the ghost that follows the pointer.
    pub fn start_paste(&mut self, pasted: Contents) {
        if pasted.rule_file.is_some() {
            announce::rule_added(&mut self.notices, &pasted, Some(pasted.state.rule));
            return announce::warnings(&mut self.notices, &pasted.warnings);
        }
        let Some(bounds) = pasted.state.cells.bounds() else {
            self.notices.add(Severity::Passing, "That pattern has no live cells.");
            return;
        };
        announce::warnings(&mut self.notices, &pasted.warnings);
        let mut state = self.state().clone();
        if state.cells.is_empty() && !self.is_behind() && pasted.state.loses_states_under(state.rule) {
            state.rule = pasted.state.rule;
            self.send(Request::Edit(Edit::SetRule(state.rule)));
            announce::rule_taken(&mut self.notices, state.rule);
        }
        self.paste_notice = announce::misfits(&mut self.notices, &pasted, bounds, &state);
        let mut ghost = Ghost::new(pasted.state.cells, pasted.notes.annotations, pasted.state.rule);
        ghost.convert(self.state().rule);
        self.canvas.editor.ghost = Some(ghost);
    }

    /// Starts a paste, and zooms out if its cells are too large for the view.
    pub fn start_paste_in_view(&mut self, pasted: Contents) {
        if let Some(bounds) = pasted.state.cells.bounds()
            && self.canvas.visible().is_none_or(|view| bounds.width() > view.width() || bounds.height() > view.height())
        {
            let (from, to) = (bounds.centre(), self.canvas.middle());
            self.canvas.steering.reveal(bounds.moved(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y)));
        }
        self.start_paste(pasted);
    }

    pub fn paste_in_place(&mut self, pasted: &Contents) {
        announce::warnings(&mut self.notices, &pasted.warnings);
        let (state, rule) = (pasted.state.clone(), self.state().rule);
        let annotations = pasted.notes.annotations.clone();
        let convert = move |_: &_| Ok((state.under_rule(rule).cells, annotations));
        self.converting_paste = Some(Task::spawn(&self.background, convert));
    }

    /// Updates the notices that offer a pattern's rule. Any change of rule withdraws the offer. A paste that lands
    /// without its states brings a warning.
    pub(super) fn settle_rule_offers(&mut self, edit: &Edit) {
        match edit {
            Edit::SetRule(_) => {
                self.paste_notice = None;
                self.notices.withdraw(|action| matches!(action, Action::Request(Request::Edit(Edit::SetRule(_)))));
            }
            Edit::Paste(..) if self.paste_notice.is_some() => announce::paste_lost_states(&mut self.notices),
            _ => {}
        }
    }
}
