//! Cells waiting for a click to land.

use crate::app::background::{Background, Task};
use crate::life::{Cells, Orientation};

/// Turning this many tiles takes a few milliseconds. More are turned on another thread.
const TILES_TURNED_AT_ONCE: u64 = 256;

pub struct Ghost {
    cells: Cells,
    /// Asked for, and not yet begun.
    wanted: Orientation,
    turning: Option<Task<Cells>>,
}

impl Ghost {
    pub fn new(cells: Cells) -> Self {
        Self { cells, wanted: Orientation::UNCHANGED, turning: None }
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn is_turning(&self) -> bool {
        self.turning.is_some() || self.wanted != Orientation::UNCHANGED
    }

    pub fn orient(&mut self, orientation: Orientation) {
        if self.cells.tile_count() <= TILES_TURNED_AT_ONCE && !self.is_turning() {
            self.cells = turned(&self.cells, orientation);
        } else {
            self.wanted = self.wanted.then(orientation);
        }
    }

    pub fn update(&mut self, background: &Background) {
        if let Some(outcome) = self.turning.as_ref().and_then(Task::poll) {
            // After a fault the ghost is as it was, which the user can see.
            self.cells = outcome.unwrap_or_else(|_| self.cells.clone());
            self.turning = None;
        }
        if self.turning.is_none() && self.wanted != Orientation::UNCHANGED {
            let cells = self.cells.clone();
            let orientation = std::mem::take(&mut self.wanted);
            self.turning = Some(Task::spawn(background, move |_| Ok(turned(&cells, orientation))));
        }
    }
}

fn turned(cells: &Cells, orientation: Orientation) -> Cells {
    let turn = |bounds| cells.oriented(orientation, bounds, orientation.about_centre(bounds).top_left());
    cells.bounds().map(turn).unwrap_or_default()
}
