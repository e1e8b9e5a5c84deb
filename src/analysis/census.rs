//! Splitting a world into objects, and counting them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grouping::{Group, Grouping};
use super::objects::{CellList, Object, bounds_of, normalised, shifted};
use crate::life::{Edges, Error, MemoryBudget, Pattern, Point, Progress, Rect, Topology, TwoStateWorld};

/// The periods looked for, in turn, for as long as cells are left over and the work stays within `MOST_STEPS`.
const PERIODS: [u32; 4] = [4, 16, 64, 160];
/// Cells times generations.
const MOST_STEPS: usize = 1_200_000;
/// What grouping may take for each live cell.
const BYTES_PER_CELL: u64 = 1400;
/// How far round the pointer an object may reach.
const NEARBY: i64 = 48;

pub const NO_CENSUS: &str = "objects are counted only where the live cells follow a plain two-state rule";

/// More cells than this are not counted.
pub fn most_cells(budget: MemoryBudget) -> usize {
    usize::try_from(budget.bytes() / BYTES_PER_CELL).unwrap_or(usize::MAX).min(750_000)
}

/// An object where it lies.
#[derive(Clone, Debug)]
pub struct Placed {
    pub object: Arc<Object>,
    pub offset: Point,
}

impl Placed {
    pub fn at(&self, generations: i64) -> CellList {
        shifted(&self.object.at(generations), self.offset)
    }

    pub fn bounds(&self) -> Option<Rect> {
        bounds_of(&self.at(0))
    }
}

/// All the objects with one apgcode.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Option<&'static str>,
    /// Never empty.
    pub members: Vec<Placed>,
}

impl Kind {
    pub fn object(&self) -> &Object {
        &self.members[0].object
    }
}

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub kinds: Vec<Kind>,
    /// Live cells that are part of no object that was recognised.
    pub other_cells: u128,
}

pub fn census(state: &TwoStateWorld, budget: MemoryBudget, progress: &Progress) -> Result<Census, Error> {
    let (objects, other_cells) = separate(state, budget, progress)?;
    let mut by_code: BTreeMap<String, Vec<Placed>> = BTreeMap::new();
    for placed in objects {
        by_code.entry(placed.object.apgcode.clone()).or_default().push(placed);
    }
    let kind = |mut members: Vec<Placed>| {
        members.sort_by_key(|placed| (placed.offset.y, placed.offset.x));
        Kind { name: members[0].object.name(state.rule), members }
    };
    let mut kinds: Vec<Kind> = by_code.into_values().map(kind).collect();
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.members.len()));
    Ok(Census { kinds, other_cells })
}

/// The smallest object whose bounds hold `cell`.
pub fn object_at(
    state: &TwoStateWorld,
    cell: Point,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Placed>, Error> {
    let near = Rect::sized(cell, 1, 1).grown(NEARBY);
    let pattern =
        state.topology.images_of(near).fold(Pattern::default(), |cells, rect| cells.union(&state.alive.inside(rect)));
    let holds = |bounds: Rect| state.topology.images_of(bounds).any(|bounds| bounds.contains(cell));
    let objects = separate(&TwoStateWorld { alive: pattern, ..*state }, budget, progress)?
        .0
        .into_iter()
        .filter(|placed| placed.bounds().is_some_and(holds));
    Ok(objects.min_by_key(|placed| placed.object.phases[0].len()))
}

/// The objects, and how many cells are left over.
pub fn separate(
    state: &TwoStateWorld,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<(Vec<Placed>, u128), Error> {
    if state.alive.population() > most_cells(budget) as u128 {
        return Ok((Vec::new(), state.alive.population()));
    }
    let cells: CellList = state.alive.cells().collect();
    let mut finder =
        Finder { state, progress, known: FxHashMap::default(), objects: Vec::new(), owners: FxHashMap::default() };
    for longest in PERIODS {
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
    Ok((finder.objects.into_iter().flatten().collect(), (cells.len() - finder.owners.len()) as u128))
}

struct Finder<'a> {
    state: &'a TwoStateWorld,
    progress: &'a Progress,
    known: FxHashMap<(CellList, u32), Option<Arc<Object>>>,
    /// `None` where an object has turned out to be part of a larger one.
    objects: Vec<Option<Placed>>,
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
        for group in groups.iter().filter(|group| group.population > 0 && group.start.len() <= 2000) {
            if group.start.iter().all(|cell| self.owners.contains_key(cell)) {
                continue;
            }
            let (shape, offset) = normalised(&self.in_one_piece(&group.start));
            let key = (shape, longest);
            if !self.known.contains_key(&key) {
                self.progress.check()?;
                self.known.insert(key.clone(), Object::of(&key.0, self.state.rule, longest).map(Arc::new));
            }
            if let Some(object) = self.known[&key].clone() {
                self.accept(Placed { object, offset }, group.population, longest);
            }
        }
        Ok(())
    }

    /// On a torus, the cells of a group that straddles a seam, brought together.
    fn in_one_piece(&self, cells: &CellList) -> CellList {
        let Some(size) = self.state.topology.size().filter(|_| self.state.topology.edges() == Edges::Wrap) else {
            return cells.clone();
        };
        let near = |place: i64, anchor: i64, side: u32| {
            anchor + (place - anchor + i64::from(side / 2)).rem_euclid(side.into()) - i64::from(side / 2)
        };
        cells
            .iter()
            .map(|cell| Point::new(near(cell.x, cells[0].x, size.columns()), near(cell.y, cells[0].y, size.rows())))
            .collect()
    }

    /// Unless an edge has disturbed it, or its sparks are missing. It takes over any objects that are its parts.
    fn accept(&mut self, placed: Placed, population: usize, generations: u32) {
        let topology = self.state.topology;
        let real = |cell: Point| topology.resolve(cell).filter(|&real| real == cell || topology.edges() == Edges::Wrap);
        let Some(cells) = placed.at(0).into_iter().map(real).collect::<Option<CellList>>() else { return };
        let is_undisturbed = placed.object.at(generations.into()).len() == population
            && (0..placed.object.motion.period).all(|generation| {
                topology == Topology::Unlimited
                    || placed.at(generation.into()).into_iter().all(|cell| real(cell).is_some())
            });
        if !is_undisturbed || !cells.iter().all(|&cell| self.state.alive.contains(cell)) {
            return;
        }
        for cell in &cells {
            let part = self.owners.get(cell).and_then(|&owner| self.objects[owner].take());
            for cell in part.iter().flat_map(|part| part.at(0)).filter_map(real) {
                self.owners.remove(&cell);
            }
        }
        self.owners.extend(cells.into_iter().map(|cell| (cell, self.objects.len())));
        self.objects.push(Some(placed));
    }
}
