//! One attempt at a step, shared among the available threads. An attempt may halt before the step is finished.

use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;

use super::halt::Halt;
use super::leaves::Leaves;
use super::pass::{Direction, HashLifePass};
use super::root::Root;
use super::squares::{EMPTY, Id};
use super::step::{StepEnding, StepOrder, Stepper};
use super::store::Store;
use crate::engine::interface::Work;

pub struct Attempt<'a, L> {
    leaves: &'a L,
    work: Work<'a>,
    pool: Option<&'a ThreadPool>,
    /// The squares whose results are needed to resume after a halt.
    pub in_hand: Vec<Id>,
    /// The most threads that worked on one pass.
    pub workers: usize,
}

impl<'a, L: Leaves> Attempt<'a, L> {
    pub fn new(leaves: &'a L, work: Work<'a>, pool: Option<&'a ThreadPool>) -> Self {
        Self { leaves, work, pool, in_hand: Vec::new(), workers: 0 }
    }

    /// Returns `root` advanced by `step` generations. If this attempt halts, the results that it has stored remain for
    /// the next attempt to reuse.
    pub fn run(&mut self, store: &mut Store<L::Stored>, root: Root, step: u128) -> Result<Root, Halt> {
        self.in_hand.clear();
        let passes = HashLifePass::pair::<L>(step);
        let mut root = root.with_margin(passes[0].level + 1, &mut store.squares())?;
        // Each pass advances the world and shifts its squares diagonally; the second pass undoes the first one's shift.
        // A result is half as wide as its square, so the root is first made one quadrant of a square twice as wide.
        for pass in passes {
            let square = store.squares().join(match pass.direction {
                Direction::SouthEast => [root.id, EMPTY, EMPTY, EMPTY],
                Direction::NorthWest => [EMPTY, EMPTY, EMPTY, root.id],
            })?;
            self.in_hand.push(square);
            self.solve(store, pass, square, root.level + 1)?;
            root.id = store.squares().result(square);
        }
        root.trimmed(&mut store.squares())
    }

    /// Works out and stores the result of `square`. Every thread starts on that same square, with alternate threads
    /// taking its parts in opposite orders. The first thread to stop ends the others, and one success is enough.
    fn solve(&mut self, store: &mut Store<L::Stored>, pass: HashLifePass, square: Id, level: u8) -> Result<(), Halt> {
        let is_over = AtomicBool::new(false);
        let threads = self.pool.map_or(1, ThreadPool::current_num_threads);
        let mut endings: Vec<Option<StepEnding>> = (0..threads).map(|_| None).collect();
        let orders = [StepOrder::Forwards, StepOrder::Backwards].into_iter().cycle();
        // Each share is a closure that does one thread's work. The calling thread runs the first share itself.
        let mut shares =
            store.shared_squares(threads).zip(orders).zip(&mut endings).map(|((squares, order), ending)| {
                let stepper = Stepper::new(self.leaves, squares, pass, order, self.work, &is_over);
                move || *ending = Some(stepper.run(square, level))
            });
        let own = shares.next();
        let run_own = || {
            if let Some(share) = own {
                share();
            }
        };
        match self.pool {
            None => run_own(),
            Some(pool) => pool.in_place_scope(|scope| {
                for share in shares {
                    scope.spawn(|_| share());
                }
                run_own();
            }),
        }

        let endings = || endings.iter().flatten();
        self.workers = self.workers.max(endings().filter(|ending| ending.has_worked).count());
        if endings().any(|ending| ending.halt.is_none()) {
            return Ok(());
        }
        self.in_hand.extend(endings().flat_map(|ending| &ending.in_hand));
        let most_serious = endings().filter_map(|ending| ending.halt).max();
        match most_serious {
            Some(halt) => Err(halt),
            None => Ok(()),
        }
    }
}
