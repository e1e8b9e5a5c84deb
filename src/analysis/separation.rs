//! Splits a world into objects.
//!
//! A round runs the world for some generations to sort its cells into independent groups, and each group that repeats
//! by itself is an object. The rounds grow longer. Later ones look only at what is still in doubt, and a larger object
//! takes over any parts of it that were found before. A find is an object or a renewal (a gun, a puffer or a rake), and
//! it owns its cells.
//!
//! A short round can be fooled. The gliders in a loop, or a block in a spaceship's exhaust, pass for objects until they
//! are hit. A verdict or a search goes on to prove that its objects never meet, but a census does not. So a census
//! keeps such objects in doubt, and if the whole world repeats, it groups exactly one period of it instead.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cycle::Cycle;
use super::grouping::{Group, Grouping};
use super::objects::{CellList, Motion, Object, Patience, Placed, normalised, shifted};
use super::probe::Probe;
use super::renewal::Renewal;
use super::settling::possible_colliders;
use crate::life::{BinaryRule, Edges, Error, MemoryBudget, Pattern, Point, Progress, Topology, TwoStateWorld};

/// The lengths of the first rounds, in generations. A round finds periods up to its own length. Rounds go on for as
/// long as cells are in doubt and the work stays within `MOST_STEPS`.
const SHORT_PERIODS: [u32; 2] = [4, 16];
/// The lengths of the later rounds, which a search for `Sought::QuickObjects` leaves out.
const LONG_PERIODS: [u32; 4] = [64, 160, 400, LONGEST_PERIOD];
const LONGEST_PERIOD: u32 = 1200;
/// A round may take this many cells times generations.
const MOST_STEPS: usize = 1_200_000;
/// One period of a world that is known to repeat may take this many cells times generations.
const MOST_STEPS_OF_A_CYCLE: u128 = 12_000_000;
/// A census waits up to this many generations for a spaceship's exhaust to grow back.
const LONGEST_REGROWTH: u32 = 400;
/// The memory that grouping may take for each live cell.
const BYTES_PER_CELL: u64 = 1400;
/// No world with more live cells than this is separated, whatever the budget.
const LARGEST_POPULATION: usize = 750_000;
/// A round is given up once its population passes this many times the starting one, plus `GROWTH_ALLOWANCE`.
const GROWTH_FACTOR: usize = 8;
const GROWTH_ALLOWANCE: usize = 2000;
/// The least side of the squares by which cells count as near each other.
const SMALLEST_SQUARE: u32 = 32;
/// A group with more cells than this is not tested for being an object.
const LARGEST_OBJECT: usize = 2000;
/// How many of the widest gaps along each axis of a torus are tried as the outside of an object.
const CUTS_TRIED: usize = 2;

/// Returns the largest population that is separated within `budget`.
pub fn most_cells(budget: MemoryBudget) -> usize {
    usize::try_from(budget.bytes() / BYTES_PER_CELL).unwrap_or(usize::MAX).min(LARGEST_POPULATION)
}

/// Returns the population at which a round is given up. It leaves the largest world room to grow by a quarter.
fn most_cells_in_a_round(budget: MemoryBudget) -> usize {
    most_cells(budget) / 4 * 5
}

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    /// Objects with periods up to 16.
    QuickObjects,
    Objects,
    /// Objects, guns, puffers and rakes, as a census needs. This also makes sure that no object is a part of a larger
    /// one.
    ObjectsAndRenewals,
}

/// A world split into objects, renewals and the cells that belong to neither.
pub struct Separation {
    pub objects: Vec<Placed>,
    pub renewals: Vec<Renewal>,
    pub leftovers: CellList,
}

impl Separation {
    /// Returns the objects, or `None` if any cell is left over.
    pub fn into_objects(self) -> Option<Vec<Placed>> {
        self.leftovers.is_empty().then_some(self.objects)
    }
}

/// Does as [`separate`] does, for `cells` on the unlimited plane.
pub fn separated(
    cells: &Pattern,
    rule: BinaryRule,
    sought: Sought,
    probe: &Probe<'_>,
) -> Result<Option<Separation>, Error> {
    let world = TwoStateWorld { alive: cells.clone(), rule, topology: Topology::Unlimited };
    separate(&world, sought, probe.budget, probe.progress)
}

/// Splits `state` into what is `sought` and the cells that are left over. Returns `None` if there are too many cells.
pub fn separate(
    state: &TwoStateWorld,
    sought: Sought,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Separation>, Error> {
    if state.alive.population() > most_cells(budget) as u128 {
        return Ok(None);
    }
    let mut cells: CellList = state.alive.cells().collect();
    let mut finder = Finder {
        state,
        sought,
        budget,
        progress,
        known: FxHashMap::default(),
        found: Vec::new(),
        owners: FxHashMap::default(),
    };
    let may_go_on = finder.run_rounds(&cells, &SHORT_PERIODS)?;
    let is_census_in_doubt = sought == Sought::ObjectsAndRenewals
        && (finder.owners.len() < cells.len() || !finder.doubtful_cells()?.is_empty());
    let cycle = if is_census_in_doubt { Cycle::of(state, budget, progress)? } else { None };
    if let Some(cycle) = &cycle
        && cycle.motion.period <= LONGEST_PERIOD
        && cycle.cell_steps <= MOST_STEPS_OF_A_CYCLE
    {
        finder.group_one_cycle(&cells, cycle.motion)?;
    } else if may_go_on && sought != Sought::QuickObjects {
        finder.run_rounds(&cells, &LONG_PERIODS)?;
    }
    if let Some(cycle) = cycle {
        finder.release_passing_parts(cycle.motion);
    }
    cells.retain(|cell| !finder.owners.contains_key(cell));
    let mut separation = Separation { objects: Vec::new(), renewals: Vec::new(), leftovers: cells };
    for (found, _) in finder.found.into_iter().flatten() {
        match found {
            Find::Object(placed) => separation.objects.push(placed),
            Find::Renewal(renewal) => separation.renewals.push(renewal),
        }
    }
    Ok(Some(separation))
}

#[derive(Clone)]
enum Find {
    Object(Placed),
    Renewal(Renewal),
}

struct Finder<'a> {
    state: &'a TwoStateWorld,
    sought: Sought,
    budget: MemoryBudget,
    progress: &'a Progress,
    /// What each shape has turned out to be, as if it lay at the origin.
    known: FxHashMap<(CellList, Patience), Option<Find>>,
    /// The finds, each with its cells. An entry is `None` once it has been given up, as when it is part of a larger
    /// find.
    found: Vec<Option<(Find, CellList)>>,
    /// The index in `found` of the find that owns each cell.
    owners: FxHashMap<Point, usize>,
}

impl Finder<'_> {
    /// Runs a round for each of `periods`. It returns `false` if it stopped because a round was needless or too costly.
    fn run_rounds(&mut self, cells: &CellList, periods: &[u32]) -> Result<bool, Error> {
        for &longest in periods {
            let Some(wanted) = self.cells_for_round(cells, longest)? else { return Ok(false) };
            let limit = (GROWTH_FACTOR * wanted.len() + GROWTH_ALLOWANCE).min(most_cells_in_a_round(self.budget));
            let Some(mut grouping) = self.grouped(wanted, longest, limit)? else { return Ok(false) };
            let mut patience = Patience::up_to(longest);
            if self.sought == Sought::ObjectsAndRenewals {
                patience.regrowth = longest.min(LONGEST_REGROWTH);
            }
            self.recognise(&grouping.groups(), patience)?;
        }
        Ok(true)
    }

    /// Groups `cells` by running them for `generations`. Returns `None` if their population passes `limit`.
    fn grouped(&self, cells: CellList, generations: u32, limit: usize) -> Result<Option<Grouping>, Error> {
        let mut grouping = Grouping::new(cells, self.state.rule, self.state.topology);
        while grouping.generation < generations {
            if grouping.population() > limit {
                return Ok(None);
            }
            self.progress.check()?;
            grouping.step();
        }
        Ok(Some(grouping))
    }

    /// Returns the cells that a round of so many `generations` should run, if there are any that it can afford.
    fn cells_for_round(&self, cells: &CellList, generations: u32) -> Result<Option<CellList>, Error> {
        if generations == SHORT_PERIODS[0] {
            return Ok(Some(cells.clone()));
        }
        let affordable_near = |seeds: &[Point]| {
            let wanted = self.near(seeds, cells, generations);
            (!wanted.is_empty() && wanted.len() * generations as usize <= MOST_STEPS).then_some(wanted)
        };
        let mut seeds: CellList = cells.iter().filter(|cell| !self.owners.contains_key(cell)).copied().collect();
        let near_leftovers = affordable_near(&seeds);
        if self.sought != Sought::ObjectsAndRenewals || (near_leftovers.is_none() && !seeds.is_empty()) {
            return Ok(near_leftovers);
        }
        seeds.extend(self.doubtful_cells()?);
        Ok(affordable_near(&seeds).or(near_leftovers))
    }

    /// Returns the cells of what has been found but may yet turn out to be a part of something larger. A renewal is
    /// always in doubt, because the front of a spaceship looks like a puffer until its exhaust has grown back.
    fn doubtful_cells(&self) -> Result<CellList, Error> {
        let mut doubtful = Vec::new();
        let mut objects = Vec::new();
        for (found, cells) in self.found.iter().flatten() {
            match found {
                Find::Object(placed) => objects.push(placed.clone()),
                Find::Renewal(_) => doubtful.extend(cells),
            }
        }
        for placed in possible_colliders(objects, LONGEST_PERIOD, self.progress)? {
            doubtful.extend(placed.at(0).into_iter().filter_map(|cell| self.in_the_world(cell)));
        }
        Ok(doubtful)
    }

    /// Replaces all that has been found by the independent parts of a world that repeats with `motion`.
    fn group_one_cycle(&mut self, cells: &CellList, motion: Motion) -> Result<(), Error> {
        let limit = most_cells_in_a_round(self.budget);
        let Some(mut grouping) = self.grouped(cells.clone(), motion.period, limit)? else { return Ok(()) };
        grouping.close_cycle(motion.shift);
        self.found.clear();
        self.owners.clear();
        let patience = Patience::for_known_period(motion.period, self.state.topology);
        self.recognise(&grouping.groups(), patience)
    }

    /// Gives up whatever cannot last in a world that repeats with `motion`: every renewal, and on the unlimited plane
    /// every object that does not keep pace with the whole.
    fn release_passing_parts(&mut self, motion: Motion) {
        let is_unlimited = self.state.topology == Topology::Unlimited;
        let can_last = |found: &Find| match found {
            Find::Renewal(_) => false,
            Find::Object(placed) => {
                let own = placed.object.motion;
                !is_unlimited
                    || (motion.period.is_multiple_of(own.period) && own.shift_in(motion.period) == motion.shift)
            }
        };
        for index in 0..self.found.len() {
            if self.found[index].as_ref().is_some_and(|(found, _)| !can_last(found)) {
                self.release(index);
            }
        }
    }

    /// Returns those of `cells` that could affect one of `seeds` within `generations`, and the rest of their objects.
    fn near(&self, seeds: &[Point], cells: &CellList, generations: u32) -> CellList {
        let side = i64::from(generations.max(SMALLEST_SQUARE));
        let square = |cell: Point| (cell.x.div_euclid(side), cell.y.div_euclid(side));
        let around = seeds
            .iter()
            .flat_map(|cell| (0..9).map(move |index| cell.offset((index % 3 - 1) * side, (index / 3 - 1) * side)));
        let topology = self.state.topology;
        let squares: FxHashSet<_> =
            around.flat_map(|cell| [square(cell), square(topology.resolve(cell).unwrap_or(cell))]).collect();
        let is_near = |cell: &&Point| squares.contains(&square(**cell));
        let objects: FxHashSet<usize> =
            cells.iter().filter(is_near).filter_map(|cell| self.owners.get(cell).copied()).collect();
        cells.iter().filter(|cell| self.owners.get(cell).is_none_or(|owner| objects.contains(owner))).copied().collect()
    }

    /// Tests each of `groups` for being an object or a renewal, and records those that are.
    fn recognise(&mut self, groups: &[Group], patience: Patience) -> Result<(), Error> {
        for group in groups.iter().filter(|group| group.population > 0 && group.start.len() <= LARGEST_OBJECT) {
            for cells in self.in_one_piece(&group.start) {
                if self.is_within_one_find(&group.start) {
                    break;
                }
                let (shape, offset) = normalised(&cells);
                match self.look_up(shape, patience)? {
                    Some(Find::Object(placed)) => {
                        self.accept(Placed { offset, ..placed }, group.population, patience.longest_period)
                    }
                    Some(Find::Renewal(renewal)) => self.accept_renewal(&renewal, offset, &group.start),
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn is_within_one_find(&self, cells: &[Point]) -> bool {
        let owner = cells.first().and_then(|cell| self.owners.get(cell));
        owner.is_some() && cells.iter().all(|cell| self.owners.get(cell) == owner)
    }

    /// Returns what `shape` is when it is run alone. Answers are remembered, since a world repeats the same few shapes.
    fn look_up(&mut self, shape: CellList, patience: Patience) -> Result<Option<Find>, Error> {
        let key = (shape, patience);
        if let Some(found) = self.known.get(&key) {
            return Ok(found.clone());
        }
        self.progress.check()?;
        let rule = self.state.rule;
        let (shape, _) = &key;
        let found = if let Some(object) = Object::of(shape, rule, patience) {
            Some(Find::Object(Placed { object: Arc::new(object), offset: Point::default() }))
        } else if self.sought == Sought::ObjectsAndRenewals {
            Renewal::of(shape, rule, patience.longest_period).map(Find::Renewal)
        } else {
            None
        };
        self.known.insert(key, found.clone());
        Ok(found)
    }

    /// Returns the ways to lay out `cells` in one piece, the likeliest first. Only on a torus can there be several,
    /// since a group may straddle a seam there.
    fn in_one_piece(&self, cells: &CellList) -> Vec<CellList> {
        let Topology::Wrap(size) = self.state.topology else { return vec![cells.clone()] };
        let [width, height] = [size.columns(), size.rows()].map(i64::from);
        let lefts = after_the_widest_gaps(cells.iter().map(|cell| cell.x).collect(), width);
        let tops = after_the_widest_gaps(cells.iter().map(|cell| cell.y).collect(), height);
        let unrolled = |left: i64, top: i64| {
            let unroll = |cell: &Point| {
                cell.offset(if cell.x < left { width } else { 0 }, if cell.y < top { height } else { 0 })
            };
            cells.iter().map(unroll).collect()
        };
        lefts.iter().flat_map(|&left| tops.iter().map(move |&top| unrolled(left, top))).collect()
    }

    /// Returns the cell of the world that `cell` stands for, or `None` if it lies beyond an edge that does not wrap.
    fn in_the_world(&self, cell: Point) -> Option<Point> {
        let topology = self.state.topology;
        topology.resolve(cell).filter(|&real| real == cell || topology.edges() == Edges::Wrap)
    }

    /// Records `placed` as a find, unless an edge has disturbed it or its sparks are missing from the world.
    /// `population` is that of its group after `generations`.
    fn accept(&mut self, placed: Placed, population: usize, generations: u32) {
        let Some(cells) = placed.at(0).into_iter().map(|cell| self.in_the_world(cell)).collect::<Option<CellList>>()
        else {
            return;
        };
        let is_undisturbed = placed.object.at(generations.into()).len() == population
            && (self.state.topology == Topology::Unlimited
                || (0..placed.object.motion.period).all(|generation| {
                    placed.at(generation.into()).into_iter().all(|cell| self.in_the_world(cell).is_some())
                }));
        if is_undisturbed && cells.iter().all(|&cell| self.state.alive.contains(cell)) {
            self.claim(Find::Object(placed), cells);
        }
    }

    /// Records `renewal`, moved by `offset`, as a find. It takes only live cells that have no owner or are in `group`.
    fn accept_renewal(&mut self, renewal: &Renewal, offset: Point, group: &CellList) {
        let mut cells = shifted(&renewal.cells, offset);
        let is_its_own = |real: Point| {
            self.state.alive.contains(real) && (!self.owners.contains_key(&real) || group.contains(&real))
        };
        cells.retain(|&cell| self.in_the_world(cell).is_some_and(is_its_own));
        let real = cells.iter().filter_map(|&cell| self.in_the_world(cell)).collect();
        self.claim(Find::Renewal(Renewal { cells, ..*renewal }), real);
    }

    /// Records `found` as the owner of `cells`, and forgets any earlier find that owned one of them.
    fn claim(&mut self, found: Find, cells: CellList) {
        for cell in &cells {
            if let Some(&owner) = self.owners.get(cell) {
                self.release(owner);
            }
        }
        self.owners.extend(cells.iter().map(|&cell| (cell, self.found.len())));
        self.found.push(Some((found, cells)));
    }

    /// Forgets the find with this `index`, which leaves its cells without an owner.
    fn release(&mut self, index: usize) {
        for cell in self.found[index].take().iter().flat_map(|(_, cells)| cells) {
            self.owners.remove(cell);
        }
    }
}

/// Returns those of `places`, on a ring of `length`, that have the most empty room before them. If one gap is over half
/// the ring, only the place after it is returned.
fn after_the_widest_gaps(mut places: Vec<i64>, length: i64) -> Vec<i64> {
    places.sort_unstable();
    places.dedup();
    let before = places.last().map(|last| last - length).into_iter().chain(places.iter().copied());
    // The gaps are negated, so that the widest sorts first.
    let mut gaps: Vec<(i64, i64)> = before.zip(&places).map(|(before, &place)| (before - place, place)).collect();
    gaps.sort_unstable();
    let is_clear = gaps.first().is_some_and(|&(gap, _)| -2 * gap > length);
    gaps.into_iter().take(if is_clear { 1 } else { CUTS_TRIED }).map(|(_, place)| place).collect()
}
