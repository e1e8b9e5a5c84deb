//! What the cells in hand are, where they will fly, and what placing them would do.

use std::sync::Arc;

use egui::{Painter, Shape, Stroke, Vec2};

use super::editor::Editor;
use crate::analysis::Lane;
use crate::app::appraisal::{Appraisal, Effort};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::Facts;
use crate::app::render::Frame;
use crate::app::widgets::{color, palette, to_f32};
use crate::document::{Edit, PasteMode};
use crate::life::{Cells, Corner, Point, Rect, Topology, WorldState};

/// The paste in hand, wherever the pointer has it, or else a selection of a world.
#[derive(Clone)]
enum Subject {
    Ghost(Cells),
    Selection(Cells, Rect),
}

impl Subject {
    fn is_clone_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ghost(own), Self::Ghost(other)) => own.is_clone_of(other),
            (Self::Selection(own, rect), Self::Selection(other, other_rect)) => {
                own.is_clone_of(other) && rect == other_rect
            }
            _ => false,
        }
    }
}

/// A paste where the pointer has it.
#[derive(Clone)]
struct Trial {
    state: WorldState,
    in_hand: Cells,
    placed: Cells,
    mode: PasteMode,
}

impl Trial {
    fn is_clone_of(&self, other: &Self) -> bool {
        self.state.is_clone_of(&other.state)
            && self.in_hand.is_clone_of(&other.in_hand)
            && (self.placed.bounds(), self.mode) == (other.placed.bounds(), other.mode)
    }
}

#[derive(Default)]
pub struct Aim {
    subject: BackgroundQuery<Subject, (Arc<Appraisal>, Vec<Lane>)>,
    trial: BackgroundQuery<Trial, Arc<Appraisal>>,
    /// Whether the answer is about the cells as they are now.
    is_current: bool,
}

impl Aim {
    pub fn is_working(&self) -> bool {
        self.subject.progress().is_some() || self.trial.progress().is_some()
    }

    pub fn selection(&self) -> Option<&Arc<Appraisal>> {
        let (Subject::Selection(..), Ok((appraisal, _))) = self.subject.answer()? else { return None };
        Some(appraisal)
    }

    /// The world as it would be with the paste placed.
    pub fn trial(&self) -> Option<&Arc<Appraisal>> {
        self.trial.value()
    }

    pub fn update(&mut self, editor: &Editor, placed: Option<Cells>, facts: &Facts, background: &Background) {
        let state = &facts.snapshot.state;
        let trial = placed.zip(editor.ghost.as_ref()).filter(|_| !facts.is_running).map(|(placed, ghost)| Trial {
            state: state.clone(),
            in_hand: ghost.cells().clone(),
            placed,
            mode: editor.paste_mode,
        });
        self.try_out(trial, background);
        let ghost = editor.ghost.as_ref().map(|ghost| Subject::Ghost(ghost.cells().clone()));
        let Some(subject) = ghost.or(editor.selection.map(|rect| Subject::Selection(state.cells.clone(), rect))) else {
            return self.subject.retain(|_| false);
        };
        // During a run, what was selected stays the subject, though it may leave the rectangle.
        let holds = |asked: &Subject| match (asked, &subject) {
            (Subject::Selection(_, own), Subject::Selection(_, rect)) if facts.is_running => own == rect,
            _ => asked.is_clone_of(&subject),
        };
        self.subject.retain(holds);
        let (shared, state) = (background.clone(), state.clone());
        self.subject.ask(&subject, holds, background, move |subject, progress| {
            let cells = match subject {
                Subject::Ghost(cells) => cells,
                Subject::Selection(cells, rect) => cells.inside(rect),
            };
            let alone = WorldState { cells, topology: Topology::UNLIMITED, ..state };
            let appraisal = Appraisal::of(alone, Effort::default(), &shared, progress);
            let lanes = Lane::all_of(&appraisal.start, &appraisal.finding, shared.budget, progress).unwrap_or_default();
            Ok((appraisal, lanes))
        });
        self.is_current = self.subject.answer().is_some_and(|(asked, _)| asked.is_clone_of(&subject));
    }

    fn try_out(&mut self, trial: Option<Trial>, background: &Background) {
        let Some(trial) = trial else { return self.trial.retain(|_| false) };
        let holds = |asked: &Trial| asked.is_clone_of(&trial);
        self.trial.retain(holds);
        let shared = background.clone();
        self.trial.ask(&trial, holds, background, move |Trial { state, placed, mode, .. }, progress| {
            let pasted =
                Edit::Paste(placed, mode).apply(&state, shared.budget, progress).map_err(|error| error.to_string())?;
            Ok(Appraisal::of(pasted.state, Effort::default(), &shared, progress))
        });
    }

    /// `placed` is the paste where it would land.
    pub fn paint(&self, painter: &Painter, frame: &Frame, placed: Option<&Cells>) {
        let Some((appraisal, lanes)) = self.subject.value().filter(|_| self.is_current) else { return };
        let corner = |cells: &Cells| cells.bounds().map(|bounds| Corner::from(bounds.top_left()));
        let carried = placed.and_then(|placed| Some(corner(placed)? - corner(&appraisal.start.cells)?));
        for lane in lanes {
            paint_lane(painter, frame, lane, carried.unwrap_or_default());
        }
    }
}

/// Only the stretch near the view is drawn, since a place far off the screen is past what `f32` can hold.
fn paint_lane(painter: &Painter, frame: &Frame, lane: &Lane, carried: Corner) {
    let from_middle = |corner: Corner| {
        let [x, y] =
            frame.viewport.position_of(corner + carried).map(|pixels| pixels / f64::from(frame.pixels_per_point));
        [x - f64::from(frame.rect.width() / 2.0), y - f64::from(frame.rect.height() / 2.0)]
    };
    let near = from_middle(lane.start.top_left().into());
    let far = from_middle(Corner::from(lane.start.bottom_right()) + Corner::new(1, 1));
    let Point { x, y } = lane.direction;
    let along = Vec2::from([x, y].map(|cells| to_f32(i32::try_from(cells).map_or(0.0, f64::from)))).normalized();
    let across = along.rot90();
    let measure = |axis: Vec2, [x, y]: [f64; 2]| f64::from(axis.x) * x + f64::from(axis.y) * y;
    let middle = [0, 1].map(|axis| f64::midpoint(near[axis], far[axis]));
    let half_width = (measure(across.abs(), [far[0] - near[0], far[1] - near[1]]) / 2.0).max(1.0);
    let reach = f64::from(frame.rect.size().length());
    let [left, right] = [-half_width, half_width].map(|side| (measure(across, middle) + side).clamp(-reach, reach));
    let back = measure(along, middle).clamp(-reach, reach);
    let place = |ahead: f64, side: f64| frame.rect.center() + along * to_f32(ahead) + across * to_f32(side);
    let ink = color(palette(painter.ctx()).cells.ghost);
    let corners = vec![place(back, left), place(reach, left), place(reach, right), place(back, right)];
    painter.add(Shape::convex_polygon(corners, ink.gamma_multiply(0.12), Stroke::NONE));
    for side in [left, right] {
        painter.line_segment([place(back, side), place(reach, side)], Stroke::new(1.0, ink.gamma_multiply(0.5)));
    }
}
