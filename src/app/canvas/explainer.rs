//! The Explain view, which shows how many live neighbours each cell has, and marks the cells that are about to be born
//! or to die.
//!
//! A step is shown in two phases, called *beats*. In the first, the marks show every change that is coming. In the
//! second, the changes have all been made, and the new cells stand unmarked for a moment before their own marks appear.

use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, Context, FontId, Painter};

use super::fate_marks;
use crate::analysis::{Fate, Forecast, neighbour_counts};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::Facts;
use crate::app::render::{Frame, Layer};
use crate::app::widgets::{color, palette, to_f32};
use crate::life::{Point, Rect, State, WorldState};
use crate::picture::{CellColours, LEAST_MARKED_CELL, StateColours};

/// The least zoom, in points per cell, at which tints can be told apart.
const LEAST_ZOOM_FOR_TINTS: f64 = 2.0;
/// How long the new cells stand unmarked after a single step, in seconds.
const UNMARKED_BEAT: f64 = 0.6;
/// The fraction of each generation's time for which the cells stand unmarked during a run.
const UNMARKED_SHARE: f64 = 0.4;
/// The fastest run that has an unmarked beat, in generations a second. Any faster, and the beats would flicker.
const FASTEST_WITH_BEATS: f64 = 2.0;

#[derive(Default)]
pub struct Explainer {
    pub is_on: bool,
    /// The generation that was last shown.
    generation: Option<u128>,
    /// The time at which the marks come back, in seconds on egui's clock.
    unmarked_until: f64,
    query: BackgroundQuery<(WorldState, Rect, Detail), Arc<StepExplanation>>,
    shown: Option<Arc<StepExplanation>>,
}

/// How much of an explanation fits on the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    Tints,
    Numbers,
}

impl Detail {
    pub fn of(frame: &Frame) -> Self {
        match frame.zoom() {
            LEAST_MARKED_CELL.. => Self::Numbers,
            LEAST_ZOOM_FOR_TINTS.. => Self::Tints,
            _ => Self::Nothing,
        }
    }
}

struct StepExplanation {
    state: WorldState,
    detail: Detail,
    forecast: Forecast,
    /// The cells that get a number, each with its count of live neighbours.
    counts: Vec<(Point, u32)>,
}

impl Explainer {
    /// Hides the explanation for this frame.
    pub fn hold_back(&mut self) {
        self.shown = None;
    }

    /// Lets go of the cells that were last explained.
    pub fn put_away(&mut self) {
        self.shown = None;
        self.query.clear();
    }

    /// Works out what this frame shows.
    pub fn update(&mut self, ctx: &Context, frame: &Frame, facts: &Facts, background: &Background) {
        let state = &facts.snapshot.state;
        let view = frame.viewport.visible();
        let detail = Detail::of(frame);
        self.shown = None;
        let last = self.generation.replace(state.generation);
        if !self.is_on || detail == Detail::Nothing {
            return self.put_away();
        }
        let now = ctx.input(|input| input.time);
        if last != Some(state.generation) {
            let has_stepped = last.is_some() && last == state.generation.checked_sub(1);
            self.unmarked_until = if has_stepped { now + unmarked_beat(facts) } else { now };
        }
        if now < self.unmarked_until {
            ctx.request_repaint_after(Duration::from_secs_f64(self.unmarked_until - now));
            return;
        }
        let is_current = |(asked_state, asked_view, asked_detail): &(WorldState, Rect, Detail)| {
            asked_state.is_clone_of(state) && *asked_view == view && *asked_detail == detail
        };
        self.query.ask_promptly(
            &(state.clone(), view, detail),
            is_current,
            background,
            |(state, view, detail), _, _| {
                let counts = if detail == Detail::Numbers { neighbour_counts(&state, view) } else { Vec::new() };
                let forecast = Forecast::of(&state, view);
                Ok(Arc::new(StepExplanation { state, detail, forecast, counts }))
            },
        );
        // An explanation of an earlier view is still true of the cells that it covers.
        self.shown =
            self.query.value().filter(|known| known.state.is_clone_of(state) && known.detail == detail).cloned();
    }

    /// Returns the layers that tint the changing cells in the canvas's texture.
    pub fn layers(&self, colours: CellColours) -> Vec<Layer> {
        let Some(StepExplanation { forecast, detail, .. }) = self.shown.as_deref() else {
            return Vec::new();
        };
        let mut layers = vec![Layer::Tinted(forecast.deaths.clone(), fate_marks::dying(colours))];
        if *detail == Detail::Tints {
            layers.push(Layer::Tinted(forecast.births.union(&forecast.changes), fate_marks::arriving(colours)));
        }
        layers
    }

    /// Paints the marks and the neighbour counts over the cells, if the zoom leaves room for them.
    pub fn paint(&self, painter: &Painter, frame: &Frame, chosen: &[(State, [u8; 3])]) {
        let Some(StepExplanation { state, forecast, counts, detail: Detail::Numbers, .. }) = self.shown.as_deref()
        else {
            return;
        };
        let palette = palette(painter.ctx());
        let Forecast { births, deaths, changes } = forecast;
        for (fate, cells) in [(Fate::IsBorn, births), (Fate::Dies, deaths), (Fate::Changes, changes)] {
            for cell in cells.cells() {
                fate_marks::paint(painter, frame.face_of(cell), fate);
            }
        }
        let colours = StateColours::new(state.rule, palette.cells).with(chosen);
        // The size is rounded, so that a smooth zoom does not fill the font atlas.
        let font = FontId::proportional(to_f32((frame.zoom() * 0.5).clamp(10.0, 48.0).round()));
        for &(cell, count) in counts {
            let ink = match state.cells.state_at(cell) {
                _ if births.contains(cell) || deaths.contains(cell) => palette.text,
                0 => palette.weak,
                own => fate_marks::ink_on(color(colours.of(own))),
            };
            painter.text(frame.face_of(cell).center(), Align2::CENTER_CENTER, count, font.clone(), ink);
        }
    }
}

/// Returns how long the cells stand unmarked after a step, in seconds.
fn unmarked_beat(facts: &Facts) -> f64 {
    if !facts.is_running {
        return UNMARKED_BEAT;
    }
    match facts.speed.rate() {
        Some(rate) if rate <= FASTEST_WITH_BEATS => UNMARKED_SHARE / rate,
        _ => 0.0,
    }
}
