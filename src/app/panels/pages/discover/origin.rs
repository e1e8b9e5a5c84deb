//! The cells that a search starts from.

use crate::app::open_world::OpenWorld;
use crate::document::Selection;
use crate::life::WorldState;

/// A world, or the selected part of one.
#[derive(Clone, Default)]
pub struct SearchOrigin {
    pub world: WorldState,
    pub selection: Option<Selection>,
}

impl From<WorldState> for SearchOrigin {
    fn from(world: WorldState) -> Self {
        Self { world, selection: None }
    }
}

impl SearchOrigin {
    pub fn of(world: &OpenWorld) -> Self {
        Self { world: world.state().clone(), selection: world.canvas.editor.selection.clone() }
    }

    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.world.is_clone_of(&other.world) && self.selection == other.selection
    }

    /// Returns the world with only the selected cells. This may be slow, so it must not be called on the window's thread.
    pub fn state(&self) -> WorldState {
        match &self.selection {
            Some(selection) => WorldState { cells: selection.cells_of(&self.world.cells), ..self.world },
            None => self.world.clone(),
        }
    }
}
