//! The recursion: the middle of a square, some power of two generations on.

use super::leaf::{Leaf, Middle};
use super::store::{EMPTY, Halt, Id, LEAF_LEVEL, Store};
use crate::engine::interface::Work;

/// Uncached squares between looks at the clock, for a step that makes few new ones.
const SQUARES_PER_LOOK: u32 = 256;

pub struct Stepper<'a> {
    store: &'a mut Store,
    work: Work<'a>,
    /// The step wanted is `2^step` generations. Small squares go only as far as they can.
    step: u8,
    until_look: u32,
}

impl<'a> Stepper<'a> {
    pub fn new(store: &'a mut Store, step: u8, work: Work<'a>) -> Self {
        Self { store, work, step, until_look: SQUARES_PER_LOOK }
    }

    pub fn result(&mut self, id: Id, level: u8) -> Result<Id, Halt> {
        self.results([id], level).map(|[result]| result)
    }

    /// Looks all of them up before working any out, so that their cache misses overlap.
    #[inline]
    fn results<const N: usize>(&mut self, ids: [Id; N], level: u8) -> Result<[Id; N], Halt> {
        let step = self.step.min(level - 2);
        let (mut results, mut unknown) = ([EMPTY; N], 0_u32);
        for (index, &id) in ids.iter().enumerate() {
            let branch = self.store.branch(id);
            results[index] = branch.result;
            unknown |= u32::from(branch.step != Some(step) && id != EMPTY) << index;
        }
        if level > LEAF_LEVEL + 1 {
            for index in set_bits(unknown) {
                self.store.prefetch_children(ids[index]);
            }
        }
        for index in set_bits(unknown) {
            results[index] = self.work_out(ids[index], level, step)?;
        }
        Ok(results)
    }

    fn work_out(&mut self, id: Id, level: u8, step: u8) -> Result<Id, Halt> {
        let branch = *self.store.branch(id);
        // The same square may have come up twice in one batch.
        if branch.step == Some(step) {
            return Ok(branch.result);
        }
        let result = if level == LEAF_LEVEL + 1 {
            self.base_case(branch.children, 1 << step)?
        } else {
            self.recurse(branch.children, level)?
        };
        self.store.set_result(id, step, result);
        Ok(result)
    }

    fn base_case(&mut self, children: [Id; 4], generations: usize) -> Result<Id, Halt> {
        self.store.reserve(1, self.work.progress)?;
        let leaves = children.map(|id| self.store.leaf(id));
        let leaf = self.work.kernel.run(Middle { leaves, generations });
        Ok(self.store.add_leaf(&leaf))
    }

    fn recurse(&mut self, children: [Id; 4], level: u8) -> Result<Id, Halt> {
        self.until_look -= 1;
        if self.until_look == 0 {
            self.until_look = SQUARES_PER_LOOK;
            self.work.progress.check()?;
            if self.work.is_overdue() {
                return Err(Halt::Overdue);
            }
        }

        // Nine overlapping squares of half the side, taken half-way or not advanced at all.
        let [nw, ne, sw, se] = children.map(|id| self.store.children(id));
        let between = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let mut nine = [EMPTY; 9];
        if self.step >= level - 2 {
            self.store.reserve(5, self.work.progress)?;
            let [north, west, middle, east, south] = self.store.join_all(between);
            nine = [children[0], north, children[1], west, middle, east, children[2], south, children[3]];
            nine = self.results(nine, level - 1)?;
        } else {
            self.store.reserve(9, self.work.progress)?;
            let [north, west, middle, east, south] = between;
            for (id, square) in nine.iter_mut().zip([nw, north, ne, west, middle, east, sw, south, se]) {
                *id = middle_of(self.store, square, level - 1);
            }
        }

        self.store.reserve(4, self.work.progress)?;
        let four = self.store.join_all([0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]));
        let four = self.results(four, level - 1)?;
        self.store.reserve(1, self.work.progress)?;
        Ok(self.store.join(four))
    }
}

/// The middle half of the square of `level` that has these children. It may make one square.
pub fn middle_of(store: &mut Store, children: [Id; 4], level: u8) -> Id {
    if children == [EMPTY; 4] {
        EMPTY
    } else if level == LEAF_LEVEL + 1 {
        let leaf = Leaf::cut(&Leaf::join(children.map(|id| store.leaf(id))), 16, 16);
        store.add_leaf(&leaf)
    } else {
        store.join([0, 1, 2, 3].map(|index| store.children(children[index])[3 - index]))
    }
}

fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
