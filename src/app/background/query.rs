//! Keeps the answer to a changing question up to date, without making the window wait for it.

use std::time::Duration;

use super::Background;
use super::task::Task;
use crate::life::Progress;

/// How long `ask_promptly` waits for an answer. This is half a frame.
const PROMPT_WAIT: Duration = Duration::from_millis(8);

/// The answer to a question that keeps changing, worked out on another thread, one question at a time.
pub struct BackgroundQuery<Q, A> {
    /// The question that is being worked on, with its task.
    asked: Option<(Q, Task<A>)>,
    answered: Option<(Q, Result<A, String>)>,
}

impl<Q, A> Default for BackgroundQuery<Q, A> {
    fn default() -> Self {
        Self { asked: None, answered: None }
    }
}

impl<Q: Clone + Send + 'static, A: Send + 'static> BackgroundQuery<Q, A> {
    /// Starts `work` on `question`. Nothing is started while earlier work is under way, or if `is_answered` returns
    /// `true` for the question that was last answered.
    pub fn ask(
        &mut self,
        question: &Q,
        is_answered: impl Fn(&Q) -> bool,
        background: &Background,
        work: impl FnOnce(Q, &Background, &Progress) -> Result<A, String> + Send + 'static,
    ) {
        self.collect(Duration::ZERO);
        if self.asked.is_none() && !self.answered.as_ref().is_some_and(|(last, _)| is_answered(last)) {
            let own = question.clone();
            let shared = background.clone();
            let task = Task::spawn(background, move |progress| work(own, &shared, progress));
            self.asked = Some((question.clone(), task));
        }
    }

    /// Asks as [`Self::ask`] does, and then gives the new work a moment to finish. This suits an answer that is usually
    /// instant, and that would flicker if it came a frame late.
    pub fn ask_promptly(
        &mut self,
        question: &Q,
        is_answered: impl Fn(&Q) -> bool,
        background: &Background,
        work: impl FnOnce(Q, &Background, &Progress) -> Result<A, String> + Send + 'static,
    ) {
        self.collect(Duration::ZERO);
        let was_idle = self.asked.is_none();
        self.ask(question, is_answered, background, work);
        if was_idle && !background.is_simulated() {
            self.collect(PROMPT_WAIT);
        }
    }

    /// Takes the answer of the work that is under way, if it comes within `time`.
    fn collect(&mut self, time: Duration) {
        if let Some(outcome) = self.asked.as_ref().and_then(|(_, task)| task.wait(time)) {
            self.answered = self.asked.take().map(|(question, _)| (question, outcome));
        }
    }

    /// Asks as [`Self::ask`] does, but counts `question` as answered only if it equals the question that was last
    /// answered.
    pub fn ask_once(
        &mut self,
        question: &Q,
        background: &Background,
        work: impl FnOnce(Q, &Background, &Progress) -> Result<A, String> + Send + 'static,
    ) where
        Q: PartialEq,
    {
        self.ask(question, |last| last == question, background, work);
    }

    /// Forgets the last answer and cancels the work under way, each unless `matters` returns `true` for its question.
    pub fn retain(&mut self, matters: impl Fn(&Q) -> bool) {
        self.answered.take_if(|(question, _)| !matters(question));
        self.cancel_unless(matters);
    }

    /// Forgets the last answer, and cancels the work under way.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn cancel_unless(&mut self, matters: impl Fn(&Q) -> bool) {
        self.asked.take_if(|(question, _)| !matters(question));
    }

    /// Returns the last answer with its question, which may not be the latest question.
    pub fn answer(&self) -> Option<(&Q, &Result<A, String>)> {
        self.answered.as_ref().map(|(question, answer)| (question, answer))
    }

    pub fn value(&self) -> Option<&A> {
        let (_, answer) = self.answer()?;
        answer.as_ref().ok()
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.asked.as_ref().map(|(_, task)| task.progress())
    }
}
