//! The canvas, where the cells are shown and edited: the camera, the tools, and all that is drawn over the cells.
//!
//! The *ghost* is a pasted pattern that follows the pointer until the user places it. The *cursor* is the cell that the
//! keyboard draws on. A *point* is egui's unit of length on the screen, and a zoom is measured in points per cell.

mod aim;
mod camera;
mod drafts;
mod editor;
mod explainer;
mod fate_marks;
mod ghost;
mod grid_marks;
mod guess;
mod hand_bar;
mod inspector;
mod label_card;
mod labels;
mod lane_marks;
mod legend;
mod lettering;
mod outlining;
mod overlays;
mod picking;
mod places;
mod pointer;
mod routing;
mod selection_marks;
mod showing;
mod small_map;
mod state_picker;
mod steering;
mod story;
mod stroke;
mod toolbar;

use egui::{Id, Pos2, Vec2};

use self::aim::Aim;
use self::editor::Editor;
use self::explainer::Explainer;
use self::inspector::Inspector;
use self::label_card::CardEnding;
use self::labels::Labels;
use self::lettering::annotations_after;
use self::picking::Picking;
use self::pointer::Pointer;
use self::selection_marks::SelectionMarks;
use self::small_map::SmallMap;
use self::steering::Steering;
use crate::app::render::{CellTexture, Frame};
use crate::app::widgets::to_f32;
use crate::document::{Edit, Request, View};
use crate::formats::Annotations;
use crate::life::{Point, Rect, WorldState};

pub use ghost::Ghost;
pub use guess::Guess;
pub use overlays::float;
pub use story::Story;

const PAN_PER_ARROW: f32 = 60.0;
const LEAST_ZOOM_TO_GUESS: f64 = 20.0;
/// The number of cells that are shown on each side of a revealed rectangle.
const REVEAL_MARGIN: i64 = 10;
const SMALLEST_SOUP: u64 = 8;
/// The longest side, in cells, of a random soup in an unlimited world. Up to this size, the soup follows the size of
/// the view.
const LARGEST_SOUP: u64 = 4096;

#[derive(Default)]
pub struct Canvas {
    pub editor: Editor,
    pub steering: Steering,
    pub explainer: Explainer,
    pub guess: Option<Guess>,
    pub story: Option<Story>,
    pub inspector: Inspector,
    pub aim: Aim,
    /// Whether the world is one that the user has neither chosen nor touched, which gets no small map.
    pub is_placeholder: bool,
    picking: Picking,
    pointer: Pointer,
    texture: CellTexture,
    labels: Labels,
    selection_marks: SelectionMarks,
    small_map: SmallMap,
    /// The mapping between the screen and the cells when the canvas was last drawn.
    frame: Option<Frame>,
    hovered: Option<Point>,
}

impl Canvas {
    pub fn id() -> Id {
        Id::unique("canvas")
    }

    pub fn view(&self) -> View {
        self.steering.view()
    }

    /// Moves the camera to `view`, and drops the selection, the ghost and any drag. With no `view`, the camera fits the
    /// world when the canvas is next drawn.
    pub fn start_afresh(&mut self, view: Option<View>) {
        self.steering.start_afresh(view);
        self.editor.forget_places();
        self.pointer.abandon();
    }

    /// Copies the chosen tool and the switches for snapping and Explain from `other`, so that they stay the same when
    /// the user changes tabs.
    pub fn take_over_from(&mut self, other: &Self) {
        self.editor.tool = other.editor.tool;
        self.editor.snaps = other.editor.snaps;
        self.explainer.is_on = other.explainer.is_on;
    }

    /// Frees what is only needed for drawing.
    pub fn hide(&mut self) {
        self.pointer.abandon();
        self.inspector.put_away();
        self.explainer.put_away();
        self.aim = Aim::default();
        self.texture = CellTexture::default();
        self.selection_marks = SelectionMarks::default();
        self.small_map = SmallMap::default();
    }

    /// The cell under the keyboard's cursor or the pointer.
    pub fn indicated(&self) -> Option<Point> {
        self.editor.cursor.or(self.hovered)
    }

    pub fn position_of(&self, cell: Point) -> Option<Pos2> {
        Some(self.frame?.face_of(cell).center())
    }

    pub fn visible(&self) -> Option<Rect> {
        self.frame.map(|frame| frame.viewport.visible())
    }

    /// Selects `cells` and fits the view round them.
    pub fn reveal(&mut self, cells: Rect) {
        self.editor.selection = Some(cells.into());
        self.steering.reveal(cells.grown(REVEAL_MARGIN));
    }

    /// Starts `guess`, and zooms in on its cells if they are too small to carry a mark.
    pub fn start_guess(&mut self, guess: Guess) {
        let is_smaller_than_view = |scope: &Rect| {
            self.visible().is_some_and(|view| scope.width() < view.width() && scope.height() < view.height())
        };
        if self.view().zoom < LEAST_ZOOM_TO_GUESS
            && let Some(scope) = guess.scope()
            && is_smaller_than_view(&scope)
        {
            self.steering.reveal(scope);
        }
        self.guess = Some(guess);
    }

    /// Closes the card of a label or an arrow, and returns the request that keeps its change. The world has these
    /// `annotations`, and has yet to apply the `queued` requests.
    pub fn finish_label<'a>(
        &mut self,
        annotations: &'a Annotations,
        queued: impl Iterator<Item = &'a Request>,
    ) -> Option<Request> {
        let card = self.editor.label_card.take()?;
        card.amendment(CardEnding::Keep).request(&annotations_after(annotations, queued))
    }

    /// Places the ghost at `pointer` and returns the edit that pastes it. If `pointer` is not on the canvas, the ghost
    /// is discarded.
    pub fn drop_ghost(&mut self, pointer: Option<Pos2>) -> Option<Edit> {
        let cell = match (self.frame, pointer) {
            (Some(frame), Some(pointer)) if frame.rect.contains(pointer) => Some(frame.cell_at(pointer)),
            _ => None,
        };
        self.editor.pointed = cell;
        self.editor.cursor = None;
        if cell.is_none() {
            self.editor.ghost = None;
        }
        self.editor.land(self.middle())
    }

    /// The cell in the middle of the view.
    pub fn middle(&self) -> Point {
        self.steering.middle()
    }

    /// Returns the rectangle for a random soup. Along a bounded axis it spans the world, and along an unlimited axis it
    /// covers the middle of the view.
    pub fn soup_rect(&self, state: &WorldState) -> Rect {
        let visible = self.visible().unwrap_or(Rect::sized(Point::default(), 64, 64));
        let [width, height] =
            [visible.width(), visible.height()].map(|side| (side / 4 * 3).clamp(SMALLEST_SOUP, LARGEST_SOUP));
        let corner = self.middle().offset(-(width / 2).cast_signed(), -(height / 2).cast_signed());
        let middle = Rect::sized(corner, width, height);
        let [across, down] =
            state.topology.sides().map(|side| if side.is_some() { state.topology.rect() } else { middle });
        Rect { top: down.top, bottom: down.bottom, ..across }
    }

    /// Handles an arrow key, which moves the ghost, the selection or the cursor, or else pans the view.
    pub fn arrow(&mut self, step: Point, is_shifted: bool, state: &WorldState) -> Option<Edit> {
        let direction = Vec2::new(f32::from(i8::try_from(step.x).ok()?), f32::from(i8::try_from(step.y).ok()?));
        if !self.editor.takes_arrows() {
            self.steering.pan(direction * -PAN_PER_ARROW);
            return None;
        }
        let edit = self.editor.arrow(step, is_shifted, state.topology.rect(), self.middle());
        if let (Some(cursor), Some(frame)) = (self.editor.cursor, self.frame)
            && !frame.viewport.visible().grown(-1).contains(cursor)
        {
            self.steering.pan(direction * -PAN_PER_ARROW.max(to_f32(frame.zoom())));
        }
        edit
    }
}
