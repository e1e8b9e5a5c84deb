//! Runs one soup at a time until it has settled.
//!
//! The population is sampled every few generations, which costs little. Once the samples repeat, the cells are cut into
//! clumps that lie clear of each other. Nearly every clump has been seen before, so its objects are already known. The
//! objects are then proved to be independent and never to meet. Only if the clumps do not give independent objects
//! is the whole world separated, which is slower.
//!
//! A soup is a small random pattern. An object is a still life, an oscillator or a spaceship. To separate cells is to
//! split them into objects.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{CellList, Placed, Probe, Separation, SettledWorld, Sought, normalised, separate};
use crate::engine::{EngineChoice, Settings};
use crate::life::{BinaryRule, Error, MemoryBudget, Pattern, Point, Progress, Topology, TwoStateWorld, WorldState};
use crate::world::World;

/// The generations between samples of the population. Most periods divide this number.
const STRIDE: u128 = 24;
/// The longest period of the population, counted in samples, that is noticed before `MOST_GENERATIONS`.
const LONGEST_LAG: usize = 30;
/// A soup is given up when its population passes this.
const MOST_CELLS: u128 = 10_000;
/// A soup is given up if it has not settled by this generation.
const MOST_GENERATIONS: u128 = 60_000;
/// When the remembered clumps have more cells than this in all, they are forgotten, so that memory stays flat.
const MOST_REMEMBERED: usize = 100_000;

/// The objects that a soup has settled into, and a generation by which it had settled.
pub struct Ash {
    pub objects: Vec<Placed>,
    pub generation: u128,
}

/// Runs soups one after another, and remembers the clumps that it has seen in them.
pub struct SoupRunner<'a> {
    rule: BinaryRule,
    world: World,
    /// Runs cells ahead for the checks that the objects have settled.
    pub probe: Probe<'a>,
    /// The objects that make up each shape of clump, or `None` for a shape that is not just objects.
    clumps: FxHashMap<CellList, Option<Vec<Placed>>>,
    remembered_cells: usize,
}

impl<'a> SoupRunner<'a> {
    pub fn new(rule: BinaryRule, budget: MemoryBudget, progress: &'a Progress) -> Self {
        let settings = Settings { engine: EngineChoice::Tiles, budget, ..Settings::in_background(budget) };
        Self {
            rule,
            world: World::from_state(WorldState::default(), settings),
            probe: Probe::new(settings, progress),
            clumps: FxHashMap::default(),
            remembered_cells: 0,
        }
    }

    /// Runs `soup` until it has settled. Returns `None` if it explodes, or does not settle in time.
    pub fn settle(&mut self, soup: WorldState) -> Result<Option<Ash>, Error> {
        self.world.set_state(soup);
        let mut populations = Vec::new();
        // A try is an attempt to prove that the soup has settled. After each failure the wait, `patience`, doubles.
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
                // The population may repeat by chance while the soup is still active, and looking for long periods is
                // slow then. So the first try looks only for short ones.
                let is_first_try = next_try == 0 && generation < MOST_GENERATIONS;
                let sought = if is_first_try { Sought::QuickObjects } else { Sought::Objects };
                let settled = self.find_settled_world(&self.world.state(), sought)?;
                if let Some(settled) = &settled
                    && settled.never_meet(&self.probe)?
                {
                    return Ok(Some(Ash { objects: settled.objects().cloned().collect(), generation }));
                }
                // If the objects are going to meet, there is no point in trying again before they do.
                let meeting = match settled {
                    Some(settled) => settled.apart_until(&self.probe)?,
                    None => None,
                };
                patience *= 2;
                next_try = meeting.unwrap_or(0).max(generation + patience);
            }
        }
        Ok(None)
    }

    /// Splits `state` into independent objects, first by clumps and then as a whole. Returns `None` if both ways fail.
    /// The caller must still check that the objects never meet.
    fn find_settled_world(&mut self, state: &WorldState, sought: Sought) -> Result<Option<SettledWorld>, Error> {
        if let Some(objects) = self.objects_by_clumps(state.alive())?
            && let Some(settled) = SettledWorld::of(objects, state, &mut self.probe)?
        {
            return Ok(Some(settled));
        }
        let Some(objects) = self.objects_of(state.alive().clone(), sought)? else { return Ok(None) };
        SettledWorld::of(objects, state, &mut self.probe)
    }

    /// Returns the objects of all the clumps of `cells`, or `None` if some clump is not just objects.
    fn objects_by_clumps(&mut self, cells: &Pattern) -> Result<Option<Vec<Placed>>, Error> {
        if self.remembered_cells > MOST_REMEMBERED {
            self.clumps.clear();
            self.remembered_cells = 0;
        }
        let mut objects = Vec::new();
        for clump in clumps(cells) {
            let (shape, corner) = normalised(&clump);
            if !self.clumps.contains_key(&shape) {
                let found = self.objects_of(Pattern::from_cells(shape.iter().copied()), Sought::QuickObjects)?;
                self.remembered_cells += shape.len();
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

/// Tells whether each of the last few samples equals the one that lies a fixed number of samples before it.
fn repeats(populations: &[u128]) -> bool {
    (1..=LONGEST_LAG).take_while(|lag| 2 * lag + 2 <= populations.len()).any(|lag| {
        let latest = populations.iter().rev();
        latest.clone().zip(latest.skip(lag)).take(lag + 2).all(|(now, before)| now == before)
    })
}

/// Cuts `cells` into clumps. Two cells that share a neighbour are in the same clump.
fn clumps(cells: &Pattern) -> Vec<CellList> {
    let mut unclaimed: FxHashSet<Point> = cells.cells().collect();
    let mut clumps = Vec::new();
    for first in cells.cells() {
        if !unclaimed.remove(&first) {
            continue;
        }
        let mut clump: CellList = vec![first];
        let mut visited = 0;
        while let Some(&cell) = clump.get(visited) {
            // Cells that share a neighbour are at most two apart along each axis.
            for dy in -2..=2 {
                for dx in -2..=2 {
                    if let Some(near) = unclaimed.take(&cell.offset(dx, dy)) {
                        clump.push(near);
                    }
                }
            }
            visited += 1;
        }
        clumps.push(clump);
    }
    clumps
}
