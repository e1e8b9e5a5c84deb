//! Sums up the window's state for the widgets and commands that read it.

use std::sync::Arc;

use egui::Context;

use super::Window;
use crate::app::commands::{Facts, WidePage};

impl Window {
    /// Gathers the state that widgets and commands read during one frame.
    pub(super) fn facts(&self, ctx: &Context) -> Facts {
        let world = self.worlds.active();
        let editor = &world.canvas.editor;
        let wide_page = self.panels.wide.shown(&self.worlds);
        let twins = (wide_page == Some(WidePage::Twins)).then(|| self.panels.wide.twins.facts());
        Facts {
            snapshot: Arc::clone(world.snapshot()),
            is_running: twins.map_or(world.playback().is_running(), |twins| twins.is_running),
            is_behind: world.is_behind(),
            is_covered: self.is_covered(ctx),
            selection: editor.selection.clone(),
            is_pasting: editor.ghost.is_some(),
            has_cursor: editor.cursor.is_some(),
            tool: editor.tool,
            speed: world.speed(&self.preferences),
            tabs: self.worlds.all().len(),
            follows: world.canvas.steering.follows(),
            shows_lines: self.preferences.shows_lines,
            shows_labels: self.preferences.shows_labels,
            shows_map: self.preferences.shows_map,
            is_explaining: world.canvas.explainer.is_on,
            is_presenting: self.panels.is_presenting(),
            is_guessing: world.canvas.guess.is_some(),
            shows_graph: self.panels.is_graph_enlarged,
            pauses_at_verdict: self.preferences.pauses_at_verdict,
            is_scripting: world.script().is_running(),
            verdict: world.verdict().generation(),
            can_look_further: world.verdict().can_look_further(),
            motion: world.motion(),
            stride: world.stride,
            paste_mode: editor.paste_mode,
            snaps: editor.snaps,
            fill_symmetry: self.preferences.fill_symmetry,
            page: if wide_page.is_some() { None } else { self.panels.right.shown_page(&self.preferences) },
            wide_page,
            twins,
            colouring: self.preferences.colouring,
            theme: self.preferences.theme,
            text_size: self.preferences.text_size,
            memory_limit: self.preferences.memory_limit,
            usual_budget: self.usual_budget,
            keymap: Arc::clone(&self.keymap),
            scripts: self.own_scripts.names(),
        }
    }
}
