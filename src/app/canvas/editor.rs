//! The selection, the ghost (a paste that has yet to be placed) and the keyboard's cursor, and the edits that they lead
//! to.
//!
//! Wherever a function takes `middle`, that is the cell in the middle of the view.

use super::ghost::Ghost;
use super::label_card::LabelCard;
use super::outlining::Outlining;
use crate::app::commands::Tool;
use crate::document::{Edit, HexOrientation, PasteMode, Selection, SelectionPart};
use crate::formats::Annotations;
use crate::life::{Cells, Lattice, Orientation, Point, Rect, Rule, State, WidePoint, WorldState};

/// A place on a spaceship's path where the ghost works as an eater or a reflector.
#[derive(Clone)]
pub struct Snapped {
    pub cells: Cells,
    /// The cells at which the pointer may be, while the ghost stays in this place.
    pub reach: Rect,
}

pub struct Editor {
    pub tool: Tool,
    /// The state that the Draw tool gives to cells. It is never 0.
    pub pencil: State,
    /// The world's rule, whose lattice decides how cells may be moved and turned.
    pub rule: Rule,
    pub selection: Option<Selection>,
    pub(super) outlining: Outlining,
    /// The card for the label or arrow that is being edited.
    pub(super) label_card: Option<LabelCard>,
    pub ghost: Option<Ghost>,
    pub paste_mode: PasteMode,
    /// Whether a ghost that is an eater or a reflector snaps to a spaceship's path.
    pub snaps: bool,
    pub(super) snapped: Option<Snapped>,
    /// The number of generations by which one Advance command moves the selection or the ghost.
    pub advance_by: i64,
    /// The cell that was clicked with the Select tool, until the object there has been found and selected.
    pub clicked: Option<Point>,
    /// The bounds of the selection that is to be shrunk to its cells, until that has been done.
    pub to_shrink: Option<Rect>,
    /// The cell under the keyboard's cursor, while the user is drawing with the keyboard.
    pub cursor: Option<Point>,
    /// The cell that the pointer was last over.
    pub pointed: Option<Point>,
    /// Whether a script is waiting for a click, which then uses no tool.
    pub awaits_click: bool,
    /// The cell that was clicked for a script, until the script takes it.
    pub click_for_script: Option<Point>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            pencil: 1,
            rule: Rule::LIFE,
            selection: None,
            outlining: Outlining::default(),
            label_card: None,
            ghost: None,
            paste_mode: PasteMode::Or,
            snaps: true,
            snapped: None,
            advance_by: 1,
            clicked: None,
            to_shrink: None,
            cursor: None,
            pointed: None,
            awaits_click: false,
            click_for_script: None,
        }
    }
}

impl Editor {
    /// Resets all but the tool, the pencil and the ways of pasting. This is needed when the old coordinates no longer
    /// refer to the same cells.
    pub fn forget_places(&mut self) {
        *self = Self {
            tool: self.tool,
            pencil: self.pencil,
            paste_mode: self.paste_mode,
            snaps: self.snaps,
            ..Self::default()
        };
    }

    pub fn selection_bounds(&self) -> Option<Rect> {
        self.selection.as_ref().map(Selection::bounds)
    }

    /// Returns the cell on which the ghost is held: the cursor's, or else the pointer's, or else `middle`.
    pub(super) fn aimed_at(&self, middle: Point) -> Point {
        self.cursor.or(self.pointed).unwrap_or(middle)
    }

    /// Returns the move that centres the ghost on the cell on which it is held.
    pub(super) fn way_of_ghost(&self, middle: Point) -> Option<WidePoint> {
        let centre = self.ghost.as_ref()?.cells().bounds()?.centre();
        Some(self.rule.faithful_move(WidePoint::from(self.aimed_at(middle)) - centre.into()))
    }

    /// Returns the ghost's cells where they would land.
    pub fn placed_ghost(&self, middle: Point) -> Option<Cells> {
        let ghost = self.ghost.as_ref()?;
        match &self.snapped {
            Some(snapped) if snapped.reach.contains(self.aimed_at(middle)) => Some(snapped.cells.clone()),
            _ => Some(ghost.cells().moved(self.way_of_ghost(middle)?)),
        }
    }

    /// Returns the ghost's labels and arrows where they would land.
    pub fn placed_annotations(&self, middle: Point) -> Option<Annotations> {
        Some(self.ghost.as_ref()?.annotations().moved(self.way_of_ghost(middle)?))
    }

    /// Drops the ghost and returns the edit that pastes it, unless the ghost is still being turned or advanced.
    pub fn land(&mut self, middle: Point) -> Option<Edit> {
        let cells = self.placed_ghost(middle)?;
        if self.ghost.as_ref()?.is_behind() {
            return None;
        }
        let annotations = self.placed_annotations(middle)?;
        self.ghost = None;
        self.snapped = None;
        Some(self.paste(cells, annotations))
    }

    /// Returns the edit that pastes `cells`, and selects them so that they are ready to be nudged.
    pub fn paste(&mut self, cells: Cells, annotations: Annotations) -> Edit {
        self.selection = cells.bounds().map(Selection::from);
        self.cursor = None;
        Edit::Paste(cells, self.paste_mode, annotations)
    }

    /// Advances the ghost, or returns the edit that advances the cells inside or outside the selection. `direction` is
    /// 1 for forwards and -1 for backwards.
    pub fn advance(&mut self, part: SelectionPart, direction: i64) -> Option<Edit> {
        let generations = direction * self.advance_by;
        match &mut self.ghost {
            Some(ghost) if part == SelectionPart::Inside => ghost.advance(generations),
            _ => return Some(Edit::Advance { selection: self.selection.clone()?, part, generations }),
        }
        None
    }

    pub fn select_all(&mut self, state: &WorldState) {
        self.selection = state.extent().map(Selection::from);
        self.tool = Tool::Select;
    }

    /// Whether a paste or a label has been begun and not finished.
    pub fn is_composing(&self) -> bool {
        self.ghost.is_some() || self.label_card.is_some()
    }

    /// Drops one thing: the changes to a label, or else the ghost, or else the selection, or else the cursor.
    pub fn deselect(&mut self) {
        self.outlining = Outlining::default();
        if self.label_card.take().is_none() && self.ghost.take().is_none() && self.selection.take().is_none() {
            self.cursor = None;
        }
    }

    /// Does for the keyboard what a click does: places the ghost, answers a script, or toggles the cell under the
    /// cursor. With neither a ghost nor a cursor, this only brings out the cursor, at `middle`.
    pub fn toggle_cell(&mut self, state: &WorldState, middle: Point) -> Option<Edit> {
        if self.ghost.is_some() {
            return self.land(middle);
        }
        if self.awaits_click && self.cursor.is_some() {
            self.awaits_click = false;
            self.click_for_script = self.cursor;
            return None;
        }
        let toggle = self.cursor.map(|cell| Edit::Toggle(cell, self.pencil));
        if toggle.is_none() {
            self.cursor = Some(state.topology.rect().nearest(middle));
            self.selection = None;
        }
        toggle
    }

    /// Whether the arrow keys have something to move other than the view.
    pub fn takes_arrows(&self) -> bool {
        self.ghost.is_some() || self.selection.is_some() || self.cursor.is_some()
    }

    /// Handles an arrow key, which moves the ghost, or else the selected cells, or else the cursor. With Shift, the key
    /// starts a selection at the cursor, or moves the selection's bottom right corner.
    pub fn arrow(&mut self, step: Point, is_shifted: bool, world: Rect, middle: Point) -> Option<Edit> {
        let stepped = |cell: Point| world.nearest(cell.offset(step.x, step.y));
        let selection = if self.ghost.is_some() {
            None
        } else if is_shifted {
            self.selection_bounds().or(self.cursor.map(|cell| Rect::sized(cell, 1, 1)))
        } else {
            self.selection_bounds()
        };
        match selection {
            Some(rect) if is_shifted => {
                self.selection = Some(Rect::spanning(rect.top_left(), stepped(rect.bottom_right())).into());
                self.cursor = None;
            }
            Some(rect) => {
                let step = if self.rule.is_blind_to(step) { step } else { step.times(2) };
                return self.rearrange(Orientation::UNCHANGED, rect.moved(step.x, step.y));
            }
            None => self.cursor = Some(stepped(self.aimed_at(middle))),
        }
        None
    }

    /// Moves the selection to `to`, and gives the edit that takes its cells along.
    pub fn rearrange(&mut self, orientation: Orientation, to: Rect) -> Option<Edit> {
        let from = self.selection.take()?;
        let mut corner = from.faithful_corner(self.rule, orientation, to.top_left());
        // Flipped triangles go aside to the right and to the left in turn, so that a second flip brings them back.
        if orientation != Orientation::UNCHANGED && corner != to.top_left() && to.left & 1 == 1 {
            corner = corner.offset(-2, 0);
        }
        // The worker turns a large shape, and reports where it has landed.
        if !from.is_slow_to_orient(orientation) {
            self.selection = Some(from.oriented(orientation, corner));
        }
        Some(Edit::Rearrange { from, orientation, to: corner })
    }

    /// Turns or flips the ghost, or else returns the edit that turns or flips the selected cells.
    pub fn orient(&mut self, orientation: Orientation) -> Option<Edit> {
        if let Some(ghost) = &mut self.ghost {
            ghost.orient(orientation);
            return None;
        }
        let selection = self.selection.clone()?;
        if self.rule.lattice() == Lattice::Hexagonal {
            return Some(Edit::TurnHexagons { selection, orientation: HexOrientation::from(orientation) });
        }
        self.rearrange(orientation, orientation.about_centre(selection.bounds()))
    }
}
