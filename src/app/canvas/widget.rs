use egui::emath::GuiRounding;
use egui::{
    Event, Id, MouseWheelSource, MouseWheelUnit, Painter, Pos2, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo,
};

use super::camera::Camera;
use super::editor::Editor;
use super::inspector::Inspector;
use super::pointer::{Gesture, Pointer, Scene};
use super::stroke::brush_at;
use super::{grid_marks, overlays};
use crate::analysis::next_in;
use crate::app::command::{Command, Tool};
use crate::app::controls::{Action, Controls};
use crate::app::drawing::Frame;
use crate::app::drawing::{CellTexture, Layer, Scenery};
use crate::app::preferences::Preferences;
use crate::app::theme::{color, palette};
use crate::app::widgets::narrow;
use crate::document::{Edit, View, Wake};
use crate::life::{Corner, Pattern, Point, Rect, Size, State};
use crate::picture::{CellColours, whole};

const ZOOM_PER_NOTCH: f64 = 1.3;
const PAN_PER_ARROW: f32 = 60.0;
/// A soup in an unlimited world fills the view, up to this many cells a side.
const LARGEST_SOUP: u64 = 4096;

#[derive(Default)]
pub struct Canvas {
    pub editor: Editor,
    pub follows: bool,
    pub shows_next_step: bool,
    pub inspector: Inspector,
    /// The layers that mark the next step, and the state and view that they are for.
    next_step: Option<(State, Rect, [Layer; 2])>,
    camera: Camera,
    pointer: Pointer,
    texture: CellTexture,
    wants_fit: bool,
    /// What was last fitted, and the view that gave. Until that view is changed, it stays fitted as the canvas resizes.
    fitted: Option<(Rect, View)>,
    /// As of the last drawing.
    frame: Option<Frame>,
    hovered: Option<Point>,
}

impl Canvas {
    pub fn id() -> Id {
        Id::unique("canvas")
    }

    pub fn view(&self) -> View {
        self.camera.view()
    }

    /// Looks from `view`, or else fits the next world that it is shown.
    pub fn start_afresh(&mut self, view: Option<View>) {
        self.camera = view.map(Camera::from).unwrap_or_default();
        (self.wants_fit, self.fitted) = (view.is_none(), None);
        self.editor.forget_places();
        self.pointer.abandon();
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

    pub fn reveal(&mut self, cells: Rect) {
        (self.editor.selection, self.follows) = (Some(cells), false);
        self.fitted = Some((cells.grown(10), self.camera.view()));
    }

    /// Lands the ghost if the pointer is on the canvas, and otherwise lets it go.
    pub fn drop_ghost(&mut self, pointer: Option<Pos2>) -> Option<Edit> {
        let cell = self
            .frame
            .zip(pointer)
            .filter(|(frame, pointer)| frame.rect.contains(*pointer))
            .map(|(frame, pointer)| frame.cell_at(pointer));
        (self.editor.pointed, self.editor.cursor) = (cell, None);
        self.editor.land(self.middle()).filter(|_| cell.is_some())
    }

    fn middle(&self) -> Point {
        let [x, y] = self.camera.view().centre;
        Point::new(x, y)
    }

    /// Where a random soup goes: the whole grid, or the middle of the view.
    pub fn soup_rect(&self, state: &State) -> Rect {
        let visible = self.frame.map_or(Rect::sized(Point::default(), 64, 64), |frame| frame.viewport.visible());
        let [width, height] = [visible.width(), visible.height()].map(|side| (side / 4 * 3).clamp(8, LARGEST_SOUP));
        let corner = self.middle().offset(-(width / 2).cast_signed(), -(height / 2).cast_signed());
        state.topology.size().map_or(Rect::sized(corner, width, height), Size::rect)
    }

    pub fn command(&mut self, command: Command, state: &State) -> Option<Edit> {
        match command {
            Command::ZoomIn => self.camera.start_zoom(2.0, Vec2::ZERO),
            Command::ZoomOut => self.camera.start_zoom(0.5, Vec2::ZERO),
            Command::Fit => self.wants_fit = true,
            Command::NextStep => self.shows_next_step ^= true,
            Command::Follow => self.follows = !self.follows,
            _ => return self.editor.command(command, state, self.middle()),
        }
        None
    }

    pub fn arrow(&mut self, step: Point, is_shifted: bool, state: &State) -> Option<Edit> {
        let direction = Vec2::new(f32::from(i8::try_from(step.x).ok()?), f32::from(i8::try_from(step.y).ok()?));
        if !self.editor.takes_arrows() {
            self.pan(direction * -PAN_PER_ARROW);
            return None;
        }
        let edit = self.editor.arrow(step, is_shifted, state.topology.rect(), self.middle());
        if let (Some(cursor), Some(frame)) = (self.editor.cursor, self.frame)
            && !frame.viewport.visible().grown(-1).contains(cursor)
        {
            self.pan(direction * -PAN_PER_ARROW.max(narrow(frame.zoom())));
        }
        edit
    }

    fn pan(&mut self, points: Vec2) {
        if points != Vec2::ZERO {
            self.camera.pan(points);
            self.follows = false;
        }
    }

    /// `pending` are the edits that `controls`' snapshot does not show yet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        pending: &[&Edit],
        controls: &mut Controls,
        preferences: &mut Preferences,
        wake: &Wake,
    ) -> egui::Rect {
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
        self.steer(ui, &response, &state);
        self.point(ui, &state, pending, controls, preferences.brush);

        let frame = self.frame_for(ui, rect);
        self.frame = Some(frame);
        self.hovered = response.hover_pos().map(|position| frame.cell_at(position));
        self.editor.pointed = self.hovered.or(self.editor.pointed);
        if response.hovered() || self.pointer.gesture().is_some() {
            ui.ctx().set_cursor_icon(self.pointer.icon(&self.editor, &frame, state.topology.rect()));
        }

        let (painter, colours) = (ui.painter_at(rect), palette(ui.ctx()).cells);
        let mut layers = self.next_step(&state, &frame, colours);
        layers.extend(self.layers(pending, &controls.actions, colours));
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
        if let Some(size) = state.topology.size() {
            grid_marks::border(&painter, &frame, size, state.topology.edges());
            grid_marks::numbers(&painter, &frame, size);
        }
        self.outlines(&painter, &frame, state.topology.rect(), preferences.brush);
        if self.editor.tool == Tool::Inspect && self.editor.ghost.is_none() && !controls.facts.is_covered {
            self.inspector.show(&painter, &frame, &state, self.indicated(), self.editor.selection, wake);
        } else {
            self.inspector.put_away();
        }
        overlays::tools(ui.ctx(), rect, controls, &mut preferences.brush);
        if let Some(bounds) = state.pattern.bounds().filter(|_| !state.pattern.touches(frame.viewport.visible())) {
            overlays::lost_cells(ui.ctx(), &frame, bounds, controls);
        }
        rect
    }

    fn frame_for(&self, ui: &Ui, rect: egui::Rect) -> Frame {
        let pixels_per_point = ui.pixels_per_point();
        let largest = ui.input(|input| input.max_texture_side);
        let pixels = [rect.width(), rect.height()]
            .map(|points| usize::try_from(whole(f64::from(points * pixels_per_point) + 0.5)).unwrap_or(1));
        // A canvas larger than any texture is drawn coarser.
        let coarser = pixels[0].max(pixels[1]).div_ceil(largest).max(1);
        let pixels_per_point = pixels_per_point / f32::from(u8::try_from(coarser).unwrap_or(u8::MAX));
        Frame {
            rect,
            viewport: self.camera.viewport(pixels.map(|side| (side / coarser).max(1)), pixels_per_point),
            pixels_per_point,
        }
    }

    /// Moves the camera: by the wheel and by pinching, and to fit and follow.
    fn steer(&mut self, ui: &Ui, response: &Response, state: &State) {
        let (size, seconds) = (response.rect.size(), f64::from(ui.input(|input| input.stable_dt).min(0.1)));
        if std::mem::take(&mut self.wants_fit) {
            // A huge grid with a few cells in it would look empty, and a lone shape needs room to move.
            let grid = state
                .topology
                .size()
                .filter(|grid| grid.rows().max(grid.columns()) <= 1024 || state.pattern.is_empty());
            let cells = grid.map(Size::rect).or(state.pattern.bounds().map(|bounds| bounds.grown(6)));
            self.camera = Camera::default();
            self.fitted = cells.map(|cells| (cells, self.camera.view()));
        }
        self.fitted = self.fitted.filter(|(_, view)| *view == self.camera.view() && !self.camera.is_zooming()).map(
            |(cells, _)| {
                self.camera.fit(cells, size);
                (cells, self.camera.view())
            },
        );
        if let Some(pointer) = response.hover_pos() {
            let anchor = pointer - response.rect.center();
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    Event::Zoom(factor) => self.camera.zoom_by(factor.into(), anchor),
                    Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                        let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
                        let is_fingers = source != MouseWheelSource::Wheel
                            && (unit == MouseWheelUnit::Point || source != MouseWheelSource::Unknown);
                        if modifiers.command || !(is_fingers || delta.x != 0.0) {
                            self.camera.start_zoom(ZOOM_PER_NOTCH.powf(f64::from(points.y / 40.0)), anchor);
                        } else {
                            self.pan(points);
                        }
                    }
                    _ => {}
                }
            }
        }
        self.camera.ease(seconds);
        let followed = state.pattern.bounds().filter(|_| self.follows && self.pointer.gesture().is_none());
        if followed.is_some_and(|cells| self.camera.follow(cells, size, seconds)) || self.camera.is_zooming() {
            ui.ctx().request_repaint();
        }
    }

    fn point(&mut self, ui: &Ui, state: &State, pending: &[&Edit], controls: &mut Controls, brush: u8) {
        let (ctx, frame) =
            (ui.ctx(), self.frame_for(ui, ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point())));
        // A click that closes a menu or a dialog does not draw.
        let is_covered = controls.facts.is_covered;
        let is_exposed = |position| {
            !is_covered
                && frame.rect.contains(position)
                && ctx.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let is_alive = |cell| {
            pending.iter().fold(state.pattern.contains(cell), |is_alive, edit| edit.leaves_alive(cell, is_alive))
        };
        let scene = Scene {
            frame: &frame,
            world: state.topology.rect(),
            pattern: &state.pattern,
            is_alive: &is_alive,
            is_exposed: &is_exposed,
            brush,
        };
        let (events, is_shifted) = ui.input(|input| (input.events.clone(), input.modifiers.shift));
        for event in &events {
            controls.actions.extend(self.pointer.handle(event, is_shifted, &mut self.editor, &scene));
        }
        let panned = std::mem::take(&mut self.pointer.panned);
        self.pan(panned);
    }

    /// Births and deaths are marked only while cells are large enough to tell apart.
    fn next_step(&mut self, state: &State, frame: &Frame, colours: CellColours) -> Vec<Layer> {
        let (view, dimmed) = (frame.viewport.visible(), Some(colours.dead.towards(colours.alive, 90)));
        let known = self
            .next_step
            .take()
            .filter(|(known, seen, layers)| known.is_clone_of(state) && *seen == view && layers[1].1 == dimmed);
        self.next_step = (self.shows_next_step && frame.zoom() >= 2.0).then(|| {
            known.unwrap_or_else(|| {
                let (now, next) = (state.pattern.inside(view), next_in(state, view));
                (
                    state.clone(),
                    view,
                    [
                        (next.without(&now), Some(colours.dead.towards(colours.ghost, 190))),
                        (now.without(&next), dimmed),
                    ],
                )
            })
        });
        self.next_step.iter().flat_map(|(.., layers)| layers.clone()).collect()
    }

    /// All that the worker has not applied yet, so that drawing never waits.
    fn layers(&self, pending: &[&Edit], actions: &[Action], colours: CellColours) -> Vec<Layer> {
        let mut layers = Vec::new();
        let draft = if let Some(Gesture::Stroke(stroke)) = self.pointer.gesture() { Some(stroke.edit()) } else { None };
        for edit in pending.iter().copied().chain(actions.iter().filter_map(|action| action.edit())).chain(&draft) {
            match edit {
                Edit::Draw(cells) | Edit::Paste(cells) => layers.push((cells.clone(), Some(colours.alive))),
                Edit::Erase(cells) => layers.push((cells.clone(), None)),
                _ => {}
            }
        }
        if let Some(Gesture::Move { cells, from, to, .. }) = self.pointer.gesture() {
            layers.push((Pattern::solid(*from), None));
            layers.push((cells.moved(Corner::from(to.top_left()) - from.top_left().into()), Some(colours.ghost)));
        }
        layers.extend(self.editor.placed_ghost(self.middle()).map(|ghost| (ghost, Some(colours.ghost))));
        layers
    }

    fn outlines(&self, painter: &Painter, frame: &Frame, world: Rect, brush: u8) {
        let palette = palette(painter.ctx());
        let outline = |cells: Rect, width, colour| {
            painter.rect_stroke(frame.outline(cells), 2, Stroke::new(width, colour), StrokeKind::Outside)
        };
        let selection =
            if let Some(Gesture::Move { to, .. }) = self.pointer.gesture() { Some(*to) } else { self.editor.selection };
        if let Some(selection) = selection {
            painter.rect_filled(frame.outline(selection), 0, palette.accent.gamma_multiply(0.1));
            outline(selection, 1.5, palette.accent);
        }
        if let Some(bounds) = self.editor.placed_ghost(self.middle()).and_then(|ghost| ghost.bounds()) {
            outline(bounds, 1.0, color(palette.cells.ghost));
        } else if let Some(cursor) = self.editor.cursor {
            outline(Rect::sized(cursor, 1, 1), 2.0, palette.text);
        } else if let (Some(cell), Tool::Draw | Tool::Erase, true) =
            (self.hovered, self.editor.tool, frame.zoom() * f64::from(brush) >= 4.0)
            && let Some(dab) = brush_at(cell, brush).intersection(world)
        {
            outline(dab, 1.0, palette.weak);
        }
    }
}
