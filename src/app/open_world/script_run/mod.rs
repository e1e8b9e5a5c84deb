//! Runs a script on a copy of the world, so that the document stays free for edits and for saving.
//!
//! A script runs in *turns*. Each turn is a task, which lasts until the script asks a question or ends.

mod prompt;
mod serving;

use std::mem;
use std::sync::Arc;

use self::prompt::Prompt;
use super::queue::{LongWork, NOTICEABLE, RequestQueue};
use crate::app::background::{Background, Task};
use crate::document::{EventId, Request, Snapshot};
use crate::engine::Settings;
use crate::life::{MemoryBudget, Progress, WorldState};
use crate::script::{Answer, Conversation, Question, Script, ScriptResult, Turn, WindowChanges};

/// The seconds that a stopped script is given to report the line that it was on. After that, its task is abandoned.
const TIME_TO_STOP: f64 = 2.0;

#[derive(Default)]
enum ScriptStage {
    #[default]
    Idle,
    /// The script is waiting until the snapshot shows every edit that was made before it.
    Waiting,
    Running {
        task: Task<Turn>,
        since: f64,
    },
    Asking(Conversation, Prompt),
    /// The script's next turn is about to start.
    Answered(Conversation, Answer),
}

/// A script's progress, which lasts through all its turns. Dropping this stops the script.
#[derive(Default)]
struct ScriptProgress(Progress);

impl Drop for ScriptProgress {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[derive(Default)]
pub struct ScriptRun {
    stage: ScriptStage,
    /// The script that was last started. It shares its output with the clone that runs.
    script: Script,
    /// The name of a script that was not started from the Script page, until a notice has said how it ended.
    name: Option<String>,
    /// The text of the notice that said how the last script ended. The next script removes that notice.
    notice: Option<String>,
    progress: ScriptProgress,
    stopped_at: Option<f64>,
    outcome: Option<Result<(), String>>,
    /// What the script wants of the window, until that has been done.
    changes: Option<WindowChanges>,
    /// Whether clicks on the canvas are for the script. This lasts through the short turns between questions, so that a
    /// quick click does not draw.
    has_the_pointer: bool,
    /// The script's own world, which the canvas shows while the script has the pointer.
    preview: Option<Arc<Snapshot>>,
}

impl ScriptRun {
    pub fn is_running(&self) -> bool {
        !matches!(self.stage, ScriptStage::Idle)
    }

    /// Returns whether the script is running and is not waiting for an answer.
    pub fn is_working(&self) -> bool {
        self.is_running() && self.question().is_none()
    }

    pub fn question(&self) -> Option<&Question> {
        if let ScriptStage::Asking(_, prompt) = &self.stage { Some(&prompt.question) } else { None }
    }

    pub fn printed(&self) -> String {
        self.script.output.text()
    }

    /// Returns how the last script ended, provided that its code was `code`.
    pub fn outcome_of(&self, code: &str) -> Option<&Result<(), String>> {
        if self.script.code == code { self.outcome.as_ref() } else { None }
    }

    pub fn long_work(&self, now: f64) -> Option<LongWork> {
        let ScriptStage::Running { since, .. } = &self.stage else { return None };
        let fraction = self.progress.0.fraction();
        (now - since > NOTICEABLE).then(|| LongWork { activity: "Running the script".into(), fraction })
    }

    fn start(&mut self, script: Script, name: Option<String>) {
        *self = Self { script, name, stage: ScriptStage::Waiting, ..Self::default() };
    }

    pub fn stop(&mut self, now: f64) {
        if matches!(self.stage, ScriptStage::Idle | ScriptStage::Waiting) {
            self.stage = ScriptStage::Idle;
            return;
        }
        self.progress.0.cancel();
        self.stopped_at.get_or_insert(now);
        // A script that is asking must be woken, so that it can report its line.
        self.answer(Answer::Nothing);
    }

    /// Answers the script's question, if it is asking one.
    fn answer(&mut self, answer: Answer) {
        self.stage = match mem::take(&mut self.stage) {
            ScriptStage::Asking(conversation, _) => ScriptStage::Answered(conversation, answer),
            other => other,
        };
    }

    /// Starts the script's next turn when it is due, and takes in a turn that has ended. When the script has run to its
    /// end, returns its result, once.
    pub fn poll(
        &mut self,
        queue: &RequestQueue,
        budget: MemoryBudget,
        background: &Background,
    ) -> Option<ScriptResult> {
        let now = queue.now();
        // A finished script's world stays on show until the document has taken it in.
        if self.long_work(now).is_some() || (!self.is_running() && !holds_a_result(queue)) {
            self.has_the_pointer = false;
            self.preview = None;
        }
        match mem::take(&mut self.stage) {
            ScriptStage::Waiting if queue.is_empty() => {
                let script = self.script.clone();
                let state = queue.snapshot().state.clone();
                let progress = self.progress.0.clone();
                let settings = Settings::new(budget);
                let task =
                    Task::spawn(background, move |_| Ok(Conversation::begin(&script, &state, settings, &progress)));
                self.stage = ScriptStage::Running { task, since: now };
            }
            ScriptStage::Answered(conversation, answer) => {
                let task = Task::spawn(background, |_| Ok(conversation.answer(answer)));
                self.stage = ScriptStage::Running { task, since: now };
            }
            ScriptStage::Running { task, since } => match task.poll() {
                Some(Ok(turn)) => return self.take_turn(turn, queue),
                Some(Err(cause)) => self.fail(cause),
                None if self.stopped_at.is_some_and(|time| now - time > TIME_TO_STOP) => {
                    self.fail("the script was stopped".into())
                }
                None => self.stage = ScriptStage::Running { task, since },
            },
            other => self.stage = other,
        }
        None
    }

    fn take_turn(&mut self, turn: Turn, queue: &RequestQueue) -> Option<ScriptResult> {
        match turn {
            Turn::Asks(asking, conversation) => {
                if asking.question != Question::Clipboard {
                    self.has_the_pointer = true;
                    self.preview = asking.world.map(|world| showing(queue.snapshot(), world));
                }
                self.changes = Some(asking.changes);
                self.stage = ScriptStage::Asking(conversation, Prompt::new(asking.question));
                // The user may have stopped the script just as it asked.
                if self.stopped_at.is_some() {
                    self.answer(Answer::Nothing);
                }
            }
            Turn::Succeeded(result, changes) => {
                self.outcome = Some(Ok(()));
                self.changes = Some(*changes);
                return Some(*result);
            }
            Turn::Failed(error) => self.fail(error.to_string()),
        }
        None
    }

    fn fail(&mut self, cause: String) {
        self.outcome = Some(Err(cause));
        self.has_the_pointer = false;
        self.preview = None;
    }
}

/// Returns whether the document has yet to take in a script's result.
fn holds_a_result(queue: &RequestQueue) -> bool {
    queue.requests().any(|request| matches!(request, Request::ApplyScript(_)))
}

/// Returns a snapshot like `own` that holds `state`.
fn showing(own: &Snapshot, state: WorldState) -> Arc<Snapshot> {
    let mut snapshot = own.clone();
    snapshot.state = state;
    // Whatever has been worked out about the document's own cells must not be taken to hold for these.
    snapshot.event = EventId::fresh();
    Arc::new(snapshot)
}
