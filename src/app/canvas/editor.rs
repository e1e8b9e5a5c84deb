//! The selection, the paste in hand and the keyboard's cursor, and the edits that they lead to.

use super::ghost::Ghost;
use crate::app::commands::Tool;
use crate::document::{Edit, Part, PasteMode};
use crate::life::{Cells, Corner, Orientation, Point, Rect, State, WorldState};

pub struct Editor {
    pub tool: Tool,
    /// The state that drawing gives. It is not 0.
    pub pencil: State,
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    pub paste_mode: PasteMode,
    /// The generations of one advance.
    pub advance_by: i64,
    /// A click has asked for whatever is here to be selected.
    pub clicked: Option<Point>,
    /// The selection that is to be shrunk to its cells, until that has been done.
    pub to_shrink: Option<Rect>,
    /// Set while the keyboard is drawing.
    pub cursor: Option<Point>,
    /// The cell that the pointer was last over.
    pub pointed: Option<Point>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            pencil: 1,
            selection: None,
            ghost: None,
            paste_mode: PasteMode::Or,
            advance_by: 1,
            clicked: None,
            to_shrink: None,
            cursor: None,
            pointed: None,
        }
    }
}

impl Editor {
    /// For when the cells' coordinates mean something else.
    pub fn forget_places(&mut self) {
        *self = Self { tool: self.tool, pencil: self.pencil, paste_mode: self.paste_mode, ..Self::default() };
    }

    /// The ghost where it would land: under the cursor or the pointer, or else at `middle`.
    pub fn placed_ghost(&self, middle: Point) -> Option<Cells> {
        let ghost = self.ghost.as_ref()?.cells();
        let at = self.cursor.or(self.pointed).unwrap_or(middle);
        Some(ghost.moved(Corner::from(at) - ghost.bounds()?.centre().into()))
    }

    pub fn land(&mut self, middle: Point) -> Option<Edit> {
        let cells = self.placed_ghost(middle)?;
        self.ghost.take_if(|ghost| !ghost.is_behind()).map(|_| self.paste(cells))
    }

    /// The cells stay selected, ready to be nudged.
    pub fn paste(&mut self, cells: Cells) -> Edit {
        self.selection = cells.bounds();
        self.cursor = None;
        Edit::Paste(cells, self.paste_mode)
    }

    /// `direction` is 1 or -1.
    pub fn advance(&mut self, part: Part, direction: i64) -> Option<Edit> {
        let generations = direction * self.advance_by;
        match &mut self.ghost {
            Some(ghost) if part == Part::Inside => ghost.advance(generations),
            _ => return Some(Edit::Advance { rect: self.selection?, part, generations }),
        }
        None
    }

    pub fn select_all(&mut self, state: &WorldState) {
        self.selection = state.extent();
        self.tool = Tool::Select;
    }

    /// Lets go of one thing: the paste, or else the selection, or else the cursor.
    pub fn deselect(&mut self) {
        if self.ghost.take().is_none() && self.selection.take().is_none() {
            self.cursor = None;
        }
    }

    /// The keyboard's click. The first one only brings out the cursor, at `middle`.
    pub fn toggle_cell(&mut self, state: &WorldState, middle: Point) -> Option<Edit> {
        if self.ghost.is_some() {
            return self.land(middle);
        }
        let toggle = self.cursor.map(|cell| Edit::Toggle(cell, self.pencil));
        if toggle.is_none() {
            self.cursor = Some(state.topology.rect().nearest(middle));
            self.selection = None;
        }
        toggle
    }

    /// Whether the arrows have something to move other than the view.
    pub fn takes_arrows(&self) -> bool {
        self.ghost.is_some() || self.selection.is_some() || self.cursor.is_some()
    }

    /// With Shift, an arrow selects from the cursor, or moves the selection's far corner.
    pub fn arrow(&mut self, step: Point, is_shifted: bool, world: Rect, middle: Point) -> Option<Edit> {
        let stepped = |cell: Point| world.nearest(cell.offset(step.x, step.y));
        let selection = self.selection.or(self.cursor.filter(|_| is_shifted).map(|cell| Rect::sized(cell, 1, 1)));
        match selection.filter(|_| self.ghost.is_none()) {
            Some(rect) if is_shifted => {
                self.selection = Some(Rect::spanning(rect.top_left(), stepped(rect.bottom_right())));
                self.cursor = None;
            }
            Some(rect) => return self.rearrange(Orientation::UNCHANGED, rect.moved(step.x, step.y)),
            None => self.cursor = Some(stepped(self.cursor.or(self.pointed).unwrap_or(middle))),
        }
        None
    }

    /// Moves the selection to `to`, and gives the edit that takes its cells along.
    pub fn rearrange(&mut self, orientation: Orientation, to: Rect) -> Option<Edit> {
        let from = self.selection.replace(to)?;
        Some(Edit::Rearrange { from, orientation, to: to.top_left() })
    }

    pub fn orient(&mut self, orientation: Orientation) -> Option<Edit> {
        if let Some(ghost) = &mut self.ghost {
            ghost.orient(orientation);
            return None;
        }
        self.rearrange(orientation, orientation.about_centre(self.selection?))
    }
}
