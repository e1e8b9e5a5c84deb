//! Runs a world beside its twin, which starts with one cell switched, and finds the cells in which the two differ.
//!
//! To *switch* a cell is to kill it if it is alive, and otherwise to bring it to life. A *tile* is a square of 64 × 64
//! cells.

use std::time::Instant;

use crate::analysis::Probe;
use crate::engine::Settings;
use crate::life::{Cells, Error, MemoryBudget, Pattern, Point, Progress, Rect, WorldState};

/// The most tiles with cells in them that either twin may have, since the two are compared at every generation.
const MOST_TILES: u64 = 4096;
/// The most tiles of a world in which several cells are tried for the one that matters most.
const MOST_TILES_TRIED: u64 = 16;
/// The cells that are tried lie within this distance of the live cell nearest to the middle.
const TRIAL_RADIUS: i64 = 2;
const TRIAL_GENERATIONS: u128 = 100;

/// A world and its twin at one generation.
#[derive(Clone)]
pub struct Twins {
    /// The original world, and then its twin.
    pub worlds: [WorldState; 2],
    /// The cells whose state is not the same in both worlds.
    pub differing: Pattern,
    /// For each world, the differing cells that are not empty in that world.
    pub differing_in: [Pattern; 2],
}

impl Twins {
    /// Returns whether `world` is small enough to be compared with a twin at every generation.
    pub fn can_hold(world: &WorldState) -> bool {
        world.cells.tile_count() <= MOST_TILES
    }

    /// Pairs `start` with a copy in which `cell` is switched. The cell must lie within the world.
    pub fn new(start: &WorldState, cell: Point) -> Self {
        let mut twin = start.clone();
        twin.cells.set(cell, (!start.alive().contains(cell)).into());
        let mut differing = Pattern::default();
        differing.set(cell, true);
        Self::with_differences([start.clone(), twin], differing)
    }

    fn compared(worlds: [WorldState; 2]) -> Self {
        // The marks that a History rule leaves where cells once lived are no part of the comparison.
        let [original, twin] = worlds.each_ref().map(|world| {
            if world.rule.keeps_history() { Cells::from(world.alive().clone()) } else { world.cells.clone() }
        });
        Self::with_differences(worlds, original.unlike(&twin))
    }

    fn with_differences(worlds: [WorldState; 2], differing: Pattern) -> Self {
        let differing_in = worlds.each_ref().map(|world| differing.intersection(world.alive()));
        Self { worlds, differing, differing_in }
    }

    /// Advances both worlds by `generations`, and returns them with the number of differing cells after each step. The
    /// run ends early, after at least one step, if `until` has passed or a world has grown too large.
    pub fn advanced(
        mut self,
        generations: usize,
        until: Instant,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<(Self, Vec<u128>), Error> {
        let [mut first, mut second] = [(); 2].map(|()| Probe::new(Settings::in_background(budget), progress));
        let mut counts = Vec::new();
        for _ in 0..generations {
            let [original, twin] = &self.worlds;
            self = Self::compared([first.after(original, 1)?, second.after(twin, 1)?]);
            counts.push(self.differing.population());
            if Instant::now() >= until || !self.worlds.iter().all(Self::can_hold) {
                break;
            }
        }
        Ok((self, counts))
    }
}

/// Chooses a cell near the middle of `start` that is worth switching. In a small world, this is the cell, among a few,
/// whose switch makes the greatest difference later.
pub fn telling_cell(start: &WorldState, budget: MemoryBudget, progress: &Progress) -> Result<Point, Error> {
    let middle = start.extent().map_or(Point::default(), Rect::centre);
    let distance = |cell: &Point| cell.x.abs_diff(middle.x).max(cell.y.abs_diff(middle.y));
    let nearest = start.alive().cells().min_by_key(distance).unwrap_or(middle);
    if start.cells.tile_count() > MOST_TILES_TRIED || start.rule.reach() > 1 {
        return Ok(nearest);
    }
    let mut probe = Probe::new(Settings::in_background(budget), progress);
    let original = probe.after(start, TRIAL_GENERATIONS)?;
    let offsets = || -TRIAL_RADIUS..=TRIAL_RADIUS;
    let around = offsets().flat_map(|dy| offsets().map(move |dx| nearest.offset(dx, dy)));
    let (mut best, mut greatest) = (nearest, 0);
    for cell in around.filter(|&cell| start.topology.contains(cell)) {
        let [_, twin] = Twins::new(start, cell).worlds;
        let difference =
            Twins::compared([original.clone(), probe.after(&twin, TRIAL_GENERATIONS)?]).differing.population();
        if difference > greatest {
            (best, greatest) = (cell, difference);
        }
    }
    Ok(best)
}
