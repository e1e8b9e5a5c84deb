//! A document at one moment, as the window sees it.

use std::sync::Arc;

use super::source::{FileLink, Lineage, Source};
use super::timeline::{EventId, Revision};
use crate::formats::Notes;
use crate::life::WorldState;

/// All that the window knows of a document.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: WorldState,
    /// The world just after its last edit. After a rewind, that may be later than `state`.
    pub last_edited: WorldState,
    /// The cells that it all began with, after any edits to that generation.
    pub starting_state: WorldState,
    pub notes: Arc<Notes>,
    pub file: Option<Arc<FileLink>>,
    pub lineage: Lineage,
    pub is_unsaved: bool,
    /// The ends of the rewind slider.
    pub start: u128,
    pub furthest: u128,
    pub undo: Option<&'static str>,
    pub redo: Option<&'static str>,
    /// Tells one document from another.
    pub document: EventId,
    /// The last event behind `state`. Two snapshots with the same one differ only by generations.
    pub event: EventId,
    pub ending: Ending,
    /// The last event behind `state` that needs saving.
    pub(super) revision: Revision,
}

/// The last event of a timeline, which is enough to tell how much of the past two snapshots share.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub(super) start: EventId,
    pub event: EventId,
    pub(super) origin: EventId,
    pub(super) revision: Revision,
    pub(super) previous: Option<EventId>,
    pub(super) generation: u128,
}

impl Ending {
    /// The generation from which the two timelines may differ, if they do.
    pub fn parts_from(self, other: Self) -> Option<u128> {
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
    /// The file's name, or else the pattern's.
    pub fn name(&self) -> String {
        self.file.as_ref().map_or_else(|| self.pattern_name(), |file| file.name())
    }

    /// Whether the world has been rewound to before an edit that is not saved.
    pub fn hides_an_edit(&self) -> bool {
        self.is_unsaved && self.revision != self.ending.revision
    }

    /// The generation of the last edit, if that is not saved and the world has run on from it.
    pub fn unsaved_edit_behind(&self) -> Option<u128> {
        Some(self.at_last_edit().state.generation).filter(|&edited| self.is_unsaved && edited < self.state.generation)
    }

    /// The same document, at the generation of its last edit.
    pub fn at_last_edit(&self) -> Self {
        // A later change of a grid's edges is no reason to pass over a drawing.
        let state = if self.ending.revision.generation == self.starting_state.generation {
            WorldState { topology: self.last_edited.topology, ..self.starting_state.clone() }
        } else {
            self.last_edited.clone()
        };
        Self { state, event: self.ending.event, revision: self.ending.revision, ..self.clone() }
    }

    /// What to call a file made from this document, before its extension.
    pub fn file_stem(&self) -> String {
        let file = self.file.as_ref().filter(|_| self.lineage != Lineage::Separate);
        match file.and_then(|file| file.path.file_prefix()) {
            Some(stem) => stem.display().to_string(),
            None => self.pattern_name(),
        }
    }

    fn pattern_name(&self) -> String {
        match self.notes.name.trim() {
            "" => "Untitled".into(),
            name => name.into(),
        }
    }

    /// What would bring this document back, less its undo steps and the edits between its first generation and its last edit.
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
