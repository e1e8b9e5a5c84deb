//! Garbage collection, by marking what is still wanted and sweeping away the rest. No id changes.

use std::collections::VecDeque;

use super::halt::Halt;
use super::ids::IdSet;
use super::squares::{EMPTY, Id, LEAF, Squares};
use super::store::Store;
use super::table::Item;
use crate::life::Progress;

/// Results that are only likely to be wanted may fill this share of a table.
const MOST_KEPT: f64 = 0.5;

/// Keeps the squares `roots` with their results, and then the results of their parts, and of the parts of those, for as
/// long as there is room. Tells the share of the full table that could not be done without.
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
        if let Some(&later) = marker.unfollowed.get(8) {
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

struct Marker<'a, 'b, I> {
    squares: &'a Squares<'b, I>,
    /// The branches, and the leaves.
    are_full: [bool; 2],
    branches: IdSet,
    leaves: IdSet,
    /// Branches that are kept, and whose results may or may not be.
    unfollowed: VecDeque<Id>,
    progress: &'a Progress,
}

impl<I: Item> Marker<'_, '_, I> {
    /// A table that is not full may still grow, however much of it is kept.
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
        let result = (id & LEAF == 0 && id != EMPTY).then(|| self.squares.any_result(id)).flatten();
        self.mark(result.unwrap_or(EMPTY))
    }
}
