//! Which cells belong together.
//!
//! Cells that touch start in one group. Then the world is run with each cell carrying its group, and groups are
//! merged wherever some cell's fate is not what they would each have given it alone. So neighbours that merely
//! sit close stay apart, and pieces that need each other come together.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::objects::CellList;
use crate::life::{BinaryRule, Point, Topology};

pub struct Grouping {
    rule: BinaryRule,
    topology: Topology,
    start: CellList,
    /// The live cells now, each with a starting cell of its group.
    live: Vec<(Point, u32)>,
    /// A union-find forest over the starting cells.
    parents: Vec<u32>,
    pub generation: u32,
}

/// The live cells round one place.
struct Surroundings {
    block: u16,
    /// The group of the first that was seen.
    first: u32,
    /// If there are others, its place in the list of such blocks.
    mixed: Option<usize>,
}

pub struct Group {
    pub start: CellList,
    /// How many of its cells live now.
    pub population: usize,
}

impl Grouping {
    pub fn new(start: CellList, rule: BinaryRule, topology: Topology) -> Self {
        let live: Vec<(Point, u32)> = start.iter().copied().zip(0..).collect();
        let index: FxHashMap<Point, u32> = live.iter().copied().collect();
        let mut grouping = Self {
            rule,
            topology,
            parents: live.iter().map(|&(_, index)| index).collect(),
            start,
            live: Vec::new(),
            generation: 0,
        };
        for &(cell, own) in &live {
            for (dx, dy) in [(1, 0), (-1, 1), (0, 1), (1, 1)] {
                if let Some(&other) = topology.resolve(cell.offset(dx, dy)).and_then(|near| index.get(&near)) {
                    grouping.merge(own, other);
                }
            }
        }
        grouping.live = live;
        grouping
    }

    pub fn population(&self) -> usize {
        self.live.len()
    }

    fn root(&mut self, mut index: u32) -> u32 {
        while self.parents[index as usize] != index {
            let grandparent = self.parents[self.parents[index as usize] as usize];
            self.parents[index as usize] = grandparent;
            index = grandparent;
        }
        index
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    pub fn step(&mut self) {
        let room = self.live.len() * 5;
        let mut blocks: FxHashMap<Point, Surroundings> = FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
        // Nearly every block has cells of one group only. The others say which group each of their cells is in.
        let mut mixed: Vec<[u32; 9]> = Vec::new();
        for (cell, group) in std::mem::take(&mut self.live) {
            let group = self.root(group);
            for image in self.topology.ghosts(cell).into_iter().chain([cell]) {
                for (bit, offset) in (0..9).zip(0..) {
                    let place = image.offset(offset % 3 - 1, offset / 3 - 1);
                    let seen = blocks.entry(place).or_insert(Surroundings { block: 0, first: group, mixed: None });
                    seen.block |= 1 << bit;
                    if seen.first != group {
                        let index = *seen.mixed.get_or_insert_with(|| {
                            mixed.push([seen.first; 9]);
                            mixed.len() - 1
                        });
                        mixed[index][bit] = group;
                    }
                }
            }
        }
        let (rule, topology) = (self.rule, self.topology);
        let inside = || blocks.iter().filter(|&(&cell, _)| topology.contains(cell));
        // One merger can change what the merged groups do to a cell that was looked at before.
        let mut contested: Vec<_> = inside().filter_map(|(_, seen)| Some((seen.block, &mixed[seen.mixed?]))).collect();
        loop {
            let before = contested.len();
            contested.retain(|(block, groups)| !self.merge_if_needed(*block, groups));
            if contested.len() == before {
                break;
            }
        }
        for (&cell, seen) in inside().filter(|(_, seen)| rule.lives(seen.block)) {
            let owner = match seen.mixed {
                Some(index) => self.shares(seen.block, &mixed[index]).find(|&(_, share)| rule.lives(share)),
                None => Some((seen.first, seen.block)),
            };
            self.live.extend(owner.map(|(group, _)| (cell, group)));
        }
        self.generation += 1;
    }

    /// Each group in a block, with the part of the block that is its own.
    fn shares(&mut self, mut block: u16, groups: &[u32; 9]) -> impl Iterator<Item = (u32, u16)> + use<> {
        let mut roots = [0; 9];
        for bit in (0..9).filter(|bit| block >> bit & 1 == 1) {
            roots[bit] = self.root(groups[bit]);
        }
        std::iter::from_fn(move || {
            let group = *roots.get(block.trailing_zeros() as usize)?;
            let share = (0..9).filter(|&bit| roots[bit] == group).fold(0, |share, bit| share | 1 << bit) & block;
            block &= !share;
            Some((group, share))
        })
    }

    fn merge_if_needed(&mut self, block: u16, groups: &[u32; 9]) -> bool {
        let rule = self.rule;
        let claims = self.shares(block, groups).filter(|&(_, share)| rule.lives(share)).count();
        let is_needed = claims != usize::from(rule.lives(block));
        if is_needed {
            let first = groups[block.trailing_zeros() as usize];
            for (group, _) in self.shares(block, groups) {
                self.merge(first, group);
            }
        }
        is_needed
    }

    /// The groups so far, largest first.
    pub fn groups(&mut self) -> Vec<Group> {
        let mut groups: FxHashMap<u32, Group> = FxHashMap::default();
        for (index, cell) in (0..).zip(self.start.clone()) {
            groups.entry(self.root(index)).or_insert(Group { start: Vec::new(), population: 0 }).start.push(cell);
        }
        for (_, group) in self.live.clone() {
            groups.entry(self.root(group)).and_modify(|group| group.population += 1);
        }
        let mut groups: Vec<Group> = groups.into_values().collect();
        groups.sort_unstable_by_key(|group| (std::cmp::Reverse(group.start.len()), group.start[0]));
        groups
    }
}
