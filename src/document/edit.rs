//! Changes to a world, as values that can be replayed.

use std::array;

use super::filling::{flooded, tiled};
use super::selection::Selection;
use crate::analysis::advanced;
use crate::formats::Annotations;
use crate::life::{
    Cells, Error, MemoryBudget, Orientation, Pattern, Point, Progress, Rect, Rule, State, Symmetry, Topology,
    WorldState, marking, unmarking,
};
use crate::world::{HexOrientation, PasteMode};

/// A larger selection of hexagons becomes a rectangle when it is turned, since turning a shape costs its area.
const MOST_TILES_OF_A_TURNED_SHAPE: u64 = 4096;

/// One change to a world's cells, rule or topology.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives all these cells one state, which may be 0.
    Paint(Pattern, State),
    /// Gives the cell this state, or 0 if it has it already.
    Toggle(Point, State),
    /// Puts down cells, with the labels and arrows that came with them.
    Paste(Cells, PasteMode, Annotations),
    /// Clears the selection. The document reports the cells separately, for the clipboard.
    Cut(Selection),
    ClearInside(Selection),
    ClearOutside(Selection),
    /// Lifts the cells of `from`, and puts them down with the top-left cell of its bounds at `to`.
    Rearrange {
        from: Selection,
        orientation: Orientation,
        to: Point,
    },
    /// Turns or flips the selected cells as hexagons, about the middle of the selection.
    TurnHexagons {
        selection: Selection,
        orientation: HexOrientation,
    },
    /// Replaces the selected cells with random ones. `density` is the chance, from 0 to 1, that a cell is alive.
    Fill {
        selection: Selection,
        density: f64,
        seed: u64,
        symmetry: Symmetry,
    },
    /// Gives `state` to the area of like cells round `start`. If `start` is in `within`, the area ends at its edge.
    FloodFill {
        start: Point,
        state: State,
        within: Option<Selection>,
    },
    /// Clears the selected cells that are alive, and gives state 1 to the others.
    Invert(Selection),
    /// Repeats the selected cells all over the selection, with `gap` empty cells between the copies.
    Tile {
        selection: Selection,
        gap: u32,
    },
    /// Changes one state to another, in a selection or else in the world's extent. Either state may be 0.
    ReplaceState {
        from: State,
        to: State,
        within: Option<Selection>,
    },
    /// Runs the cells inside or outside the selection by themselves, while the rest wait. A negative count goes
    /// backwards.
    Advance {
        selection: Selection,
        part: SelectionPart,
        generations: i64,
    },
    /// Under a History rule, marks the live cells in the selection. If all are marked already, it takes the marks off.
    Mark(Selection),
    SetRule(Rule),
    /// Changes the world's size or edges. The cells are centred along any axis that gains a limit.
    SetTopology(Topology),
    /// Puts a grid round the cells where they are, without centring them.
    Enclose(Topology),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionPart {
    Inside,
    Outside,
}

/// The result of applying an edit.
pub struct Applied {
    pub state: WorldState,
    /// The number of cells that fell outside the world.
    pub dropped: u128,
    /// Where the selection belongs, if the edit has moved, advanced or pasted cells.
    pub landed: Option<Selection>,
    /// Whether an advance or a flood fill could not be done. `state` is then unchanged.
    pub is_refused: bool,
}

impl Edit {
    /// Returns the edit's name, as the Edit menu shows it after "Undo".
    pub fn name(&self, before: &WorldState) -> &'static str {
        match self {
            Self::Paint(_, 0) => "Erase",
            Self::Paint(..) | Self::Toggle(..) => "Draw",
            Self::Paste(..) => "Paste",
            Self::Advance { .. } => "Advance",
            Self::Cut(_) => "Cut",
            Self::ClearInside(_) => "Clear inside",
            Self::ClearOutside(_) => "Clear outside",
            Self::Rearrange { orientation: Orientation::UNCHANGED, .. } => "Move",
            Self::Rearrange { orientation, .. } if orientation.swaps_axes => "Rotate",
            Self::Rearrange { .. } => "Flip",
            Self::TurnHexagons { orientation, .. } if orientation.is_flipped() => "Flip",
            Self::TurnHexagons { .. } => "Rotate",
            Self::Fill { .. } => "Random fill",
            Self::FloodFill { .. } => "Fill",
            Self::Invert(_) => "Invert",
            Self::Tile { .. } => "Tile",
            Self::ReplaceState { .. } => "Replace state",
            Self::Mark(_) => "Mark",
            Self::SetRule(_) => "Change rule",
            Self::SetTopology(topology) if topology.edges() == before.topology.edges() => "Resize",
            Self::SetTopology(_) | Self::Enclose(_) => "Change edges",
        }
    }

    /// Returns the state of `cell` after this edit, given its state `before`. Only drawing and pasting are followed;
    /// other edits are assumed to leave the cell alone.
    pub fn state_after(&self, cell: Point, before: State) -> State {
        match self {
            Self::Paint(cells, state) if cells.contains(cell) => *state,
            Self::Paste(cells, PasteMode::Or | PasteMode::Copy, _) if cells.occupied().contains(cell) => {
                cells.state_at(cell)
            }
            Self::Toggle(toggled, state) if *toggled == cell => {
                if before == *state {
                    0
                } else {
                    *state
                }
            }
            _ => before,
        }
    }

    /// Returns the selection whose cells the edit moves, turns, flips or advances.
    pub(super) fn lifted(&self) -> Option<&Selection> {
        match self {
            Self::Rearrange { from: selection, .. }
            | Self::TurnHexagons { selection, .. }
            | Self::Advance { selection, .. } => Some(selection),
            _ => None,
        }
    }

    /// Whether the window can tell beforehand where the selection will land, and so has moved the selection itself.
    pub(super) fn is_landing_foreseen(&self) -> bool {
        match self {
            Self::Advance { .. } | Self::TurnHexagons { .. } => false,
            Self::Rearrange { from, orientation, .. } => !from.is_slow_to_orient(*orientation),
            _ => true,
        }
    }

    /// Returns the bytes of memory that the edit's own cells take.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Paint(cells, _) => cells.stored_bytes(),
            Self::Paste(cells, ..) => cells.stored_bytes(),
            _ => self.lifted().and_then(Selection::shape).map_or(0, Pattern::stored_bytes),
        }
    }

    /// Works out the world that this edit makes of `before`.
    pub fn apply(&self, before: &WorldState, budget: MemoryBudget, progress: &Progress) -> Result<Applied, Error> {
        let whole = |state: WorldState, dropped| Applied { state, dropped, landed: None, is_refused: false };
        let reshaped = |state: WorldState| {
            let dropped = cells_lost(&before.cells, &state.cells);
            whole(state, dropped)
        };
        match self {
            Self::SetRule(rule) => return Ok(whole(before.under_rule(*rule), 0)),
            Self::Enclose(topology) => {
                let cells = before.cells.inside(topology.rect());
                return Ok(reshaped(WorldState { cells, topology: *topology, ..*before }));
            }
            Self::SetTopology(topology) => return Ok(reshaped(before.reshaped(*topology))),
            _ => {}
        }
        let Some((kept, added)) = self.layers(before, budget, progress)? else {
            return Ok(Applied { is_refused: true, ..whole(before.clone(), 0) });
        };
        let landed = self.landed(&added, before.rule, budget, progress)?;
        let added = self.fitted(added, &kept, before.rule);
        let inside = added.inside(before.topology.rect());
        let state = WorldState { cells: kept.under(&inside, budget)?, ..*before };
        Ok(Applied { landed, ..whole(state, cells_lost(&added, &inside)) })
    }

    /// Returns the cells that the edit keeps from the world, and the cells that it adds on top of them. Returns `None`
    /// if the edit cannot be done.
    fn layers(
        &self,
        before: &WorldState,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Option<(Cells, Cells)>, Error> {
        let cells = &before.cells;
        let world = before.topology.rect();
        let outside = |selection: &Selection| cells.without(&selection.to_pattern());
        let painted = |places: &Pattern, state| match state {
            0 => (cells.without(places), Cells::default()),
            _ => (cells.clone(), Cells::uniform(places, state)),
        };
        let unchanged = || (cells.clone(), Cells::default());
        Ok(Some(match self {
            Self::Paint(places, state) => painted(places, *state),
            Self::Toggle(cell, _) => {
                painted(&Pattern::solid(Rect::sized(*cell, 1, 1)), self.state_after(*cell, cells.state_at(*cell)))
            }
            Self::Paste(pasted, mode, _) => mode.layers(before, pasted),
            Self::Advance { selection, part, generations } => {
                let [inside, others] = [selection.cells_of(cells), outside(selection)];
                let (moving, waiting) =
                    if *part == SelectionPart::Inside { (inside, others) } else { (others, inside) };
                let moved = advanced(&WorldState { cells: moving, ..*before }, *generations, budget, progress)?;
                return Ok(moved.map(|moved| (waiting, moved)));
            }
            Self::Cut(selection) | Self::ClearInside(selection) => (outside(selection), Cells::default()),
            Self::ClearOutside(selection) => (selection.cells_of(cells), Cells::default()),
            Self::Rearrange { from, orientation, to } => {
                (outside(from), from.cells_of(cells).oriented(*orientation, from.bounds(), *to))
            }
            Self::TurnHexagons { selection, orientation } => {
                let pivot = selection.bounds().centre();
                (outside(selection), orientation.cells(&selection.cells_of(cells), pivot, budget, progress)?)
            }
            Self::Fill { selection, density, seed, symmetry } => match selection.bounds().intersection(world) {
                Some(rect) => {
                    let soup = symmetry.soup(rect, *density, *seed, budget, progress)?;
                    (outside(selection), selection.cells_of(&soup.into()))
                }
                None => unchanged(),
            },
            Self::FloodFill { start, state, within } => {
                let area = flooded(before, *start, within.as_ref(), budget, progress)?;
                return Ok(area.map(|area| painted(&area, *state)));
            }
            Self::Invert(selection) => {
                (outside(selection), selection.to_pattern().inside(world).without(before.alive()).into())
            }
            Self::Tile { selection, gap } => match selection.bounds().intersection(world) {
                Some(area) => {
                    let copies =
                        tiled(&selection.cells_of(cells), *gap, area, before.rule.lattice(), budget, progress)?;
                    (outside(selection), selection.cells_of(&copies))
                }
                None => unchanged(),
            },
            Self::ReplaceState { from, to, within } => match within.clone().or(before.extent().map(Selection::from)) {
                Some(area) if *from == 0 => painted(&area.to_pattern().inside(world).without(cells.occupied()), *to),
                Some(area) => painted(&area.cells_of(cells).in_state(*from), *to),
                None => unchanged(),
            },
            Self::Mark(selection) if before.rule.keeps_history() => {
                let inside = selection.cells_of(cells);
                let map = if inside.in_state(1).is_empty() { unmarking() } else { marking() };
                (outside(selection), inside.mapped(&map))
            }
            Self::Mark(_) | Self::SetRule(_) | Self::SetTopology(_) | Self::Enclose(_) => unchanged(),
        }))
    }

    /// Returns where the selection belongs once the edit has put down the `added` cells.
    fn landed(
        &self,
        added: &Cells,
        rule: Rule,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Option<Selection>, Error> {
        Ok(match self {
            Self::Paste(cells, ..) => cells.bounds().map(Selection::from),
            Self::Rearrange { from, orientation, to } => Some(from.oriented(*orientation, *to)),
            Self::TurnHexagons { selection, orientation } => {
                let pivot = selection.bounds().centre();
                let shape = selection.to_pattern();
                if shape.tile_count() <= MOST_TILES_OF_A_TURNED_SHAPE {
                    Selection::of(orientation.pattern(&shape, pivot, budget, progress)?)
                } else {
                    let Rect { left, top, right, bottom } = selection.bounds();
                    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
                    let corners = Pattern::from_cells(corners.map(|(x, y)| Point::new(x, y)));
                    orientation.pattern(&corners, pivot, budget, progress)?.bounds().map(Selection::from)
                }
            }
            Self::Advance { selection, part: SelectionPart::Inside, .. } => {
                Some(rule.alive_among(added).bounds().map_or(selection.clone(), Selection::from))
            }
            Self::Advance { selection, .. } => Some(selection.clone()),
            _ => None,
        })
    }

    /// Adapts the `added` cells to `rule`, and returns the cells to put down over `kept`.
    fn fitted(&self, mut added: Cells, kept: &Cells, rule: Rule) -> Cells {
        // The rule may have changed since the edit was asked for.
        if added.count_by_state().last_key_value().is_some_and(|(&state, _)| state > rule.last_state()) {
            added = added.mapped(&array::from_fn(|state| {
                State::try_from(state).ok().filter(|&state| state <= rule.last_state()).unwrap_or(0)
            }));
        }
        if matches!(self, Self::Paste(..)) || self.lifted().is_some() { rule.laid_over(&added, kept) } else { added }
    }
}

fn cells_lost(all: &Cells, kept: &Cells) -> u128 {
    all.occupied().population() - kept.occupied().population()
}
