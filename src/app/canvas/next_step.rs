//! Marking the cells that are about to be born and to die.

use crate::analysis::Forecast;
use crate::app::render::{Frame, Layer};
use crate::life::{Rect, WorldState};
use crate::picture::CellColours;

/// With fewer points a cell, marks could not be told apart.
const LEAST_ZOOM: f64 = 2.0;

#[derive(Default)]
pub struct NextStep {
    pub is_on: bool,
    known: Option<Changes>,
}

struct Changes {
    state: WorldState,
    view: Rect,
    forecast: Forecast,
}

impl NextStep {
    pub fn layers(&mut self, state: &WorldState, frame: &Frame, colours: CellColours) -> Vec<Layer> {
        let view = frame.viewport.visible();
        let known = self.known.take().filter(|known| known.state.is_clone_of(state) && known.view == view);
        if !self.is_on || frame.zoom() < LEAST_ZOOM {
            return Vec::new();
        }
        let fresh = || Changes { state: state.clone(), view, forecast: Forecast::of(state, view) };
        let Forecast { births, deaths, changes } = self.known.insert(known.unwrap_or_else(fresh)).forecast.clone();
        vec![
            Layer::Tinted(births.union(&changes), colours.dead.towards(colours.ghost, 190)),
            Layer::Tinted(deaths, colours.dead.towards(colours.alive, 90)),
        ]
    }
}
