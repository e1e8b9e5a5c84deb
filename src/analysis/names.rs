//! Looks up the names of objects and emitters. Names apply only in Life: the same shape under another rule is another
//! object.
//!
//! The names come from the entries of the built-in pattern library. An object is a still life, an oscillator or a
//! spaceship, and is looked up by its apgcode, which is the same in every phase and orientation.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::objects::{CellList, Object, Patience, holds, normalised, orientations, step};
use crate::library::{Behaviour, CATALOGUE, Entry};
use crate::life::{BinaryRule, Point, Rule};

/// An emitter takes an entry's name only if it has at most this many times the entry's cells.
const LARGEST_SIZE_RATIO: usize = 4;

fn cells_of(entry: &Entry) -> Option<CellList> {
    Some(normalised(&entry.open().ok()?.state.alive().cells().collect::<CellList>()).0)
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    CATALOGUE.iter().filter(|entry| entry.rule == Rule::LIFE && !entry.is_showpiece())
}

pub fn name_of(apgcode: &str, rule: BinaryRule) -> Option<&'static str> {
    static NAMES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
        let coded = CATALOGUE.iter().filter(|entry| entry.is_an_object()).filter_map(|entry| {
            let cells = cells_of(entry)?;
            let object = Object::of(&cells, BinaryRule::LIFE, Patience::up_to(entry.behaviour.period()?))?;
            Some((object.apgcode, entry.name))
        });
        coded.collect()
    });
    if rule == BinaryRule::LIFE { NAMES.get(apgcode).copied() } else { None }
}

/// Returns the words for an object within a sentence: its name in small letters, or else its apgcode if that is short.
pub fn name_or_code(apgcode: &str, rule: BinaryRule) -> String {
    const LONGEST_CODE: usize = 32;
    let unnamed = if apgcode.len() <= LONGEST_CODE { apgcode } else { "large object" };
    name_of(apgcode, rule).map_or(unnamed.into(), str::to_lowercase)
}

/// Returns the name of a gun or a puffer. These have no apgcode, since they never stop growing. So `cells` are given
/// the name of a library entry if some phase of theirs contains that entry's cells.
pub fn name_of_emitter(cells: &[Point], period: u32, rule: BinaryRule) -> Option<&'static str> {
    let mut alike =
        entries().filter(|entry| [Behaviour::Fires(period), Behaviour::Puffs(period)].contains(&entry.behaviour));
    let is_contained = |shape: CellList| {
        let shapes = orientations(&shape, rule);
        let phases = std::iter::successors(Some(normalised(cells).0), |phase| Some(step(phase, rule)));
        cells.len() <= LARGEST_SIZE_RATIO * shape.len()
            && phases.take(period as usize).any(|phase| shapes.iter().any(|shape| holds_anywhere(&phase, shape)))
    };
    alike.find(|entry| rule == BinaryRule::LIFE && cells_of(entry).is_some_and(is_contained)).map(|entry| entry.name)
}

/// Tells whether `all` contains every cell of `shape` at some offset.
fn holds_anywhere(all: &CellList, shape: &CellList) -> bool {
    all.iter().any(|anchor| holds(all, shape, anchor.offset(-shape[0].x, -shape[0].y)))
}
