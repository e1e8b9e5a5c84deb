//! Work whose result the window polls for.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::Background;
use crate::life::Progress;

/// A handle to work on another thread. Dropping the handle cancels the work.
pub struct Task<T> {
    result: Receiver<Result<T, String>>,
    progress: Progress,
    /// The job holds this too, which lets `Background::is_working` tell that an answer is still awaited.
    token: Arc<()>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(background: &Background, work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static) -> Self {
        let (sender, result) = channel();
        let task = Self { result, progress: Progress::default(), token: background.new_token() };
        let job = {
            let sender = sender.clone();
            let progress = task.progress.clone();
            let token = Arc::clone(&task.token);
            let background = background.clone();
            move || {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(&progress)))
                    .unwrap_or_else(|panic| Err(format!("a fault in Petri: {}", panic_message(&*panic))));
                if sender.send(outcome).is_ok() {
                    background.wake();
                }
                drop(token);
            }
        };
        if let Err(error) = background.start(job) {
            sender.send(Err(error.to_string())).ok();
        }
        task
    }
}

impl<T> Task<T> {
    /// Returns the outcome if the work has finished. The outcome is given only once.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.result.try_recv().ok()
    }

    /// Waits up to `time` for the outcome, which is given only once.
    pub(super) fn wait(&self, time: Duration) -> Option<Result<T, String>> {
        self.result.recv_timeout(time).ok()
    }

    /// If the task in `slot` has finished, empties `slot` and returns the outcome.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        let outcome = slot.as_ref()?.poll()?;
        *slot = None;
        Some(outcome)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no message").to_owned()
}
