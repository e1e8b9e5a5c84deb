//! Handles clicks and drags on the canvas. Every pointer event is used, not only the last position in each frame.
//!
//! The *ghost* is a paste that has yet to be placed. A *point* is egui's unit of length on the screen.

use egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, Vec2};

use super::editor::Editor;
use super::label_card::LabelCard;
use super::labels::Labels;
use super::lettering::Lettering;
use super::outlining::{DraggedOutline, Joining};
use super::stroke::PencilStroke;
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Tool};
use crate::app::render::Frame;
use crate::document::{Edit, Request, Selection};
use crate::formats::Annotations;
use crate::life::{Cells, Orientation, Point, Rect, State, WidePoint};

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
    /// Drags out a loop with the lasso, or a rectangle to add to the selection or take from it.
    Outline(DraggedOutline),
    Letter(Box<Lettering>),
    /// Drags the selected cells, held by the cell `grabbed`, until their bounds are `to`.
    Move {
        grabbed: Point,
        /// The cells that are dragged along, once they have been copied out of the world.
        cells: Option<Cells>,
        from: Selection,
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
    /// The world's labels and arrows, including changes that the worker has not applied yet.
    pub annotations: &'a Annotations,
    pub labels: &'a Labels,
}

#[derive(Default)]
pub struct Pointer {
    /// The button that is down, and the drag that it began.
    held: Option<(PointerButton, Gesture)>,
    position: Pos2,
    lifting: BackgroundQuery<Selection, Cells>,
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
            return self.lifting.clear();
        };
        let world = world.clone();
        self.lifting.retain(|asked| asked == from);
        self.lifting.ask_promptly(from, |_| true, background, move |from, _, _| Ok(from.cells_of(&world)));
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
                    return self.release(editor, scene).map(Action::Request);
                }
                if pressed && self.held.is_none() && (scene.is_exposed)(pos) {
                    return self.press(button, modifiers, editor, scene);
                }
            }
            _ => {}
        }
        None
    }

    fn press(
        &mut self,
        button: PointerButton,
        modifiers: Modifiers,
        editor: &mut Editor,
        scene: &Scene<'_>,
    ) -> Option<Action> {
        let cell = scene.frame.cell_at(self.position);
        editor.pointed = Some(cell);
        editor.cursor = None;
        editor.clicked = None;
        // A stroke or a fill that starts on a cell in the pencil's state erases, so that a click toggles the cell.
        let state = if (scene.state_at)(cell) == editor.pencil { 0 } else { editor.pencil };
        let gesture = match editor.tool {
            _ if button != PointerButton::Primary => Gesture::Pan,
            _ if editor.awaits_click => {
                editor.awaits_click = false;
                editor.click_for_script = Some(cell);
                return None;
            }
            // The press closes the card, and does nothing else.
            _ if editor.label_card.is_some() => return None,
            _ if editor.ghost.is_some() => return editor.land(cell).map(|edit| Action::Request(Request::Edit(edit))),
            Tool::Pan | Tool::Inspect => Gesture::Pan,
            Tool::Select | Tool::Lasso => self.grab(Joining::of(modifiers), editor, scene),
            Tool::Text => Gesture::Letter(Box::new(Lettering::begin(scene.frame, self.position, scene.labels))),
            Tool::Pick => {
                match (scene.state_at)(cell) {
                    0 => editor.tool = Tool::Erase,
                    state => (editor.tool, editor.pencil) = (Tool::Draw, state),
                }
                return None;
            }
            Tool::Draw | Tool::Erase | Tool::Fill if scene.frame.zoom() < LEAST_ZOOM_TO_DRAW => {
                return Some(Action::Hint("Zoom in to draw."));
            }
            Tool::Draw | Tool::Fill if !scene.world.contains(cell) && scene.world == Rect::UNIVERSE => {
                return Some(Action::Hint("This is further out than Petri can count."));
            }
            Tool::Draw | Tool::Fill if !scene.world.contains(cell) => {
                return Some(Action::Hint("Cells live only inside the grid. Resize it, or choose Unlimited edges."));
            }
            Tool::Fill => {
                let fill = Edit::FloodFill { start: cell, state, within: editor.selection.clone() };
                return Some(Action::Request(Request::Edit(fill)));
            }
            Tool::Draw => Gesture::Stroke(PencilStroke::begin(cell, state, scene.brush, scene.world)),
            Tool::Erase => Gesture::Stroke(PencilStroke::begin(cell, 0, scene.brush, scene.world)),
        };
        self.held = Some((button, gesture));
        None
    }

    /// Returns the drag that the Select tool or the lasso starts: a resize on a side of a rectangular selection, a move
    /// inside the selection, or else a new outline.
    fn grab(&self, joining: Joining, editor: &mut Editor, scene: &Scene<'_>) -> Gesture {
        let cell = scene.frame.cell_at(self.position);
        let grip = self.grip_on_selection(editor, scene.frame).filter(|_| joining == Joining::Replace);
        let (Some(selection), Some(grip)) = (&editor.selection, grip) else {
            let fixed = scene.world.nearest(cell);
            return match (editor.tool, joining) {
                (Tool::Lasso, _) => {
                    editor.selection.take_if(|_| joining == Joining::Replace);
                    Gesture::Outline(DraggedOutline::lasso(scene.frame, self.position, joining))
                }
                (_, Joining::Replace) => Gesture::Select { fixed, held: fixed, is_free: [true; 2], has_moved: false },
                _ => Gesture::Outline(DraggedOutline::rectangle(cell, joining)),
            };
        };
        let rect = selection.bounds();
        if grip == [None; 2] {
            return Gesture::Move { grabbed: cell, cells: None, from: selection.clone(), to: rect };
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
            Some(Gesture::Outline(outline)) => outline.extend(scene.frame, position),
            Some(Gesture::Letter(lettering)) => lettering.extend(scene.frame, position),
            Some(Gesture::Select { fixed, held, is_free, has_moved }) => {
                let end = scene.world.nearest(Point::new(
                    if is_free[0] { cell.x } else { held.x },
                    if is_free[1] { cell.y } else { held.y },
                ));
                *has_moved |= end != *fixed;
                if *has_moved {
                    editor.selection = Some(Rect::spanning(*fixed, end).into());
                }
            }
            Some(Gesture::Move { grabbed, from, to, .. }) => {
                let way = editor.rule.faithful_move(WidePoint::from(cell) - (*grabbed).into()).clamped();
                *to = from.bounds().moved(way.x, way.y);
            }
        }
    }

    /// Returns the sides of the selection that a press would take hold of, as `grip` does. Only a rectangle has sides to
    /// hold, and only for the Select tool.
    fn grip_on_selection(&self, editor: &Editor, frame: &Frame) -> Option<[Option<SelectionSide>; 2]> {
        let selection = editor.selection.as_ref()?;
        if editor.tool == Tool::Select && selection.shape().is_none() {
            return grip(frame.upright_outline(selection.bounds()), frame.upright(self.position));
        }
        selection.contains(frame.cell_at(self.position)).then_some([None; 2])
    }

    fn release(&mut self, editor: &mut Editor, scene: &Scene<'_>) -> Option<Request> {
        let (_, gesture) = self.held.take()?;
        match gesture {
            Gesture::Stroke(stroke) => return Some(Request::Edit(stroke.edit())),
            Gesture::Move { from, to, .. } if from.bounds() != to => {
                return editor.rearrange(Orientation::UNCHANGED, to).map(Request::Edit);
            }
            Gesture::Select { has_moved: false, fixed, .. } => {
                editor.selection = None;
                editor.clicked = Some(fixed);
            }
            Gesture::Outline(outline) if outline.joining == Joining::Replace && outline.is_click() => {
                editor.clicked = Some(scene.world.nearest(outline.start));
            }
            Gesture::Outline(outline) => editor.outlining.push(outline),
            Gesture::Letter(lettering) => {
                if let Some(amendment) = lettering.amendment() {
                    return amendment.request(scene.annotations);
                }
                let (annotation, is_new) = lettering.into_clicked();
                editor.label_card = Some(LabelCard::new(annotation, is_new));
            }
            _ => {}
        }
        None
    }

    pub fn icon(&self, editor: &Editor, frame: &Frame, world: Rect, labels: &Labels, held: Modifiers) -> CursorIcon {
        let grip = self.grip_on_selection(editor, frame).filter(|_| Joining::of(held) == Joining::Replace);
        match (self.gesture(), editor.tool, grip) {
            (Some(Gesture::Pan | Gesture::Move { .. }), ..) => CursorIcon::Grabbing,
            (Some(Gesture::Outline(_) | Gesture::Letter(_)), ..) => CursorIcon::Crosshair,
            _ if editor.awaits_click => CursorIcon::PointingHand,
            _ if editor.ghost.is_some() => CursorIcon::Copy,
            (_, Tool::Pan, _) => CursorIcon::Grab,
            (_, Tool::Text, _) if labels.at(self.position).is_some() => CursorIcon::Move,
            (_, Tool::Text, _) => CursorIcon::Text,
            (_, Tool::Select | Tool::Lasso, Some([None, None])) => CursorIcon::Move,
            (_, Tool::Select, Some([Some(_), None])) => CursorIcon::ResizeHorizontal,
            (_, Tool::Select, Some([None, Some(_)])) => CursorIcon::ResizeVertical,
            (_, Tool::Select, Some([x, y])) => {
                if x == y {
                    CursorIcon::ResizeNwSe
                } else {
                    CursorIcon::ResizeNeSw
                }
            }
            (None, Tool::Draw | Tool::Fill, _) if !world.contains(frame.cell_at(self.position)) => {
                CursorIcon::NotAllowed
            }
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
