//! A document is a world that is being worked on, with its edits, undo steps, rewinding, file and recovery copy.
//!
//! The window sends a document each [`Request`], and gets back [`Report`]s and a [`Snapshot`]. All of the code here is
//! synchronous.
//!
//! The *timeline* is the world's past, as a chain of *events*: a start, then edits at given generations. A *moment* is
//! one generation of a timeline. A *recovery copy* is a file from which a document is restored at the next start.

mod annotating;
mod checkpoints;
mod edit;
mod editing;
mod file_status;
mod filling;
mod history;
mod lifting;
mod recovery;
mod request;
mod scripted;
mod selection;
mod snapshot;
mod source;
mod stride;
#[cfg(test)]
mod tests;
mod timeline;
mod travelling;
mod undo;

use std::sync::Arc;

use self::file_status::FileStatus;
use self::history::{History, Moment};
use self::lifting::Lifting;
use self::scripted::record_script;
use self::stride::MaxSpeedStride;
use self::timeline::Change;
use self::undo::{Step, StepId, UndoPoint, UndoStack};
use crate::formats::Notes;
use crate::life::{Error, MemoryBudget, Pattern, Progress, Share, WorldState};
use crate::script::ScriptResult;

pub use crate::world::{HexOrientation, PasteMode};
pub use edit::{Edit, SelectionPart};
pub use recovery::{Recovered, RecoveryError, Slot, Summary, View, decode as decode_recovery};
pub use request::{Effect, Report, Request, RunId};
pub use selection::Selection;
pub use snapshot::{Ending, Snapshot};
pub use source::{FileLink, Lineage, Source, Stamp, is_same_file};
pub use timeline::EventId;

pub struct Document {
    id: EventId,
    history: History,
    undo: UndoStack,
    notes: Arc<Notes>,
    status: FileStatus,
    /// The gesture that made the last undo step, for as long as that step can still be extended.
    gesture: Option<EditGesture>,
    stride: MaxSpeedStride,
    /// Joins repeated moves of the same cells into one edit.
    lifting: Lifting,
    /// The starting cells that a recovery copy held from before its timeline began, with the id of that timeline's
    /// first event. They apply only while that timeline is the current one.
    recovered_start: Option<(EventId, WorldState)>,
    /// The reports made so far on the request that is being handled.
    reports: Vec<Report>,
    budget: MemoryBudget,
}

/// A series of requests that make a single undo step together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EditGesture {
    Run(RunId),
    Typing,
}

/// Returns the most memory that the undo steps may hold. The timeline's events have the same limit.
fn past_bytes(budget: MemoryBudget) -> u64 {
    budget.share(Share::Past).bytes()
}

impl Document {
    pub fn new(source: Source, budget: MemoryBudget) -> Self {
        let notes = Arc::new(source.notes);
        let mut history = History::new(source.state, budget);
        if let Some(later) = source.later {
            history.resume_at(later);
        }
        let saved_notes = (!source.is_unsaved).then(|| Arc::clone(&notes));
        Self {
            id: history.applied().id,
            status: FileStatus::new(source.file, source.lineage, saved_notes, history.timeline()),
            recovered_start: source.earlier.map(|state| (history.timeline().first, state)),
            history,
            undo: UndoStack::new(past_bytes(budget)),
            notes,
            gesture: None,
            stride: MaxSpeedStride::default(),
            lifting: Lifting::default(),
            reports: Vec::new(),
            budget,
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let state = self.history.state();
        self.history.checkpoint_if_due();
        let timeline = self.history.timeline();
        let is_saved = self.status.holds(timeline, &self.notes, state.generation);
        let lineage = self.status.lineage(timeline);
        // An empty world that has not run, has no notes and does not stand for a file has nothing to save.
        let is_blank = (self.status.file.is_none() || lineage == Lineage::Separate)
            && state.cells.is_empty()
            && timeline.furthest == timeline.start
            && *self.notes == Notes::default();
        let starting_state = self.recovered_start().unwrap_or(self.history.starting_state()).clone();
        let topology = self.history.topology();
        let is_enclosed = topology != starting_state.topology
            && timeline.last.backwards().any(
                |event| matches!(&event.change, Change::Edit(Edit::Enclose(grid)) if grid.sides() == topology.sides()),
            );
        Snapshot {
            state,
            last_edited: self.history.last_edited().clone(),
            notes: Arc::clone(&self.notes),
            file: self.status.file.clone(),
            lineage,
            starting_state,
            is_enclosed,
            is_unsaved: !is_saved && !is_blank,
            start: timeline.start,
            furthest: timeline.furthest,
            undo: self.undo.next_undo().map(|step| step.name),
            redo: self.undo.next_redo().map(|step| step.name),
            document: self.id,
            event: self.history.applied().id,
            ending: Ending {
                start: timeline.first,
                event: timeline.last.id,
                origin: timeline.origin,
                revision: timeline.last.revision,
                previous: timeline.last.previous.as_ref().map(|event| event.id),
                generation: timeline.last.generation,
            },
            revision: self.history.applied().revision,
        }
    }

    /// Carries out `request`, and returns the reports on it. Cancelling is not a failure, and is not reported.
    pub fn handle(&mut self, request: Request, progress: &Progress) -> Vec<Report> {
        match self.try_handle(request, progress) {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => self.reports.push(Report::Failed(error)),
        }
        std::mem::take(&mut self.reports)
    }

    fn try_handle(&mut self, request: Request, progress: &Progress) -> Result<(), Error> {
        progress.check()?;
        match request {
            Request::Edit(edit) => self.edit(edit, progress)?,
            Request::Clear => self.clear(),
            Request::RandomRestart { rect, density, seed, symmetry } => {
                self.refill(&symmetry.soup(rect, density, seed, self.budget, progress)?);
            }
            Request::SetNotes(notes) => {
                let before = self.undo_point();
                self.notes = Arc::new(Notes { annotations: self.notes.annotations.clone(), ..notes });
                self.add_step("Edit notes", Some(EditGesture::Typing), before, 0);
            }
            Request::SetAnnotations(annotations) => self.annotate(annotations),
            Request::SetGeneration(generation) => self.set_generation(generation),
            Request::Reload(source) => self.reload(*source),
            Request::ApplyScript(result) => self.apply_script(*result),
            Request::Step => self.advance("Step", None, |history, _| history.advance(1, progress, None))?,
            Request::Run { run, generations, slice, stop_at } => {
                self.run(run, generations, slice, stop_at, progress)?
            }
            Request::Back => self.rewind(self.history.generation().saturating_sub(1), progress)?,
            Request::GoTo { run, generation } => self.go_to(run, generation, progress)?,
            Request::Reset => self.reset(progress)?,
            Request::Undo => {
                if let Some(step) = self.undo.next_undo() {
                    self.undo_through(step.id, progress)?;
                }
            }
            Request::UndoThrough(step) => self.undo_through(step, progress)?,
            Request::Redo => {
                if let Some(step) = self.undo.next_redo() {
                    self.return_to(step.after.clone(), progress)?;
                    self.undo.mark_redone();
                }
            }
            Request::Saved { snapshot, file } => {
                self.status = FileStatus::after_saving(&snapshot, file);
                // Moving the cells again must not take the place of the move that was saved.
                self.lifting = Lifting::default();
            }
            Request::FileLost => self.status.lose_file(),
            Request::Sleep => {
                let bytes = self.history.sleep();
                self.reports.push(Report::Asleep { bytes });
            }
            Request::SetBudget(budget) => {
                self.budget = budget;
                self.history.set_budget(budget);
                self.undo.raise_budget(past_bytes(budget));
            }
        }
        Ok(())
    }

    /// Drops the timeline's past and all undo steps if the past holds too much memory. Returns whether it did.
    ///
    /// Rewinding needs every paste and script result on the timeline, so dropping undo steps alone would not free them.
    /// Nothing is dropped while the world is rewound to before an edit, since that edit would be lost for good.
    fn forget_past_if_too_large(&mut self) -> bool {
        let applied = self.history.applied();
        let has_edits_ahead = applied.id != self.history.timeline().last.id;
        let forgets = applied.held_bytes > past_bytes(self.budget) && !has_edits_ahead;
        if forgets {
            self.history.carry_on_from(self.history.state());
            self.undo = UndoStack::new(past_bytes(self.budget));
            self.gesture = None;
            self.reports.push(Report::PastForgotten);
        }
        forgets
    }

    fn recovered_start(&self) -> Option<&WorldState> {
        let (first, state) = self.recovered_start.as_ref()?;
        (*first == self.history.timeline().first).then_some(state)
    }

    fn undo_point(&self) -> UndoPoint {
        UndoPoint { moment: self.history.moment(), notes: Arc::clone(&self.notes), selection: None }
    }

    /// Adds an undo step from `before` to the present, or extends the last step if `gesture` made that one too. `bytes`
    /// is the memory that a new step holds.
    fn add_step(&mut self, name: &'static str, gesture: Option<EditGesture>, before: UndoPoint, bytes: u64) {
        let after = self.undo_point();
        if gesture.is_some() && gesture == self.gesture {
            self.undo.extend_last(after);
        } else {
            let id = StepId(EventId::fresh());
            if self.drops_unsaved_edits(&before.moment, &after.moment) {
                self.reports.push(Report::EditsDropped(id));
            }
            self.undo.push(Step { id, name, before, after, bytes });
        }
        self.gesture = gesture;
    }

    /// Whether going from `before` to `after` drops unsaved edits of later generations, as Reset or an edit in the past
    /// can. Those edits were not in view, so the user may not have them in mind.
    fn drops_unsaved_edits(&self, before: &Moment, after: &Moment) -> bool {
        let revision = before.timeline.last.revision;
        after.timeline.first == before.timeline.first
            && revision.generation > before.generation.min(after.generation)
            && !after.timeline.has(revision.event)
            && !self.status.has_saved(revision)
    }

    fn last_step(&self) -> Option<StepId> {
        self.undo.next_undo().map(|step| step.id)
    }

    fn apply_script(&mut self, result: ScriptResult) {
        if result.after != result.before {
            self.forget_past_if_too_large();
            let before = self.undo_point();
            let bytes = result.trail.states.iter().map(|state| state.cells.stored_bytes()).sum();
            record_script(&mut self.history, result);
            self.add_step("Script", None, before, bytes);
            self.reports.push(Report::Scripted);
        }
    }

    fn clear(&mut self) {
        let is_clear = self.history.state().cells.is_empty()
            && self.history.timeline().furthest == 0
            && *self.notes == Notes::default();
        if !is_clear {
            self.start_afresh("Clear", Pattern::default());
        }
    }

    fn refill(&mut self, soup: &Pattern) {
        let had_cells = !self.history.state().cells.is_empty();
        self.start_afresh("Random fill", soup.inside(self.history.topology().rect()));
        if had_cells {
            self.reports.extend(self.last_step().map(Report::Refilled));
        }
    }

    /// Starts again from `pattern` at generation 0. The notes are cleared too, since they were about the old pattern.
    fn start_afresh(&mut self, name: &'static str, pattern: Pattern) {
        let state = WorldState { cells: pattern.into(), generation: 0, ..self.history.state() };
        self.restart(name, state, Notes::default());
    }

    fn reload(&mut self, Source { state, notes, file, .. }: Source) {
        let was_saved = self.status.holds(self.history.timeline(), &self.notes, u128::MAX);
        self.restart("Reload", state, notes);
        self.status = FileStatus::new(file, Lineage::Descended, Some(Arc::clone(&self.notes)), self.history.timeline());
        if !was_saved {
            self.reports.extend(self.last_step().map(Report::EditsDropped));
        }
    }

    fn restart(&mut self, name: &'static str, state: WorldState, notes: Notes) {
        let before = self.undo_point();
        let bytes = state.cells.stored_bytes();
        self.history.checkpoint();
        self.history.restart(state);
        self.notes = Arc::new(notes);
        self.add_step(name, None, before, bytes);
    }

    fn undo_through(&mut self, id: StepId, progress: &Progress) -> Result<(), Error> {
        if let Some(step) = self.undo.find(id) {
            self.return_to(step.before.clone(), progress)?;
            self.undo.mark_undone(id);
        }
        Ok(())
    }

    fn return_to(&mut self, point: UndoPoint, progress: &Progress) -> Result<(), Error> {
        self.history.go_to(point.moment, progress)?;
        self.notes = point.notes;
        self.gesture = None;
        self.reports.extend(point.selection.map(Report::Select));
        Ok(())
    }
}
