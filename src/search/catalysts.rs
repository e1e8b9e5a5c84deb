//! The search for places in which a still life changes a reaction's outcome, and is whole at the end. Such a still life
//! is called a *catalyst*.
//!
//! The *ash* is the objects that cells settle into. A catalyst's *contact* is the first generation in which the reaction
//! comes close enough to share a neighbour with it.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::soup_runner::{Ash, SoupLimits, SoupRunner};
use super::subject::{SearchRefusal, Subject};
use super::workers::Search;
use crate::analysis::{CellList, REACH, canonical, orientations, shifted, step};
use crate::life::numbers::counted;
use crate::life::{BinaryRule, Error, MemoryBudget, Point, Progress};

/// Catalysts are tried wherever the reaction reaches within this many generations.
const LATEST_CONTACT: usize = 120;
/// A reaction with a catalyst may take this many generations longer to settle than it does alone.
const EXTRA_GENERATIONS: u32 = 2000;
/// A reaction with a catalyst is given up once it has more cells than this.
const MOST_CELLS: u32 = 3000;
const MOST_CELLS_IN_A_CATALYST: usize = 100;
const MOST_KEPT: usize = 120;
/// The generation at which two outcomes are compared.
const LONG_AFTER: i64 = 100_000;

struct CatalystPlace {
    /// An index into the search's shapes.
    shape: usize,
    corner: Point,
    contact: usize,
}

/// A catalyst that works, and what the reaction then leaves.
pub struct Catch {
    pub catalyst: CellList,
    pub contact: usize,
    /// The ash, without the catalyst.
    pub ash: Ash,
    /// The reaction and the catalyst at contact. Two catches with the same form differ only in where and when they are.
    form: CellList,
}

impl Catch {
    /// Returns a key by which the cleanest and earliest catches come first.
    fn rank(&self) -> (usize, usize) {
        (self.ash.objects.len(), self.contact)
    }
}

#[derive(Default)]
pub struct Catches {
    /// The best catches, the best first.
    pub best: Vec<Catch>,
    /// Whether some catches were dropped because `best` was full.
    pub has_more: bool,
}

pub struct CatalystSearch {
    pub rule: BinaryRule,
    /// The reaction alone, in each generation up to the latest contact.
    generations: Vec<CellList>,
    /// The reaction's ash when there is no catalyst.
    pub alone: Ash,
    /// Each catalyst in each of its orientations.
    shapes: Vec<CellList>,
    places: Vec<CatalystPlace>,
}

impl CatalystSearch {
    /// Plans the search of `reaction` with each of `catalysts` that is a still life under its rule.
    pub fn new(
        reaction: &Subject,
        catalysts: &[CellList],
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Self, SearchRefusal> {
        let rule = reaction.rule;
        if catalysts.iter().any(|cells| cells.len() > MOST_CELLS_IN_A_CATALYST) {
            return Err(SearchRefusal::CatalystTooLarge(MOST_CELLS_IN_A_CATALYST));
        }
        let mut shapes: Vec<CellList> = catalysts.iter().flat_map(|cells| orientations(cells, rule)).collect();
        shapes.retain(|cells| step(cells, rule) == *cells);
        if shapes.is_empty() {
            return Err(SearchRefusal::NotStill);
        }
        let alone = SoupRunner::new(rule, budget, progress).ash_of(reaction.cells.clone())?;
        let alone = alone.ok_or(SearchRefusal::Unsettled)?;
        let all = std::iter::successors(Some(reaction.cells.clone()), |cells| Some(step(cells, rule)));
        let generations: Vec<CellList> = all.take(LATEST_CONTACT + 1).collect();
        let places = places_of(&shapes, &generations, progress)?;
        Ok(Self { rule, generations, alone, shapes, places })
    }

    pub fn reaction(&self) -> &CellList {
        &self.generations[0]
    }

    /// Says which places the first `trials` trials cover.
    pub fn reach_in_words(&self, trials: u64) -> String {
        let last = usize::try_from(trials).unwrap_or(0).checked_sub(1).and_then(|index| self.places.get(index));
        let generation = last.map_or(0, |place| place.contact);
        format!("{} that the reaction reaches by generation {generation}", counted(trials, "place"))
    }

    fn try_place(&self, place: &CatalystPlace, runner: &mut SoupRunner<'_>) -> Result<Option<Catch>, Error> {
        let catalyst = shifted(&self.shapes[place.shape], place.corner);
        let Some(mut ash) = runner.ash_of(self.reaction().iter().chain(&catalyst).copied())? else { return Ok(None) };
        let mut cells_kept = 0;
        ash.objects.retain(|placed| {
            let is_part = placed.object.motion.period == 1
                && placed.at(0).iter().all(|cell| catalyst.binary_search(cell).is_ok());
            cells_kept += if is_part { placed.object.phases[0].len() } else { 0 };
            !is_part
        });
        let outcome = |ash: &Ash| ash.objects_at(LONG_AFTER).flatten().collect::<BTreeSet<Point>>();
        if cells_kept < catalyst.len() || outcome(&ash) == outcome(&self.alone) {
            return Ok(None);
        }
        let form = canonical(&[&self.generations[place.contact][..], &catalyst].concat(), self.rule);
        Ok(Some(Catch { catalyst, contact: place.contact, ash, form }))
    }
}

/// Returns each place for each of `shapes` that is clear of the first of `generations`, and within reach of a later
/// one. The earliest contacts come first.
fn places_of(shapes: &[CellList], generations: &[CellList], progress: &Progress) -> Result<Vec<CatalystPlace>, Error> {
    let mut contacts: FxHashMap<Point, usize> = FxHashMap::default();
    for (generation, cells) in generations.iter().enumerate() {
        progress.check()?;
        for cell in cells {
            for (x, y) in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y))) {
                contacts.entry(cell.offset(x, y)).or_insert(generation);
            }
        }
    }
    let mut places = Vec::new();
    for (shape, cells) in shapes.iter().enumerate() {
        let corners_touching = |reached: Point| cells.iter().map(move |cell| reached.offset(-cell.x, -cell.y));
        for corner in contacts.keys().copied().flat_map(corners_touching).collect::<FxHashSet<Point>>() {
            progress.check()?;
            let contact = cells.iter().filter_map(|cell| contacts.get(&cell.offset(corner.x, corner.y))).min();
            if let Some(&contact @ 1..) = contact {
                places.push(CatalystPlace { shape, corner, contact });
            }
        }
    }
    places.sort_unstable_by_key(|place| (place.contact, place.shape, place.corner));
    Ok(places)
}

impl Search for CatalystSearch {
    type Worker<'a> = SoupRunner<'a>;
    type Batch = Vec<Catch>;
    type Finds = Catches;
    const BATCH_SIZE: u64 = 32;

    fn trial_count(&self) -> u64 {
        self.places.len() as u64
    }

    fn worker<'a>(&self, budget: MemoryBudget, progress: &'a Progress) -> SoupRunner<'a> {
        let most_generations = u32::try_from(self.alone.generation).unwrap_or(0) + EXTRA_GENERATIONS;
        let limits = SoupLimits {
            most_generations,
            most_cells: MOST_CELLS,
            cells_worth_moving: MOST_CELLS,
            seeks_long_periods: false,
        };
        SoupRunner::new(self.rule, budget, progress).with_limits(limits)
    }

    fn run(&self, runner: &mut SoupRunner<'_>, trials: Range<u64>) -> Result<Vec<Catch>, Error> {
        let places = trials.filter_map(|trial| self.places.get(usize::try_from(trial).ok()?));
        places.filter_map(|place| self.try_place(place, runner).transpose()).collect()
    }

    fn add(&self, catches: &mut Catches, batch: Vec<Catch>) {
        for catch in batch {
            if catches.best.iter().all(|kept| kept.form != catch.form) {
                let index = catches.best.partition_point(|kept| kept.rank() <= catch.rank());
                catches.best.insert(index, catch);
            }
        }
        catches.has_more |= catches.best.len() > MOST_KEPT;
        catches.best.truncate(MOST_KEPT);
    }
}
