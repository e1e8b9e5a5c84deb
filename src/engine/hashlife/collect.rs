//! Garbage collection, by marking what is still wanted and sweeping away the rest. No id changes.
//!
//! A square is a leaf, which holds cells, or a branch, which has four smaller squares as its parts. Each kind has its
//! own table. A branch's result is the square that was stored as the outcome of advancing that branch.
//!
//! When memory is short, a collection keeps only the squares that the current step needs, and their results. A run is
//! no quicker if the collection also keeps the newest, the largest or the most used results.

use std::collections::VecDeque;

use super::halt::Halt;
use super::ids::IdSet;
use super::squares::{EMPTY, Id, LEAF, Squares};
use super::store::Store;
use super::table::Item;
use crate::life::Progress;

/// Results that are not essential are kept only until the kept squares fill this share of a full table.
const MOST_KEPT: f64 = 0.5;
/// The result of the branch this far down the queue is fetched into the cache ahead of its turn.
const PREFETCH_DISTANCE: usize = 8;

/// Keeps the squares in `roots` and their results, which are essential. Then keeps the results of their parts, and of
/// those results' parts, for as long as there is room. All other squares are removed.
///
/// Returns the fraction of a table that the essential squares fill. Only a table that has run out of ids counts: the
/// fraction is the larger one if both tables have run out, and 0 if neither has.
pub fn collect(store: &mut Store<impl Item>, roots: &[Id], progress: &Progress) -> Result<f64, Halt> {
    let are_full = [store.branches.is_full(), store.leaves.is_full()];
    let branches = store.branches.id_set();
    let leaves = store.leaves.id_set();
    let squares = store.squares();
    let mut marker = Marker { are_full, branches, leaves, squares: &squares, unfollowed: VecDeque::new(), progress };
    for &root in roots {
        marker.mark(root)?;
        marker.mark_result(root)?;
    }
    let needed = marker.share();
    while let Some(id) = marker.unfollowed.pop_front() {
        if let Some(&later) = marker.unfollowed.get(PREFETCH_DISTANCE) {
            squares.prefetch_branch(squares.result(later));
        }
        if marker.share() < MOST_KEPT {
            marker.mark_result(id)?;
        }
        if !marker.squares.any_result(id).is_some_and(|result| marker.is_marked(result)) {
            marker.squares.forget_result(id);
        }
    }
    let Marker { branches, leaves, .. } = marker;
    drop(squares);
    store.branches.sweep(branches);
    store.leaves.sweep(leaves);
    Ok(needed)
}

/// The state of the marking phase, which finds the squares to keep.
struct Marker<'a, 'b, I> {
    squares: &'a Squares<'b, I>,
    /// Whether the table of branches is full, and whether the table of leaves is.
    are_full: [bool; 2],
    branches: IdSet,
    leaves: IdSet,
    /// The marked branches for which it is not yet decided whether to keep the result.
    unfollowed: VecDeque<Id>,
    progress: &'a Progress,
}

impl<I: Item> Marker<'_, '_, I> {
    /// Returns the largest share of a full table that is marked. A table that is not full does not count, since it may
    /// still grow however much of it is kept.
    fn share(&self) -> f64 {
        let sets = [&self.branches, &self.leaves].into_iter().zip(self.are_full);
        sets.map(|(set, is_full)| if is_full { set.share() } else { 0.0 }).fold(0.0, f64::max)
    }

    fn is_marked(&self, id: Id) -> bool {
        if id & LEAF == 0 { self.branches.contains(id) } else { self.leaves.contains(id & !LEAF) }
    }

    fn mark(&mut self, id: Id) -> Result<(), Halt> {
        if id & LEAF != 0 {
            self.leaves.insert(id & !LEAF);
        } else if self.branches.insert(id) {
            Halt::if_cancelled(self.progress)?;
            self.unfollowed.push_back(id);
            let children = self.squares.children(id);
            for child in children {
                self.squares.prefetch_branch(child);
            }
            for child in children {
                self.mark(child)?;
            }
        }
        Ok(())
    }

    fn mark_result(&mut self, id: Id) -> Result<(), Halt> {
        let is_branch = id & LEAF == 0 && id != EMPTY;
        let result = if is_branch { self.squares.any_result(id) } else { None };
        self.mark(result.unwrap_or(EMPTY))
    }
}
