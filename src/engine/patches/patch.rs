//! A patch, and what a rule must be able to do with one.
//!
//! A patch is a square of 64 × 64 cells, the unit in which this engine stores a world.

use arrayvec::ArrayVec;

use super::changes::Changes;
use crate::engine::interface::TileCosts;
use crate::life::{MAX_PLANES, Point, Rect, StackView, State, Tile};

pub const SIDE: i64 = 64;

/// The cells of a patch and their latest changes. Both are boxed, so that the next generation's can be swapped in.
pub struct Patch<C> {
    pub cells: C,
    pub changes: Box<Changes>,
}

/// A patch and the eight round it, in reading order.
pub type PatchesAround<'a, C> = [&'a Patch<C>; 9];
/// The place of the middle patch in a [`PatchesAround`].
pub const CENTRE: usize = 4;

/// A rectangle within a patch, as a bit for each row and each column.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PatchWindow {
    pub rows: u64,
    pub columns: u64,
}

impl PatchWindow {
    /// Returns the part of `rect` that lies in the patch whose top-left is `corner`.
    pub fn of(rect: Rect, corner: Point) -> Self {
        // This gives a mask of the rows or columns before `end`, in a patch that begins at `start`.
        let below = |end: i64, start: i64| {
            !u64::MAX.unbounded_shl(u32::try_from(end.saturating_sub(start).clamp(0, SIDE)).unwrap_or(0))
        };
        Self {
            rows: below(rect.bottom + 1, corner.y) & !below(rect.top, corner.y),
            columns: below(rect.right + 1, corner.x) & !below(rect.left, corner.x),
        }
    }

    /// Returns the window's columns if it includes row `y`, and otherwise 0.
    #[inline]
    pub fn row(self, y: usize) -> u64 {
        self.columns & (self.rows >> y & 1).wrapping_neg()
    }
}

pub trait PatchRule: Clone + Send + Sync + 'static {
    type Cells: Send + Sync;

    const COSTS: TileCosts;

    /// Estimates the nanoseconds of work that `changes` will cause in the next generation.
    fn nanoseconds_after(changes: &Changes) -> usize;

    fn empty(&self) -> Self::Cells;

    /// Returns the number of bytes that one patch's cells take.
    fn bytes(&self) -> usize;

    fn load(&self, tile: StackView<'_>) -> Self::Cells;
    /// Returns the cells as one bitmap for each bit of the state, lowest first.
    fn planes(cells: &Self::Cells) -> ArrayVec<Tile, MAX_PLANES>;
    fn get(cells: &Self::Cells, x: usize, y: usize) -> State;
    fn set(&self, cells: &mut Self::Cells, x: usize, y: usize, state: State);

    /// Works out the next generation of the middle patch of `around`. Writes its changes to `next`, with as many of its
    /// cells as [`Self::commit`] needs. Only cells that are `inside` may change. On entry, `next` holds leftovers from
    /// an earlier call.
    fn step(
        &self,
        around: PatchesAround<'_, Self::Cells>,
        inside: PatchWindow,
        generation: u128,
        next: &mut Patch<Self::Cells>,
    );

    /// Brings `cells` up to the generation that [`Self::step`] wrote to `next`, which may be left with leftovers.
    fn commit(cells: &mut Self::Cells, next: &mut Patch<Self::Cells>);
}
