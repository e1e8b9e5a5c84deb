//! The canvas, where the cells are shown and edited: the camera, the tools, and all that is drawn over the cells.
//!
//! The *ghost* is a pasted pattern that follows the pointer until the user places it. The *cursor* is the cell that the
//! keyboard draws on. A *point* is egui's unit of length on the screen, and a zoom is measured in points per cell.

mod aim;
mod arrows;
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
mod legend;
mod overlays;
mod picking;
mod pointer;
mod state_picker;
mod steering;
mod story;
mod stroke;
mod toolbar;

use egui::emath::GuiRounding;
use egui::{Event, Id, PointerButton, Pos2, Role, Sense, Ui, Vec2, WidgetInfo};

use self::aim::Aim;
use self::camera::Audience;
use self::drafts::Drafts;
use self::editor::Editor;
use self::explainer::{Detail, Explainer};
use self::inspector::Inspector;
use self::picking::Picking;
use self::pointer::{Pointer, Scene};
use self::steering::Steering;
use crate::app::background::Background;
use crate::app::commands::{Action, Controls, Tool};
use crate::app::preferences::Preferences;
use crate::app::render::{CellTexture, Frame, Scenery};
use crate::app::widgets::{from_count, palette, to_count, to_f32};
use crate::document::{Edit, View};
use crate::life::{Point, Rect, WorldState};

pub use ghost::Ghost;
pub use guess::Guess;
pub use overlays::float;
pub use story::Story;

const PAN_PER_ARROW: f32 = 60.0;
/// The least room, in points, in which the toolbar and the zoom buttons are shown. A smaller canvas needs all its room
/// for cells, and the menus have the same commands.
const ROOM_FOR_CONTROLS: f32 = 220.0;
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
    picking: Picking,
    pointer: Pointer,
    texture: CellTexture,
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

    /// Copies the chosen tool and the Explain switch from `other`, so that they stay the same when the user changes
    /// tabs.
    pub fn take_over_from(&mut self, other: &Self) {
        self.editor.tool = other.editor.tool;
        self.explainer.is_on = other.explainer.is_on;
    }

    /// Frees what is only needed for drawing.
    pub fn hide(&mut self) {
        self.pointer.abandon();
        self.inspector.put_away();
        self.explainer.put_away();
        self.aim = Aim::default();
        self.texture = CellTexture::default();
    }

    /// The cell under the keyboard's cursor or the pointer.
    pub fn indicated(&self) -> Option<Point> {
        self.editor.cursor.or(self.hovered)
    }

    pub fn position_of(&self, cell: Point) -> Option<Pos2> {
        Some(self.frame?.outline(Rect::sized(cell, 1, 1)).center())
    }

    pub fn visible(&self) -> Option<Rect> {
        self.frame.map(|frame| frame.viewport.visible())
    }

    /// Selects `cells` and fits the view round them.
    pub fn reveal(&mut self, cells: Rect) {
        self.editor.selection = Some(cells);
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

    /// Draws the canvas, handles its input, and returns its place on the screen. `pending` holds the edits that the
    /// snapshot in `controls` does not show yet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        pending: &[&Edit],
        controls: &mut Controls,
        preferences: &mut Preferences,
        background: &Background,
    ) -> egui::Rect {
        self.show_strip(ui, controls);
        let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
        if !rect.is_positive() {
            return rect;
        }
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cells"));
        ui.memory_mut(|memory| {
            let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            memory.set_focus_lock_filter(Self::id(), arrows);
        });
        let state = controls.facts.snapshot.state.clone();
        self.update_editor(controls, background);
        self.steering.audience = if controls.facts.is_presenting { Audience::Room } else { Audience::Desk };
        let has_controls = !controls.facts.is_presenting && rect.size().min_elem() >= ROOM_FOR_CONTROLS;
        self.steering.covered_top = if has_controls { overlays::TOOLS_HEIGHT } else { 0.0 };
        self.steering.steer(ui, &response, &state, self.pointer.gesture().is_some());
        self.handle_pointer(ui, &state, pending, controls, preferences.brush);

        let frame = self.frame_for(ui, rect);
        self.frame = Some(frame);
        self.hovered = response.hover_pos().map(|position| frame.cell_at(position));
        self.editor.pointed = self.hovered.or(self.editor.pointed);
        if response.hovered() || self.pointer.gesture().is_some() {
            ui.ctx().set_cursor_icon(self.pointer.icon(&self.editor, &frame, state.topology.rect()));
        }

        self.picking.update(&mut self.editor, &state, background);
        self.pointer.lift_moved_cells(&state.cells, background);
        let placed = self.editor.placed_ghost(self.middle());
        // The selection is not analysed while the user is still dragging.
        if self.pointer.gesture().is_none() {
            self.aim.update(&self.editor, placed.clone(), &controls.facts, background);
        }
        if let Some(guess) = &mut self.guess {
            // Explaining would give the answer away.
            self.explainer.hold_back();
            if response.clicked()
                && !controls.facts.is_covered
                && let Some(position) = response.interact_pointer_pos()
            {
                guess.toggle(frame.cell_at(position));
            }
        } else {
            self.explainer.update(ui.ctx(), &frame, &controls.facts, background);
        }
        let painter = ui.painter_at(rect);
        let colours = palette(ui.ctx()).cells;
        let colours = if controls.facts.is_presenting { colours.with_strong_lines() } else { colours };
        let drafts = Drafts { editor: &self.editor, gesture: self.pointer.gesture(), middle: self.middle() };
        let mut layers = self.explainer.layers(colours);
        layers.extend(
            drafts.layers(pending.iter().copied().chain(controls.actions.iter().filter_map(Action::edit)), colours),
        );
        self.texture.paint(
            &painter,
            &frame,
            Scenery {
                state: state.clone(),
                colouring: preferences.colouring,
                layers,
                colours,
                shows_lines: preferences.shows_lines,
            },
        );
        arrows::paint(&painter, &frame, &state);
        self.aim.paint(&painter, &frame, placed.as_ref());
        self.explainer.paint(&painter, &frame);
        if let Some(guess) = &self.guess {
            guess.paint(&painter, &frame);
        }
        grid_marks::border(&painter, &frame, state.topology);
        if let Some(size) = state.topology.size() {
            grid_marks::numbers(&painter, &frame, size);
        }
        drafts.outline(&painter, &frame, self.hovered, state.topology.rect(), preferences.brush);
        self.show_overlays(ui, &frame, controls, background);
        if has_controls {
            self.show_controls(ui.ctx(), rect, controls, &mut preferences.brush);
        }
        rect
    }

    /// Shows the tools and the zoom buttons, which float over the top corners of `canvas`.
    fn show_controls(&mut self, ctx: &egui::Context, canvas: egui::Rect, controls: &mut Controls, brush: &mut u8) {
        let mut tools_end = canvas.left();
        if self.guess.is_none() {
            tools_end = toolbar::show(ctx, canvas, controls, &mut self.editor, brush).right();
        }
        overlays::zoom_buttons(ctx, canvas, canvas.right() - tools_end, controls);
    }

    /// Keeps the ghost and the pencil valid under the world's rule, and carries on any turn or advance of the ghost.
    fn update_editor(&mut self, controls: &mut Controls, background: &Background) {
        let rule = controls.facts.snapshot.state.rule;
        if let Some(ghost) = &mut self.editor.ghost {
            ghost.convert(rule);
            if ghost.update(background) {
                controls.push(Action::Hint("It cannot go that far: it would die, or it has no one past."));
            }
        }
        if self.editor.pencil > rule.last_state() {
            self.editor.pencil = 1;
        }
    }

    fn show_overlays(&mut self, ui: &Ui, frame: &Frame, controls: &mut Controls, background: &Background) {
        let state = controls.facts.snapshot.state.clone();
        let rect = frame.rect;
        let is_at_rest =
            self.pointer.gesture().is_none() && !controls.facts.is_running && !controls.facts.is_presenting;
        if is_at_rest
            && self.editor.ghost.is_none()
            && self.guess.is_none()
            && let Some(selection) = self.editor.selection
        {
            hand_bar::show_on_selection(ui, frame, selection, controls, &mut self.editor.advance_by);
        }
        let is_occupied = self.editor.ghost.is_some() || self.guess.is_some() || controls.facts.is_covered;
        if self.editor.tool == Tool::Inspect && !is_occupied {
            self.inspector.show(
                &ui.painter_at(rect),
                frame,
                &state,
                self.indicated(),
                self.editor.selection,
                background,
            );
        } else {
            self.inspector.put_away();
        }
        self.story.take_if(|story| !story.show(ui.ctx(), rect));
        if let Some(bounds) = state.cells.bounds()
            && !state.cells.occupied().touches(frame.viewport.visible())
        {
            overlays::lost_cells(ui.ctx(), frame, bounds, controls);
        }
    }

    /// Shows the strip below the canvas: the controls of a guess, or else the legend if Explain is on.
    fn show_strip(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let state = &controls.facts.snapshot.state;
        self.guess.take_if(|guess| !guess.is_about(state) || self.editor.ghost.is_some());
        if let Some(guess) = &mut self.guess {
            guess.show_strip(ui, controls);
        } else if self.explainer.is_on {
            legend::show(ui, state, self.frame.as_ref().map_or(Detail::Numbers, Detail::of), self.steering.audience);
        }
    }

    /// Returns the mapping between the cells and a canvas at `rect`, as the camera now stands.
    fn frame_for(&self, ui: &Ui, rect: egui::Rect) -> Frame {
        let pixels_per_point = ui.pixels_per_point();
        let largest = ui.input(|input| input.max_texture_side);
        let pixels = [rect.width(), rect.height()].map(|points| to_count((points * pixels_per_point).round()));
        // A canvas that is larger than the largest texture is drawn at a lower resolution.
        let coarser = pixels[0].max(pixels[1]).div_ceil(largest).max(1);
        let pixels_per_point = pixels_per_point / from_count(coarser);
        Frame {
            rect,
            viewport: self.steering.viewport(pixels.map(|side| (side / coarser).max(1)), pixels_per_point),
            pixels_per_point,
        }
    }

    fn handle_pointer(&mut self, ui: &Ui, state: &WorldState, pending: &[&Edit], controls: &mut Controls, brush: u8) {
        let ctx = ui.ctx();
        let frame = self.frame_for(ui, ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point()));
        // A click that closes a menu or a dialog does not draw.
        let is_covered = controls.facts.is_covered;
        let is_exposed = |position| {
            !is_covered
                && frame.rect.contains(position)
                && ctx.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let state_at =
            |cell| pending.iter().fold(state.cells.state_at(cell), |before, edit| edit.state_after(cell, before));
        let scene =
            Scene { frame: &frame, world: state.topology.rect(), state_at: &state_at, is_exposed: &is_exposed, brush };
        let (events, is_shifted) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
        // During a guess, the primary button picks cells instead of using the tool. The other buttons still move the
        // view.
        let is_for_guess = |event: &&Event| {
            self.guess.is_some()
                && matches!(event, Event::PointerButton { button: PointerButton::Primary, pressed: true, .. })
        };
        for event in events.iter().filter(|event| !is_for_guess(event)) {
            controls.actions.extend(self.pointer.handle(event, is_shifted, &mut self.editor, &scene));
        }
        let panned = std::mem::take(&mut self.pointer.panned);
        self.steering.pan(panned);
    }
}
