//! Handles clicks and drags on the canvas. Every pointer event is used, not only the last position in each frame.
//!
//! The *ghost* is a paste that has yet to be placed. A *point* is egui's unit of length on the screen.

use egui::{CursorIcon, Event, PointerButton, Pos2, Vec2};

use super::editor::Editor;
use super::stroke::PencilStroke;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Tool};
use crate::app::render::Frame;
use crate::document::{Edit, Request};
use crate::life::{Cells, Orientation, Point, Rect, State};

/// The least zoom, in points per cell, at which the user may draw. Any further out, a click could not be aimed at a
/// cell at all.
const LEAST_ZOOM_TO_DRAW: f64 = 1.0 / 8.0;
/// The distance from a side of the selection, in points, within which a press takes hold of that side.
const GRIP: f32 = 5.0;

/// What a drag on the canvas is doing.
pub enum Gesture {
    Stroke(PencilStroke),
    Pan,
    /// Drags out a rectangle from a fixed corner. Along an axis that is not free, the other end stays at `held`.
    Select {
        fixed: Point,
        held: Point,
        is_free: [bool; 2],
        has_moved: bool,
    },
    /// Drags the selected cells, held by the cell `grabbed`, from the rectangle `from` to the rectangle `to`.
    Move {
        grabbed: Point,
        /// The cells that are dragged along, once they have been copied out of the world.
        cells: Option<Cells>,
        from: Rect,
        to: Rect,
    },
}

/// What the handling of a pointer event needs to know about the canvas and the world.
pub struct Scene<'a> {
    pub frame: &'a Frame,
    pub world: Rect,
    /// Gives the state that a cell is shown in, including edits that the worker has not applied yet.
    pub state_at: &'a dyn Fn(Point) -> State,
    /// Tells whether a press at a position reaches the canvas, rather than a menu or a dialog that covers it.
    pub is_exposed: &'a dyn Fn(Pos2) -> bool,
    pub brush: u8,
}

#[derive(Default)]
pub struct Pointer {
    /// The button that is down, and the drag that it began.
    held: Option<(PointerButton, Gesture)>,
    position: Pos2,
    lifting: BackgroundQuery<Rect, Cells>,
    /// How far the view has been dragged, in points, since the canvas last applied the movement.
    pub panned: Vec2,
}

impl Pointer {
    pub fn gesture(&self) -> Option<&Gesture> {
        self.held.as_ref().map(|(_, gesture)| gesture)
    }

    /// Ends the drag without making its edit.
    pub fn abandon(&mut self) {
        self.held = None;
    }

    /// While the selection is being dragged, copies its cells out of `world` on another thread, so that they can be
    /// drawn moving.
    pub fn lift_moved_cells(&mut self, world: &Cells, background: &Background) {
        let Some((_, Gesture::Move { cells: cells @ None, from, .. })) = &mut self.held else {
            return self.lifting.retain(|_| false);
        };
        let world = world.clone();
        self.lifting.retain(|asked| asked == from);
        self.lifting.ask_promptly(from, |_| true, background, move |from, _, _| Ok(world.inside(from)));
        *cells = self.lifting.value().cloned();
    }

    pub fn handle(
        &mut self,
        event: &Event,
        is_shifted: bool,
        editor: &mut Editor,
        scene: &Scene<'_>,
    ) -> Option<Action> {
        match *event {
            Event::PointerMoved(position) => self.move_to(position, is_shifted, editor, scene),
            Event::PointerButton { pos, button, pressed, modifiers } => {
                // A second press of the same button means that its release went to another window.
                let ends = self.held.as_ref().is_some_and(|(held, _)| *held == button);
                if !(pressed && ends) {
                    self.move_to(pos, modifiers.shift, editor, scene);
                }
                if ends {
                    return self.release(editor).map(|edit| Action::Request(Request::Edit(edit)));
                }
                if pressed && self.held.is_none() && (scene.is_exposed)(pos) {
                    return self.press(button, editor, scene);
                }
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, button: PointerButton, editor: &mut Editor, scene: &Scene<'_>) -> Option<Action> {
        let cell = scene.frame.cell_at(self.position);
        editor.pointed = Some(cell);
        editor.cursor = None;
        editor.clicked = None;
        let gesture = match editor.tool {
            _ if button != PointerButton::Primary => Gesture::Pan,
            _ if editor.ghost.is_some() => return editor.land(cell).map(|edit| Action::Request(Request::Edit(edit))),
            Tool::Pan | Tool::Inspect => Gesture::Pan,
            Tool::Select => self.grab(cell, editor.selection, scene),
            Tool::Draw | Tool::Erase if scene.frame.zoom() < LEAST_ZOOM_TO_DRAW => {
                return Some(Action::Hint("Zoom in to draw."));
            }
            Tool::Draw if !scene.world.contains(cell) && scene.world == Rect::UNIVERSE => {
                return Some(Action::Hint("This is further out than Petri can count."));
            }
            Tool::Draw if !scene.world.contains(cell) => {
                return Some(Action::Hint("Cells live only inside the grid. Resize it, or choose Unlimited edges."));
            }
            Tool::Draw => {
                // A stroke that starts on a cell in the pencil's state erases, so that a click toggles the cell.
                let state = if (scene.state_at)(cell) == editor.pencil { 0 } else { editor.pencil };
                Gesture::Stroke(PencilStroke::begin(cell, state, scene.brush, scene.world))
            }
            Tool::Erase => Gesture::Stroke(PencilStroke::begin(cell, 0, scene.brush, scene.world)),
        };
        self.held = Some((button, gesture));
        None
    }

    /// Returns the drag that the Select tool starts at `cell`: a resize on a side of the selection, a move inside the
    /// selection, or else a new selection.
    fn grab(&self, cell: Point, selection: Option<Rect>, scene: &Scene<'_>) -> Gesture {
        let Some((rect, grip)) =
            selection.and_then(|rect| Some((rect, grip(scene.frame.outline(rect), self.position)?)))
        else {
            let fixed = scene.world.nearest(cell);
            return Gesture::Select { fixed, held: fixed, is_free: [true; 2], has_moved: false };
        };
        if grip == [None; 2] {
            return Gesture::Move { grabbed: cell, cells: None, from: rect, to: rect };
        }
        let ends = |side: Option<SelectionSide>, near: i64, far: i64| {
            if side == Some(SelectionSide::Near) { (far, near) } else { (near, far) }
        };
        let (fixed_x, held_x) = ends(grip[0], rect.left, rect.right);
        let (fixed_y, held_y) = ends(grip[1], rect.top, rect.bottom);
        Gesture::Select {
            fixed: Point::new(fixed_x, fixed_y),
            held: Point::new(held_x, held_y),
            is_free: grip.map(|side| side.is_some()),
            has_moved: true,
        }
    }

    fn move_to(&mut self, position: Pos2, is_shifted: bool, editor: &mut Editor, scene: &Scene<'_>) {
        let moved = position - std::mem::replace(&mut self.position, position);
        let cell = scene.frame.cell_at(position);
        if moved == Vec2::ZERO {
            return;
        }
        match self.held.as_mut().map(|(_, gesture)| gesture) {
            None if (scene.is_exposed)(position) => {
                editor.pointed = Some(cell);
                editor.cursor = None;
            }
            None => {}
            Some(Gesture::Pan) => self.panned += moved,
            Some(Gesture::Stroke(stroke)) => stroke.extend(cell, is_shifted),
            Some(Gesture::Select { fixed, held, is_free, has_moved }) => {
                let end = scene.world.nearest(Point::new(
                    if is_free[0] { cell.x } else { held.x },
                    if is_free[1] { cell.y } else { held.y },
                ));
                *has_moved |= end != *fixed;
                if *has_moved {
                    editor.selection = Some(Rect::spanning(*fixed, end));
                }
            }
            Some(Gesture::Move { grabbed, from, to, .. }) => {
                *to = from.moved(cell.x.saturating_sub(grabbed.x), cell.y.saturating_sub(grabbed.y))
            }
        }
    }

    fn release(&mut self, editor: &mut Editor) -> Option<Edit> {
        let (_, gesture) = self.held.take()?;
        match gesture {
            Gesture::Stroke(stroke) => return Some(stroke.edit()),
            Gesture::Move { from, to, .. } if from != to => return editor.rearrange(Orientation::UNCHANGED, to),
            Gesture::Select { has_moved: false, fixed, .. } => {
                editor.selection = None;
                editor.clicked = Some(fixed);
            }
            _ => {}
        }
        None
    }

    pub fn icon(&self, editor: &Editor, frame: &Frame, world: Rect) -> CursorIcon {
        let grip = editor.selection.and_then(|rect| grip(frame.outline(rect), self.position));
        match (self.gesture(), editor.tool, grip) {
            (Some(Gesture::Pan | Gesture::Move { .. }), ..) => CursorIcon::Grabbing,
            _ if editor.ghost.is_some() => CursorIcon::Copy,
            (_, Tool::Pan, _) => CursorIcon::Grab,
            (_, Tool::Select, Some([None, None])) => CursorIcon::Move,
            (_, Tool::Select, Some([Some(_), None])) => CursorIcon::ResizeHorizontal,
            (_, Tool::Select, Some([None, Some(_)])) => CursorIcon::ResizeVertical,
            (_, Tool::Select, Some([x, y])) => {
                if x == y {
                    CursorIcon::ResizeNwSe
                } else {
                    CursorIcon::ResizeNeSw
                }
            }
            (None, Tool::Draw, _) if !world.contains(frame.cell_at(self.position)) => CursorIcon::NotAllowed,
            _ => CursorIcon::Crosshair,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SelectionSide {
    /// The left or the top side.
    Near,
    /// The right or the bottom side.
    Far,
}

/// Returns the side of `outline` that `position` takes hold of along x, and the side along y. In the middle of the
/// outline both are `None`. If `position` is outside the outline's reach, the whole result is `None`.
fn grip(outline: egui::Rect, position: Pos2) -> Option<[Option<SelectionSide>; 2]> {
    // Even a tiny selection keeps a middle by which it can be moved.
    let inner = outline.shrink2((outline.size() / 4.0).min(Vec2::splat(GRIP)));
    let side = |axis: usize| match position[axis] {
        place if place < inner.min[axis] => Some(SelectionSide::Near),
        place if place > inner.max[axis] => Some(SelectionSide::Far),
        _ => None,
    };
    outline.expand(GRIP).contains(position).then(|| [side(0), side(1)])
}
