//! Marking the cells that are about to be born and to die.

use crate::analysis::next_in;
use crate::app::render::{Frame, Layer};
use crate::life::{Pattern, Rect, WorldState};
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
    births: Pattern,
    deaths: Pattern,
}

impl Changes {
    fn new(state: &WorldState, view: Rect) -> Self {
        let now = state.alive().inside(view);
        let next = next_in(state, view);
        Self { state: state.clone(), view, births: next.without(&now), deaths: now.without(&next) }
    }
}

impl NextStep {
    pub fn layers(&mut self, state: &WorldState, frame: &Frame, colours: CellColours) -> Vec<Layer> {
        let view = frame.viewport.visible();
        let known = self.known.take().filter(|known| known.state.is_clone_of(state) && known.view == view);
        if !self.is_on || frame.zoom() < LEAST_ZOOM {
            return Vec::new();
        }
        let Changes { births, deaths, .. } = self.known.insert(known.unwrap_or_else(|| Changes::new(state, view)));
        vec![
            Layer::Tinted(births.clone(), colours.dead.towards(colours.ghost, 190)),
            Layer::Tinted(deaths.clone(), colours.dead.towards(colours.alive, 90)),
        ]
    }
}
