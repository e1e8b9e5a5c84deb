//! Starts a script with what it needs to know of the window, and does in the window what the script asks.

use std::mem;
use std::sync::Arc;

use egui::Context;

use super::{ScriptStage, holds_a_result};
use crate::app::clipboard::{Clipboard, CopyStyle};
use crate::app::commands::Controls;
use crate::app::notices::Severity;
use crate::app::open_world::{OpenWorld, TabRole, Worlds};
use crate::app::widgets::{NoReply, sentence};
use crate::document::{Selection, Snapshot, Source, View};
use crate::formats::{Annotations, Notes};
use crate::script::{Answer, Question, Repetition, Script, ViewChange};

/// The notice about a script that has finished ends with this many of its printed lines.
const LINES_IN_A_NOTICE: usize = 5;
const LONGEST_LINE_IN_A_NOTICE: usize = 200;

impl Worlds {
    /// Does what the active world's script has asked of the window. A hidden world's script waits until it is shown.
    /// This must be called before the frame's keys are handled.
    pub fn serve_script(&mut self, ctx: &Context, clipboard: &mut Clipboard) {
        let world = self.active_mut();
        if let ScriptStage::Asking(_, prompt) = &mut world.script.stage
            && let Some(answer) = prompt.read_clipboard(ctx)
        {
            world.script.answer(answer);
        }
        // Taking in a script's result may move the view and the selection, so the script's own choices come after it.
        if holds_a_result(&world.queue) {
            return;
        }
        world.tell_how_the_script_ended();
        let Some(changes) = world.script.changes.take() else { return };
        if let Some(places) = changes.selection {
            world.canvas.editor.selection = Selection::of(places);
        }
        if let Some(change) = changes.view {
            world.change_view(change);
        }
        if let Some(state) = changes.copied {
            clipboard.copy(state, Annotations::default(), None, CopyStyle::Plain);
        }
        for (name, state) in changes.tabs {
            let notes = Notes { name, ..Notes::default() };
            self.add(Source { state, notes, is_unsaved: true, ..Source::default() }, TabRole::Own);
        }
    }
}

impl OpenWorld {
    /// Starts a script. One that is given a `name` is not on the Script page, so a notice says how it ends.
    pub fn run_script(&mut self, code: String, name: Option<String>) {
        self.pause();
        self.keep_open();
        if let Some(text) = self.script.notice.take() {
            self.notices.remove(&text);
        }
        let script = Script {
            code,
            repetition: Repetition::AsWritten,
            selection: self.canvas.editor.selection.as_ref().map(Selection::to_pattern).unwrap_or_default(),
            view: self.canvas.visible(),
            seed: fastrand::u64(..),
            ..Script::default()
        };
        self.script.start(script, name);
    }

    fn change_view(&mut self, change: ViewChange) {
        let steering = &mut self.canvas.steering;
        match change {
            ViewChange::Fit(rect) => steering.reveal(rect),
            ViewChange::Centre { cell, zoom } => {
                steering.start_afresh(Some(View { zoom, ..steering.view() }));
                steering.centre_on(cell);
            }
        }
    }

    fn tell_how_the_script_ended(&mut self) {
        let script = &mut self.script;
        let Some(outcome) = &script.outcome else { return };
        let Some(name) = script.name.take() else { return };
        let printed = last_lines(&script.printed());
        let (severity, text) = match outcome {
            Ok(()) if printed.is_empty() => (Severity::Passing, format!("“{name}” has finished.")),
            Ok(()) => (Severity::Advice, format!("“{name}” printed:\n{printed}")),
            Err(_) if script.stopped_at.is_some() => (Severity::Passing, format!("“{name}” was stopped.")),
            Err(cause) => (Severity::Error, format!("“{name}” failed. {} The world is as it was.", sentence(cause))),
        };
        self.notices.add(severity, &text);
        self.script.notice = Some(text);
    }

    /// Makes the canvas show the script's world and catch its clicks, if the script is asking. Returns the snapshot to
    /// put back in `controls` once the canvas has been drawn.
    pub(in crate::app::open_world) fn prepare_canvas_for_script(&mut self, controls: &mut Controls) -> Arc<Snapshot> {
        self.canvas.editor.awaits_click = self.script.has_the_pointer;
        let shown = self.script.preview.clone().unwrap_or_else(|| Arc::clone(&controls.facts.snapshot));
        mem::replace(&mut controls.facts.snapshot, shown)
    }

    /// Shows the script's question over `canvas`, and passes on the user's answer.
    pub(in crate::app::open_world) fn show_script_question(&mut self, ctx: &Context, canvas: egui::Rect) {
        let clicked = self.canvas.editor.click_for_script.take();
        let ScriptStage::Asking(_, prompt) = &mut self.script.stage else { return };
        let reply = prompt.show(ctx, canvas);
        match (reply, clicked) {
            (Ok(answer), _) => self.script.answer(answer),
            (Err(NoReply::Cancelled), _) => self.stop_script(),
            (_, Some(cell)) if matches!(prompt.question, Question::Click { .. }) => {
                self.script.answer(Answer::Click(cell))
            }
            _ => return,
        }
        ctx.request_repaint();
    }
}

fn last_lines(text: &str) -> String {
    let lines = text.lines().skip(text.lines().count().saturating_sub(LINES_IN_A_NOTICE));
    let shortened: Vec<String> = lines.map(|line| line.chars().take(LONGEST_LINE_IN_A_NOTICE).collect()).collect();
    shortened.join("\n")
}
