use std::task::Poll;

use egui::Context;

use crate::app::widgets::{Look, dialog, progress_bar, sentence, text_button};
use crate::document::{Task, Wake};

/// A dialog with a progress bar and Cancel, shown only once the wait is long enough to notice.
#[derive(Default)]
pub struct Waiting {
    since: Option<f64>,
}

impl Waiting {
    /// Tells whether the user has cancelled.
    pub fn show(&mut self, ctx: &Context, title: &str, text: &str, fraction: Option<f64>) -> bool {
        let now = ctx.input(|input| input.time);
        if now - *self.since.get_or_insert(now) < 0.2 {
            ctx.request_repaint_after_secs(0.1);
            return false;
        }
        let mut is_cancelled = false;
        let is_dismissed = dialog(ctx, title, 380.0, |ui| {
            ui.label(text);
            if let Some(fraction) = fraction {
                progress_bar(ui, fraction, ui.available_width());
            }
            is_cancelled = text_button(ui, "Cancel", Look::Plain).clicked();
        });
        is_cancelled || is_dismissed
    }
}

/// A look at the disk. That is usually instant, but a network drive can stall, so it can be given up.
pub struct Lookup<T> {
    task: Task<T>,
    waiting: Waiting,
    text: String,
}

impl<T: Send + 'static> Lookup<T> {
    pub fn new(wake: &Wake, look: impl FnOnce() -> T + Send + 'static) -> Self {
        Self {
            task: Task::spawn(wake, |_| Ok(look())),
            waiting: Waiting::default(),
            text: "Petri is waiting for the disk.".into(),
        }
    }

    /// Ready with `None` if the user has cancelled.
    pub fn show(&mut self, ctx: &Context) -> Poll<Option<T>> {
        match self.task.poll() {
            Some(Ok(found)) => return Poll::Ready(Some(found)),
            Some(Err(cause)) => self.text = sentence(cause),
            None => {}
        }
        if self.waiting.show(ctx, "One moment", &self.text, None) { Poll::Ready(None) } else { Poll::Pending }
    }
}
