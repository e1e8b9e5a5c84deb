//! Tracks how a document is related to its file: what is saved, and whether saving would replace a different pattern.
//!
//! A *timeline* is the world's past, as a chain of events, and its *origin* is the first event that it descends from. A
//! *revision* is an event that the user would want saved.

use std::sync::Arc;

use super::snapshot::Snapshot;
use super::source::{FileLink, Lineage};
use super::timeline::{EventId, Revision, Timeline};
use crate::formats::Notes;

pub struct FileStatus {
    pub file: Option<Arc<FileLink>>,
    /// The revision and notes that are on disk, or were there to begin with.
    saved: Option<(EventId, Arc<Notes>)>,
    ancestry: Ancestry,
}

/// What is known of where the file's pattern came from, which decides the document's [`Lineage`].
enum Ancestry {
    /// The file holds a generation of a timeline with this origin, after this revision.
    Known { origin: EventId, revision: Revision },
    /// The document came from a recovery copy, which records only the lineage and not the events behind it.
    Reported(Lineage),
}

impl FileStatus {
    /// Returns the status of a document that has just been made. `saved_notes` is `None` if it starts out unsaved.
    pub fn new(file: Option<FileLink>, lineage: Lineage, saved_notes: Option<Arc<Notes>>, timeline: &Timeline) -> Self {
        let event = timeline.last.revision.event;
        let generation = file.as_ref().map_or(0, |file| file.generation);
        let ancestry = match lineage {
            Lineage::Descended => Ancestry::Known { origin: timeline.origin, revision: Revision { event, generation } },
            Lineage::Diverged | Lineage::Separate => Ancestry::Reported(lineage),
        };
        Self { file: file.map(Arc::new), saved: saved_notes.map(|notes| (event, notes)), ancestry }
    }

    /// Returns the status of a document after `snapshot` has been written to `file`.
    pub fn after_saving(snapshot: &Snapshot, file: FileLink) -> Self {
        Self {
            file: Some(Arc::new(file)),
            saved: Some((snapshot.revision.event, Arc::clone(&snapshot.notes))),
            ancestry: Ancestry::Known { origin: snapshot.ending.origin, revision: snapshot.revision },
        }
    }

    pub fn lose_file(&mut self) {
        self.saved = None;
    }

    pub fn has_saved(&self, revision: Revision) -> bool {
        self.saved.as_ref().is_some_and(|(saved, _)| *saved == revision.event)
    }

    /// Whether the file has all that the user has made, with the world shown at `generation`.
    pub fn holds(&self, timeline: &Timeline, notes: &Notes, generation: u128) -> bool {
        self.has_saved(timeline.last.revision)
            && self.saved.as_ref().is_some_and(|(_, saved)| **saved == *notes)
            // A file of a later generation does not hold what led to it.
            && self.file.as_ref().is_none_or(|file| file.generation <= generation)
    }

    pub fn lineage(&self, timeline: &Timeline) -> Lineage {
        match self.ancestry {
            Ancestry::Reported(lineage) => lineage,
            Ancestry::Known { origin, .. } if origin != timeline.origin => Lineage::Separate,
            // Only Undo can remove an edit of the first generation. That is the user's own correction, so it does not
            // count as diverging.
            Ancestry::Known { revision, .. }
                if revision.generation > timeline.start && !timeline.has(revision.event) =>
            {
                Lineage::Diverged
            }
            Ancestry::Known { .. } => Lineage::Descended,
        }
    }
}
