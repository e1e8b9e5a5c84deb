//! The Inspect tool, which says what the object under the pointer is, and why the cell there will change.

use egui::{Area, Id, Margin, Order, Painter, RichText, Stroke, vec2};

use crate::analysis::{NO_CENSUS, Placed, Why, census, name_of, object_at};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::render::Frame;
use crate::app::widgets::{card, color, palette, sentence};
use crate::document::Selection;
use crate::life::numbers::counted;
use crate::life::{MemoryBudget, Point, Progress, Rect, Topology, TwoStateWorld, WorldState};

/// The least zoom, in points per cell, at which a cell's neighbours are outlined and its fate is explained.
const LEAST_ZOOM_FOR_REASONS: f64 = 3.0;
/// The height, in points, that the card needs below its subject.
const ROOM_FOR_CARD: f32 = 120.0;

#[derive(Clone, PartialEq, Eq)]
enum InspectorSubject {
    Cell(Point),
    Selection(Selection),
}

enum InspectedObject {
    /// A single object, with its name if it has one.
    Object(Placed, Option<&'static str>),
    /// A description of a selection that is not a single object.
    Summary(String),
    Nothing,
}

#[derive(Default)]
pub struct Inspector {
    found: BackgroundQuery<(WorldState, InspectorSubject), InspectedObject>,
    why: BackgroundQuery<(WorldState, Point), Why>,
}

impl Inspector {
    /// Drops the answers and any unfinished work, for when there is nothing to inspect.
    pub fn put_away(&mut self) {
        self.found.clear();
        self.why.clear();
    }

    /// Outlines and describes the object at `cell`. The selection is described instead if `cell` is inside it, or if no
    /// cell of the world is pointed at.
    pub fn show(
        &mut self,
        painter: &Painter,
        frame: &Frame,
        state: &WorldState,
        cell: Option<Point>,
        selection: Option<&Selection>,
        background: &Background,
    ) {
        let cell = cell.filter(|&cell| state.topology.contains(cell));
        let selected = selection.filter(|selection| cell.is_none_or(|cell| selection.contains(cell)));
        let Some(subject) = selected.cloned().map(InspectorSubject::Selection).or(cell.map(InspectorSubject::Cell))
        else {
            return self.put_away();
        };
        let is_current =
            |(asked, about): &(WorldState, InspectorSubject)| asked.is_clone_of(state) && *about == subject;
        self.found.ask(
            &(state.clone(), subject.clone()),
            is_current,
            background,
            |(state, subject), background, progress| find(&state, subject, background.budget(), progress),
        );

        let palette = palette(painter.ctx());
        let outline = |cells: Rect, room: f32, stroke| frame.stroke(painter, cells, room, stroke);
        let mut lines = Vec::new();
        // The card is placed beside these cells, so that it does not cover them.
        let mut anchor = selected.map(Selection::bounds).or(cell.map(|cell| Rect::sized(cell, 1, 1).grown(1)));
        // The last answer may be for an earlier generation or pointer position. It is still shown if it is about the
        // same thing.
        match self.found.answer().and_then(|((_, about), found)| Some((about, found.as_ref().ok()?))) {
            Some((about, InspectedObject::Object(placed, name)))
                if *about == subject
                    || placed.bounds().zip(cell).is_some_and(|(bounds, cell)| bounds.contains(cell)) =>
            {
                for bounds in placed.bounds().into_iter().flat_map(|bounds| state.topology.images_of(bounds)) {
                    if let Some(shown) = bounds.intersection(state.topology.rect()) {
                        outline(shown, 4.0, Stroke::new(1.5, color(palette.cells.ghost)));
                    }
                }
                anchor = anchor.zip(placed.bounds()).map(|(anchor, bounds)| anchor.union(bounds));
                lines.push(RichText::new(name.unwrap_or("Unnamed object")).size(16.0));
                lines.push(RichText::new(placed.object.motion.in_words()).weak());
                lines.push(RichText::new(&placed.object.apgcode).weak().small());
            }
            Some((about, InspectedObject::Summary(text))) if *about == subject => lines.push(RichText::new(text)),
            _ => {}
        }
        if frame.zoom() >= LEAST_ZOOM_FOR_REASONS
            && let Some(cell) = cell
            && let Some(why) = self.why_of(state, cell, background)
        {
            for &neighbour in &why.neighbours {
                let stroke = if state.alive().contains(neighbour) {
                    Stroke::new(2.0, palette.text)
                } else {
                    Stroke::new(1.0, palette.weak.gamma_multiply(0.6))
                };
                outline(Rect::sized(neighbour, 1, 1), -2.0, stroke);
            }
            outline(Rect::sized(cell, 1, 1), -1.0, Stroke::new(2.0, color(palette.cells.ghost)));
            lines.push(RichText::new(&why.reason));
        }
        if !lines.is_empty()
            && let Some(anchor) = anchor
        {
            show_card(painter, frame, frame.outline(anchor), lines);
        }
    }

    /// Returns why `cell` changes, once that has been worked out.
    fn why_of(&mut self, state: &WorldState, cell: Point, background: &Background) -> Option<&Why> {
        let is_current = |(asked, about): &(WorldState, Point)| *about == cell && asked.is_clone_of(state);
        self.why.ask_promptly(&(state.clone(), cell), is_current, background, |(state, cell), _, _| {
            Ok(Why::of(&state, cell))
        });
        let (asked, why) = self.why.answer()?;
        if is_current(asked) { why.as_ref().ok() } else { None }
    }
}

/// Shows `lines` on a card below `subject`, or above it if there is no room below.
fn show_card(painter: &Painter, frame: &Frame, subject: egui::Rect, lines: Vec<RichText>) {
    let is_below = subject.bottom() + ROOM_FOR_CARD < frame.rect.bottom();
    let (pivot, position) = if is_below {
        (egui::Align2::LEFT_TOP, subject.left_bottom() + vec2(0.0, 12.0))
    } else {
        (egui::Align2::LEFT_BOTTOM, subject.left_top() - vec2(0.0, 12.0))
    };
    let area = Area::new(Id::unique("inspector"))
        .order(Order::Foreground)
        .interactable(false)
        .fade_in(false)
        .pivot(pivot)
        .fixed_pos(position);
    area.constrain_to(frame.rect.shrink(6.0)).show(painter.ctx(), |ui| {
        card(ui.ctx()).inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
            ui.set_width(250.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            for line in lines {
                ui.add(egui::Label::new(line).wrap());
            }
        });
    });
}

/// Identifies the object at a cell, or the objects in a selection. Only a two-state world has known objects.
fn find(
    state: &WorldState,
    subject: InspectorSubject,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<InspectedObject, String> {
    let Some(world) = state.as_two_states() else {
        return Ok(if let InspectorSubject::Cell(_) = subject {
            InspectedObject::Nothing
        } else {
            InspectedObject::Summary(sentence(NO_CENSUS))
        });
    };
    let named = |placed: Placed| {
        let name = name_of(&placed.object.apgcode, world.rule);
        InspectedObject::Object(placed, name)
    };
    let selection = match subject {
        InspectorSubject::Cell(cell) => {
            return Ok(object_at(&world, cell, budget, progress)
                .map_err(sentence)?
                .map_or(InspectedObject::Nothing, named));
        }
        InspectorSubject::Selection(selection) => selection,
    };
    let alive = selection.cells_of(&world.alive.clone().into()).occupied().clone();
    let alone = TwoStateWorld { alive, topology: Topology::Unlimited, ..world };
    let census = census(&alone, budget, progress).map_err(sentence)?;
    let objects: Vec<&Placed> = census.kinds.iter().flat_map(|kind| &kind.members).collect();
    Ok(match (&objects[..], census.other_cells) {
        ([only], 0) => named((*only).clone()),
        (_, 0) => InspectedObject::Summary(format!("{} selected", counted(objects.len(), "object"))),
        (_, other) => InspectedObject::Summary(format!(
            "{} and {} selected",
            counted(objects.len(), "object"),
            counted(other, "other cell")
        )),
    })
}
