//! The loop that drives an engine which works out one generation at a time.
//!
//! The loop chooses between one thread and the pool, keeps the engine within its memory budget, and looks at the clock
//! and the cancel flag often enough to stop promptly. The patch and range engines share it.
//!
//! A piece is the unit in which an engine stores cells, such as a square of 64 × 64. A look is one check of the clock
//! and the cancel flag.

use super::interface::Work;
use super::threads::with_all_awake;
use crate::life::{Error, Progress};

/// An engine that works out one generation at a time, in pieces that are freed once they are empty.
pub trait Stepwise: Send {
    /// The effort between two looks at the clock and the cancel flag, in the units of [`Self::effort`].
    const EFFORT_BETWEEN_LOOKS: usize;
    /// Empty pieces are freed once the pieces have doubled in number since the last freeing, plus this many more.
    const LEAST_GROWTH: usize;

    /// Returns `true` if no cell can change again.
    fn is_settled(&self) -> bool;

    /// Estimates the work of the next generation, in units of the engine's choice.
    fn effort(&self) -> usize;

    /// Returns `true` if the next generation is enough work to share among threads.
    fn is_worth_sharing(&self) -> bool;

    fn piece_count(&self) -> usize;

    /// Returns the number of pieces that the last load or [`Self::free_empty`] left.
    fn piece_count_after_freeing(&self) -> usize;

    fn free_empty(&mut self);

    /// Fails if the next generation, worked out on `threads` threads, would not fit in the memory budget.
    fn check_budget(&self, threads: usize) -> Result<(), Error>;

    /// Advances by one generation. If the step is cancelled, the cells are left as they were.
    fn step(&mut self, threads: usize, progress: &Progress) -> Result<(), Error>;
}

/// Advances `engine` until `remaining` has been counted down to 0, or until soon after the deadline.
pub fn advance(engine: &mut impl Stepwise, remaining: &mut u128, work: Work<'_>) -> Result<(), Error> {
    while *remaining > 0 {
        let pool = if engine.is_worth_sharing() { work.threads.borrow_pool() } else { None };
        match pool.as_deref() {
            Some(pool) => with_all_awake(pool, || run(engine, remaining, pool.current_num_threads(), work))?,
            None => run(engine, remaining, 1, work)?,
        }
        if work.is_overdue() {
            break;
        }
    }
    Ok(())
}

/// Advances on `threads` threads until `remaining` is 0. Stops early at the deadline, or if another number of threads
/// would suit the work.
fn run<E: Stepwise>(engine: &mut E, remaining: &mut u128, threads: usize, work: Work<'_>) -> Result<(), Error> {
    let was_worth_sharing = engine.is_worth_sharing();
    let mut effort_since_look = 0;
    while *remaining > 0 {
        if engine.is_settled() {
            *remaining = 0;
            break;
        }
        make_room(engine, threads)?;
        effort_since_look += engine.effort();
        engine.step(threads, work.progress)?;
        *remaining -= 1;
        if effort_since_look >= E::EFFORT_BETWEEN_LOOKS {
            effort_since_look = 0;
            work.progress.check()?;
            if work.is_overdue() || engine.is_worth_sharing() != was_worth_sharing {
                break;
            }
        }
    }
    Ok(())
}

/// Frees the empty pieces if the number of pieces has grown enough or memory is short. Fails if the next generation
/// still would not fit.
fn make_room<E: Stepwise>(engine: &mut E, threads: usize) -> Result<(), Error> {
    let has_grown = engine.piece_count() > 2 * engine.piece_count_after_freeing() + E::LEAST_GROWTH;
    if !has_grown && engine.check_budget(threads).is_ok() {
        return Ok(());
    }
    engine.free_empty();
    engine.check_budget(threads)
}
