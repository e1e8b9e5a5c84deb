//! Draws the *drafts*: strokes, moves, pastes and selections that are not part of the world yet. Showing them at once
//! means that the user never waits for the worker while drawing.
//!
//! The *worker* is the thread that applies edits to the world. The *ghost* is a paste that has yet to be placed.

use egui::{Painter, Stroke, StrokeKind};

use super::editor::Editor;
use super::pointer::Gesture;
use super::stroke::brush_at;
use crate::app::commands::Tool;
use crate::app::render::{Frame, Layer};
use crate::app::widgets::{color, palette};
use crate::document::{Edit, PasteMode};
use crate::life::{Cells, Pattern, Point, Rect, WidePoint};
use crate::picture::CellColours;

/// The least side, in points, at which the brush is outlined under the pointer.
const SMALLEST_OUTLINED_BRUSH: f64 = 4.0;

pub struct Drafts<'a> {
    pub editor: &'a Editor,
    pub gesture: Option<&'a Gesture>,
    /// The cell in the middle of the view.
    pub middle: Point,
}

impl Drafts<'_> {
    /// Returns the layers to draw over the world's cells: `edits`, which the worker has not applied yet, and then the
    /// drag that is under way and the ghost.
    pub fn layers<'e>(&self, edits: impl Iterator<Item = &'e Edit>, colours: CellColours) -> Vec<Layer> {
        let layer = |edit: &Edit| match edit {
            Edit::Paint(cells, 0) => Some(Layer::RubbedOut(cells.clone())),
            Edit::Paint(cells, state) => Some(Layer::States(Cells::uniform(cells, *state))),
            Edit::Paste(cells, PasteMode::Or | PasteMode::Copy) => Some(Layer::States(cells.clone())),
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
            layers.push(Layer::RubbedOut(Pattern::solid(*from)));
            layers.push(in_hand(cells.moved(WidePoint::from(to.top_left()) - from.top_left().into())));
        }
        layers.extend(self.editor.placed_ghost(self.middle).map(in_hand));
        layers
    }

    /// Outlines the selection, and then the ghost, or else the keyboard's cursor, or else the brush at `hovered`.
    /// `world` is the world's rectangle, and `brush` is the brush's side in cells.
    pub fn outline(&self, painter: &Painter, frame: &Frame, hovered: Option<Point>, world: Rect, brush: u8) {
        let palette = palette(painter.ctx());
        let outline = |cells: Rect, width, colour| {
            painter.rect_stroke(frame.outline(cells), 2, Stroke::new(width, colour), StrokeKind::Outside)
        };
        let selection =
            if let Some(Gesture::Move { to, .. }) = self.gesture { Some(*to) } else { self.editor.selection };
        if let Some(selection) = selection {
            painter.rect_filled(frame.outline(selection), 0, palette.accent.gamma_multiply(0.1));
            outline(selection, 1.5, palette.accent);
        }
        if let Some(bounds) = self.editor.placed_ghost(self.middle).and_then(|ghost| ghost.bounds()) {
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
