use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A thread pool that is started only when some work is large enough to want it.
pub struct Threads {
    wanted: Option<NonZeroUsize>,
    count: OnceLock<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, count: OnceLock::new(), pool: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        let count = || self.wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        *self.count.get_or_init(count)
    }

    /// `None` when there is only one thread, or the system refuses more.
    pub fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let builder = ThreadPoolBuilder::new().thread_name(|index| format!("engine {index}"));
            (self.count() > 1).then(|| builder.num_threads(self.count()).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}
