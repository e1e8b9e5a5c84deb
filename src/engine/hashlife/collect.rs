//! Garbage collection, by copying what is still wanted to a fresh store.

use super::squares::{EMPTY, Id, LEAF_LEVEL, Squares};
use super::store::Store;
use super::table::Halt;
use crate::life::Progress;

/// A store with the square `root` in it and, if asked, the results that hang from it, up to a third of the limit.
pub fn collect(
    old: &mut Store,
    root: Id,
    level: u8,
    keeps_results: bool,
    progress: &Progress,
) -> Result<(Store, Id), Halt> {
    let mut new = Store::new(old.limit);
    let mut copier =
        Copier { moved: vec![EMPTY; old.branch_count()], old: old.squares(), copied: Vec::new(), progress };
    let root = new.fill(progress, |new| copier.copy(&mut new.squares(), root, level))?;
    let mut next = 0;
    while keeps_results
        && let Some(&(id, level)) = copier.copied.get(next)
        && new.bytes() < new.limit / 3
    {
        match new.fill(progress, |new| copier.copy_result(&mut new.squares(), id, level)) {
            Err(Halt::Full) => break,
            other => other?,
        }
        next += 1;
    }
    Ok((new, root))
}

struct Copier<'a> {
    old: Squares<'a>,
    /// Each old branch's new id.
    moved: Vec<Id>,
    /// Old ids and their levels, in the order they were copied.
    copied: Vec<(Id, u8)>,
    progress: &'a Progress,
}

impl Copier<'_> {
    fn copy(&mut self, new: &mut Squares<'_>, id: Id, level: u8) -> Result<Id, Halt> {
        if level == LEAF_LEVEL {
            return new.add_leaf(&self.old.leaves([id])[0]);
        }
        if id == EMPTY || self.moved[id as usize] != EMPTY {
            return Ok(self.moved[id as usize]);
        }
        Halt::if_cancelled(self.progress)?;
        let mut children = self.old.children(id);
        for child in &mut children {
            *child = self.copy(new, *child, level - 1)?;
        }
        self.moved[id as usize] = new.join(children)?;
        self.copied.push((id, level));
        Ok(self.moved[id as usize])
    }

    fn copy_result(&mut self, new: &mut Squares<'_>, id: Id, level: u8) -> Result<(), Halt> {
        if let Some((step, result)) = self.old.any_result(id) {
            let result = self.copy(new, result, level - 1)?;
            new.set_result(self.moved[id as usize], step, result);
        }
        Ok(())
    }
}
