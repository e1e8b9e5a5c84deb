//! Follows spaceships through the world's eaters and reflectors, and snaps such a part in hand to their lanes.
//!
//! A *lane* is the band that a ship flies along. The *ghost*, or the pattern *in hand*, is a paste that has yet to be
//! placed. The work has two stages, since the pointer moves far more often than the world or the ghost changes.

use std::sync::Arc;

use super::editor::{Editor, Snapped};
use crate::analysis::{Lane, Leg, Part, Probe, Traffic};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::Facts;
use crate::document::{PasteMode, Selection};
use crate::engine::Settings;
use crate::life::{Cells, Error, Point, Rect, WorldState};

/// A world, and the cells of its ghost at their own coordinates.
type Stage = (WorldState, Option<Cells>);

/// What is known of a stage, wherever the pointer is.
struct TrafficSurvey {
    world: Traffic,
    held: Option<Traffic>,
    /// The ghost as a part, with the routes of the world's ships.
    part: Option<(Part, Vec<Leg>)>,
    room: Rect,
}

/// What the user is aiming.
#[derive(Clone, PartialEq)]
enum Aimed {
    Selection(Selection),
    /// The ghost, which is moved by `way` so that its middle is at `pointer`.
    Ghost {
        way: Point,
        pointer: Point,
        may_snap: bool,
    },
}

#[derive(Default)]
struct Routes {
    lanes: Vec<Lane>,
    snapped: Option<Snapped>,
}

#[derive(Default)]
pub struct Routing {
    survey: BackgroundQuery<Stage, Option<Arc<TrafficSurvey>>>,
    routes: BackgroundQuery<(Arc<TrafficSurvey>, Aimed), Routes>,
}

impl TrafficSurvey {
    fn of((state, ghost): &Stage, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let Some(world) = Traffic::of(state, probe)? else { return Ok(None) };
        let mut survey = Self { world, held: None, part: None, room: state.topology.rect() };
        let Some(cells) = ghost else { return Ok(Some(survey)) };
        let Some(held) = Traffic::of(&WorldState { cells: cells.clone(), ..*state }, probe)? else { return Ok(None) };
        if survey.world.flights().next().is_some()
            && let Some(part) = Part::of(&held, &survey.world, probe)?
        {
            survey.part = Some((part, survey.world.follow(survey.world.flights(), probe)?));
        }
        Ok(Some(Self { held: Some(held), ..survey }))
    }

    fn routes(&self, aimed: &Aimed, probe: &mut Probe<'_>) -> Result<Routes, Error> {
        let lanes_of = |legs: Vec<Leg>| legs.into_iter().map(|leg| leg.lane).collect();
        let (way, pointer, may_snap) = match aimed {
            Aimed::Selection(selection) => {
                let flights = self.world.flights_from(|source| selection.contains(source.centre()));
                return Ok(Routes { lanes: lanes_of(self.world.follow(flights, probe)?), snapped: None });
            }
            &Aimed::Ghost { way, pointer, may_snap } => (way, pointer, may_snap),
        };
        let Some(held) = self.held.as_ref().filter(|_| Traffic::RANGE.contains(pointer)) else {
            return Ok(Routes::default());
        };
        let mut held = held.moved(way);
        let mut snapped = None;
        if let Some((part, legs)) = self.part.as_ref().filter(|_| may_snap)
            && let Some(snap) = part.snap((&self.world, legs), self.room, pointer, probe)?
        {
            held = snap.traffic;
            snapped = Some(Snapped { cells: snap.cells.into(), reach: snap.reach });
        }
        let all = self.world.with(&held);
        // Whoever holds a part needs to see the lanes that it might be put on.
        let shown = if self.part.is_some() { &all } else { &held };
        Ok(Routes { lanes: lanes_of(all.follow(shown.flights(), probe)?), snapped })
    }
}

impl Routing {
    pub fn lanes(&self) -> &[Lane] {
        self.routes.value().map_or(&[], |routes| &routes.lanes)
    }

    /// Whether the ghost is a part that can snap to a lane of this world.
    pub fn holds_a_part(&self) -> bool {
        self.survey.value().is_some_and(|survey| survey.as_ref().is_some_and(|survey| survey.part.is_some()))
    }

    /// Starts any work that is out of date, and gives `editor` the ghost's snapped place. `middle` is the cell in the
    /// middle of the view.
    pub fn update(&mut self, editor: &mut Editor, middle: Point, facts: &Facts, background: &Background) {
        editor.snapped = None;
        let Some(aimed) = aimed_by(editor, middle).filter(|_| !facts.is_running) else {
            *self = Self::default();
            return;
        };
        let stage = (facts.snapshot.state.clone(), editor.ghost.as_ref().map(|ghost| ghost.cells().clone()));
        let is_same_stage = |(state, ghost): &Stage| {
            let is_same_ghost = match (ghost, &stage.1) {
                (Some(own), Some(other)) => own.is_clone_of(other),
                (own, other) => own.is_none() && other.is_none(),
            };
            is_same_ghost && state.is_clone_of(&stage.0)
        };
        self.survey.retain(is_same_stage);
        self.survey.ask(&stage, is_same_stage, background, |stage, background, progress| {
            let probe = &mut Probe::new(Settings::in_background(background.budget()), progress);
            Ok(TrafficSurvey::of(&stage, probe).map_err(|error| error.to_string())?.map(Arc::new))
        });
        let Some(Some(survey)) = self.survey.value() else { return self.routes.clear() };
        // The last routes stay on show while the pointer moves, since lanes that came and went would flicker.
        self.routes.retain(|(asked, _)| Arc::ptr_eq(asked, survey));
        let question = (Arc::clone(survey), aimed.clone());
        self.routes.ask_promptly(
            &question,
            |(_, asked)| *asked == aimed,
            background,
            |(survey, aimed), background, progress| {
                let probe = &mut Probe::new(Settings::in_background(background.budget()), progress);
                survey.routes(&aimed, probe).map_err(|error| error.to_string())
            },
        );
        if matches!(aimed, Aimed::Ghost { may_snap: true, .. }) {
            editor.snapped = self.routes.value().and_then(|routes| routes.snapped.clone());
        }
    }
}

fn aimed_by(editor: &Editor, middle: Point) -> Option<Aimed> {
    let Some(ghost) = &editor.ghost else { return editor.selection.clone().map(Aimed::Selection) };
    let may_snap = editor.snaps && editor.paste_mode == PasteMode::Or && ghost.annotations().is_empty();
    Some(Aimed::Ghost { way: editor.way_of_ghost(middle)?.clamped(), pointer: editor.aimed_at(middle), may_snap })
}
