//! A document at one moment, as the window sees it.
//!
//! A *timeline* is the world's past, as a chain of *events*: a start, then edits at given generations.

use std::sync::Arc;

use super::edit::Edit;
use super::source::{FileLink, Lineage, Source};
use super::timeline::{EventId, Revision};
use crate::formats::Notes;
use crate::life::{Error, MemoryBudget, Progress, WorldState};

/// All that the window knows of a document.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: WorldState,
    /// The world just after its last edit. After a rewind, that may be later than `state`.
    pub last_edited: WorldState,
    /// The world at its first generation, after any edits to that generation.
    pub starting_state: WorldState,
    /// Whether the grid was put round the cells where they were, after the first generation.
    pub(super) is_enclosed: bool,
    pub notes: Arc<Notes>,
    pub file: Option<Arc<FileLink>>,
    pub lineage: Lineage,
    pub is_unsaved: bool,
    /// The first generation, where the rewind slider starts.
    pub start: u128,
    /// The furthest generation reached, where the rewind slider ends.
    pub furthest: u128,
    /// The name of the step that Undo would take back, if there is one.
    pub undo: Option<&'static str>,
    /// The name of the step that Redo would repeat, if there is one.
    pub redo: Option<&'static str>,
    /// An id that tells this document from any other.
    pub document: EventId,
    /// The last event that led to `state`. Two snapshots with the same event differ only by generations.
    pub event: EventId,
    pub ending: Ending,
    /// The last event that led to `state` and needs saving.
    pub(super) revision: Revision,
}

/// The last event of a timeline, which is enough to tell how much of the past two snapshots share.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// The timeline's first event.
    pub(super) start: EventId,
    pub event: EventId,
    /// The first event that the timeline descends from, even if that part of the past has been dropped.
    pub(super) origin: EventId,
    pub(super) revision: Revision,
    /// The event before `event`.
    pub(super) previous: Option<EventId>,
    /// The generation of `event`.
    pub(super) generation: u128,
}

impl Ending {
    /// Returns the generation from which the two timelines may differ, or `None` if they end with the same event.
    pub fn diverges_from(self, other: Self) -> Option<u128> {
        if self.event == other.event {
            None
        } else if self.start != other.start {
            Some(0)
        } else if self.previous == Some(other.event) || other.previous == Some(self.event) {
            Some(self.generation.max(other.generation))
        } else {
            Some(self.generation.min(other.generation))
        }
    }
}

impl Snapshot {
    /// Returns whether the world has been run or stepped, so that there are generations to rewind through.
    pub fn has_past(&self) -> bool {
        self.furthest > self.start
    }

    /// Returns the edits that give the starting cells the current rule and topology.
    pub(super) fn settings_to_keep(&self) -> [Edit; 2] {
        let topology = self.state.topology;
        // A grid that was put round the cells where they were must not centre the starting cells either.
        let reshape = if self.is_enclosed { Edit::Enclose(topology) } else { Edit::SetTopology(topology) };
        [Edit::SetRule(self.state.rule), reshape]
    }

    /// Works out the world that Reset would give.
    pub fn after_reset(&self, budget: MemoryBudget, progress: &Progress) -> Result<WorldState, Error> {
        let mut state = self.starting_state.clone();
        for edit in self.settings_to_keep() {
            state = edit.apply(&state, budget, progress)?.state;
        }
        Ok(state)
    }

    /// Returns the file's name, or the pattern's name if there is no file.
    pub fn name(&self) -> String {
        self.file.as_ref().map_or_else(|| self.pattern_name(), |file| file.name())
    }

    /// Whether the world has been rewound to before an edit that is not saved.
    pub fn hides_an_edit(&self) -> bool {
        self.is_unsaved && self.revision != self.ending.revision
    }

    /// Returns the generation of the last edit, if the document is unsaved and the world has run on since that edit.
    pub fn unsaved_edit_behind(&self) -> Option<u128> {
        let edited = self.at_last_edit().state.generation;
        (self.is_unsaved && edited < self.state.generation).then_some(edited)
    }

    /// Returns a snapshot of the same document at the generation of its last edit.
    pub fn at_last_edit(&self) -> Self {
        // A later change of only a grid's edges does not count as the last edit. The drawing at the first generation is
        // used instead, with the new edges.
        let state = if self.ending.revision.generation == self.starting_state.generation {
            WorldState { topology: self.last_edited.topology, ..self.starting_state.clone() }
        } else {
            self.last_edited.clone()
        };
        Self { state, event: self.ending.event, revision: self.ending.revision, ..self.clone() }
    }

    /// Returns the name, without an extension, for a file that is made from this document.
    pub fn file_stem(&self) -> String {
        if self.lineage != Lineage::Separate
            && let Some(file) = &self.file
            && let Some(stem) = file.path.file_prefix()
        {
            return stem.display().to_string();
        }
        self.pattern_name()
    }

    fn pattern_name(&self) -> String {
        match self.notes.name.trim() {
            "" => "Untitled".into(),
            name => name.into(),
        }
    }

    /// Returns a source from which this document can be rebuilt. It lacks the undo steps, and the edits between the
    /// first generation and the last edit.
    pub fn to_source(&self) -> Source {
        let state = self.last_edited.clone();
        Source {
            earlier: Some(self.starting_state.clone()).filter(|earlier| earlier.generation < state.generation),
            later: Some(self.state.clone()).filter(|later| later.generation > state.generation),
            state,
            notes: Notes::clone(&self.notes),
            file: self.file.as_deref().cloned(),
            lineage: self.lineage,
            is_unsaved: self.is_unsaved,
        }
    }
}
