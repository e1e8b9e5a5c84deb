use super::cells::{Cells, State};
use super::error::Error;
use super::geometry::{Point, Rect, Size};
use super::pattern::{Corner, Pattern};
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

/// What the census and apgcodes are defined for.
#[derive(Clone, Debug)]
pub struct TwoStateWorld {
    pub alive: Pattern,
    pub rule: BinaryRule,
    pub topology: Topology,
}

impl WorldState {
    /// Under Life, at generation 0.
    pub fn on_grid(cells: Pattern, edges: Edges, size: Size) -> Self {
        Self { cells: cells.into(), topology: Topology::new(edges, size), ..Self::default() }
    }

    /// The cells that count as alive.
    pub fn alive(&self) -> &Pattern {
        self.rule.alive_among(&self.cells)
    }

    pub fn population(&self) -> u128 {
        self.alive().population()
    }

    /// Whether both are clones of one state, which is quicker to tell than whether they are equal.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.cells.is_clone_of(&other.cells)
            && (self.rule, self.topology, self.generation) == (other.rule, other.topology, other.generation)
    }

    /// The cells of `kind` round `cell`. Across an edge they lie elsewhere, or are missing.
    pub fn neighbours(&self, cell: Point, kind: Neighbourhood) -> impl Iterator<Item = Point> + use<> {
        let topology = self.topology;
        kind.places()
            .map(|place| Block::OFFSETS[place])
            .filter_map(move |(dx, dy)| topology.resolve(cell.offset(dx, dy)))
    }

    /// The state that is read at `place`, which may lie beyond an edge.
    pub fn read_at(&self, place: Point) -> State {
        self.topology.resolve(place).map_or(0, |cell| self.cells.state_at(cell))
    }

    pub fn block_at(&self, cell: Point) -> Block {
        Block(Block::OFFSETS.map(|(dx, dy)| self.read_at(cell.offset(dx, dy))))
    }

    /// How far `later` is this world moved, if it is just that. Cells are compared whole, never by hash.
    pub fn shift_to(&self, later: &Self) -> Option<Point> {
        let is_out_of_phase = self.rule.alternates() && self.generation % 2 != later.generation % 2;
        if is_out_of_phase || self.population() != later.population() {
            return None;
        }
        // Nothing can drift for ever along an axis that has a limit.
        let [x_is_free, y_is_free] = self.topology.sides().map(|side| i64::from(side.is_none()));
        let shift = self.cells.bounds().zip(later.cells.bounds()).map_or(Point::default(), |(from, to)| {
            Point::new(to.left.saturating_sub(from.left) * x_is_free, to.top.saturating_sub(from.top) * y_is_free)
        });
        (self.rule.is_blind_to(shift) && self.cells.moved(shift.into()) == later.cells).then_some(shift)
    }

    /// The same world under another rule, with its states carried over as well as they can be.
    pub fn under_rule(&self, rule: Rule) -> Self {
        Self { cells: self.cells.mapped(&self.rule.states_under(rule)), rule, ..*self }
    }

    /// Whether [`Self::under_rule`] may change a state above 1.
    pub fn loses_states_under(&self, rule: Rule) -> bool {
        let map = self.rule.states_under(rule);
        self.cells.has_higher_states() && (0..=self.rule.last_state()).any(|own| map[usize::from(own)] != own)
    }

    /// The live cells alone, if they follow a two-state rule whatever the other states do.
    pub fn as_two_states(&self) -> Option<TwoStateWorld> {
        let rule = match self.rule.family() {
            Family::Marked(marked) if self.rule.keeps_history() && self.cells.in_state(WALL).is_empty() => {
                marked.base.as_shown(0)
            }
            _ => self.rule.as_binary()?,
        };
        Some(TwoStateWorld { alive: self.alive().clone(), rule, topology: self.topology })
    }

    /// The same cells in another topology, less those that do not fit.
    ///
    /// A grid keeps its top-left corner. Along an axis that had no limit, the pattern is centred in the new one.
    pub fn reshaped(&self, topology: Topology) -> Self {
        let to_middle = self.cells.occupied().way_to_middle_of(topology.rect());
        let gains_limit =
            |axis: usize| i128::from(self.topology.sides()[axis].is_none() && topology.sides()[axis].is_some());
        let mut shift = Corner::new(to_middle.x * gains_limit(0), to_middle.y * gains_limit(1));
        if !self.rule.is_blind_to(shift.clamped()) {
            shift.x += 1;
        }
        let moved = self.cells.moved(shift);
        Self { cells: moved.inside(topology.rect()), topology, ..*self }
    }

    /// The grid's size or, in an unlimited world, the smallest that holds every cell.
    pub fn tight_size(&self) -> Result<Size, Error> {
        let rect = self.extent();
        Size::new(rect.map_or(1, Rect::height), rect.map_or(1, Rect::width))
    }

    /// The world where it is limited, and the cells' bounds where it is not.
    pub fn extent(&self) -> Option<Rect> {
        let [columns, rows] = self.topology.sides();
        let world = Some(self.topology.rect());
        let Rect { left, right, .. } = columns.and(world).or(self.cells.bounds())?;
        let Rect { top, bottom, .. } = rows.and(world).or(self.cells.bounds())?;
        Some(Rect { left, top, right, bottom })
    }
}
