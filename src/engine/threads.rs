use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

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

/// Runs `work` in `pool`, with its other threads awake and looking for jobs throughout. An engine hands out jobs
/// every few dozen microseconds, and waking a thread that has dozed off in between takes as long again.
pub fn with_all_awake<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    /// Lets the other threads go even if `work` panics.
    struct Release<'a>(&'a AtomicBool);
    impl Drop for Release<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let (is_done, arrived) = (AtomicBool::new(false), &AtomicUsize::new(0));
    pool.scope(|scope| {
        let (_release, leader, is_done) = (Release(&is_done), pool.current_thread_index(), &is_done);
        scope.spawn_broadcast(move |_, thread| {
            arrived.fetch_add(usize::from(Some(thread.index()) != leader), Ordering::Relaxed);
            while Some(thread.index()) != leader && !is_done.load(Ordering::Relaxed) {
                if rayon::yield_now() != Some(Yield::Executed) {
                    thread::yield_now();
                }
            }
        });
        // A thread that took a job first might start its loop in the middle of that job, which would then never end.
        while arrived.load(Ordering::Relaxed) + 1 < pool.current_num_threads() {
            thread::yield_now();
        }
        work()
    })
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn work_that_splits_again_and_again_always_ends() {
        let threads = Threads::new(NonZeroUsize::new(3));
        for _ in 0..2000 {
            let sum =
                with_all_awake(threads.pool().unwrap(), || (0..200_u32).into_par_iter().with_max_len(1).sum::<u32>());
            assert_eq!(sum, 19_900);
        }
    }
}
