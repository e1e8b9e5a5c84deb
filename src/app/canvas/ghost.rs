//! Cells waiting for a click to land.

use crate::app::background::{Background, Task};
use crate::life::{Cells, Orientation, Rule};

/// Turning this many tiles takes a few milliseconds. More are turned on another thread.
const TILES_TURNED_AT_ONCE: u64 = 256;

pub struct Ghost {
    /// As they came, so that nothing is lost if the world then takes their rule.
    cells: Cells,
    rule: Rule,
    /// The same under the world's rule, once that is known.
    converted: Option<(Rule, Cells)>,
    /// Asked for, and not yet begun.
    wanted: Orientation,
    turning: Option<Task<Cells>>,
}

impl Ghost {
    pub fn new(cells: Cells, rule: Rule) -> Self {
        Self { cells, rule, converted: None, wanted: Orientation::UNCHANGED, turning: None }
    }

    pub fn cells(&self) -> &Cells {
        self.converted.as_ref().map_or(&self.cells, |(_, cells)| cells)
    }

    pub fn is_turning(&self) -> bool {
        self.turning.is_some() || self.wanted != Orientation::UNCHANGED
    }

    pub fn orient(&mut self, orientation: Orientation) {
        if self.cells.tile_count() <= TILES_TURNED_AT_ONCE && !self.is_turning() {
            self.replace(turned(&self.cells, orientation));
        } else {
            self.wanted = self.wanted.then(orientation);
        }
    }

    fn replace(&mut self, cells: Cells) {
        self.cells = cells;
        if let Some((rule, _)) = self.converted.take() {
            self.convert(rule);
        }
    }

    pub fn convert(&mut self, rule: Rule) {
        if self.converted.as_ref().is_none_or(|(known, _)| *known != rule) {
            self.converted = Some((rule, self.cells.mapped(&self.rule.states_under(rule))));
        }
    }

    pub fn update(&mut self, background: &Background) {
        if let Some(outcome) = self.turning.as_ref().and_then(Task::poll) {
            // After a fault the ghost is as it was, which the user can see.
            self.replace(outcome.unwrap_or_else(|_| self.cells.clone()));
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
