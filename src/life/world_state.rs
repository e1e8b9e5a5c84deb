use super::cells::Cells;
use super::error::Error;
use super::geometry::{Point, Rect, Size};
use super::pattern::Pattern;
use super::rule::{Neighbourhood, Rule};
use super::topology::Topology;

/// A world at one moment: everything needed to draw it, save it or carry on from it.
///
/// A clone is O(1). Every cell lies within the topology, and has one of the rule's states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorldState {
    pub cells: Cells,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: u128,
}

impl WorldState {
    /// The cells that count as alive.
    pub fn alive(&self) -> &Pattern {
        self.cells.occupied()
    }

    pub fn population(&self) -> u128 {
        self.alive().population()
    }

    /// Whether both are clones of one state, which is quicker to tell than whether they are equal.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && (self.rule, self.topology, self.generation) == (other.rule, other.topology, other.generation)
    }

    /// The cells of `kind` round `cell`, each with its bit in a 3 × 3 block. Across an edge they lie
    /// elsewhere, or are missing.
    pub fn neighbours(&self, cell: Point, kind: Neighbourhood) -> impl Iterator<Item = (i64, Point)> + Clone + use<> {
        let mask = kind.mask();
        let topology = self.topology;
        (0..9)
            .filter(move |bit| mask >> bit & 1 == 1)
            .filter_map(move |bit| Some((bit, topology.resolve(cell.offset(1 - bit % 3, 1 - bit / 3))?)))
    }

    /// The same cells in another topology, less those that do not fit.
    ///
    /// A grid keeps its top-left corner. An unlimited pattern is centred in its new grid.
    pub fn reshaped(&self, topology: Topology) -> Self {
        let cells = match (self.topology.size(), topology.size()) {
            (None, Some(size)) => self.cells.centred_in(size.rect()),
            _ => self.cells.inside(topology.rect()),
        };
        Self { cells, topology, ..*self }
    }

    /// The grid's size or, in an unlimited world, the smallest that holds every cell.
    pub fn tight_size(&self) -> Result<Size, Error> {
        let rect = self.extent();
        Size::new(rect.map_or(1, Rect::height), rect.map_or(1, Rect::width))
    }

    /// The grid or, in an unlimited world, the cells' bounds.
    pub fn extent(&self) -> Option<Rect> {
        self.topology.size().map(Size::rect).or_else(|| self.cells.bounds())
    }
}
