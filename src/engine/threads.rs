//! The threads that engines work on.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;

use parking_lot::{Mutex, MutexGuard};
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

static ON_START: OnceLock<fn()> = OnceLock::new();

/// A thread pool that is started only when some work is large enough to want it.
pub struct Threads {
    wanted: Option<NonZeroUsize>,
    /// The number of threads, which is `wanted` or else the number of cores.
    count: OnceLock<usize>,
    /// The pool, once it has been asked for. It is `None` if there is only one thread, or if the threads could not
    /// start.
    pool: OnceLock<Option<Mutex<ThreadPool>>>,
}

impl Threads {
    /// Returns a new pool of `wanted` threads. If `wanted` is `None`, returns the pool that the whole process shares,
    /// which has a thread for each core.
    pub fn new(wanted: Option<NonZeroUsize>) -> Arc<Self> {
        static SHARED: LazyLock<Arc<Threads>> = LazyLock::new(|| Threads::unstarted(None));
        if wanted.is_some() { Self::unstarted(wanted) } else { Arc::clone(&SHARED) }
    }

    /// Sets a `hook` that every pool's threads call when they start. Only the first hook that is set counts.
    #[cfg(feature = "program")]
    pub fn on_start(hook: fn()) {
        ON_START.get_or_init(|| hook);
    }

    fn unstarted(wanted: Option<NonZeroUsize>) -> Arc<Self> {
        Arc::new(Self { wanted, count: OnceLock::new(), pool: OnceLock::new() })
    }

    pub fn count(&self) -> usize {
        let count = || self.wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        *self.count.get_or_init(count)
    }

    #[cfg(test)]
    pub fn has_started(&self) -> bool {
        self.pool.get().is_some_and(Option::is_some)
    }

    /// Borrows the pool for one engine's sole use. Returns `None` if there is only one thread, the system refuses to
    /// start more, or another world is using the pool. The engine then works alone.
    pub fn borrow_pool(&self) -> Option<MutexGuard<'_, ThreadPool>> {
        let start = || {
            if self.count() <= 1 {
                return None;
            }
            let builder = ThreadPoolBuilder::new().thread_name(|index| format!("engine {index}")).start_handler(|_| {
                if let Some(hook) = ON_START.get() {
                    hook();
                }
            });
            builder.num_threads(self.count()).build().ok().map(Mutex::new)
        };
        self.pool.get_or_init(start).as_ref()?.try_lock()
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

    let is_done = AtomicBool::new(false);
    let arrived = &AtomicUsize::new(0);
    pool.scope(|scope| {
        let _release = Release(&is_done);
        let leader = pool.current_thread_index();
        let is_done = &is_done;
        scope.spawn_broadcast(move |_, thread| {
            if Some(thread.index()) == leader {
                return;
            }
            arrived.fetch_add(1, Ordering::Relaxed);
            while !is_done.load(Ordering::Relaxed) {
                if rayon::yield_now() != Some(Yield::Executed) {
                    thread::yield_now();
                }
            }
        });
        // Wait until every thread is in its loop. A thread that took a job first might enter the loop in the middle of
        // that job, and the job would then never end.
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
    fn worlds_share_one_pool_and_take_turns_with_it() {
        assert!(Arc::ptr_eq(&Threads::new(None), &Threads::new(None)));
        let threads = Threads::new(NonZeroUsize::new(2));
        let borrowed = threads.borrow_pool();
        assert!(borrowed.is_some() && threads.borrow_pool().is_none());
        drop(borrowed);
        assert!(threads.borrow_pool().is_some());
    }

    #[test]
    fn work_that_splits_again_and_again_always_ends() {
        let threads = Threads::new(NonZeroUsize::new(3));
        for _ in 0..2000 {
            let sum = with_all_awake(&threads.borrow_pool().unwrap(), || {
                (0..200_u32).into_par_iter().with_max_len(1).sum::<u32>()
            });
            assert_eq!(sum, 19_900);
        }
    }
}
