//! A snapshot of a world, and the ways to read it, compare it and convert it to another rule or topology.

use super::cells::{Cells, State};
use super::error::Error;
use super::geometry::{Point, Rect, Size};
use super::pattern::{Pattern, WidePoint};
use super::rule::{BinaryRule, Block, Family, Neighbourhood, Rule, WALL};
use super::topology::{Edges, Topology};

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

/// The live cells of a world that follows a two-state rule. The census and apgcodes are defined only for such worlds.
#[derive(Clone, Debug)]
pub struct TwoStateWorld {
    pub alive: Pattern,
    pub rule: BinaryRule,
    pub topology: Topology,
}

impl WorldState {
    /// Makes a world that runs Life and is at generation 0.
    pub fn on_grid(cells: Pattern, edges: Edges, size: Size) -> Self {
        Self { cells: cells.into(), topology: Topology::new(edges, size), ..Self::default() }
    }

    /// Makes an unlimited world at generation 0.
    #[cfg(feature = "program")]
    pub fn on_the_plane(cells: Pattern, rule: BinaryRule) -> Self {
        Self { cells: cells.into(), rule: rule.into(), ..Self::default() }
    }

    /// Makes an unlimited world at generation 0 from a list of live cells.
    #[cfg(feature = "program")]
    pub fn of_cells(cells: impl IntoIterator<Item = Point>, rule: BinaryRule) -> Self {
        Self::on_the_plane(Pattern::from_cells(cells), rule)
    }

    /// Returns the cells that count as alive under the rule.
    pub fn alive(&self) -> &Pattern {
        self.rule.alive_among(&self.cells)
    }

    pub fn population(&self) -> u128 {
        self.alive().population()
    }

    /// Tells whether `self` and `other` are clones of one state, which is quicker to check than equality.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && (self.rule, self.topology, self.generation) == (other.rule, other.topology, other.generation)
    }

    /// Returns the neighbours of `cell` in the neighbourhood `kind`. A neighbour beyond an edge is replaced by the cell
    /// that the edge leads to, or is left out if the edge is dead.
    pub fn neighbours(&self, cell: Point, kind: Neighbourhood) -> impl Iterator<Item = Point> + use<> {
        let topology = self.topology;
        kind.places()
            .map(|place| Block::OFFSETS[place])
            .filter_map(move |(dx, dy)| topology.resolve(cell.offset(dx, dy)))
    }

    /// Returns the state that the rule sees at `place`, which may lie just beyond an edge.
    pub fn read_at(&self, place: Point) -> State {
        self.topology.resolve(place).map_or(0, |cell| self.cells.state_at(cell))
    }

    /// Returns the states that the rule sees in the 3 × 3 cells around `cell`.
    pub fn block_at(&self, cell: Point) -> Block {
        Block(Block::OFFSETS.map(|(dx, dy)| self.read_at(cell.offset(dx, dy))))
    }

    /// Returns the move that takes this world's cells to those of `later`, or `None` if `later` is not simply a moved
    /// copy. The cells are compared in full, never by hash.
    pub fn shift_to(&self, later: &Self) -> Option<Point> {
        let is_out_of_phase = self.rule.alternates() && self.generation % 2 != later.generation % 2;
        if is_out_of_phase || self.population() != later.population() {
            return None;
        }
        // Nothing can drift for ever along an axis that has a limit.
        let [x_is_free, y_is_free] = self.topology.sides().map(|side| i64::from(side.is_none()));
        let shift = match (self.cells.bounds(), later.cells.bounds()) {
            (Some(from), Some(to)) => {
                Point::new(to.left.saturating_sub(from.left) * x_is_free, to.top.saturating_sub(from.top) * y_is_free)
            }
            _ => Point::default(),
        };
        let is_moved_copy = self.rule.is_blind_to(shift) && self.cells.moved(shift.into()) == later.cells;
        is_moved_copy.then_some(shift)
    }

    /// Returns the same world under `rule`, with each state converted as [`Rule::states_under`] describes.
    pub fn under_rule(&self, rule: Rule) -> Self {
        Self { cells: self.cells.mapped(&self.rule.states_under(rule)), rule, ..*self }
    }

    /// Tells whether [`Self::under_rule`] may change a state above 1.
    pub fn loses_states_under(&self, rule: Rule) -> bool {
        let map = self.rule.states_under(rule);
        self.cells.has_higher_states() && (0..=self.rule.last_state()).any(|own| map[usize::from(own)] != own)
    }

    /// Returns the live cells as a two-state world, if they follow one two-state rule whatever the other states do. A
    /// History or Super world qualifies if it has no walls.
    pub fn as_two_states(&self) -> Option<TwoStateWorld> {
        let rule = match self.rule.family() {
            Family::Marked(marked) if self.rule.keeps_history() && self.cells.in_state(WALL).is_empty() => {
                marked.base.as_shown(0)
            }
            _ => self.rule.as_binary()?,
        };
        Some(TwoStateWorld { alive: self.alive().clone(), rule, topology: self.topology })
    }

    /// Returns the same world in `topology`, without the cells that do not fit.
    ///
    /// A grid keeps its top-left corner. Along an axis that gains a limit, the pattern is centred between the new
    /// edges.
    pub fn reshaped(&self, topology: Topology) -> Self {
        Self { cells: self.cells.moved(self.shift_into(topology)).inside(topology.rect()), topology, ..*self }
    }

    /// Returns the move that [`Self::reshaped`] gives the cells.
    pub fn shift_into(&self, topology: Topology) -> WidePoint {
        let to_middle = self.cells.occupied().way_to_middle_of(topology.rect());
        let gains_limit =
            |axis: usize| i128::from(self.topology.sides()[axis].is_none() && topology.sides()[axis].is_some());
        self.rule.faithful_move(WidePoint::new(to_middle.x * gains_limit(0), to_middle.y * gains_limit(1)))
    }

    /// Returns the size of [`Self::extent`], or 1 × 1 if there is none. Fails if a side is too long for a grid.
    pub fn tight_size(&self) -> Result<Size, Error> {
        let rect = self.extent();
        Size::new(rect.map_or(1, Rect::height), rect.map_or(1, Rect::width))
    }

    /// Returns a rectangle that spans the world along each limited axis, and the cells along each unlimited axis.
    /// Returns `None` if an axis is unlimited and there are no cells.
    pub fn extent(&self) -> Option<Rect> {
        let [columns, rows] = self.topology.sides();
        let world = self.topology.rect();
        let Rect { left, right, .. } = if columns.is_some() { world } else { self.cells.bounds()? };
        let Rect { top, bottom, .. } = if rows.is_some() { world } else { self.cells.bounds()? };
        Some(Rect { left, top, right, bottom })
    }
}
