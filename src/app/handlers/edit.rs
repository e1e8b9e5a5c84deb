//! Carries out the edit commands on the active world: the clipboard, the selection, the rule and the edges.

use egui::Context;

use super::forum_notes::forum_notes;
use crate::app::background::Background;
use crate::app::clipboard::{Clipboard, CopyStyle};
use crate::app::commands::{EditCommand, PasteUse, PatternSource, Tool};
use crate::app::dialogs::{
    Dialog, OneLine, REPLACE_STATE, RulePicker, SET_GENERATION, SHIFT, SizeDialog, TILE, TextDestination,
    TypeTextDialog, options_as_on_screen,
};
use crate::app::notices::Severity;
use crate::app::open_world::OpenWorld;
use crate::app::preferences::Preferences;
use crate::app::render::image_of;
use crate::app::widgets::sentence;
use crate::document::{Edit, Request, Selection, SelectionPart};
use crate::engine::Settings;
use crate::life::{Edges, Orientation, Point, Rect, Size, Topology, WorldState};

pub struct EditHandler<'a> {
    pub ctx: &'a Context,
    pub world: &'a mut OpenWorld,
    /// Whether a wide page is shown in place of the world.
    pub is_world_hidden: bool,
    pub clipboard: &'a mut Clipboard,
    pub preferences: &'a mut Preferences,
    pub background: &'a Background,
}

impl EditHandler<'_> {
    /// Carries out `command`, and returns the dialog to show if the command needs one.
    pub fn perform(mut self, command: EditCommand) -> Option<Dialog> {
        let state = self.world.state().clone();
        let middle = self.world.canvas.middle();
        let editor = &mut self.world.canvas.editor;
        let selection = editor.selection.clone();
        match command {
            EditCommand::Undo => self.world.send(Request::Undo),
            EditCommand::Redo => self.world.send(Request::Redo),
            EditCommand::Cut => self.world.edit(selection.map(Edit::Cut)),
            EditCommand::Copy => self.copy(CopyStyle::Plain),
            EditCommand::CopyAsGrid => self.copy(CopyStyle::Grid),
            EditCommand::CopyForForum => self.copy(CopyStyle::Forum(forum_notes(self.world))),
            EditCommand::PasteInPlace => self.clipboard.ask(self.ctx, PasteUse::InPlace),
            EditCommand::PasteMode(mode) => editor.paste_mode = mode,
            EditCommand::Snap => editor.snaps ^= true,
            EditCommand::Advance => self.advance(SelectionPart::Inside, 1),
            EditCommand::AdvanceBack => self.advance(SelectionPart::Inside, -1),
            EditCommand::AdvanceOutside => self.advance(SelectionPart::Outside, 1),
            EditCommand::FillSymmetry(symmetry) => self.preferences.fill_symmetry = symmetry,
            EditCommand::CopyPicture => self.copy_picture(state),
            EditCommand::Paste => self.clipboard.ask(self.ctx, PasteUse::Paste),
            EditCommand::SelectAll => editor.select_all(&state),
            EditCommand::Deselect => editor.deselect(),
            EditCommand::ShrinkSelection => editor.to_shrink = editor.selection_bounds(),
            EditCommand::ClearInside => self.world.edit(selection.map(Edit::ClearInside)),
            EditCommand::ClearOutside => self.world.edit(selection.map(Edit::ClearOutside)),
            EditCommand::Invert => self.world.edit(selection.map(Edit::Invert)),
            EditCommand::Tile => return Some(self.ask(&TILE, "2")),
            EditCommand::ReplaceState => return Some(self.ask(&REPLACE_STATE, "")),
            EditCommand::Shift => return Some(self.ask(&SHIFT, "")),
            EditCommand::SetGeneration => return Some(self.ask(&SET_GENERATION, "0")),
            EditCommand::RotateClockwise => self.orient(Orientation::CLOCKWISE),
            EditCommand::RotateAnticlockwise => self.orient(Orientation::ANTICLOCKWISE),
            EditCommand::FlipX => self.orient(Orientation::FLIP_X),
            EditCommand::FlipY => self.orient(Orientation::FLIP_Y),
            EditCommand::FillAtRandom => self.fill(&state, selection),
            EditCommand::TypeText => {
                let is_elsewhere = self.is_world_hidden || self.world.is_showpiece();
                let destination = if is_elsewhere { TextDestination::NewTab } else { TextDestination::ThisWorld };
                return Some(Dialog::TypeText(Box::new(TypeTextDialog::new(destination))));
            }
            EditCommand::ToggleCell => {
                let edit = editor.toggle_cell(&state, middle);
                // While the user is guessing the next generation, the toggle changes the guess and not the world.
                match (edit, &mut self.world.canvas.guess) {
                    (Some(Edit::Toggle(cell, _)), Some(guess)) => guess.toggle(cell),
                    (edit, _) => self.world.edit(edit),
                }
            }
            EditCommand::Clear => self.world.send(Request::Clear),
            EditCommand::Edges(edges) => return self.set_edges(&state, edges),
            EditCommand::OtherEdges => {
                let own = state.topology.edges();
                let proposed = if own.is_plain() { Edges::KleinBottle } else { own };
                return Some(self.size_dialog(&state, proposed));
            }
            EditCommand::Resize => return Some(self.size_dialog(&state, state.topology.edges())),
            EditCommand::ChooseRule => {
                return Some(Dialog::Rule(Box::new(RulePicker::new(state.rule, self.background.clone()))));
            }
            EditCommand::History => self.world.edit(state.rule.with_history_switched().map(Edit::SetRule)),
            EditCommand::Mark => {
                let with_history = state.rule.with_history_switched().filter(|rule| rule.keeps_history());
                self.world.edit(with_history.map(Edit::SetRule));
                self.world.edit(Some(Edit::Mark(selection.unwrap_or(Rect::UNIVERSE.into()))));
            }
            EditCommand::Tool(tool) => {
                editor.tool = tool;
                self.preferences.shows_labels |= tool == Tool::Text;
            }
        }
        None
    }

    /// Reads the pattern from `source` and lets the user place it, as with a paste.
    pub fn stamp(self, source: PatternSource) {
        let contents = match source {
            PatternSource::File(path) => return self.clipboard.paste_file(path),
            PatternSource::Member(collection, index) => {
                return self.clipboard.read_member(collection, index, PasteUse::Paste);
            }
            PatternSource::Entry(entry) => entry.open(),
            PatternSource::Example(example) => example.open(),
        };
        match contents {
            Ok(contents) => self.world.start_paste(contents),
            Err(error) => self.world.notices.add(Severity::Error, sentence(error)),
        }
    }

    /// Moves the selection by `offset`. With no selection, all the cells move.
    pub fn shift(self, offset: Point) {
        // The margin keeps the shift from being taken for a move of the last paste, whose bounds may be the same.
        let everything = self.world.state().cells.bounds().map(|bounds| bounds.grown(1));
        let editor = &mut self.world.canvas.editor;
        let edit = match editor.selection_bounds() {
            Some(bounds) => editor.rearrange(Orientation::UNCHANGED, bounds.moved(offset.x, offset.y)),
            None => everything.map(|bounds| Edit::Rearrange {
                from: bounds.into(),
                orientation: Orientation::UNCHANGED,
                to: bounds.top_left().offset(offset.x, offset.y),
            }),
        };
        self.world.edit(edit);
    }

    /// Returns the dialog that asks `question`. The run pauses, so that the cells do not change while the user types.
    fn ask(&mut self, question: &'static OneLine, proposed: &str) -> Dialog {
        self.world.pause();
        Dialog::OneLine(question, proposed.into())
    }

    fn copy(&mut self, style: CopyStyle) {
        let snapshot = self.world.snapshot();
        let selection = self.world.canvas.editor.selection.clone();
        self.clipboard.copy(snapshot.state.clone(), snapshot.notes.annotations.clone(), selection, style);
    }

    fn orient(&mut self, orientation: Orientation) {
        let edit = self.world.canvas.editor.orient(orientation);
        self.world.edit(edit);
    }

    fn advance(&mut self, part: SelectionPart, direction: i64) {
        let edit = self.world.canvas.editor.advance(part, direction);
        self.world.edit(edit);
    }

    fn copy_picture(&mut self, state: WorldState) {
        let cells = self.world.canvas.editor.selection_bounds();
        let options = options_as_on_screen(self.ctx, self.preferences, self.world.snapshot(), cells);
        let settings = Settings::new(self.background.budget());
        self.clipboard.copy_picture(move |progress| {
            let frame =
                options.animation(state, settings, progress).and_then(|animation| animation.first_frame(progress));
            frame.map(|(pixels, sides)| image_of(sides, pixels)).map_err(|error| error.to_string())
        });
    }

    /// Fills the selection at random. With no selection, the world starts again from random cells.
    fn fill(&mut self, state: &WorldState, selection: Option<Selection>) {
        let density = f64::from(self.preferences.fill_percent) / 100.0;
        let symmetry = self.preferences.fill_symmetry;
        let seed = fastrand::u64(..);
        self.world.send(match selection {
            Some(selection) => Request::Edit(Edit::Fill { selection, density, seed, symmetry }),
            None => Request::RandomRestart { rect: self.world.canvas.soup_rect(state), density, seed, symmetry },
        });
    }

    /// Gives the world `edges`. An unlimited world needs a size for that: the size that its file was drawn in if the
    /// cells still fit, or else one from the dialog that this returns.
    fn set_edges(&mut self, state: &WorldState, edges: Edges) -> Option<Dialog> {
        let holds_all = |size: &Size| state.cells.bounds().is_none_or(|bounds| size.rect().encloses(bounds));
        let edit = if edges == Edges::Unlimited {
            if state.topology == Topology::Unlimited {
                return None;
            }
            Edit::SetTopology(Topology::Unlimited)
        } else if let Some(size) = state.topology.size() {
            self.preferences.grid_edges = edges;
            Edit::SetTopology(Topology::new(edges, size))
        } else if let Some(drawn) = self.world.drawn_size.filter(holds_all) {
            Edit::Enclose(Topology::new(edges, drawn))
        } else {
            return Some(self.size_dialog(state, edges));
        };
        self.world.send(Request::Edit(edit));
        None
    }

    fn size_dialog(&mut self, state: &WorldState, edges: Edges) -> Dialog {
        // The run pauses, so that the cells that a new size would cut off do not change while the user decides.
        self.world.pause();
        Dialog::Size(Box::new(SizeDialog::for_reshaping(state, edges, self.background)))
    }
}
