//! The window's end of the line to a worker: the latest snapshot, and what has been asked since.

use std::collections::VecDeque;
use std::sync::Arc;
use std::{io, mem};

use super::worker::{Update, Worker};
use crate::app::background::Background;
use crate::document::{Report, Request, Snapshot, Source};
use crate::life::Progress;

/// Work is shown, with Cancel, once it has taken this many seconds.
pub const NOTICEABLE: f64 = 0.25;
/// Freeing this many tiles takes about a millisecond.
const TILES_FREED_AT_ONCE: u64 = 10_000;

/// Something that the user is waiting for.
pub struct LongWork {
    pub activity: String,
    pub fraction: f64,
}

struct Pending {
    request: Request,
    progress: Progress,
    sent_at: f64,
}

pub struct RequestQueue {
    worker: Worker,
    snapshot: Arc<Snapshot>,
    /// A large snapshot from the last frame. Widgets let go of it meanwhile, so another thread can free it.
    outdated: Option<Arc<Snapshot>>,
    pending: VecDeque<Pending>,
    /// In seconds, as of the last poll.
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

    /// Takes in what the worker has done. The reports are about the snapshot that comes with them.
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

    /// Those that the snapshot does not show yet, oldest first.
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
        let oldest = self.pending.front().filter(|_| self.is_overdue())?;
        Some(LongWork { activity: oldest.request.activity()?, fraction: oldest.progress.fraction() })
    }
}

impl Drop for RequestQueue {
    fn drop(&mut self) {
        self.cancel_where(|_| true);
    }
}
