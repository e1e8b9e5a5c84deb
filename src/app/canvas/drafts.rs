//! Draws the *drafts*: strokes, moves, pastes and selections that are not part of the world yet. Showing them at once
//! means that the user never waits for the worker while drawing.
//!
//! The *worker* is the thread that applies edits to the world. The *ghost* is a paste that has yet to be placed.

use egui::{Painter, Stroke};

use super::editor::Editor;
use super::label_card::CardEnding;
use super::pointer::Gesture;
use super::stroke::brush_at;
use crate::app::commands::Tool;
use crate::app::render::{Frame, Layer};
use crate::app::widgets::{color, palette};
use crate::document::{Edit, PasteMode, Selection};
use crate::formats::Annotations;
use crate::life::{Cells, Orientation, Pattern, Point, Rect, WidePoint, WorldState};
use crate::picture::CellColours;

/// The least side, in points, at which the brush is outlined under the pointer.
const SMALLEST_OUTLINED_BRUSH: f64 = 4.0;
/// The longest side, in cells, of a ghost that is shown as its paste mode would leave it.
const LONGEST_SIDE_PREVIEWED: u64 = 512;
/// The strength, out of 255, of a ghost's cell that would not be put down.
const FAINT: u8 = 60;

pub struct Drafts<'a> {
    pub editor: &'a Editor,
    pub gesture: Option<&'a Gesture>,
    /// The cell in the middle of the view.
    pub middle: Point,
}

impl Drafts<'_> {
    /// Returns the layers to draw over the world's cells: `edits`, which the worker has not applied yet, and then the
    /// drag that is under way and the ghost.
    pub fn layers<'e>(
        &self,
        world: &WorldState,
        edits: impl Iterator<Item = &'e Edit>,
        colours: CellColours,
    ) -> Vec<Layer> {
        let layer = |edit: &Edit| match edit {
            Edit::Paint(cells, 0) => Some(Layer::RubbedOut(cells.clone())),
            Edit::Paint(cells, state) => Some(Layer::States(Cells::uniform(cells, *state))),
            Edit::Paste(cells, PasteMode::Or | PasteMode::Copy, _) => Some(Layer::States(cells.clone())),
            _ => None,
        };
        // Cells with higher states keep their colours, since one tint would hide the states. Their outline shows well
        // enough that they are not placed yet.
        let in_hand = |cells: Cells| {
            if cells.has_higher_states() {
                Layer::States(cells)
            } else {
                Layer::Tinted(cells.occupied().clone(), colours.ghost)
            }
        };
        let mut layers: Vec<Layer> = edits.filter_map(layer).collect();
        if let Some(Gesture::Stroke(stroke)) = self.gesture {
            layers.extend(layer(&stroke.edit()));
        }
        if let Some(Gesture::Move { cells: Some(cells), from, to, .. }) = self.gesture {
            layers.push(Layer::RubbedOut(from.to_pattern()));
            layers.push(in_hand(cells.moved(WidePoint::from(to.top_left()) - from.bounds().top_left().into())));
        }
        let Some(ghost) = self.editor.placed_ghost(self.middle) else { return layers };
        let is_small = |bounds: &Rect| bounds.longest_side() <= LONGEST_SIDE_PREVIEWED;
        match (self.editor.paste_mode, ghost.bounds().filter(is_small)) {
            (PasteMode::Or, _) | (_, None) => layers.push(in_hand(ghost)),
            // The other modes clear some cells, so the result is shown, over a faint copy of the ghost.
            (mode, Some(bounds)) => {
                let (kept, added) = mode.layers(&WorldState { cells: world.cells.inside(bounds), ..*world }, &ghost);
                layers.push(Layer::RubbedOut(Pattern::solid(bounds)));
                layers.push(Layer::Tinted(ghost.occupied().clone(), colours.dead.towards(colours.ghost, FAINT)));
                layers.extend([Layer::States(kept), in_hand(added)]);
            }
        }
        layers
    }

    /// Returns the world's `annotations` with the change that the Text tool is making, and with those of the ghost.
    pub fn annotations(&self, annotations: &Annotations) -> Annotations {
        let amendment = match self.gesture {
            Some(Gesture::Letter(lettering)) => lettering.amendment(),
            _ => self.editor.label_card.as_ref().map(|card| card.amendment(CardEnding::Keep)),
        };
        let own = amendment.map_or_else(|| annotations.clone(), |amendment| amendment.applied_to(annotations));
        match self.editor.placed_annotations(self.middle) {
            Some(in_hand) if !in_hand.is_empty() => own.iter().chain(in_hand.iter()).cloned().collect(),
            _ => own,
        }
    }

    /// Returns the selection, at the place to which it is being dragged.
    pub fn selection(&self) -> Option<Selection> {
        match self.gesture {
            Some(Gesture::Move { from, to, .. }) => Some(from.oriented(Orientation::UNCHANGED, to.top_left())),
            _ => self.editor.selection.clone(),
        }
    }

    /// Draws the outline that is being dragged out, or else outlines the ghost, or else the keyboard's cursor,
    /// or else the brush at `hovered`. `world` is the world's rectangle, and `brush` is the brush's side in cells.
    pub fn outline(&self, painter: &Painter, frame: &Frame, hovered: Option<Point>, world: Rect, brush: u8) {
        let palette = palette(painter.ctx());
        let outline = |cells: Rect, width, colour| frame.stroke(painter, cells, 0.0, Stroke::new(width, colour));
        if let Some(Gesture::Outline(dragged)) = self.gesture {
            dragged.paint(painter, frame);
        } else if let Some(bounds) = self.editor.placed_ghost(self.middle).and_then(|ghost| ghost.bounds()) {
            outline(bounds, 1.0, color(palette.cells.ghost));
        } else if let Some(cursor) = self.editor.cursor {
            outline(Rect::sized(cursor, 1, 1), 2.0, palette.text);
        } else if let Some(cell) = hovered
            && matches!(self.editor.tool, Tool::Draw | Tool::Erase)
            && frame.zoom() * f64::from(brush) >= SMALLEST_OUTLINED_BRUSH
            && let Some(dab) = brush_at(cell, brush).intersection(world)
        {
            outline(dab, 1.0, palette.weak);
        }
    }
}
