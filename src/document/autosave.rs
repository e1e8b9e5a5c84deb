//! The thread that keeps the recovery copy up to date.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::recovery::{Slot, View};
use super::request::Snapshot;
use super::task::Wake;
use crate::life::Progress;

/// An edit waits this long for others to join it.
const AFTER_EDIT: Duration = Duration::from_millis(500);
/// A run or a change of view loses no work, so it waits this long, or this many times what writing takes.
const AFTER_OTHER: Duration = Duration::from_secs(3);
const REST_PER_WRITE: u32 = 50;

#[derive(Clone)]
struct Offer {
    snapshot: Arc<Snapshot>,
    view: View,
    /// The user has chosen not to save the edits.
    is_discarded: bool,
}

pub struct Autosave {
    offers: Sender<Offer>,
    /// Each time that writing starts to fail, with the cause, or to work again.
    health: Receiver<Result<(), String>>,
    is_failing: bool,
    thread: JoinHandle<()>,
    last: Option<Offer>,
}

impl Autosave {
    pub fn spawn(slot: Slot, wake: Wake) -> io::Result<Self> {
        let ((offers, inbox), (outbox, health)) = (channel(), channel());
        let report = move |news| {
            outbox.send(news).ok();
            wake();
        };
        let thread = thread::Builder::new().name("autosave".into()).spawn(move || serve(slot, &inbox, report))?;
        Ok(Self { offers, health, is_failing: false, thread, last: None })
    }

    /// Cheap enough to call every frame.
    pub fn offer(&mut self, snapshot: &Arc<Snapshot>, view: View) {
        if self.last.as_ref().is_none_or(|last| !Arc::ptr_eq(&last.snapshot, snapshot) || last.view != view) {
            let offer = self.last.insert(Offer { snapshot: Arc::clone(snapshot), view, is_discarded: false });
            self.offers.send(offer.clone()).ok();
        }
    }

    /// A new failure, once.
    pub fn failure(&mut self) -> Option<String> {
        let news = self.health.try_iter().last()?;
        self.is_failing = news.is_err();
        news.err()
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Writes what is pending, and waits for that.
    pub fn finish(self, is_discarded: bool) {
        if let Some(last) = self.last.filter(|_| is_discarded) {
            self.offers.send(Offer { is_discarded, ..last }).ok();
        }
        drop(self.offers);
        self.thread.join().ok();
    }
}

fn serve(slot: Slot, inbox: &Receiver<Offer>, report: impl Fn(Result<(), String>)) {
    let (mut written, mut cost, mut is_failing) = (None, Duration::ZERO, false);
    let work_in = |offer: &Offer| (offer.snapshot.event, Arc::clone(&offer.snapshot.notes), offer.snapshot.is_unsaved);
    while let Ok(mut offer) = inbox.recv() {
        let since = Instant::now();
        loop {
            let wait =
                if written == Some(work_in(&offer)) { AFTER_OTHER.max(cost * REST_PER_WRITE) } else { AFTER_EDIT };
            match wait.checked_sub(since.elapsed()).map(|left| inbox.recv_timeout(left)) {
                Some(Ok(newer)) => offer = newer,
                None | Some(Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected)) => break,
            }
        }
        offer = inbox.try_iter().last().unwrap_or(offer);
        if offer.is_discarded {
            return slot.remove();
        }
        let started = Instant::now();
        let outcome = slot.write(&offer.snapshot.to_source(), offer.view, &Progress::default());
        (written, cost) = (Some(work_in(&offer)), started.elapsed());
        if std::mem::replace(&mut is_failing, outcome.is_err()) != is_failing {
            report(outcome.map_err(|error| {
                format!("The recovery copy could not be written: {error}. Save your work to keep it.")
            }));
        }
    }
}
