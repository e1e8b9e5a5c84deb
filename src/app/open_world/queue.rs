//! The window's side of the link to a worker. It holds the latest snapshot, and the requests that the snapshot does not
//! show yet.
//!
//! The *worker* is the thread that owns a tab's document, and a *snapshot* is that document at one moment.

use std::collections::VecDeque;
use std::sync::Arc;
use std::{io, mem};

use super::worker::{Update, Worker};
use crate::app::background::Background;
use crate::document::{Report, Request, Snapshot, Source};
use crate::life::Progress;

/// The seconds after which unfinished work is shown to the user, with a Cancel button.
pub const NOTICEABLE: f64 = 0.25;
/// The most tiles that a snapshot may have to be freed on the window's thread, which takes about a millisecond.
const TILES_FREED_AT_ONCE: u64 = 10_000;

/// Something that the user is waiting for.
pub struct LongWork {
    pub activity: String,
    pub fraction: f64,
}

/// A request that has been sent to the worker, and that the snapshot does not show yet.
struct Pending {
    request: Request,
    progress: Progress,
    sent_at: f64,
}

pub struct RequestQueue {
    worker: Worker,
    snapshot: Arc<Snapshot>,
    /// A large snapshot that has just been replaced. It is kept for one more frame, while the widgets let go of it, so
    /// that another thread can be the one to free it.
    outdated: Option<Arc<Snapshot>>,
    pending: VecDeque<Pending>,
    /// The time of the last poll, in seconds.
    now: f64,
    background: Background,
}

impl RequestQueue {
    pub fn new(source: Source, background: &Background) -> io::Result<Self> {
        let worker = Worker::spawn(source, background)?;
        Ok(Self {
            snapshot: worker.take_update().snapshot,
            worker,
            outdated: None,
            pending: VecDeque::new(),
            now: 0.0,
            background: background.clone(),
        })
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    /// Takes the worker's latest snapshot, and returns the reports of the requests that led to it.
    pub fn poll(&mut self, now: f64) -> Vec<Report> {
        let Update { snapshot, handled, reports } = self.worker.take_update();
        self.now = now;
        self.pending.drain(..handled);
        if let Some(outdated) = self.outdated.take() {
            self.background.drop_elsewhere(outdated);
        }
        let earlier = mem::replace(&mut self.snapshot, snapshot);
        if !Arc::ptr_eq(&earlier, &self.snapshot) && earlier.state.cells.tile_count() > TILES_FREED_AT_ONCE {
            self.outdated = Some(earlier);
            self.background.wake();
        }
        reports
    }

    pub fn push(&mut self, request: Request) {
        let progress = Progress::default();
        self.worker.send(request.clone(), progress.clone());
        self.pending.push_back(Pending { request, progress, sent_at: self.now });
    }

    pub fn cancel_where(&self, is_unwanted: impl Fn(&Request) -> bool) {
        for pending in self.pending.iter().filter(|pending| is_unwanted(&pending.request)) {
            pending.progress.cancel();
        }
    }

    /// Returns the requests that the snapshot does not show yet, oldest first.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.pending.iter().map(|pending| &pending.request)
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Whether the oldest request has been waiting for a noticeable time.
    pub fn is_overdue(&self) -> bool {
        self.pending.front().is_some_and(|oldest| self.now - oldest.sent_at > NOTICEABLE)
    }

    pub fn long_work(&self) -> Option<LongWork> {
        if !self.is_overdue() {
            return None;
        }
        let oldest = self.pending.front()?;
        Some(LongWork { activity: oldest.request.activity()?, fraction: oldest.progress.fraction() })
    }
}

impl Drop for RequestQueue {
    fn drop(&mut self) {
        self.cancel_where(|_| true);
    }
}
