//! Counts a world's objects and its emitters, which are guns, puffers and rakes.
//!
//! An object is a still life, an oscillator or a spaceship, and its apgcode is a code that is the same in every phase
//! and orientation. A renewal is a set of cells that comes back and leaves something over, and so may be an emitter.

use std::collections::BTreeMap;

use super::emitter::Emitter;
use super::names::{name_of, name_of_emitter};
use super::objects::{CellList, Object, Placed, bounds_of, normalised};
use super::probe::Probe;
use super::renewal::Renewal;
use super::separation::{Separation, Sought, separate};
use crate::engine::Settings;
use crate::life::{BinaryRule, Error, MemoryBudget, Pattern, Point, Progress, Rect, TwoStateWorld, WorldState};

/// How many cells round the pointer are searched for the object under it.
const NEARBY: i64 = 64;
/// The generations for which an emitter is run alone, so that its output gets clear of it. The number is rounded up to
/// whole periods.
const WARM_UP_GENERATIONS: u32 = 400;

pub const NO_CENSUS: &str = "objects are counted only where the live cells follow a plain two-state rule";

/// All the objects with one apgcode.
#[derive(Clone, Debug)]
pub struct ObjectKind {
    pub name: Option<&'static str>,
    /// The objects of this kind. There is at least one.
    pub members: Vec<Placed>,
}

impl ObjectKind {
    pub fn object(&self) -> &Object {
        &self.members[0].object
    }
}

/// The emitters that have the same name, motion and output.
#[derive(Clone, Debug)]
pub struct Emitters {
    pub name: Option<&'static str>,
    /// What the first member does when it is alone.
    pub emitter: Emitter,
    /// The emitters of this kind. There is at least one.
    pub members: Vec<Renewal>,
}

/// A world's objects and emitters, sorted by kind.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The kinds of object, with the commonest first.
    pub kinds: Vec<ObjectKind>,
    pub emitters: Vec<Emitters>,
    /// The number of live cells that belong to no recognised object or emitter.
    pub other_cells: u128,
}

pub fn census(state: &TwoStateWorld, budget: MemoryBudget, progress: &Progress) -> Result<Census, Error> {
    let Some(separation) = separate(state, Sought::ObjectsAndRenewals, budget, progress)? else {
        return Ok(Census { other_cells: state.alive.population(), ..Census::default() });
    };
    let mut by_code: BTreeMap<String, Vec<Placed>> = BTreeMap::new();
    for placed in separation.objects {
        by_code.entry(placed.object.apgcode.clone()).or_default().push(placed);
    }
    let kind = |(apgcode, mut members): (String, Vec<Placed>)| {
        members.sort_by_key(|placed| (placed.offset.y, placed.offset.x));
        ObjectKind { name: name_of(&apgcode, state.rule), members }
    };
    let mut kinds: Vec<ObjectKind> = by_code.into_iter().map(kind).collect();
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.members.len()));
    let mut census = Census { kinds, emitters: Vec::new(), other_cells: separation.leftovers.len() as u128 };
    census.add_emitters(separation.renewals, state.rule, &mut Probe::new(Settings::in_background(budget), progress))?;
    Ok(census)
}

impl Census {
    /// Runs each shape among `renewals` alone, and counts it as an emitter if it behaves as one, or else as other
    /// cells.
    fn add_emitters(&mut self, renewals: Vec<Renewal>, rule: BinaryRule, probe: &mut Probe<'_>) -> Result<(), Error> {
        let mut by_shape: BTreeMap<CellList, Vec<Renewal>> = BTreeMap::new();
        for renewal in renewals {
            let (shape, _) = normalised(&renewal.cells);
            by_shape.entry(shape).or_default().push(renewal);
        }
        for (shape, members) in by_shape {
            let Renewal { motion, cells } = &members[0];
            let alone = WorldState::of_cells(cells.iter().copied(), rule);
            let running = probe.after(&alone, WARM_UP_GENERATIONS.next_multiple_of(motion.period).into())?;
            let Some(emitter) = Emitter::of(&running, motion.period, probe)? else {
                self.other_cells += (shape.len() * members.len()) as u128;
                continue;
            };
            let name = name_of_emitter(&shape, emitter.motion.period, rule);
            let behaviour = |emitter: &Emitter| (emitter.kind, emitter.motion, emitter.ships_in_words());
            let is_alike = |known: &Emitters| known.name == name && behaviour(&known.emitter) == behaviour(&emitter);
            match self.emitters.iter_mut().find(|known| is_alike(known)) {
                Some(known) => known.members.extend(members),
                None => self.emitters.push(Emitters { name, emitter, members }),
            }
        }
        Ok(())
    }
}

/// Returns the part of the world that lies within `NEARBY` cells of `cell`.
fn around(state: &TwoStateWorld, cell: Point) -> TwoStateWorld {
    let near = state.topology.images_of(Rect::sized(cell, 1, 1).grown(NEARBY));
    TwoStateWorld {
        alive: near.fold(Pattern::default(), |cells, rect| cells.union(&state.alive.inside(rect))),
        ..*state
    }
}

/// Returns the smallest object whose bounds hold `cell`.
pub fn object_at(
    state: &TwoStateWorld,
    cell: Point,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Placed>, Error> {
    let holds = |bounds: Rect| state.topology.images_of(bounds).any(|bounds| bounds.contains(cell));
    let separation = separate(&around(state, cell), Sought::ObjectsAndRenewals, budget, progress)?;
    let objects = separation.into_iter().flat_map(|separation| separation.objects);
    Ok(objects.filter(|placed| placed.bounds().is_some_and(holds)).min_by_key(|placed| placed.object.phases[0].len()))
}

/// Returns the bounds of the smallest object or emitter whose bounds hold `cell`. If there is none, it returns the
/// bounds of the clump of cells at `cell`.
pub fn thing_at(
    state: &WorldState,
    cell: Point,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Option<Rect>, Error> {
    let separation = match state.as_two_states() {
        Some(world) => separate(&around(&world, cell), Sought::ObjectsAndRenewals, budget, progress)?,
        None => None,
    };
    let known = separation.iter().flat_map(|Separation { objects, renewals, .. }| {
        objects.iter().filter_map(Placed::bounds).chain(renewals.iter().filter_map(|renewal| bounds_of(&renewal.cells)))
    });
    let smallest = known.filter(|bounds| bounds.contains(cell)).min_by_key(|bounds| bounds.width() * bounds.height());
    let Some(bounds) = smallest else { return clump_at(state.cells.occupied(), cell, progress) };
    Ok(bounds.intersection(state.topology.rect()))
}

/// Returns the bounds of the clump at `cell`, by growing a rectangle until two empty rows or columns lie all round it.
fn clump_at(cells: &Pattern, cell: Point, progress: &Progress) -> Result<Option<Rect>, Error> {
    let mut clump = cells.inside(Rect::sized(cell, 1, 1).grown(1)).bounds();
    while let Some(bounds) = clump {
        progress.check()?;
        clump = cells.inside(bounds.grown(2)).bounds();
        if clump == Some(bounds) {
            break;
        }
    }
    Ok(clump)
}
