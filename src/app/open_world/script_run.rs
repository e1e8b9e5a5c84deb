//! Runs a script on a copy of the world, so that the document stays free for edits and for saving.

use super::queue::{LongWork, NOTICEABLE, RequestQueue};
use crate::app::background::{Background, Task};
use crate::engine::Settings;
use crate::life::MemoryBudget;
use crate::script::{Script, ScriptError, ScriptResult};

/// The seconds that a stopped script is given to report the line that it was on. After that, its task is abandoned.
const TIME_TO_STOP: f64 = 2.0;

#[derive(Default)]
enum ScriptStage {
    #[default]
    Idle,
    /// The script is waiting until the snapshot shows every edit that was made before it.
    Waiting,
    Running {
        task: Task<Result<ScriptResult, ScriptError>>,
        since: f64,
    },
}

#[derive(Default)]
pub struct ScriptRun {
    stage: ScriptStage,
    /// The script that was last started. It shares its output with the clone that runs.
    script: Script,
    stopped_at: Option<f64>,
    outcome: Option<Result<(), String>>,
}

impl ScriptRun {
    pub fn is_running(&self) -> bool {
        !matches!(self.stage, ScriptStage::Idle)
    }

    pub fn printed(&self) -> String {
        self.script.output.text()
    }

    /// Returns how the last script ended, provided that its code was `code`.
    pub fn outcome_of(&self, code: &str) -> Option<&Result<(), String>> {
        if self.script.code == code { self.outcome.as_ref() } else { None }
    }

    pub fn long_work(&self, now: f64) -> Option<LongWork> {
        let ScriptStage::Running { task, since } = &self.stage else { return None };
        let fraction = task.progress().fraction();
        (now - since > NOTICEABLE).then(|| LongWork { activity: "Running the script".into(), fraction })
    }

    pub fn start(&mut self, script: Script) {
        *self = Self { script, stage: ScriptStage::Waiting, stopped_at: None, outcome: None };
    }

    pub fn stop(&mut self, now: f64) {
        match &self.stage {
            ScriptStage::Running { task, .. } => {
                task.progress().cancel();
                self.stopped_at.get_or_insert(now);
            }
            ScriptStage::Idle | ScriptStage::Waiting => self.stage = ScriptStage::Idle,
        }
    }

    /// Starts a waiting script once `queue` is empty. When the script has run to its end, returns its result, once.
    pub fn poll(
        &mut self,
        queue: &RequestQueue,
        budget: MemoryBudget,
        background: &Background,
    ) -> Option<ScriptResult> {
        match &self.stage {
            ScriptStage::Waiting if queue.is_empty() => {
                let script = self.script.clone();
                let state = queue.snapshot().state.clone();
                let task =
                    Task::spawn(background, move |progress| Ok(script.run(&state, Settings::new(budget), progress)));
                self.stage = ScriptStage::Running { task, since: queue.now() };
                None
            }
            ScriptStage::Idle | ScriptStage::Waiting => None,
            ScriptStage::Running { task, .. } => {
                let is_given_up = self.stopped_at.is_some_and(|time| queue.now() - time > TIME_TO_STOP);
                let outcome = match task.poll() {
                    Some(outcome) => outcome,
                    None if is_given_up => Err("the script was stopped".into()),
                    None => return None,
                };
                let result = outcome.and_then(|result| result.map_err(|error| error.to_string()));
                self.stage = ScriptStage::Idle;
                self.outcome = Some(result.as_ref().map(drop).map_err(String::clone));
                result.ok()
            }
        }
    }
}
