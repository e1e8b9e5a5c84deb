//! The part of a world that an edit works on.

use crate::formats::{Annotation, Annotations};
use crate::life::{Cells, Orientation, Pattern, Point, Rect, Rule, WidePoint};

/// The most tiles of a shape that the window turns by itself, which takes a few milliseconds.
const TILES_TURNED_AT_ONCE: u64 = 256;

/// A set of places of any shape, which is never empty. A clone is O(1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    bounds: Rect,
    /// The selected places, unless they fill `bounds`.
    shape: Option<Pattern>,
}

impl From<Rect> for Selection {
    fn from(bounds: Rect) -> Self {
        Self { bounds, shape: None }
    }
}

impl Selection {
    /// Selects the places in `shape`, or returns `None` if there are none.
    pub fn of(shape: Pattern) -> Option<Self> {
        let bounds = shape.bounds()?;
        let is_full = shape.population() == u128::from(bounds.width()) * u128::from(bounds.height());
        Some(Self { bounds, shape: (!is_full).then_some(shape) })
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns the selected places, or `None` if the selection is a rectangle.
    pub fn shape(&self) -> Option<&Pattern> {
        self.shape.as_ref()
    }

    pub fn to_pattern(&self) -> Pattern {
        self.shape.clone().unwrap_or_else(|| Pattern::solid(self.bounds))
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.shape.as_ref().map_or(self.bounds.contains(cell), |shape| shape.contains(cell))
    }

    /// Returns those of `cells` that are selected.
    pub fn cells_of(&self, cells: &Cells) -> Cells {
        let cells = cells.inside(self.bounds);
        match &self.shape {
            Some(shape) => cells.without(&cells.occupied().without(shape)),
            None => cells,
        }
    }

    /// Whether [`Self::oriented`] would take too long for the window's thread.
    pub fn is_slow_to_orient(&self, orientation: Orientation) -> bool {
        orientation != Orientation::UNCHANGED
            && self.shape.as_ref().is_some_and(|shape| shape.tile_count() > TILES_TURNED_AT_ONCE)
    }

    /// Returns the selection as it lies once it has been oriented, and the top-left cell of its bounds put at `corner`.
    pub fn oriented(&self, orientation: Orientation, corner: Point) -> Self {
        let oriented = |shape: &Pattern| {
            if orientation == Orientation::UNCHANGED {
                shape.moved(WidePoint::from(corner) - self.bounds.top_left().into())
            } else {
                shape.oriented(orientation, self.bounds, corner)
            }
        };
        Self { bounds: orientation.place(self.bounds, corner), shape: self.shape.as_ref().map(oriented) }
    }

    /// Returns `corner`, or the cell to its right if putting the oriented selection at `corner` would change the shapes
    /// that its triangles make.
    pub fn faithful_corner(&self, rule: Rule, orientation: Orientation, corner: Point) -> Point {
        let placed = orientation.place(self.bounds, corner);
        let x = if orientation.flips_x { placed.right } else { placed.left };
        // A flip from top to bottom must turn each triangle over, which takes one more cell.
        let y = if orientation.flips_y { placed.bottom.saturating_add(1) } else { placed.top };
        let shift = WidePoint::from(Point::new(x, y)) - self.bounds.top_left().into();
        (WidePoint::from(corner) + rule.faithful_move(shift) - shift).clamped()
    }

    /// Whether a label's place, or both ends of an arrow, are selected.
    pub(super) fn surrounds(&self, annotation: &Annotation) -> bool {
        [annotation.place].into_iter().chain(annotation.tip()).all(|place| self.contains(place.cell()))
    }

    /// Returns a test of whether an annotation is moved and copied with this selection of `cells`. Labels often stand
    /// beside their pattern, so a selection that has all of the cells takes every annotation.
    pub(super) fn takes(&self, cells: &Cells) -> impl Fn(&Annotation) -> bool {
        let has_all = cells.bounds().is_some_and(|bounds| self.bounds.encloses(bounds))
            && self.shape.as_ref().is_none_or(|shape| cells.occupied().without(shape).is_empty());
        move |annotation| has_all || self.surrounds(annotation)
    }

    /// Returns those of `annotations` that are copied with this selection of `cells`.
    pub fn annotations_of(&self, annotations: &Annotations, cells: &Cells) -> Annotations {
        let takes = self.takes(cells);
        annotations.iter().filter(|annotation| takes(annotation)).cloned().collect()
    }
}
