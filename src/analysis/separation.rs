//! Splitting a world into objects.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grouping::{Group, Grouping};
use super::objects::{CellList, Object, Placed, normalised, shifted};
use super::renewal::Renewal;
use crate::life::{Edges, Error, MemoryBudget, Point, Progress, Topology, TwoStateWorld};

/// The periods looked for, in turn, for as long as cells are left over and the work stays within `MOST_STEPS`.
const PERIODS: [u32; 6] = [4, 16, 64, 160, 400, 1200];
/// Cells times generations.
const MOST_STEPS: usize = 1_200_000;
/// What grouping may take for each live cell.
const BYTES_PER_CELL: u64 = 1400;
const LARGEST_OBJECT: usize = 2000;
/// On a torus, the widest gaps along each axis that are tried as the outside of an object.
const CUTS_TRIED: usize = 2;

/// More cells than this are not separated.
pub fn most_cells(budget: MemoryBudget) -> usize {
    usize::try_from(budget.bytes() / BYTES_PER_CELL).unwrap_or(usize::MAX).min(750_000)
}

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    /// Periods up to 16.
    QuickObjects,
    Objects,
    ObjectsAndRenewals,
}

pub struct Separation {
    pub objects: Vec<Placed>,
    pub renewals: Vec<Renewal>,
    pub leftovers: CellList,
}

impl Separation {
    /// `None` if any cell is left over.
    pub fn into_objects(self) -> Option<Vec<Placed>> {
        self.leftovers.is_empty().then_some(self.objects)
    }
}

/// `None` if there are too many cells.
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
        progress,
        known: FxHashMap::default(),
        found: Vec::new(),
        owners: FxHashMap::default(),
    };
    for longest in PERIODS.into_iter().filter(|&longest| sought != Sought::QuickObjects || longest <= 16) {
        let wanted = if longest == PERIODS[0] { cells.clone() } else { finder.near_leftovers(&cells, longest) };
        if wanted.is_empty() || (longest > PERIODS[0] && wanted.len() * longest as usize > MOST_STEPS) {
            break;
        }
        let limit = (8 * wanted.len() + 2000).min(most_cells(budget) / 4 * 5);
        let mut grouping = Grouping::new(wanted, state.rule, state.topology);
        while grouping.generation < longest && grouping.population() <= limit {
            progress.check()?;
            grouping.step();
        }
        if grouping.generation < longest {
            break;
        }
        finder.recognise(&grouping.groups(), longest)?;
    }
    cells.retain(|cell| !finder.owners.contains_key(cell));
    let mut separation = Separation { objects: Vec::new(), renewals: Vec::new(), leftovers: cells };
    for (found, _) in finder.found.into_iter().flatten() {
        match found {
            Found::Object(placed) => separation.objects.push(placed),
            Found::Renewal(renewal) => separation.renewals.push(renewal),
        }
    }
    Ok(Some(separation))
}

#[derive(Clone)]
enum Found {
    Object(Placed),
    Renewal(Renewal),
}

struct Finder<'a> {
    state: &'a TwoStateWorld,
    sought: Sought,
    progress: &'a Progress,
    /// By shape, as if at the origin.
    known: FxHashMap<(CellList, u32), Option<Found>>,
    /// Each with its cells. `None` where one has turned out to be part of a larger one.
    found: Vec<Option<(Found, CellList)>>,
    owners: FxHashMap<Point, usize>,
}

impl Finder<'_> {
    /// The cells that could affect one that has no object yet, within `generations`, and the rest of their objects.
    fn near_leftovers(&self, cells: &CellList, generations: u32) -> CellList {
        let side = i64::from(generations.max(32));
        let square = |cell: Point| (cell.x.div_euclid(side), cell.y.div_euclid(side));
        let leftovers = cells.iter().filter(|cell| !self.owners.contains_key(cell));
        let around = leftovers
            .flat_map(|cell| (0..9).map(move |index| cell.offset((index % 3 - 1) * side, (index / 3 - 1) * side)));
        let topology = self.state.topology;
        let squares: FxHashSet<_> =
            around.flat_map(|cell| [square(cell), square(topology.resolve(cell).unwrap_or(cell))]).collect();
        let is_near = |cell: &&Point| squares.contains(&square(**cell));
        let objects: FxHashSet<usize> =
            cells.iter().filter(is_near).filter_map(|cell| self.owners.get(cell).copied()).collect();
        cells.iter().filter(|cell| self.owners.get(cell).is_none_or(|owner| objects.contains(owner))).copied().collect()
    }

    fn recognise(&mut self, groups: &[Group], longest: u32) -> Result<(), Error> {
        for group in groups.iter().filter(|group| group.population > 0 && group.start.len() <= LARGEST_OBJECT) {
            for cells in self.in_one_piece(&group.start) {
                if group.start.iter().all(|cell| self.owners.contains_key(cell)) {
                    break;
                }
                let (shape, offset) = normalised(&cells);
                match self.look_up(shape, longest)? {
                    Some(Found::Object(placed)) => self.accept(Placed { offset, ..placed }, group.population, longest),
                    Some(Found::Renewal(renewal)) => self.accept_renewal(&renewal, offset, &group.start),
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn look_up(&mut self, shape: CellList, longest: u32) -> Result<Option<Found>, Error> {
        let key = (shape, longest);
        if let Some(found) = self.known.get(&key) {
            return Ok(found.clone());
        }
        self.progress.check()?;
        let rule = self.state.rule;
        let object = Object::of(&key.0, rule, longest)
            .map(|object| Placed { object: Arc::new(object), offset: Point::default() });
        let renewal = || (self.sought == Sought::ObjectsAndRenewals).then(|| Renewal::of(&key.0, rule, longest))?;
        let found = object.map(Found::Object).or_else(|| renewal().map(Found::Renewal));
        self.known.insert(key, found.clone());
        Ok(found)
    }

    /// On a torus, the ways to bring a group together that straddles a seam, the likeliest first.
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

    fn in_the_world(&self, cell: Point) -> Option<Point> {
        let topology = self.state.topology;
        topology.resolve(cell).filter(|&real| real == cell || topology.edges() == Edges::Wrap)
    }

    /// Unless an edge has disturbed it, or its sparks are missing.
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
            self.claim(Found::Object(placed), cells);
        }
    }

    fn accept_renewal(&mut self, renewal: &Renewal, offset: Point, group: &CellList) {
        let mut cells = shifted(&renewal.cells, offset);
        let is_its_own = |real: Point| {
            self.state.alive.contains(real) && (!self.owners.contains_key(&real) || group.contains(&real))
        };
        cells.retain(|&cell| self.in_the_world(cell).is_some_and(is_its_own));
        let real = cells.iter().filter_map(|&cell| self.in_the_world(cell)).collect();
        self.claim(Found::Renewal(Renewal { cells, ..*renewal }), real);
    }

    /// It takes over anything that is a part of it.
    fn claim(&mut self, found: Found, cells: CellList) {
        for cell in &cells {
            let part = self.owners.get(cell).and_then(|&owner| self.found[owner].take());
            for cell in part.iter().flat_map(|(_, cells)| cells) {
                self.owners.remove(cell);
            }
        }
        self.owners.extend(cells.iter().map(|&cell| (cell, self.found.len())));
        self.found.push(Some((found, cells)));
    }
}

/// The places on a ring of `length` that have the most empty room before them. One gap of over half the ring is enough.
fn after_the_widest_gaps(mut places: Vec<i64>, length: i64) -> Vec<i64> {
    places.sort_unstable();
    places.dedup();
    let before = places.last().map(|last| last - length).into_iter().chain(places.iter().copied());
    let mut gaps: Vec<(i64, i64)> = before.zip(&places).map(|(before, &place)| (before - place, place)).collect();
    gaps.sort_unstable();
    let is_clear = gaps.first().is_some_and(|&(gap, _)| -2 * gap > length);
    gaps.into_iter().take(if is_clear { 1 } else { CUTS_TRIED }).map(|(_, place)| place).collect()
}
