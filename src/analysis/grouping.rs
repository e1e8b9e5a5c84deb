//! Sorts the live cells into groups that evolve independently of each other.
//!
//! The world is run with each cell carrying its group. Groups are merged wherever their cells touch, and wherever some
//! cell's fate is not what the groups would each have given it alone. So neighbours that merely sit close stay apart,
//! and pieces that need each other come together. Every generation is treated alike, so it does not matter in which
//! phase of an object the run starts.
//!
//! A block is the 3 × 3 cells round one place, as nine bits. A meeting is a block with a dead centre that holds cells
//! of several groups.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::objects::CellList;
use crate::life::{BinaryRule, CENTRE, Point, Topology};

/// Room is reserved for this many blocks round each live cell. Cells that lie together share most of their nine.
const BLOCKS_PER_CELL: usize = 5;

/// A run of the world in which each live cell carries its group.
pub struct Grouping {
    rule: BinaryRule,
    topology: Topology,
    start: CellList,
    /// The current live cells, each with the index of a starting cell of its group.
    live: Vec<(Point, u32)>,
    /// A union-find forest over the starting cells.
    parents: Vec<u32>,
    /// The meetings so far in which three or more groups did not affect each other, each with the group of every cell.
    /// They are kept because two of those groups may be merged later, and may then interact with the third.
    meetings: FxHashSet<(u16, [u32; 9])>,
    pub generation: u32,
}

/// The live cells round one place.
struct Surroundings {
    block: u16,
    /// The group of the first live cell that was seen.
    first: u32,
    /// The block's index in the list of mixed blocks, if it has cells of other groups too.
    mixed: Option<usize>,
}

/// Cells that have so far evolved independently of all others.
pub struct Group {
    /// The group's cells in the first generation.
    pub start: CellList,
    /// The number of the group's cells that are alive in the current generation.
    pub population: usize,
}

impl Grouping {
    pub fn new(start: CellList, rule: BinaryRule, topology: Topology) -> Self {
        let live: Vec<(Point, u32)> = start.iter().copied().zip(0..).collect();
        let parents = live.iter().map(|&(_, index)| index).collect();
        let index: FxHashMap<Point, u32> = live.iter().copied().collect();
        let mut grouping =
            Self { rule, topology, start, live: Vec::new(), parents, meetings: FxHashSet::default(), generation: 0 };
        // The first step would merge touching cells too, but it is much slower while every cell is a group of its own.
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

    /// Advances one generation, and merges the groups that touch or affect each other in it.
    pub fn step(&mut self) {
        let room = self.live.len() * BLOCKS_PER_CELL;
        let mut blocks: FxHashMap<Point, Surroundings> = FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
        // Nearly every block has cells of one group only. Each of the others gets an entry here, with the group of each
        // cell.
        let mut mixed: Vec<[u32; 9]> = Vec::new();
        for (cell, group) in std::mem::take(&mut self.live) {
            let group = self.root(group);
            // A ghost is a copy of the cell just beyond a grid's edge, where that edge wraps or mirrors.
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
        let mut meetings = Vec::new();
        for (block, groups) in inside().filter_map(|(_, seen)| Some((seen.block, mixed[seen.mixed?]))) {
            if block & CENTRE == 0 {
                meetings.push((block, groups));
            } else {
                self.merge_all(block, &groups);
            }
        }
        self.settle(&mut meetings);
        self.meetings.extend(meetings);
        for (&cell, seen) in inside().filter(|(_, seen)| rule.lives(seen.block)) {
            let owner = match seen.mixed {
                Some(index) => self.shares(seen.block, &mixed[index]).find(|&(_, share)| rule.lives(share)),
                None => Some((seen.first, seen.block)),
            };
            if let Some((group, _)) = owner {
                self.live.push((cell, group));
            }
        }
        self.generation += 1;
    }

    /// Merges groups until the centre of each of `meetings` has the fate that the groups would give it separately. Only
    /// the meetings of three groups or more are kept, since a later merger can change the outcome of no others.
    fn settle(&mut self, meetings: &mut Vec<(u16, [u32; 9])>) {
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            meetings.retain(|(block, groups)| {
                let rule = self.rule;
                let mut group_count = 0;
                // A group claims the centre if its own cells alone would bring it to life. Independent groups make one
                // claim on a cell that is born, and none on a cell that stays dead.
                let mut claims = 0;
                for (_, share) in self.shares(*block, groups) {
                    group_count += 1;
                    claims += usize::from(rule.lives(share));
                }
                let is_explained = claims == usize::from(rule.lives(*block));
                if !is_explained {
                    self.merge_all(*block, groups);
                    is_settled = false;
                }
                is_explained && group_count > 2
            });
        }
    }

    /// Merges the group of each live cell with that of the starting cell in its place, in a world that has just come
    /// round to its start and has moved by `shift`. This joins sparks and exhaust to whatever makes them.
    pub fn close_cycle(&mut self, shift: Point) {
        let starting: FxHashMap<Point, u32> = self.start.iter().copied().zip(0..).collect();
        for (cell, group) in self.live.clone() {
            if let Some(&earlier) = starting.get(&cell.offset(-shift.x, -shift.y)) {
                self.merge(group, earlier);
            }
        }
    }

    /// Returns each group in `block`, with the bits of the block that belong to that group.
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

    /// Merges the groups of all the live cells in `block`. `groups` has the group for each bit.
    fn merge_all(&mut self, block: u16, groups: &[u32; 9]) {
        let first = groups[block.trailing_zeros() as usize];
        for bit in (0..9).filter(|bit| block >> bit & 1 == 1) {
            self.merge(first, groups[bit]);
        }
    }

    /// Returns the groups so far, largest first.
    pub fn groups(&mut self) -> Vec<Group> {
        let mut meetings = self.meetings.iter().copied().collect();
        self.settle(&mut meetings);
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
