//! Running one soup at a time until it has settled.
//!
//! The population is looked at every so often, which costs little. Once that repeats, the cells are cut into clumps that
//! lie clear of each other, and nearly every clump has been seen before. The objects are then proved to have settled in
//! the same way as for a verdict, and only if that fails is the whole world separated with care.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{CellList, Fleets, Placed, Probe, Separation, Sought, normalised, separate};
use crate::engine::{EngineChoice, Settings};
use crate::life::{BinaryRule, Error, MemoryBudget, Pattern, Point, Progress, Topology, TwoStateWorld, WorldState};
use crate::world::World;

/// Generations between looks. Most periods divide it.
const STRIDE: u128 = 24;
/// In looks: the longest period of the population that is noticed before the end.
const LONGEST_LAG: usize = 30;
/// Past either of these, a soup is given up.
const MOST_CELLS: u128 = 10_000;
const MOST_GENERATIONS: u128 = 60_000;
/// The cells of all remembered clumps. Past this they are forgotten, so that memory stays flat.
const MOST_REMEMBERED: usize = 100_000;

/// What a soup has settled into, and a generation by which it had.
pub struct Ash {
    pub objects: Vec<Placed>,
    pub generation: u128,
}

pub struct Dish<'a> {
    rule: BinaryRule,
    world: World,
    pub probe: Probe<'a>,
    /// By shape: the objects that a clump is, unless it is something else.
    clumps: FxHashMap<CellList, Option<Vec<Placed>>>,
    remembered: usize,
}

impl<'a> Dish<'a> {
    pub fn new(rule: BinaryRule, budget: MemoryBudget, progress: &'a Progress) -> Self {
        let settings = Settings { engine: EngineChoice::Tiles, budget, ..Settings::in_background(budget) };
        Self {
            rule,
            world: World::from_state(WorldState::default(), settings),
            probe: Probe::new(settings, progress),
            clumps: FxHashMap::default(),
            remembered: 0,
        }
    }

    /// `None` if it explodes, or will not settle.
    pub fn settle(&mut self, soup: WorldState) -> Result<Option<Ash>, Error> {
        self.world.set_state(soup);
        let mut populations = Vec::new();
        let mut next_try = 0;
        let mut patience = STRIDE;
        while self.world.generation() < MOST_GENERATIONS {
            self.world.advance_until(STRIDE, self.probe.progress, None)?;
            let generation = self.world.generation();
            let population = self.world.extent().population;
            if population > MOST_CELLS {
                break;
            }
            populations.push(population);
            if (generation >= next_try && repeats(&populations)) || generation >= MOST_GENERATIONS {
                // A level population is sometimes chance, and looking for long periods in what is still boiling is slow.
                let is_first_try = next_try == 0 && generation < MOST_GENERATIONS;
                let fleets = self
                    .fleets(&self.world.state(), if is_first_try { Sought::QuickObjects } else { Sought::Objects })?;
                if let Some(fleets) = &fleets
                    && fleets.never_meet(&self.probe)?
                {
                    return Ok(Some(Ash { objects: fleets.objects().cloned().collect(), generation }));
                }
                let meeting = fleets.map(|fleets| fleets.apart_until(&self.probe)).transpose()?.flatten();
                patience *= 2;
                next_try = meeting.unwrap_or(0).max(generation + patience);
            }
        }
        Ok(None)
    }

    fn fleets(&mut self, state: &WorldState, sought: Sought) -> Result<Option<Fleets>, Error> {
        if let Some(objects) = self.objects_by_clumps(state.alive())?
            && let Some(fleets) = Fleets::of(objects, state, &mut self.probe)?
        {
            return Ok(Some(fleets));
        }
        let Some(objects) = self.objects_of(state.alive().clone(), sought)? else { return Ok(None) };
        Fleets::of(objects, state, &mut self.probe)
    }

    fn objects_by_clumps(&mut self, cells: &Pattern) -> Result<Option<Vec<Placed>>, Error> {
        if self.remembered > MOST_REMEMBERED {
            self.clumps.clear();
            self.remembered = 0;
        }
        let mut objects = Vec::new();
        for clump in clumps(cells) {
            let (shape, corner) = normalised(&clump);
            if !self.clumps.contains_key(&shape) {
                let found = self.objects_of(Pattern::from_cells(shape.iter().copied()), Sought::QuickObjects)?;
                self.remembered += shape.len();
                self.clumps.insert(shape.clone(), found);
            }
            let Some(found) = &self.clumps[&shape] else { return Ok(None) };
            let placed = |Placed { object, offset }: &Placed| Placed {
                object: Arc::clone(object),
                offset: offset.offset(corner.x, corner.y),
            };
            objects.extend(found.iter().map(placed));
        }
        Ok(Some(objects))
    }

    fn objects_of(&self, alive: Pattern, sought: Sought) -> Result<Option<Vec<Placed>>, Error> {
        let world = TwoStateWorld { alive, rule: self.rule, topology: Topology::Unlimited };
        Ok(separate(&world, sought, self.probe.budget, self.probe.progress)?.and_then(Separation::into_objects))
    }
}

/// Whether the last few have all been seen a fixed number of looks before.
fn repeats(populations: &[u128]) -> bool {
    (1..=LONGEST_LAG).take_while(|lag| 2 * lag + 2 <= populations.len()).any(|lag| {
        let latest = populations.iter().rev();
        latest.clone().zip(latest.skip(lag)).take(lag + 2).all(|(now, before)| now == before)
    })
}

/// Cells that share a neighbour are in one clump.
fn clumps(cells: &Pattern) -> Vec<CellList> {
    let mut left: FxHashSet<Point> = cells.cells().collect();
    let mut clumps = Vec::new();
    for first in cells.cells() {
        let mut clump: CellList = left.take(&first).into_iter().collect();
        let mut visited = 0;
        while let Some(&cell) = clump.get(visited) {
            clump.extend((0..25).filter_map(|index| left.take(&cell.offset(index % 5 - 2, index / 5 - 2))));
            visited += 1;
        }
        clumps.extend((!clump.is_empty()).then_some(clump));
    }
    clumps
}
