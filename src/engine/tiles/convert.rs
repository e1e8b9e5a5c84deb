//! Converts between the engine's 56 × 56 tiles and a [`Pattern`], whose 64 × 64 tiles do not line up with them.
//!
//! The engine keeps two buffers of cells, and the front buffer is the present generation. A tile's halo is the ring of
//! its neighbours' cells round it. Each stored row is shifted by [`HALO`] bits to leave room for that.

use rustc_hash::FxHashSet;

use super::cells::{HALO, TileReach, TileRows};
use super::lattice::{HALO_CELLS, TilePlace};
use super::map::{TileMap, TileSlot};
use super::wakes::TileVisit;
use crate::life::{Error, Pattern, PatternBuilder, Point, Tile};

/// Patching a snapshot or a map is quicker than rebuilding it while at most one tile in this many has changed.
pub const TILES_PER_CHANGE: usize = 6;

/// A snapshot of one buffer, and the tiles that may have changed since.
pub struct RememberedSnapshot {
    pattern: Pattern,
    changed: FxHashSet<TilePlace>,
}

impl RememberedSnapshot {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, changed: FxHashSet::default() }
    }

    /// Notes that the tiles in `visits` may have changed. Returns `None` once the snapshot is no longer worth patching.
    pub fn after_visiting(mut self, visits: &[TileVisit], map: &TileMap) -> Option<Self> {
        let most = map.len() / TILES_PER_CHANGE;
        self.changed.extend(visits.iter().take(most + 1).map(|visit| map.places[visit.slot as usize]));
        (self.changed.len() <= most && visits.len() <= most).then_some(self)
    }

    /// Returns the front buffer of `map` as a pattern, which shares its unchanged parts with the remembered snapshot.
    pub fn patched(self, map: &TileMap) -> Pattern {
        let mut outdated = PatternBuilder::unbudgeted();
        for &place in &self.changed {
            let shape = map.lattice.shape(place);
            let full = [shape.own_bits() >> HALO; 64];
            outdated.add_rows(map.lattice.rect(place).top_left(), &full[..shape.height()]);
        }
        let fresh = pattern_of(map, self.changed.iter().filter_map(|&place| Some((place, map.find(place)?))));
        self.pattern.without(&outdated.finish_unchecked()).union(&fresh)
    }
}

/// Returns the cells that `tiles` have in the front buffer.
pub fn pattern_of(map: &TileMap, tiles: impl Iterator<Item = (TilePlace, TileSlot)>) -> Pattern {
    let mut builder = PatternBuilder::unbudgeted();
    for (place, slot) in tiles {
        let rows = map.front[slot as usize].0.map(|row| row >> HALO);
        builder.add_rows(map.lattice.rect(place).top_left(), &rows);
    }
    builder.finish_unchecked()
}

/// Flips the cells that are set in `rows`, a 64 × 64 square whose top-left is `corner`. Calls `note` for each tile that
/// changes, with the neighbours whose halos hold the flipped cells.
pub fn flip(
    map: &mut TileMap,
    corner: Point,
    rows: &Tile,
    mut note: impl FnMut(TileSlot, TileReach),
) -> Result<(), Error> {
    let lattice = map.lattice;
    let skipped = |offset: i64| usize::try_from(offset).unwrap_or(0);
    for place in lattice.rows.covering(corner.y).flat_map(|y| lattice.columns.covering(corner.x).map(move |x| (x, y))) {
        let shape = lattice.shape(place);
        let own = lattice.rect(place).top_left();
        // `down` and `right` are the square's offset from the tile, in rows and in bits of a stored row.
        let down = corner.y - own.y;
        let right = corner.x - own.x + HALO_CELLS;
        if right.abs() >= 64 {
            continue;
        }
        let mut part = TileRows::EMPTY;
        let targets = part.0[..shape.height()].iter_mut().skip(skipped(down));
        for (target, row) in targets.zip(rows.iter().skip(skipped(-down))) {
            *target = row << right.max(0) >> (-right).max(0) & shape.own_bits();
        }
        if part != TileRows::EMPTY {
            let slot = map.slot_at(place)?;
            for (own, row) in map.front[slot as usize].0.iter_mut().zip(&part.0) {
                *own ^= row;
            }
            note(slot, TileReach::of(&part, shape));
        }
    }
    Ok(())
}
