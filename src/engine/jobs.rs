//! Shares numbered jobs, such as the batches of a search or the students of a class, among threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::threads::Threads;

/// The jobs numbered from 0 up to `count`. They start in that order.
#[derive(Clone, Copy)]
pub struct Jobs {
    pub count: usize,
    /// The number of threads, or `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
}

/// Lets no more jobs start once it is dropped, which happens even if its thread panics.
struct StopOnDrop<'a> {
    next: &'a AtomicUsize,
    count: usize,
}

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.next.store(self.count, Relaxed);
    }
}

impl Jobs {
    /// Returns the number of jobs that run at once.
    pub fn at_once(self) -> usize {
        Threads::new(self.threads).count().min(self.count).max(1)
    }

    /// Calls `run` for each job, and gives its number and result to `take` as soon as it is done.
    ///
    /// No more jobs start once one has failed or panicked, or once `take` has returned `Break`. The jobs that are then
    /// under way still finish, and `take` gets their results.
    pub fn run<T, E: Send>(
        self,
        run: impl Fn(usize) -> Result<T, E> + Sync,
        take: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), E> {
        self.run_with_workers(|| (), |(), number| run(number), take)
    }

    fn run_with_workers<W, T, E: Send>(
        self,
        new_worker: impl Fn() -> W + Sync,
        run: impl Fn(&mut W, usize) -> Result<T, E> + Sync,
        take: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), E> {
        let next = AtomicUsize::new(0);
        let take = Mutex::new(take);
        let work = || {
            let _stop = StopOnDrop { next: &next, count: self.count };
            let mut worker = new_worker();
            while let number = next.fetch_add(1, Relaxed)
                && number < self.count
            {
                let result = run(&mut worker, number)?;
                if take.lock()(number, result).is_break() {
                    break;
                }
            }
            Ok(())
        };
        // The jobs have a pool of their own, since a running world needs the shared one.
        let threads = Threads::new(NonZeroUsize::new(self.at_once()));
        match threads.borrow_pool() {
            Some(pool) => pool.broadcast(|_| work()).into_iter().collect(),
            None => work(),
        }
    }

    /// Acts as [`Self::run`] does, but gives `take` the results in the order of their numbers, and none after it has
    /// returned `Break`. What `take` sees therefore never depends on the threads.
    ///
    /// Each thread gets a worker from `new_worker`, which holds whatever that thread keeps from job to job.
    pub fn run_in_order<W, T: Send, E: Send>(
        self,
        new_worker: impl Fn() -> W + Sync,
        run: impl Fn(&mut W, usize) -> Result<T, E> + Sync,
        mut take: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), E> {
        let mut waiting = BTreeMap::new();
        let mut due = 0;
        self.run_with_workers(new_worker, run, |number, result| {
            waiting.insert(number, result);
            while let Some(result) = waiting.remove(&due) {
                // A `Break` leaves `due` at a result that is gone, so no later result is ever taken.
                take(due, result)?;
                due += 1;
            }
            ControlFlow::Continue(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENDLESS: Jobs = Jobs { count: usize::MAX / 2, threads: NonZeroUsize::new(3) };

    #[test]
    fn results_arrive_in_order_until_they_are_enough() {
        let mut taken = Vec::new();
        let run = |(): &mut (), number: usize| {
            std::thread::yield_now();
            Ok::<_, ()>(2 * number)
        };
        let outcome = ENDLESS.run_in_order(
            || (),
            run,
            |_, result| {
                taken.push(result);
                if taken.len() < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        assert_eq!((outcome, taken), (Ok(()), (0..1000).step_by(2).collect()));
    }

    #[test]
    #[should_panic(expected = "this job panics")]
    fn one_panic_stops_every_thread() {
        let run = |number: usize| {
            assert_ne!(number, 40, "this job panics");
            Ok::<_, ()>(())
        };
        ENDLESS.run(run, |_, ()| ControlFlow::Continue(())).ok();
    }

    #[test]
    fn one_failure_stops_every_thread() {
        let run = |number| if number == 40 { Err("failed") } else { Ok(()) };
        assert_eq!(ENDLESS.run(run, |_, ()| ControlFlow::Continue(())), Err("failed"));
    }
}
