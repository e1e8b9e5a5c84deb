//! Works out, on another thread, the selections that depend on the cells: the whole object that was clicked, or a
//! selection shrunk to fit its cells.

use super::editor::Editor;
use crate::analysis::thing_at;
use crate::app::background::{Background, BackgroundQuery};
use crate::document::Selection;
use crate::life::{Cells, Point, Rect, WorldState};

#[derive(Default)]
pub struct Picking {
    clicked: BackgroundQuery<Point, Option<Rect>>,
    shrunk: BackgroundQuery<Rect, Selection>,
}

impl Picking {
    /// Works on the requests in `editor.clicked` and `editor.to_shrink`, and clears each one when it is answered.
    pub fn update(&mut self, editor: &mut Editor, state: &WorldState, background: &Background) {
        self.select_clicked(editor, state, background);
        self.shrink_selection(editor, state, background);
    }

    fn shrink_selection(&mut self, editor: &mut Editor, state: &WorldState, background: &Background) {
        let bounds = editor.selection_bounds();
        editor.to_shrink.take_if(|rect| bounds != Some(*rect));
        self.shrunk.retain(|&rect| editor.to_shrink == Some(rect));
        let Some(rect) = editor.to_shrink else { return };
        let Some(selection) = editor.selection.clone() else { return };
        let cells = state.cells.clone();
        self.shrunk.ask_promptly(
            &rect,
            |_| true,
            background,
            move |_, _, _| Ok(shrunk_to_fit(&selection, &cells).unwrap_or(selection)),
        );
        if let Some(shrunk) = self.shrunk.value() {
            editor.selection = Some(shrunk.clone());
            editor.to_shrink = None;
            self.shrunk.clear();
        }
    }

    fn select_clicked(&mut self, editor: &mut Editor, state: &WorldState, background: &Background) {
        self.clicked.retain(|&cell| editor.clicked == Some(cell));
        let Some(cell) = editor.clicked else { return };
        let state = state.clone();
        self.clicked.ask_once(&cell, background, move |cell, background, progress| {
            thing_at(&state, cell, background.budget(), progress).map_err(|error| error.to_string())
        });
        if let Some((_, found)) = self.clicked.answer() {
            editor.selection = editor.selection.take().or(found.clone().ok().flatten().map(Selection::from));
            editor.clicked = None;
            self.clicked.clear();
        }
    }
}

/// Returns the part of `selection` that is within the bounds of the cells that it holds, if it holds any.
fn shrunk_to_fit(selection: &Selection, cells: &Cells) -> Option<Selection> {
    let bounds = selection.cells_of(cells).bounds()?;
    match selection.shape() {
        Some(shape) => Selection::of(shape.inside(bounds)),
        None => Some(bounds.into()),
    }
}
