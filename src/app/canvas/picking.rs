//! Selecting the whole of whatever has been clicked.

use super::editor::Editor;
use crate::analysis::thing_at;
use crate::app::background::{Background, BackgroundQuery};
use crate::life::{Point, Rect, WorldState};

#[derive(Default)]
pub struct Picking(BackgroundQuery<Point, Option<Rect>>);

impl Picking {
    pub fn update(&mut self, editor: &mut Editor, state: &WorldState, background: &Background) {
        self.0.retain(|&cell| editor.clicked == Some(cell));
        let Some(cell) = editor.clicked else { return };
        let state = state.clone();
        self.0.ask_once(&cell, background, move |cell, background, progress| {
            thing_at(&state, cell, background.budget, progress).map_err(|error| error.to_string())
        });
        if let Some((_, found)) = self.0.answer() {
            editor.selection = editor.selection.or(found.clone().ok().flatten());
            editor.clicked = None;
            self.0.retain(|_| false);
        }
    }
}
