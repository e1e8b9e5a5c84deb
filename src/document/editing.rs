//! Applies edits to a document, and records each on the timeline and as an undo step.

use std::sync::Arc;

use super::Document;
use super::annotating::{annotations_after, name_of_change};
use super::edit::{Applied, Edit};
use super::lifting::{Base, Lifting, Placement};
use super::request::Report;
use super::timeline::{Change, SaveNeed};
use super::undo::UndoPoint;
use crate::formats::{Annotations, Format};
use crate::life::{Error, Progress, WorldState};

pub(super) const OPEN_AREA: &str =
    "Nothing was filled, since that area is open or very large. Select the part to fill first.";
pub(super) const WRONG_PARITY: &str =
    "This rule treats odd and even generations differently, so the generation can only change by an even number.";

impl Document {
    /// Applies `edit`, and records it on the timeline and as an undo step if it changes or moves anything.
    pub(super) fn edit(&mut self, edit: Edit, progress: &Progress) -> Result<(), Error> {
        let current = Base { state: self.history.state(), annotations: self.notes.annotations.clone() };
        let name = edit.name(&current.state);
        let bytes = edit.bytes();
        let mut before = UndoPoint { selection: edit.lifted().cloned(), ..self.undo_point() };
        if let Edit::Cut(selection) = &edit {
            self.reports.push(Report::Cut(current.state.clone(), current.annotations.clone(), selection.clone()));
        }

        let is_paste = matches!(edit, Edit::Paste(..));
        let is_advance = matches!(edit, Edit::Advance { .. });
        let is_move = edit.lifted().is_some() && !is_advance;
        let reports_place = !edit.is_landing_foreseen();
        // Leaving a History rule is meant to drop its extra states, so that loss is not reported.
        let may_lose_states = matches!(edit, Edit::SetRule(_)) && !current.state.rule.keeps_history();
        let Placement { edit, mut previous, base } = self.lifting.place(edit, self.history.applied(), &current);
        let Applied { state, dropped, landed, is_refused } = edit.apply(&base.state, self.budget, progress)?;
        if is_refused {
            self.reports.push(if is_advance { Report::CannotAdvance } else { Report::Refused(OPEN_AREA) });
            return Ok(());
        }
        if reports_place {
            self.reports.extend(landed.clone().map(Report::Select));
        }
        let annotations = annotations_after(&edit, &base);
        let is_step = state != current.state || annotations != current.annotations || is_move;
        let loses_states =
            may_lose_states && state.cells.count_by_state().len() < current.state.cells.count_by_state().len();
        if is_step {
            if is_paste && self.forget_past_if_too_large() {
                before = self.undo_point();
                previous = Arc::clone(self.history.applied());
            }
            let need = self.save_need_of(&edit);
            self.history.record(&previous, Change::Edit(edit), state, need);
            self.set_annotations(annotations);
            match landed.clone() {
                Some(place) => self.lifting.remember(self.history.applied().id, base, place),
                None => self.lifting = Lifting::default(),
            }
            self.add_step(name, None, before, bytes);
            self.undo.extend_last(UndoPoint { selection: landed, ..self.undo_point() });
        }
        if loses_states {
            self.reports.extend(self.last_step().map(Report::StatesLost));
        }
        if dropped > 0 {
            let step = if is_step { self.last_step() } else { None };
            self.reports.push(Report::Dropped { cells: dropped, step });
        }
        Ok(())
    }

    fn set_annotations(&mut self, annotations: Annotations) {
        if annotations != self.notes.annotations {
            Arc::make_mut(&mut self.notes).annotations = annotations;
        }
    }

    /// Replaces the labels and arrows, as an undo step.
    pub(super) fn annotate(&mut self, annotations: Annotations) {
        if annotations != self.notes.annotations {
            let before = self.undo_point();
            let name = name_of_change(&self.notes.annotations, &annotations);
            self.set_annotations(annotations);
            // Moving lifted cells again would bring back the annotations from before their first move.
            self.lifting = Lifting::default();
            self.add_step(name, None, before, 0);
        }
    }

    pub(super) fn set_generation(&mut self, generation: u128) {
        let state = self.history.state();
        if state.rule.alternates() && generation % 2 != state.generation % 2 {
            self.reports.push(Report::Refused(WRONG_PARITY));
        } else if generation != state.generation {
            let before = self.undo_point();
            let bytes = state.cells.stored_bytes();
            self.history.checkpoint();
            let revision = before.moment.timeline.last.revision;
            let drops_edits = revision.generation > state.generation && !self.status.has_saved(revision);
            // Save asks before it replaces another generation. New numbers could hide that the file holds one, so the
            // timeline is then made a separate one, about which Save also asks.
            if self.status.file.as_ref().is_none_or(|file| file.generation == state.generation) {
                self.history.carry_on_from(WorldState { generation, ..state });
            } else {
                self.history.restart(WorldState { generation, ..state });
            }
            self.add_step("Set generation", None, before, bytes);
            if drops_edits {
                self.reports.extend(self.last_step().map(Report::EditsDropped));
            }
        }
    }

    /// Says whether `edit` gives the user something to save. A grid file cannot record its edges, so changing only the
    /// edges does not, unless the document has a file in another format.
    pub(super) fn save_need_of(&self, edit: &Edit) -> SaveNeed {
        let is_grid = self.status.file.as_ref().is_none_or(|file| file.kind.format == Format::Grid);
        match edit {
            Edit::SetTopology(new)
                if is_grid && new.edges().is_plain() && new.size() == self.history.topology().size() =>
            {
                SaveNeed::NothingNew
            }
            _ => SaveNeed::Needed,
        }
    }
}
