//! The one way to watch long work, and to stop it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::error::Error;

const RUNNING: u8 = 0;
const CANCELLED: u8 = 1;
const COMMITTED: u8 = 2;

type Hook = dyn Fn() -> Result<(), Error> + Send + Sync;

/// Shared between long work and whoever waits for it: one reports, the other may cancel.
#[derive(Clone, Default)]
pub struct Progress {
    shared: Arc<Shared>,
    /// The fraction that is done when this reports 0.
    start: f64,
}

#[derive(Default)]
struct Shared {
    status: AtomicU8,
    fraction: AtomicU64,
    hook: Option<Box<Hook>>,
}

impl Progress {
    /// Calls `hook` at every check. It may rest, and may end the work with an error.
    pub fn with_hook(hook: impl Fn() -> Result<(), Error> + Send + Sync + 'static) -> Self {
        Self { shared: Arc::new(Shared { hook: Some(Box::new(hook)), ..Shared::default() }), start: 0.0 }
    }

    /// For the work to call every few milliseconds.
    pub fn check(&self) -> Result<(), Error> {
        if self.shared.status.load(Relaxed) == CANCELLED {
            return Err(Error::Cancelled);
        }
        self.shared.hook.as_ref().map_or(Ok(()), |hook| hook())
    }

    pub fn report(&self, fraction: f64) {
        self.shared.fraction.store((self.start + fraction * (1.0 - self.start)).to_bits(), Relaxed);
    }

    /// The same, for work that reports on only what is left after `fraction`.
    pub fn rest_from(&self, fraction: f64) -> Self {
        Self { shared: Arc::clone(&self.shared), start: self.start + fraction * (1.0 - self.start) }
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.shared.fraction.load(Relaxed))
    }

    /// Tells whether that was in time, which it is until the work has committed.
    pub fn cancel(&self) -> bool {
        self.settle_on(CANCELLED)
    }

    /// The last check, before a step that cannot be taken back. Either this or [`Self::cancel`] succeeds, never both.
    pub fn commit(&self) -> Result<(), Error> {
        self.check()?;
        if self.settle_on(COMMITTED) { Ok(()) } else { Err(Error::Cancelled) }
    }

    fn settle_on(&self, status: u8) -> bool {
        let before = self.shared.status.compare_exchange(RUNNING, status, Relaxed, Relaxed);
        before.is_ok() || before == Err(status)
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("status", &self.shared.status).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_cancelled_or_committed_and_never_both() {
        let early = Progress::default();
        assert!(early.cancel());
        assert_eq!(early.commit(), Err(Error::Cancelled));

        let late = Progress::default();
        assert_eq!(late.commit(), Ok(()));
        assert!(!late.cancel());
        assert_eq!(late.check(), Ok(()));
    }
}
