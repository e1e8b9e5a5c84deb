//! Finds the objects in a soup's ash, clump by clump. Nearly every clump has been seen before, and is looked up.
//!
//! An object is a still life, an oscillator or a spaceship. A clump is a group of cells that lies clear of the rest. To
//! separate cells is to split them into objects.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{CellList, Placed, Probe, REACH, Separation, SettledWorld, Sought, normalised, separated};
use crate::engine::SmallWorld;
use crate::life::{BinaryRule, Error, Pattern, Point, WorldState};

/// When the remembered clumps have more cells than this in all, they are forgotten, so that memory stays flat.
const MOST_REMEMBERED: usize = 400_000;

/// The objects that make up a clump whose top left corner is at the origin, or `None` if it is not just objects.
type Contents = Option<Vec<Placed>>;

pub struct KnownClumps {
    rule: BinaryRule,
    /// The clumps that lie clear of the rest in one generation, by their cells.
    by_cells: FxHashMap<CellList, Contents>,
    /// The clumps of a small world, which lie clear of the rest in every generation, by their rows.
    by_rows: FxHashMap<Box<[u64]>, Contents>,
    remembered_cells: usize,
}

impl KnownClumps {
    pub fn new(rule: BinaryRule) -> Self {
        Self { rule, by_cells: FxHashMap::default(), by_rows: FxHashMap::default(), remembered_cells: 0 }
    }

    /// Returns the objects in `small_world`, which must be quiet. Returns `None` if some clump cannot be told.
    pub fn objects_in(&mut self, small_world: &mut SmallWorld, probe: &mut Probe<'_>) -> Result<Contents, Error> {
        let mut objects = Vec::with_capacity(32);
        let mut outcome = Ok(());
        let is_whole = small_world.clumps(|corner, rows| {
            if let Some(contents) = self.by_rows.get(rows) {
                return add_moved(&mut objects, contents, corner);
            }
            let contents = self.contents_of_rows(rows, probe).unwrap_or_else(|error| {
                outcome = Err(error);
                None
            });
            let is_known = add_moved(&mut objects, &contents, corner);
            if outcome.is_ok() {
                self.by_rows.insert(rows.into(), contents);
            }
            is_known
        });
        outcome.map(|()| is_whole.then_some(objects))
    }

    fn contents_of_rows(&mut self, rows: &[u64], probe: &mut Probe<'_>) -> Result<Contents, Error> {
        let cells_of =
            |(y, &row): (i64, &u64)| (0..64).filter(move |x| row >> x & 1 == 1).map(move |x| Point::new(x, y));
        let cells: CellList = (0..).zip(rows).flat_map(cells_of).collect();
        self.remembered_cells += cells.len();
        let state = WorldState::of_cells(cells, self.rule);
        let settled = self.settled_world(&state, Sought::QuickObjects, probe)?;
        let objects: Contents = settled.map(|settled| settled.objects().cloned().collect());
        Ok(objects.filter(|objects| objects.iter().all(|placed| !placed.object.motion.is_moving())))
    }

    /// Splits `state` into independent objects, first by clumps and then as a whole. Returns `None` if both ways fail.
    /// The caller must still check that the objects never meet.
    pub fn settled_world(
        &mut self,
        state: &WorldState,
        sought: Sought,
        probe: &mut Probe<'_>,
    ) -> Result<Option<SettledWorld>, Error> {
        if let Some(objects) = self.objects_by_clumps(state.alive(), probe)?
            && let Some(settled) = SettledWorld::of(objects, state, probe)?
        {
            return Ok(Some(settled));
        }
        let Some(objects) = self.separated(state.alive(), sought, probe)? else { return Ok(None) };
        SettledWorld::of(objects, state, probe)
    }

    /// Returns the objects of all the clumps of `cells`, or `None` if some clump is not just objects.
    fn objects_by_clumps(&mut self, cells: &Pattern, probe: &Probe<'_>) -> Result<Contents, Error> {
        let mut objects = Vec::new();
        for clump in clumps(cells, REACH) {
            let (shape, corner) = normalised(&clump);
            if !add_moved(&mut objects, self.contents_of(&shape, probe)?, corner) {
                return Ok(None);
            }
        }
        Ok(Some(objects))
    }

    /// Returns the objects of `shape`, whose top left corner must be at the origin.
    pub fn contents_of(&mut self, shape: &CellList, probe: &Probe<'_>) -> Result<&Contents, Error> {
        if self.remembered_cells > MOST_REMEMBERED {
            *self = Self::new(self.rule);
        }
        if !self.by_cells.contains_key(shape) {
            let found = self.separated(&Pattern::from_cells(shape.iter().copied()), Sought::QuickObjects, probe)?;
            self.remembered_cells += shape.len();
            self.by_cells.insert(shape.clone(), found);
        }
        Ok(&self.by_cells[shape])
    }

    fn separated(&self, alive: &Pattern, sought: Sought, probe: &Probe<'_>) -> Result<Contents, Error> {
        Ok(separated(alive, self.rule, sought, probe)?.and_then(Separation::into_objects))
    }
}

/// Adds the objects of a clump at `corner` to `objects`. Returns `false` if the clump is not just objects.
fn add_moved(objects: &mut Vec<Placed>, contents: &Contents, corner: Point) -> bool {
    let moved = |Placed { object, offset }: &Placed| Placed {
        object: Arc::clone(object),
        offset: offset.offset(corner.x, corner.y),
    };
    objects.extend(contents.iter().flatten().map(moved));
    contents.is_some()
}

/// Cuts `cells` into clumps. Two cells that are at most `reach` apart along each axis are in the same clump.
pub fn clumps(cells: &Pattern, reach: i64) -> Vec<CellList> {
    let mut unclaimed: FxHashSet<Point> = cells.cells().collect();
    let mut clumps = Vec::new();
    for first in cells.cells() {
        if !unclaimed.remove(&first) {
            continue;
        }
        let mut clump: CellList = vec![first];
        let mut visited = 0;
        while let Some(&cell) = clump.get(visited) {
            for dy in -reach..=reach {
                for dx in -reach..=reach {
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
