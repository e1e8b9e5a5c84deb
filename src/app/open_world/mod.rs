//! `OpenWorld` holds all that belongs to one tab: its canvas, its notices, its run, and the queue to its worker.
//!
//! The *worker* is the thread that owns the tab's document. The window sends it requests, and reads the snapshots that
//! it publishes. A *run* advances the world by the clock, and a *jump* goes to a given generation.
//!
//! A *verdict* says what becomes of the pattern. The *ghost* is a pasted pattern that follows the pointer until it is
//! placed.

mod announce;
mod file_watch;
mod frame_timer;
mod guide;
mod opening;
mod pasting;
mod playback;
mod population_log;
mod queue;
mod reports;
mod rule_watch;
mod script_run;
mod verdict;
mod watching;
mod worker;
mod worlds;

use std::path::PathBuf;
use std::sync::Arc;
use std::{io, mem};

use egui::Ui;

use self::file_watch::FileWatch;
use self::playback::Playback;
use self::population_log::PopulationLog;
use self::queue::{LongWork, NOTICEABLE, RequestQueue};
use self::rule_watch::RuleWatch;
use self::verdict::VerdictQuery;
use crate::analysis::{Motion, Populations};
use crate::app::background::{Background, Task};
use crate::app::canvas::Canvas;
use crate::app::clipboard::Clipboard;
use crate::app::commands::{Action, Controls, SCRIPT_IS_RUNNING};
use crate::app::notices::{Notices, Severity};
use crate::app::preferences::{Preferences, Speed};
use crate::app::widgets::sentence;
use crate::document::{Edit, Effect, EventId, Request, Snapshot, Source, View};
use crate::formats::Annotations;
use crate::formats::drawing::Choices;
use crate::life::{Cells, MemoryBudget, Point, Rule, Size, WorldState};

pub use guide::{ChallengePlay, Guide};
pub use script_run::ScriptRun;
pub use worlds::Worlds;

/// Once the worker is overdue and more requests than this are waiting, further steps are ignored. Otherwise a held key
/// would go on stepping after it was released.
const MOST_STEPS_WAITING: usize = 4;
/// The window wakes this long after asking for work, which is just after that work has become noticeable.
const PROGRESS_CHECK_SECONDS: f64 = NOTICEABLE * 1.2;

/// Identifies an open world. No two worlds in this process have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorldId(EventId);

/// Whether another world may take this one's tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TabRole {
    /// The tab holds the welcome world or is new, and is untouched. Whatever is opened over it replaces it.
    Placeholder,
    /// The tab holds an untouched pattern from the Library. The next such pattern replaces it.
    Preview,
    /// The tab stays until the user closes it.
    Own,
}

pub struct OpenWorld {
    pub canvas: Canvas,
    pub notices: Notices,
    /// The user's choices about how the marks in the world's file are read.
    pub read_with: Choices,
    /// The size of the grid that the pattern was drawn in, if its file gave one and the world is unlimited.
    pub drawn_size: Option<Size>,
    /// The lesson or the challenge that this world shows, if any.
    pub guide: Option<Guide>,
    /// The world was opened from this file, so its rule file may be in the same folder.
    pub origin: Option<PathBuf>,
    /// The number of generations between the pictures of a run. At 1, the speed alone decides.
    pub stride: u128,
    id: WorldId,
    role: TabRole,
    queue: RequestQueue,
    playback: Playback,
    /// A speed that suits this pattern. It overrides the preferred speed until the user chooses one.
    own_speed: Option<Speed>,
    script: ScriptRun,
    verdict: VerdictQuery,
    population_log: PopulationLog,
    file_watch: Option<FileWatch>,
    rule_watch: Option<RuleWatch>,
    /// This notice says that the rule's file cannot be used. It goes when the file has been mended.
    broken_rule_notice: Option<String>,
    budget: MemoryBudget,
    /// The memory that the world still held when it was last hidden.
    bytes_asleep: u64,
    /// The text of a notice about the paste that is being placed. The notice is removed when that paste is placed or
    /// dropped.
    paste_notice: Option<String>,
    /// The task that converts cells to the states of this world's rule, before they are pasted in place.
    converting_paste: Option<Task<(Cells, Annotations)>>,
    background: Background,
}

impl OpenWorld {
    /// Opens `source` and starts its worker. With no `view`, the camera shows what the file asks for, or else fits the
    /// world to the canvas.
    pub fn new(source: Source, role: TabRole, view: Option<View>, background: &Background) -> io::Result<Self> {
        let mut canvas = Canvas::default();
        canvas.start_afresh(view);
        let mut world = Self {
            canvas,
            notices: Notices::default(),
            read_with: Choices::default(),
            drawn_size: None,
            guide: None,
            origin: source.file.as_ref().map(|file| file.path.clone()),
            stride: 1,
            id: WorldId(EventId::fresh()),
            role,
            queue: RequestQueue::new(source, background)?,
            playback: Playback::default(),
            own_speed: None,
            script: ScriptRun::default(),
            verdict: VerdictQuery::default(),
            population_log: PopulationLog::default(),
            file_watch: None,
            rule_watch: None,
            broken_rule_notice: None,
            budget: background.budget(),
            bytes_asleep: 0,
            paste_notice: None,
            converting_paste: None,
            background: background.clone(),
        };
        world.open_as_asked(view.is_none());
        Ok(world)
    }

    pub fn id(&self) -> WorldId {
        self.id
    }

    pub fn role(&self) -> TabRole {
        self.role
    }

    /// Returns the index of the step of the introduction that this world shows, if any.
    pub fn lesson(&self) -> Option<usize> {
        if let Some(Guide::Lesson(index)) = self.guide { Some(index) } else { None }
    }

    pub fn challenge(&self) -> Option<&ChallengePlay> {
        if let Some(Guide::Challenge(play)) = &self.guide { Some(play) } else { None }
    }

    /// Returns whether this is a lesson, a challenge or the untouched welcome world, and so is not the user's own work.
    pub fn is_showpiece(&self) -> bool {
        self.guide.is_some() || (self.role == TabRole::Placeholder && !self.state().cells.is_empty())
    }

    /// Stops any other world from taking this one's tab.
    pub fn keep_open(&mut self) {
        self.role = TabRole::Own;
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        self.queue.snapshot()
    }

    pub fn state(&self) -> &WorldState {
        &self.snapshot().state
    }

    /// Returns the rule that the world will have once the worker has caught up.
    pub fn rule_asked_for(&self) -> Rule {
        let asked = |request: &Request| if let Some(Edit::SetRule(rule)) = request.edit() { Some(*rule) } else { None };
        self.queue.requests().filter_map(asked).last().unwrap_or(self.state().rule)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn script(&self) -> &ScriptRun {
        &self.script
    }

    pub fn verdict(&self) -> &VerdictQuery {
        &self.verdict
    }

    pub fn look_further(&mut self) {
        self.verdict.look_further();
    }

    /// Returns the period and shift of the selection if it repeats, and otherwise those of the whole world.
    pub fn motion(&self) -> Option<Motion> {
        let verdicts = [self.canvas.aim.selection(), self.verdict.found()];
        verdicts.into_iter().flatten().find_map(|timed| {
            let finding = &timed.finding;
            let settled = || Some(Motion { period: finding.verdict.period()?, shift: Point::default() });
            finding.motion().or_else(settled)
        })
    }

    pub fn populations(&self) -> &Populations {
        self.population_log.populations()
    }

    /// Whether the world has unsaved changes, including edits that are still waiting behind long work.
    pub fn is_unsaved(&self) -> bool {
        let has_work_waiting = self.queue.requests().any(|request| request.effect().is_work());
        self.snapshot().is_unsaved || (has_work_waiting && self.queue.is_overdue())
    }

    /// Whether the snapshot lacks something that has been asked for.
    pub fn is_behind(&self) -> bool {
        !self.queue.is_empty() || self.playback.jump_target().is_some() || self.converting_paste.is_some()
    }

    pub fn long_work(&self) -> Option<LongWork> {
        self.queue.long_work().or_else(|| self.script.long_work(self.queue.now()))
    }

    pub fn speed(&self, preferences: &Preferences) -> Speed {
        self.own_speed.unwrap_or(preferences.speed)
    }

    pub fn set_speed(&mut self, speed: Speed, preferences: &mut Preferences) {
        self.own_speed = None;
        preferences.speed = speed;
    }

    /// Sets a speed for this world alone, which holds until the user chooses a speed.
    pub fn suggest_speed(&mut self, speed: Speed) {
        self.own_speed = Some(speed);
    }

    /// Passes `request` to the worker, unless a running script forbids it or too many steps are already waiting.
    pub fn send(&mut self, request: Request) {
        let effect = request.effect();
        let is_piling_up = self.queue.is_overdue() && self.queue.requests().count() > MOST_STEPS_WAITING;
        if self.is_refused(effect) || (effect == Effect::Step && is_piling_up) {
            return;
        }
        if effect.is_work() {
            self.keep_open();
        }
        if effect.is_work() || effect == Effect::Retrace {
            self.notices.withdraw(|action| matches!(action, Action::SaveLastEdit));
        }
        if let Request::Edit(edit) = &request {
            self.settle_rule_offers(edit);
        }
        self.playback.make_way_for(effect, &self.queue);
        self.queue.push(request);
    }

    pub fn edit(&mut self, edit: Option<Edit>) {
        if let Some(edit) = edit {
            self.send(Request::Edit(edit));
        }
    }

    /// Returns whether a running script forbids a request with `effect`, and shows a notice if so.
    fn is_refused(&mut self, effect: Effect) -> bool {
        let is_refused = self.script.is_running() && !effect.fits_beside_a_script();
        if is_refused {
            self.notices.add(Severity::Passing, sentence(SCRIPT_IS_RUNNING));
        }
        is_refused
    }

    pub fn run(&mut self) {
        if !self.is_refused(Effect::Playback) {
            self.playback.run(&self.queue);
        }
    }

    pub fn jump(&mut self, generation: u128) {
        if !self.is_refused(Effect::Playback) {
            self.playback.jump(generation, &self.queue);
        }
    }

    /// Stops a run or a jump where it is.
    pub fn pause(&mut self) {
        self.playback.pause(&self.queue);
    }

    pub fn stop_script(&mut self) {
        self.script.stop(self.queue.now());
    }

    /// Stops the run, the script and all long work. Strokes and other quick edits are still applied.
    pub fn cancel(&mut self) {
        self.pause();
        self.stop_script();
        self.queue.cancel_where(|request| request.activity().is_some());
    }

    /// Backs out of one thing: a paste or a label, or else long work, or else the selection, or else a run.
    pub fn escape(&mut self) {
        let is_busy = self.is_busy();
        let editor = &mut self.canvas.editor;
        if editor.is_composing() || (editor.takes_arrows() && !is_busy) {
            editor.deselect();
        } else {
            self.cancel();
        }
    }

    pub fn has_something_to_escape(&self) -> bool {
        self.is_busy() || self.canvas.editor.is_composing() || self.canvas.editor.takes_arrows()
    }

    fn is_busy(&self) -> bool {
        self.playback.jump_target().is_some() || self.script.is_running() || self.long_work().is_some()
    }

    /// Pauses a world that is no longer shown, and frees what memory it can. A running script carries on.
    fn hide(&mut self) {
        if let Some(target) = self.playback.jump_target() {
            announce::jump_paused(&mut self.notices, target);
        }
        self.pause();
        self.canvas.hide();
        self.verdict.stop_looking();
        self.population_log.stop_sampling();
        self.send(Request::Sleep);
    }

    fn set_budget(&mut self, budget: MemoryBudget) {
        if mem::replace(&mut self.budget, budget) != budget {
            self.send(Request::SetBudget(budget));
        }
    }

    /// Takes in whatever other threads have finished, whether the world is shown or not.
    fn catch_up(&mut self, now: f64, clipboard: &mut Clipboard) {
        if self.canvas.editor.ghost.is_none()
            && let Some(text) = self.paste_notice.take()
        {
            self.notices.remove(&text);
        }
        if let Some(Ok((cells, annotations))) = Task::take_finished(&mut self.converting_paste) {
            let edit = self.canvas.editor.paste(cells, annotations);
            self.edit(Some(edit));
        }
        let old_sides = self.state().topology.sides();
        let reports = self.queue.poll(now);
        // A new or resized grid may move the pattern or cut it off, so the old view and selection no longer apply.
        let sides = self.state().topology.sides();
        if sides != old_sides && sides.iter().any(Option::is_some) {
            self.canvas.start_afresh(None);
        }
        for report in reports {
            self.take_report(report, clipboard);
        }
        if let Some(result) = self.script.poll(&self.queue, self.budget, &self.background) {
            self.send(Request::ApplyScript(Box::new(result)));
        }
    }

    /// Does the work that only the active world needs: the verdict, the graph's samples, and the run or jump. Returns
    /// the seconds until the next call is due, or `None` if only another thread can make one necessary.
    fn tick(&mut self, preferences: &Preferences) -> Option<f64> {
        self.background.set_running(self.playback.is_running() || self.long_work().is_some());
        self.verdict.update(self.queue.snapshot(), &self.background);
        self.population_log.update(self.queue.snapshot(), &self.background);
        let stop_at = if preferences.pauses_at_verdict { self.verdict.generation() } else { None };
        let speed = self.speed(preferences);
        let due = self.playback.tick(&mut self.queue, speed, self.stride, stop_at, &self.background);
        // The window must wake in time to show the progress of work that turns out to be long.
        let is_working = self.is_behind() || self.script.is_working();
        if due.is_none() && is_working { Some(PROGRESS_CHECK_SECONDS) } else { due }
    }

    /// Puts a label that is still being typed into the world, so that it counts as work.
    pub fn finish_label(&mut self) {
        let annotations = self.snapshot().notes.annotations.clone();
        if let Some(request) = self.canvas.finish_label(&annotations, self.queue.requests()) {
            self.send(request);
        }
    }

    /// Draws the canvas, and returns its place on the screen.
    pub fn show_canvas(&mut self, ui: &mut Ui, controls: &mut Controls, preferences: &mut Preferences) -> egui::Rect {
        let own_snapshot = self.prepare_canvas_for_script(controls);
        self.canvas.is_placeholder = self.role() == TabRole::Placeholder;
        let queued: Vec<&Request> = self.queue.requests().collect();
        let rect = self.canvas.show(ui, &queued, controls, preferences, &self.background);
        controls.facts.snapshot = own_snapshot;
        self.show_script_question(ui.ctx(), rect);
        rect
    }
}
