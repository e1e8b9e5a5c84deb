//! Garbage collection, by copying what is still wanted to a fresh store.

use super::store::{EMPTY, Halt, Id, LEAF_LEVEL, Store};
use crate::life::Progress;

/// A store with the square `root` in it and, if asked, the results that hang from it, up to a third of the limit.
pub fn collect(
    old: &Store,
    root: Id,
    level: u8,
    keeps_results: bool,
    progress: &Progress,
) -> Result<(Store, Id), Halt> {
    let mut copier = Copier {
        old,
        new: Store::new(old.limit),
        moved: vec![EMPTY; old.branch_count()],
        copied: Vec::new(),
        progress,
    };
    let root = copier.copy(root, level)?;
    let mut next = 0;
    while keeps_results
        && let Some(&(id, level)) = copier.copied.get(next)
        && copier.new.bytes() < old.limit / 3
    {
        let branch = old.branch(id);
        if let Some(step) = branch.step {
            match copier.copy(branch.result, level - 1) {
                Ok(result) => copier.new.set_result(copier.moved[id as usize], step, result),
                Err(Halt::Full) => break,
                Err(halt) => return Err(halt),
            }
        }
        next += 1;
    }
    Ok((copier.new, root))
}

struct Copier<'a> {
    old: &'a Store,
    new: Store,
    /// Each old branch's new id.
    moved: Vec<Id>,
    /// Old ids and their levels, in the order they were copied.
    copied: Vec<(Id, u8)>,
    progress: &'a Progress,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id, level: u8) -> Result<Id, Halt> {
        if level == LEAF_LEVEL {
            self.new.reserve(1, self.progress)?;
            return Ok(self.new.add_leaf(self.old.leaf(id)));
        }
        if id == EMPTY || self.moved[id as usize] != EMPTY {
            return Ok(self.moved[id as usize]);
        }
        let mut children = self.old.children(id);
        for child in &mut children {
            *child = self.copy(*child, level - 1)?;
        }
        self.new.reserve(1, self.progress)?;
        self.moved[id as usize] = self.new.join(children);
        self.copied.push((id, level));
        Ok(self.moved[id as usize])
    }
}
