//! A world's past as a chain of events: a start, then edits at given generations. Any state can be rebuilt from them.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::edit::Edit;
use crate::life::WorldState;

/// Identifies an event within this process. A later event always has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(u64);

impl EventId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub enum Change {
    /// A complete state: the start, or what a script left. No earlier event is needed to rebuild it.
    Whole(WorldState),
    Edit(Edit),
}

impl Change {
    fn bytes(&self) -> u64 {
        match self {
            Self::Whole(state) => state.cells.stored_bytes(),
            Self::Edit(edit) => edit.bytes(),
        }
    }
}

/// Whether a change gives the user something to save.
#[derive(Clone, Copy)]
pub enum SaveNeed {
    Needed,
    NothingNew,
}

/// An event that a user would want saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub event: EventId,
    pub generation: u128,
}

/// One change to a world, linked to the event before it. Timelines that share a past share its events.
pub struct Event {
    pub id: EventId,
    /// The latest event that needs saving, up to and including this event.
    pub revision: Revision,
    pub generation: u128,
    pub change: Change,
    pub previous: Option<Arc<Event>>,
    /// The bytes held by this change and all earlier changes, not counting the start.
    pub held_bytes: u64,
    /// The world at the timeline's first generation, after its last edit there. It is `None` if this event is itself at
    /// the first generation.
    pub starting_state: Option<WorldState>,
}

impl Event {
    pub fn start(state: WorldState) -> Arc<Self> {
        let id = EventId::fresh();
        let generation = state.generation;
        Arc::new(Self {
            id,
            revision: Revision { event: id, generation },
            generation,
            change: Change::Whole(state),
            previous: None,
            held_bytes: 0,
            starting_state: None,
        })
    }

    /// Makes the event that follows `previous`, with `change` made at `generation`.
    pub fn after(
        previous: &Arc<Self>,
        generation: u128,
        change: Change,
        need: SaveNeed,
        starting_state: Option<WorldState>,
    ) -> Arc<Self> {
        let id = EventId::fresh();
        let revision = match need {
            SaveNeed::Needed => Revision { event: id, generation },
            SaveNeed::NothingNew => previous.revision,
        };
        Arc::new(Self {
            id,
            revision,
            generation,
            held_bytes: previous.held_bytes + change.bytes(),
            change,
            previous: Some(Arc::clone(previous)),
            starting_state,
        })
    }

    /// Returns this event and all earlier events, latest first.
    pub fn backwards(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        iter::successors(Some(self), |event| event.previous.as_ref())
    }
}

impl Drop for Event {
    /// Drops the earlier events in a loop, since recursing down a long chain would overflow the stack.
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some(mut event) = previous.and_then(Arc::into_inner) {
            previous = event.previous.take();
        }
    }
}

/// One history, from its start to the furthest generation reached. A clone is O(1).
#[derive(Clone)]
pub struct Timeline {
    pub last: Arc<Event>,
    pub first: EventId,
    /// The first event that this timeline descends from. It differs from `first` only when this timeline carries on
    /// from another whose past has been dropped.
    pub origin: EventId,
    /// The generation of the first event.
    pub start: u128,
    pub furthest: u128,
}

impl Timeline {
    pub fn new(state: WorldState) -> Self {
        let last = Event::start(state);
        Self { first: last.id, origin: last.id, start: last.generation, furthest: last.generation, last }
    }

    /// The last event at or before `generation`.
    pub fn event_at(&self, generation: u128) -> &Arc<Event> {
        self.last.backwards().find(|event| event.generation <= generation).unwrap_or(&self.last)
    }

    pub fn has(&self, id: EventId) -> bool {
        self.last.backwards().find(|event| event.id <= id).is_some_and(|event| event.id == id)
    }

    /// The generation of the first event after `generation`.
    pub fn next_event_after(&self, generation: u128) -> Option<u128> {
        self.last.backwards().map(|event| event.generation).take_while(|&later| later > generation).last()
    }

    /// Returns a timeline with the same start that ends at `event`, and has reached no later generation.
    pub fn ending_with(&self, event: Arc<Event>) -> Self {
        Self { furthest: event.generation, last: event, ..*self }
    }
}
