//! `Cells` holds cells of up to 256 states. It keeps one pattern, called a plane, for each bit of the state.

mod builder;
mod runs;
mod stack;
mod states;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::life::budget::MemoryBudget;
use crate::life::error::Error;
use crate::life::geometry::{Point, Rect};
use crate::life::orientation::Orientation;
use crate::life::pattern::{Pattern, WidePoint};

pub use builder::CellsBuilder;
pub use stack::{Stack, StackView, StateTile, tiles_of};
pub use states::StateMap;

/// What a cell holds. Empty space is 0.
pub type State = u8;

pub const MAX_PLANES: usize = State::BITS as usize;

/// An immutable world of states. A clone and a move are O(1).
///
/// Plane n has the cells whose state has bit n set, so a cell of state 5 is in planes 0 and 2. If no state is above 1,
/// only one pattern is stored, and each operation is simply that pattern's operation.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells {
    /// The cells that are not in state 0, which are the union of the planes.
    occupied: Pattern,
    /// The planes, or `None` if no state is above 1. There are at least two planes, and the last is not empty.
    planes: Option<Arc<[Pattern]>>,
}

impl From<Pattern> for Cells {
    /// Puts every cell of the pattern in state 1.
    fn from(occupied: Pattern) -> Self {
        Self { occupied, planes: None }
    }
}

impl Cells {
    /// Makes cells from `planes` and from `occupied`, which must be their union.
    fn new(occupied: Pattern, mut planes: Vec<Pattern>) -> Self {
        while planes.last().is_some_and(Pattern::is_empty) {
            planes.pop();
        }
        if planes.len() <= 1 {
            return occupied.into();
        }
        let Some((root, origin)) = occupied.root() else { return occupied.into() };
        // Once their squares line up with those of `occupied`, the planes can be walked together with nothing copied.
        let aligned = planes.iter().map(|plane| Pattern::from_root(plane.square(origin, root.level()), origin));
        Self { planes: Some(aligned.collect()), occupied }
    }

    pub fn from_planes(planes: Vec<Pattern>, budget: MemoryBudget) -> Result<Self, Error> {
        let occupied = planes.iter().try_fold(Pattern::default(), |all, plane| all.union_within(plane, budget))?;
        Ok(Self::new(occupied, planes))
    }

    /// Returns the cells of `pattern`, all in `state`.
    pub fn uniform(pattern: &Pattern, state: State) -> Self {
        if state == 0 {
            return Self::default();
        }
        let plane = |bit| if state >> bit & 1 == 1 { pattern.clone() } else { Pattern::default() };
        Self::new(pattern.clone(), (0..MAX_PLANES).map(plane).collect())
    }

    /// Returns the cells that are not in state 0.
    pub fn occupied(&self) -> &Pattern {
        &self.occupied
    }

    /// Returns the planes, lowest bit first. There is always at least one.
    pub fn planes(&self) -> &[Pattern] {
        self.planes.as_deref().unwrap_or(std::slice::from_ref(&self.occupied))
    }

    pub fn has_higher_states(&self) -> bool {
        self.planes.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.occupied.is_empty()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.occupied.bounds()
    }

    pub fn tile_count(&self) -> u64 {
        self.occupied.tile_count()
    }

    pub fn stored_bytes(&self) -> u64 {
        let planes = self.planes.as_deref().unwrap_or_default();
        self.occupied.stored_bytes() + planes.iter().map(Pattern::stored_bytes).sum::<u64>()
    }

    /// Tells whether `self` and `other` are clones of one value. Equal values need not be clones.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        let identity = |cells: &Self| cells.planes.as_ref().map(|planes| planes.as_ptr());
        self.occupied.is_clone_of(&other.occupied) && identity(self) == identity(other)
    }

    pub fn state_at(&self, point: Point) -> State {
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | State::from(plane.contains(point)))
    }

    pub fn set(&mut self, point: Point, state: State) {
        if self.planes.is_none() && state <= 1 {
            return self.occupied.set(point, state == 1);
        }
        let mut planes = self.planes().to_vec();
        // With no other owner, each plane is changed in place.
        self.planes = None;
        planes.resize(MAX_PLANES, Pattern::default());
        for (bit, plane) in planes.iter_mut().enumerate() {
            plane.set(point, state >> bit & 1 == 1);
        }
        self.occupied.set(point, state != 0);
        planes.truncate(planes.iter().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1));
        self.planes = (planes.len() > 1).then(|| planes.into());
    }

    /// Applies `change` to every plane. The change must treat a cell alike whatever its state, as a move or a cut does.
    fn on_each_plane(&self, change: impl Fn(&Pattern) -> Pattern) -> Self {
        let planes = self.planes.as_deref().unwrap_or_default();
        Self::new(change(&self.occupied), planes.iter().map(change).collect())
    }

    /// Returns the cells moved by the offset `by`. The caller must check the coordinate limit.
    pub fn moved(&self, by: WidePoint) -> Self {
        let planes = self.planes.as_ref().map(|planes| planes.iter().map(|plane| plane.moved(by)).collect());
        Self { occupied: self.occupied.moved(by), planes }
    }

    pub fn inside(&self, rect: Rect) -> Self {
        if self.bounds().is_none_or(|bounds| rect.encloses(bounds)) {
            return self.clone();
        }
        self.on_each_plane(|plane| plane.inside(rect))
    }

    pub fn without(&self, cleared: &Pattern) -> Self {
        self.on_each_plane(|plane| plane.without(cleared))
    }

    /// Returns the cells as they lie once `frame` has been oriented and its top-left cell put at `corner`.
    pub fn oriented(&self, orientation: Orientation, frame: Rect, corner: Point) -> Self {
        self.on_each_plane(|plane| plane.oriented(orientation, frame, corner))
    }

    /// Returns these cells with `top` laid over them. Where `top` is in state 0, these cells show through.
    pub fn under(&self, top: &Self, budget: MemoryBudget) -> Result<Self, Error> {
        if top.is_empty() {
            return Ok(self.clone());
        }
        let occupied = self.occupied.union_within(&top.occupied, budget)?;
        if self.planes.is_none() && top.planes.is_none() {
            return Ok(occupied.into());
        }
        let plane = |bit: usize| {
            let own = self.planes().get(bit).map(|plane| plane.without(&top.occupied)).unwrap_or_default();
            own.union_within(top.planes().get(bit).unwrap_or(&Pattern::default()), budget)
        };
        Ok(Self::new(occupied, (0..MAX_PLANES).map(plane).collect::<Result<_, _>>()?))
    }

    /// Returns the cells in `state`, which must not be 0.
    pub fn in_state(&self, state: State) -> Pattern {
        if u32::from(state) >> self.planes().len() != 0 {
            return Pattern::default();
        }
        let narrow = |found: Pattern, (bit, plane): (usize, &Pattern)| {
            if state >> bit & 1 == 1 { found.intersection(plane) } else { found.without(plane) }
        };
        self.planes().iter().enumerate().rev().fold(self.occupied.clone(), narrow)
    }

    /// Returns the places where `self` and `other` have different states.
    pub fn unlike(&self, other: &Self) -> Pattern {
        let nothing = Pattern::default();
        (0..MAX_PLANES).fold(Pattern::default(), |all, bit| {
            let [own, other] = [self, other].map(|cells| cells.planes().get(bit).unwrap_or(&nothing));
            all.union(&own.without(other)).union(&other.without(own))
        })
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.planes()).finish()
    }
}
