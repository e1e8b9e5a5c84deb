//! Acts when a world's file, or its rule's file, changes on disk.

use std::sync::Arc;

use super::file_watch::{FileChange, FileWatch};
use super::rule_watch::{RuleChange, RuleWatch};
use super::{OpenWorld, announce};
use crate::document::{Edit, Effect, Request};
use crate::life::Family;

impl OpenWorld {
    /// Shows a notice if the world's file has changed on disk or has gone. This must not be called while Petri is
    /// writing the file itself.
    pub(super) fn watch_file(&mut self) {
        let is_link_changing =
            self.queue.requests().any(|request| matches!(request, Request::Saved { .. } | Request::Reload(_)));
        if is_link_changing {
            return;
        }
        let Some(file) = self.snapshot().file.clone() else { return };
        if let Some(outdated) = self.file_watch.take_if(|watch| !Arc::ptr_eq(&watch.file, &file)) {
            announce::file_change(&mut self.notices, &outdated.file, None);
        }
        let change = self.file_watch.get_or_insert_with(|| FileWatch::new(&file, &self.background)).watch.last_change();
        if change.is_some() {
            announce::file_change(&mut self.notices, &file, change);
        }
        if matches!(change, Some(FileChange::Deleted)) {
            self.keep_open();
            self.send(Request::FileLost);
        }
    }

    /// Gives the world the new rule whenever its rule file is edited, as a step that can be undone.
    pub(super) fn watch_rule(&mut self) {
        let rule = self.state().rule;
        let Family::File(file) = rule.family() else {
            self.rule_watch = None;
            return;
        };
        self.rule_watch.take_if(|watch| watch.name() != file.name);
        let watch =
            self.rule_watch.get_or_insert_with(|| RuleWatch::new(&file.name, self.origin.as_deref(), &self.background));
        // The change waits while a script is running, since a script forbids it. It also waits for any request that may
        // be about to give the world another rule.
        let may_change_rule = |request: &Request| matches!(request.effect(), Effect::Reshape | Effect::Replace);
        if self.script.is_running() || self.queue.requests().any(may_change_rule) {
            return;
        }
        let Some(change) = watch.poll(rule, &self.background) else { return };
        if let Some(text) = self.broken_rule_notice.take() {
            self.notices.remove(&text);
        }
        match change {
            RuleChange::Edited(edited) if edited == rule => {}
            RuleChange::Edited(edited) => {
                self.send(Request::Edit(Edit::SetRule(edited)));
                announce::rule_edited(&mut self.notices, edited);
            }
            RuleChange::Broken(cause) => {
                self.broken_rule_notice = Some(announce::rule_broken(&mut self.notices, rule, &cause));
            }
        }
    }
}
