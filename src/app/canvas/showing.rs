//! One frame of the canvas: it takes in the input, brings the background work up to date, and draws.
//!
//! The *ghost* is a paste that has yet to be placed. An *annotation* is a label or an arrow. The *worker* is the thread
//! that applies requests to the world.

use egui::emath::GuiRounding;
use egui::{Event, PointerButton, Response, Role, Sense, Ui, WidgetInfo};

use super::camera::Audience;
use super::drafts::Drafts;
use super::explainer::Detail;
use super::labels::Labels;
use super::lettering::annotations_after;
use super::pointer::{Gesture, Scene};
use super::{Canvas, grid_marks, hand_bar, legend, overlays, toolbar};
use crate::app::background::Background;
use crate::app::commands::{Action, Controls, Tool};
use crate::app::preferences::Preferences;
use crate::app::render::{Frame, Scenery};
use crate::app::widgets::{from_count, palette, to_count};
use crate::document::Request;
use crate::formats::Annotations;
use crate::picture::Colouring;

/// The least room, in points, in which the toolbar and the zoom buttons are shown. A smaller canvas needs all its room
/// for cells, and the menus have the same commands.
const ROOM_FOR_CONTROLS: f32 = 220.0;

impl Canvas {
    /// Draws the canvas, handles its input, and returns its place on the screen. `queued` holds the requests that the
    /// snapshot in `controls` does not show yet.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        queued: &[&Request],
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
        self.handle_pointer(ui, queued, controls, preferences.brush);

        let frame = self.frame_for(ui, rect);
        self.frame = Some(frame);
        self.hovered = response.hover_pos().map(|position| frame.cell_at(position));
        self.editor.pointed = self.hovered.or(self.editor.pointed);
        if response.hovered() || self.pointer.gesture().is_some() {
            let held = ui.input(|input| input.modifiers);
            let icon = self.pointer.icon(&self.editor, &frame, state.topology.rect(), &self.labels, held);
            ui.ctx().set_cursor_icon(icon);
        }

        // A label cannot be written or moved unseen.
        preferences.shows_labels |=
            self.editor.label_card.is_some() || matches!(self.pointer.gesture(), Some(Gesture::Letter(_)));
        self.update_work(&response, &frame, controls, background);
        self.paint(ui, &frame, queued, controls, preferences);
        if let Some(card) = &mut self.editor.label_card
            && let Some(ending) = card.show(ui.ctx(), &frame, &self.labels)
        {
            let request = card.amendment(ending).request(&annotations(queued, controls));
            // The tap that closes the card may already have asked for another tab, so this request must go first.
            controls.actions.splice(..0, request.map(Action::Request));
            self.editor.label_card = None;
            ui.ctx().request_repaint();
        }
        self.show_overlays(ui, &frame, controls, background);
        if has_controls {
            self.show_controls(ui.ctx(), &frame, controls, preferences);
        }
        rect
    }

    /// Starts the work that other threads do for the canvas, and takes in what they have finished.
    fn update_work(&mut self, response: &Response, frame: &Frame, controls: &mut Controls, background: &Background) {
        let state = controls.facts.snapshot.state.clone();
        self.picking.update(&mut self.editor, &state, background);
        if self.editor.outlining.update(&mut self.editor.selection, state.topology.rect(), background) {
            controls.push(Action::Hint("That selection would need more memory than Petri may use."));
        }
        self.pointer.lift_moved_cells(&state.cells, background);
        // The selection is not analysed while the user is still dragging.
        if self.pointer.gesture().is_none() {
            let middle = self.middle();
            self.aim.routing.update(&mut self.editor, middle, &controls.facts, background);
            self.aim.update(&self.editor, self.editor.placed_ghost(middle), &controls.facts, background);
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
            self.explainer.update(&response.ctx, frame, &controls.facts, background);
        }
    }

    /// Draws the cells, and all that lies over them except the controls.
    fn paint(&mut self, ui: &Ui, frame: &Frame, queued: &[&Request], controls: &Controls, preferences: &Preferences) {
        let state = &controls.facts.snapshot.state;
        let painter = ui.painter_at(frame.rect);
        let colours = palette(ui.ctx()).cells;
        let colours = if controls.facts.is_presenting { colours.with_strong_lines() } else { colours };
        let chosen = preferences.state_colours.of(state.rule);
        let drafts = Drafts { editor: &self.editor, gesture: self.pointer.gesture(), middle: self.middle() };
        let mut layers = self.explainer.layers(colours);
        layers.extend(drafts.layers(state, pending(queued, controls).filter_map(Request::edit), colours));
        self.texture.paint(
            &painter,
            frame,
            Scenery {
                state: state.clone(),
                colouring: preferences.colouring,
                layers,
                colours,
                chosen: chosen.clone(),
                shows_lines: preferences.shows_lines,
            },
        );
        self.aim.paint(&painter, frame, self.editor.placed_ghost(drafts.middle).as_ref());
        self.explainer.paint(&painter, frame, &chosen);
        if let Some(guess) = &self.guess {
            guess.paint(&painter, frame);
        }
        grid_marks::border(&painter, frame, state.topology);
        if let Some(size) = state.topology.size() {
            grid_marks::numbers(&painter, frame, size);
        }
        self.selection_marks.paint(&painter, frame, drafts.selection().as_ref());
        drafts.outline(&painter, frame, self.hovered, state.topology.rect(), preferences.brush);
        self.labels = if preferences.shows_labels {
            Labels::show(ui, frame, drafts.annotations(&annotations(queued, controls)), state.generation)
        } else {
            Labels::default()
        };
    }

    /// Shows the tools, the zoom buttons and the small map, which float over the corners of the canvas.
    fn show_controls(
        &mut self,
        ctx: &egui::Context,
        frame: &Frame,
        controls: &mut Controls,
        preferences: &mut Preferences,
    ) {
        let canvas = frame.rect;
        let mut tools_end = canvas.left();
        if self.guess.is_none() {
            let holds_a_part = self.aim.routing.holds_a_part();
            tools_end = toolbar::show(ctx, canvas, controls, &mut self.editor, holds_a_part, preferences).right();
        }
        overlays::zoom_buttons(ctx, canvas, canvas.right() - tools_end, controls);
        if preferences.shows_map && !self.is_placeholder {
            let state = controls.facts.snapshot.state.clone();
            let scenery = Scenery {
                chosen: preferences.state_colours.of(state.rule),
                state,
                colouring: Colouring::Plain,
                layers: Vec::new(),
                colours: palette(ctx).cells,
                shows_lines: false,
            };
            if let Some(cell) = self.small_map.show(ctx, frame, scenery) {
                self.steering.centre_on(cell);
            }
        }
    }

    /// Keeps the ghost and the pencil valid under the world's rule, and carries on any turn or advance of the ghost.
    fn update_editor(&mut self, controls: &mut Controls, background: &Background) {
        let rule = controls.facts.snapshot.state.rule;
        self.editor.rule = rule;
        if let Some(ghost) = &mut self.editor.ghost {
            ghost.convert(rule);
            if ghost.update(background) {
                let hint =
                    "The pattern cannot go that far. It would die out, or it does not repeat and so cannot go back.";
                controls.push(Action::Hint(hint));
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
            && !self.editor.is_composing()
            && self.guess.is_none()
            && let Some(selection) = self.editor.selection_bounds()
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
                self.editor.selection.as_ref(),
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

    fn handle_pointer(&mut self, ui: &Ui, queued: &[&Request], controls: &mut Controls, brush: u8) {
        let state = controls.facts.snapshot.state.clone();
        let annotations = annotations(queued, controls);
        let ctx = ui.ctx();
        let frame = self.frame_for(ui, ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point()));
        // A click that closes a menu or a dialog does not draw.
        let is_covered = controls.facts.is_covered;
        let is_exposed = |position| {
            !is_covered
                && frame.rect.contains(position)
                && ctx.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let state_at = |cell| {
            let edits = queued.iter().filter_map(|request| request.edit());
            edits.fold(state.cells.state_at(cell), |before, edit| edit.state_after(cell, before))
        };
        let scene = Scene {
            frame: &frame,
            world: state.topology.rect(),
            state_at: &state_at,
            is_exposed: &is_exposed,
            brush,
            annotations: &annotations,
            labels: &self.labels,
        };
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

/// Returns the requests that the snapshot does not show yet: those in `queued`, and then those made in this frame.
fn pending<'a>(queued: &'a [&Request], controls: &'a Controls) -> impl Iterator<Item = &'a Request> {
    let request_of = |action: &'a Action| if let Action::Request(request) = action { Some(request) } else { None };
    queued.iter().copied().chain(controls.actions.iter().filter_map(request_of))
}

/// Returns the world's annotations, with any change to them that the worker has yet to apply.
fn annotations(queued: &[&Request], controls: &Controls) -> Annotations {
    annotations_after(&controls.facts.snapshot.notes.annotations, pending(queued, controls))
}
