//! Watches files by polling them. Unlike the system's notifications, polling works on network drives, and with editors
//! that replace the file.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::Background;

const LOOK_EVERY: Duration = Duration::from_millis(700);

pub struct Watch<T> {
    changes: Receiver<T>,
    /// Nothing is sent on this channel. Dropping the sender ends the thread.
    _is_wanted: Sender<()>,
}

impl<T: Send + 'static> Watch<T> {
    /// Starts a thread that calls `look` at intervals. `look` returns `Some` when it sees a change.
    pub fn new(background: &Background, mut look: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let (is_wanted, ended) = channel();
        let (outbox, changes) = channel();
        let watch = Self { changes, _is_wanted: is_wanted };
        if background.is_simulated() {
            return watch;
        }
        let background = background.clone();
        let keep_looking = move || {
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if let Some(change) = look() {
                    outbox.send(change).ok();
                    background.wake();
                }
            }
        };
        // If the thread cannot be started, changes simply go unnoticed.
        thread::Builder::new().name("watch".into()).spawn(keep_looking).ok();
        watch
    }

    pub fn last_change(&self) -> Option<T> {
        self.changes.try_iter().last()
    }
}
