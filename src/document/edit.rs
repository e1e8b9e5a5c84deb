//! Changes to a world, as values that can be replayed.

use std::array;

use crate::analysis::advanced;
use crate::life::{
    Cells, Error, MemoryBudget, Orientation, Pattern, Point, Progress, Rect, Rule, State, Symmetry, Topology,
    WorldState, marking, unmarking,
};

/// One change to a world's cells, rule or topology.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives all these cells one state, which may be 0.
    Paint(Pattern, State),
    /// Gives the cell this state, or 0 if it has it already.
    Toggle(Point, State),
    Paste(Cells, PasteMode),
    /// Clears the rectangle. The document reports the cells separately, for the clipboard.
    Cut(Rect),
    ClearInside(Rect),
    ClearOutside(Rect),
    /// Lifts the cells of `from`, and puts them down over whatever is at `to`.
    Rearrange {
        from: Rect,
        orientation: Orientation,
        to: Point,
    },
    /// Replaces the cells of `rect` with random ones. `density` is the chance, from 0 to 1, that a cell is alive.
    Fill {
        rect: Rect,
        density: f64,
        seed: u64,
        symmetry: Symmetry,
    },
    /// Runs the cells inside or outside `rect` by themselves, while the rest wait. A negative count goes backwards.
    Advance {
        rect: Rect,
        part: SelectionPart,
        generations: i64,
    },
    /// Under a History rule, marks the live cells in the rectangle. If all are marked already, it takes the marks off.
    Mark(Rect),
    SetRule(Rule),
    /// Changes the world's size or edges. The cells are centred along any axis that gains a limit.
    SetTopology(Topology),
    /// Puts a grid round the cells where they are, without centring them.
    Enclose(Topology),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Adds the live cells.
    #[default]
    Or,
    /// Adds the live cells, but clears each cell where one lands on a live cell.
    Xor,
    /// Replaces everything within the bounds of the pasted cells.
    Copy,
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
    /// Where the selection belongs after an [`Edit::Advance`]. It is `None` if the cells could not be advanced, and
    /// after any other edit.
    pub advanced_to: Option<Rect>,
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
            Self::Fill { .. } => "Random fill",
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
            Self::Paste(cells, PasteMode::Or | PasteMode::Copy) if cells.occupied().contains(cell) => {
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

    /// Returns the selection's rectangle before and after the edit, if the edit moves, turns or flips it.
    pub fn moved_selection(&self) -> Option<[Rect; 2]> {
        let Self::Rearrange { from, orientation, to } = *self else { return None };
        Some([from, orientation.place(from, to)])
    }

    /// Returns the bytes of memory that the edit's own cells take.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Paint(cells, _) => cells.stored_bytes(),
            Self::Paste(cells, _) => cells.stored_bytes(),
            _ => 0,
        }
    }

    /// Works out the world that this edit makes of `before`.
    pub fn apply(&self, before: &WorldState, budget: MemoryBudget, progress: &Progress) -> Result<Applied, Error> {
        let cells = &before.cells;
        let outside = |rect: &Rect| cells.without(&Pattern::solid(*rect));
        let reshaped =
            |state: WorldState| Ok(Applied { dropped: cells_lost(cells, &state.cells), state, advanced_to: None });
        // Most edits come down to two sets of cells: those `kept` from the world, and those `added` on top of them.
        let mut advanced_to = None;
        let (kept, added) = match self {
            Self::Paint(erased, 0) => (cells.without(erased), Cells::default()),
            Self::Paint(painted, state) => (cells.clone(), Cells::uniform(painted, *state)),
            Self::Paste(pasted, PasteMode::Or) => (cells.clone(), pasted.clone()),
            Self::Paste(pasted, PasteMode::Xor) => {
                let shared = before.alive().intersection(pasted.occupied());
                (cells.without(&shared), pasted.without(&shared))
            }
            Self::Paste(pasted, PasteMode::Copy) => {
                (pasted.bounds().as_ref().map_or(cells.clone(), outside), pasted.clone())
            }
            Self::Advance { rect, part, generations } => {
                let [inside, others] = [cells.inside(*rect), outside(rect)];
                let (moving, waiting) =
                    if *part == SelectionPart::Inside { (inside, others) } else { (others, inside) };
                match advanced(&WorldState { cells: moving, ..*before }, *generations, budget, progress)? {
                    Some(moved) => {
                        let bounds = match part {
                            SelectionPart::Inside => before.rule.alive_among(&moved).bounds(),
                            SelectionPart::Outside => None,
                        };
                        advanced_to = Some(bounds.unwrap_or(*rect));
                        (waiting, moved)
                    }
                    None => (cells.clone(), Cells::default()),
                }
            }
            Self::Toggle(cell, _) => {
                let alone = Pattern::solid(Rect::sized(*cell, 1, 1));
                (cells.without(&alone), Cells::uniform(&alone, self.state_after(*cell, cells.state_at(*cell))))
            }
            Self::Cut(rect) | Self::ClearInside(rect) => (outside(rect), Cells::default()),
            Self::ClearOutside(rect) => (cells.inside(*rect), Cells::default()),
            Self::Rearrange { from, orientation, to } => {
                (outside(from), cells.inside(*from).oriented(*orientation, *from, *to))
            }
            Self::Fill { rect, density, seed, symmetry } => match rect.intersection(before.topology.rect()) {
                Some(rect) => (outside(&rect), symmetry.soup(rect, *density, *seed, budget, progress)?.into()),
                None => (cells.clone(), Cells::default()),
            },
            Self::Mark(rect) if before.rule.keeps_history() => {
                let inside = cells.inside(*rect);
                let map = if inside.in_state(1).is_empty() { unmarking() } else { marking() };
                (outside(rect), inside.mapped(&map))
            }
            Self::Mark(_) => (cells.clone(), Cells::default()),
            Self::SetRule(rule) => {
                let state = before.under_rule(*rule);
                return Ok(Applied { state, dropped: 0, advanced_to });
            }
            Self::Enclose(topology) => {
                return reshaped(WorldState { cells: cells.inside(topology.rect()), topology: *topology, ..*before });
            }
            Self::SetTopology(topology) => return reshaped(before.reshaped(*topology)),
        };
        let added = self.fitted(added, &kept, before.rule);
        let landed = added.inside(before.topology.rect());
        Ok(Applied {
            dropped: cells_lost(&added, &landed),
            advanced_to,
            state: WorldState { cells: kept.under(&landed, budget)?, ..*before },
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
        if matches!(self, Self::Paste(..) | Self::Rearrange { .. } | Self::Advance { .. }) {
            rule.laid_over(&added, kept)
        } else {
            added
        }
    }
}

fn cells_lost(all: &Cells, kept: &Cells) -> u128 {
    all.occupied().population() - kept.occupied().population()
}
