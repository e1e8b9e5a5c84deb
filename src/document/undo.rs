//! The undo stack. Each step is a named pair of moments, and holds no cells except those that its events hold.
//!
//! A *moment* is a generation of a timeline, which is a chain of events from which the world can be replayed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::Moment;
use super::selection::Selection;
use super::timeline::EventId;
use crate::formats::Notes;

const MAX_STEPS: usize = 10_000;

/// The document as it was just before a step, or just after it.
#[derive(Clone)]
pub struct UndoPoint {
    pub moment: Moment,
    pub notes: Arc<Notes>,
    /// Where the selection belongs, if the step moved it.
    pub selection: Option<Selection>,
}

/// Names a step for as long as the document lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepId(pub(super) EventId);

pub struct Step {
    pub id: StepId,
    pub name: &'static str,
    pub before: UndoPoint,
    pub after: UndoPoint,
    /// The memory that the step's cells take, which counts against the stack's budget.
    pub bytes: u64,
}

pub struct UndoStack {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// The most bytes that the done steps may hold. The latest step is kept even if it is larger.
    budget: u64,
}

impl UndoStack {
    pub fn new(budget: u64) -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), budget }
    }

    /// Raises the memory that the steps may hold. A lower `budget` is ignored, so that it costs the user no steps.
    pub fn raise_budget(&mut self, budget: u64) {
        self.budget = self.budget.max(budget);
    }

    /// Adds `step`, and clears the steps that could be redone. The oldest steps are dropped when there are too many, or
    /// when they hold too much memory.
    pub fn push(&mut self, step: Step) {
        self.undone.clear();
        self.done.push_back(step);
        let mut bytes: u64 = self.done.iter().map(|step| step.bytes).sum();
        while self.done.len() > MAX_STEPS || (bytes > self.budget && self.done.len() > 1) {
            bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// Replaces the end of the last step with `after`, as a run does while it goes on.
    pub fn extend_last(&mut self, after: UndoPoint) {
        if let Some(last) = self.done.back_mut() {
            last.after = after;
        }
    }

    pub fn next_undo(&self) -> Option<&Step> {
        self.done.back()
    }

    pub fn next_redo(&self) -> Option<&Step> {
        self.undone.last()
    }

    /// Returns the step `id`, if it has been done and is still remembered.
    pub fn find(&self, id: StepId) -> Option<&Step> {
        self.done.iter().rfind(|step| step.id == id)
    }

    /// Marks the step `id`, and every step after it, as undone.
    pub fn mark_undone(&mut self, id: StepId) {
        while self.undone.last().is_none_or(|step| step.id != id)
            && let Some(step) = self.done.pop_back()
        {
            self.undone.push(step);
        }
    }

    pub fn mark_redone(&mut self) {
        self.done.extend(self.undone.pop());
    }
}
