//! Helps the user to aim a pattern. It works out what the selection and the ghost are, where they will fly, and what
//! placing the ghost would lead to.
//!
//! A *lane* is the band that a moving object will fly along. A *trial* is a look ahead at the world with the ghost
//! placed where it is.
//!
//! The *ghost*, also called the pattern *in hand*, is a paste that follows the pointer until it is placed. A *verdict*
//! says whether some cells die, repeat, settle or grow.

use std::sync::Arc;

use egui::Painter;

use super::editor::Editor;
use super::lane_marks::paint_lane;
use super::routing::Routing;
use crate::analysis::Lane;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::Facts;
use crate::app::render::Frame;
use crate::app::timed_verdict::{Effort, TimedVerdict};
use crate::document::{Edit, PasteMode, Selection};
use crate::formats::Annotations;
use crate::life::{Cells, Topology, WidePoint, WorldState};

/// The cells to analyse: the part of a world inside a selection, or, with no selection, all the cells of a ghost.
type Piece = (WorldState, Option<Selection>);

/// The analysis of a `Piece`: what it is, and the lanes that it will fly along.
#[derive(Default)]
struct AimSubject {
    query: BackgroundQuery<Piece, (Arc<TimedVerdict>, Vec<Lane>)>,
    /// Whether the answer is about the cells as they are now.
    is_current: bool,
}

impl AimSubject {
    /// Starts analysing `wanted`, unless its answer is already known. During a run, the answer for a selection is kept,
    /// even though the selected object may leave the selection.
    fn update(&mut self, wanted: Option<Piece>, facts: &Facts, background: &Background) {
        let Some(wanted) = wanted else { return self.query.clear() };
        let (wanted_state, wanted_part) = &wanted;
        let is_same_part = |(state, part): &Piece| state.rule == wanted_state.rule && part == wanted_part;
        let is_same = |asked: &(WorldState, _)| is_same_part(asked) && asked.0.cells.is_clone_of(&wanted_state.cells);
        let holds =
            |asked: &_| if facts.is_running && wanted_part.is_some() { is_same_part(asked) } else { is_same(asked) };
        self.query.retain(holds);
        self.query.ask(&wanted, holds, background, |(state, part), background, progress| {
            let cells = part.map_or_else(|| state.cells.clone(), |part| part.cells_of(&state.cells));
            let alone = WorldState { cells, topology: Topology::Unlimited, ..state };
            let verdict = TimedVerdict::of(alone, Effort::default(), background, progress);
            let lanes =
                Lane::all_of(&verdict.start, &verdict.finding, background.budget(), progress).unwrap_or_default();
            Ok((verdict, lanes))
        });
        self.is_current = self.query.answer().is_some_and(|(asked, _)| is_same(asked));
    }

    fn lanes(&self) -> &[Lane] {
        match self.query.value() {
            Some((_, lanes)) if self.is_current => lanes.as_slice(),
            _ => &[],
        }
    }
}

/// A world, and a ghost at the place where it would land in that world.
#[derive(Clone)]
struct PasteTrial {
    state: WorldState,
    /// The ghost's own cells, or its snapped ones, which serve only to tell whether the ghost has changed.
    in_hand: Cells,
    /// The ghost's cells, moved to where they would land.
    placed: Cells,
    mode: PasteMode,
}

impl PasteTrial {
    fn is_clone_of(&self, other: &Self) -> bool {
        self.state.is_clone_of(&other.state)
            && self.in_hand.is_clone_of(&other.in_hand)
            && (self.placed.bounds(), self.mode) == (other.placed.bounds(), other.mode)
    }
}

#[derive(Default)]
pub struct Aim {
    selected: AimSubject,
    in_hand: AimSubject,
    pub(super) routing: Routing,
    trial: BackgroundQuery<PasteTrial, Arc<TimedVerdict>>,
}

impl Aim {
    pub fn selection(&self) -> Option<&Arc<TimedVerdict>> {
        self.selected.query.value().map(|(verdict, _)| verdict)
    }

    /// Returns the verdict on the selection, unless its cells have changed since the verdict was worked out.
    pub fn current_selection(&self) -> Option<&Arc<TimedVerdict>> {
        if self.selected.is_current { self.selection() } else { None }
    }

    /// Returns the verdict on the world as it would be with the ghost placed.
    pub fn trial(&self) -> Option<&Arc<TimedVerdict>> {
        self.trial.value()
    }

    /// Starts any analysis that is out of date. `placed` holds the ghost's cells where they would land.
    pub fn update(&mut self, editor: &Editor, placed: Option<Cells>, facts: &Facts, background: &Background) {
        let state = &facts.snapshot.state;
        let trial = match (placed, &editor.ghost) {
            (Some(placed), Some(ghost)) if !facts.is_running => Some(PasteTrial {
                state: state.clone(),
                in_hand: editor.snapped.as_ref().map_or(ghost.cells(), |snapped| &snapped.cells).clone(),
                placed,
                mode: editor.paste_mode,
            }),
            _ => None,
        };
        self.try_out(trial, background);
        let in_hand = editor.ghost.as_ref().map(|ghost| (WorldState { cells: ghost.cells().clone(), ..*state }, None));
        self.in_hand.update(in_hand, facts, background);
        self.selected.update(editor.selection.clone().map(|part| (state.clone(), Some(part))), facts, background);
    }

    fn try_out(&mut self, trial: Option<PasteTrial>, background: &Background) {
        let Some(trial) = trial else { return self.trial.clear() };
        let holds = |asked: &PasteTrial| asked.is_clone_of(&trial);
        self.trial.retain(holds);
        self.trial.ask(&trial, holds, background, |PasteTrial { state, placed, mode, .. }, background, progress| {
            let pasted = Edit::Paste(placed, mode, Annotations::default())
                .apply(&state, background.budget(), progress)
                .map_err(|error| error.to_string())?;
            Ok(TimedVerdict::of(pasted.state, Effort::default(), background, progress))
        });
    }

    /// Paints the lanes of the selection and of the ghost. `placed` holds the ghost's cells where they would land.
    pub fn paint(&self, painter: &Painter, frame: &Frame, placed: Option<&Cells>) {
        // The lanes that follow ships through parts take the place of the straight ones, wherever there are any.
        if !self.routing.lanes().is_empty() {
            return self.routing.lanes().iter().for_each(|lane| paint_lane(painter, frame, lane, WidePoint::default()));
        }
        let corner = |cells: &Cells| cells.bounds().map(|bounds| WidePoint::from(bounds.top_left()));
        let judged = self.in_hand.query.value().map(|(verdict, _)| &verdict.start.cells);
        // The ghost's lanes were worked out at the ghost's own coordinates, so they are moved to where it would land.
        let carried = placed.and_then(|placed| Some(corner(placed)? - corner(judged?)?));
        for (subject, offset) in [(&self.selected, WidePoint::default()), (&self.in_hand, carried.unwrap_or_default())]
        {
            for lane in subject.lanes() {
                paint_lane(painter, frame, lane, offset);
            }
        }
    }
}
