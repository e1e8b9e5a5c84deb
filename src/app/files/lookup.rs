use egui::Context;

use crate::app::background::{Background, Task};
use crate::app::widgets::{Reply, Waiting, sentence};

/// A look at the disk. That is usually instant, but a network drive can stall, so it can be given up.
pub struct Lookup<T> {
    task: Task<T>,
    waiting: Waiting,
    text: String,
}

impl<T: Send + 'static> Lookup<T> {
    pub fn new(background: &Background, look: impl FnOnce() -> T + Send + 'static) -> Self {
        Self {
            task: Task::spawn(background, |_| Ok(look())),
            waiting: Waiting::default(),
            text: "Petri is waiting for the disk.".into(),
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Reply<T> {
        match self.task.poll() {
            Some(Ok(found)) => return Ok(found),
            Some(Err(cause)) => self.text = sentence(cause),
            None => {}
        }
        Err(self.waiting.show(ctx, "One moment", &self.text, None))
    }
}
