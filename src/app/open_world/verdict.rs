//! Looks ahead in the background to find a world's verdict: whether it dies, repeats, settles or grows.

use std::sync::Arc;

use crate::app::background::{Background, BackgroundQuery};
use crate::app::timed_verdict::{Effort, TimedVerdict};
use crate::document::{EventId, Snapshot};
use crate::life::WorldState;

/// What a search is asked: the verdict on `start`, which follows the edit `event`, within the limits of `effort`.
#[derive(Clone)]
struct Question {
    event: EventId,
    start: WorldState,
    effort: Effort,
}

#[derive(Default)]
pub struct VerdictQuery {
    query: BackgroundQuery<Question, Arc<TimedVerdict>>,
    /// The greater effort that the user has asked for, with the event that it applies to. It lapses at the next edit.
    effort: Option<(EventId, Effort)>,
}

impl VerdictQuery {
    /// Starts the search again after an edit, or after a rewind to before the search's start. Otherwise, running and
    /// rewinding do not change the verdict.
    pub fn update(&mut self, snapshot: &Snapshot, background: &Background) {
        let effort = match self.effort {
            Some((event, effort)) if event == snapshot.event => effort,
            _ => Effort::default(),
        };
        let holds = |asked: &Question| {
            asked.event == snapshot.event
                && asked.start.generation <= snapshot.state.generation
                && asked.effort == effort
        };
        self.query.retain(holds);
        let is_rewound = snapshot.state.generation < snapshot.last_edited.generation;
        let start = if is_rewound { &snapshot.state } else { &snapshot.last_edited }.clone();
        let question = Question { event: snapshot.event, start, effort };
        self.query.ask(&question, holds, &background.open_ended(), |asked, background, progress| {
            Ok(TimedVerdict::of(asked.start, asked.effort, background, progress))
        });
    }

    pub fn can_look_further(&self) -> bool {
        self.found().is_some_and(|found| !found.finding.verdict.is_final())
    }

    pub fn look_further(&mut self) {
        self.effort = self.query.answer().map(|(asked, _)| (asked.event, asked.effort.greater()));
    }

    /// Cancels the search that is under way. An answer that has already been found is kept.
    pub fn stop_looking(&mut self) {
        self.query.cancel_unless(|_| false);
    }

    /// The first generation from which the verdict holds.
    pub fn generation(&self) -> Option<u128> {
        let finding = &self.found()?.finding;
        finding.verdict.is_known().then_some(finding.state.generation)
    }

    /// Returns the verdict, or `None` if the search has failed or has not finished.
    pub fn found(&self) -> Option<&Arc<TimedVerdict>> {
        self.query.value()
    }

    /// Returns the result of the search, or `None` until the search has finished.
    pub fn answer(&self) -> Option<&Result<Arc<TimedVerdict>, String>> {
        self.query.answer().map(|(_, answer)| answer)
    }
}
