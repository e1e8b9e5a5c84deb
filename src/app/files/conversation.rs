//! Runs an `async fn` as a conversation with the user, a little in each frame.
//!
//! A future cannot borrow the window's tabs from one frame to the next. So it hands over an *errand*, which is a
//! closure that is called with the [`WindowParts`], and awaits the errand's result. Dropping a conversation cancels it,
//! and any background task that it is waiting for.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{self, Poll, Waker};

use egui::Context;

use super::context::FileContext;
use super::picker::SystemDialog;
use crate::app::background::{Background, Task};
use crate::app::notices::Notices;
use crate::app::open_world::Worlds;
use crate::app::preferences::Preferences;
use crate::app::storage::Storage;
use crate::app::widgets::{NoReply, Reply, Waiting, ask, sentence};

/// The parts of the window that an errand may use during one frame.
pub struct WindowParts<'a> {
    pub ctx: &'a Context,
    pub worlds: &'a mut Worlds,
    pub storage: Option<&'a Storage>,
    pub preferences: &'a mut Preferences,
    /// The window's own notices, which stay whichever tab is shown.
    pub notices: &'a mut Notices,
    pub files: &'a mut FileContext,
}

/// The user has given up on the conversation.
pub struct Cancelled;

/// The reason why a conversation has given the window back to the user, although it may yet go on.
pub enum Interruption {
    /// The system's dialog gave no path. Either the user cancelled it or it failed.
    NoPath,
    /// The user went back to the window while the system's dialog was still open.
    DialogLeftOpen(SystemDialog),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ErrandKind {
    /// The errand draws nothing, and is done at once.
    Instant,
    /// The errand may show a dialog.
    Shown,
    /// The errand shows a file being written, which only its own Cancel button may stop.
    Writing,
}

struct Errand {
    kind: ErrandKind,
    /// Returns whether the errand is done.
    attempt: Box<dyn FnMut(&mut WindowParts<'_>) -> bool>,
}

/// The `async fn`'s side of a conversation.
pub struct Conversation {
    pub background: Background,
    /// This is set whenever the user gets the window back and is free to edit. Whoever allows for that clears it.
    pub was_interrupted: Cell<bool>,
    /// Whether the user has ever gone back to work and left this conversation's system dialog open.
    pub was_left: Cell<bool>,
    errand: RefCell<Option<Errand>>,
    interruption: Cell<Option<Interruption>>,
}

impl Conversation {
    /// Calls `action` in this frame, and returns its result.
    pub async fn with<T: 'static>(&self, action: impl FnOnce(&mut WindowParts<'_>) -> T + 'static) -> T {
        let mut action = Some(action);
        self.run_errand(ErrandKind::Instant, move |window| action.take().map(|action| action(window))).await
    }

    /// Calls `show` once in each frame, until it gives a reply.
    pub async fn show<T: 'static>(
        &self,
        mut show: impl FnMut(&mut WindowParts<'_>) -> Reply<T> + 'static,
    ) -> Result<T, Cancelled> {
        self.run_errand(ErrandKind::Shown, move |window| settled(show(window))).await
    }

    /// Acts as [`Self::show`] does, and makes any other conversation wait until the file has been written.
    pub async fn show_writing<T: 'static>(
        &self,
        mut show: impl FnMut(&mut WindowParts<'_>) -> Reply<T> + 'static,
    ) -> Result<T, Cancelled> {
        self.run_errand(ErrandKind::Writing, move |window| settled(show(window))).await
    }

    /// Asks a question, with a button for each of `answers` and one for Cancel.
    pub async fn ask<T: Copy + 'static>(
        &self,
        title: &'static str,
        text: String,
        answers: Vec<(&'static str, T)>,
    ) -> Result<T, Cancelled> {
        self.show(move |window| ask(window.ctx, title, &text, &answers)).await
    }

    /// Runs `look` on another thread. A look at the disk is usually instant, but a network drive can stall it.
    pub async fn look_up<T: Send + 'static>(&self, look: impl FnOnce() -> T + Send + 'static) -> Result<T, Cancelled> {
        let task = Task::spawn(&self.background, |_| Ok(look()));
        let mut waiting = Waiting::default();
        let mut text = String::from("Petri is waiting for the disk.");
        self.show(move |window| {
            match task.poll() {
                Some(Ok(found)) => return Ok(found),
                Some(Err(cause)) => text = sentence(cause),
                None => {}
            }
            Err(waiting.show(window.ctx, "One moment", &text, None))
        })
        .await
    }

    /// Gives the window back to the user. This returns only if the conversation is taken up again.
    pub async fn stand_aside(&self, interruption: Interruption) {
        self.was_interrupted.set(true);
        if matches!(interruption, Interruption::DialogLeftOpen(_)) {
            self.was_left.set(true);
        }
        self.interruption.set(Some(interruption));
        self.with(|_| ()).await;
    }

    /// Hands `attempt` to the window, which calls it once in each frame until it returns `Some`.
    async fn run_errand<T: 'static>(
        &self,
        kind: ErrandKind,
        mut attempt: impl FnMut(&mut WindowParts<'_>) -> Option<T> + 'static,
    ) -> T {
        let result = Rc::new(RefCell::new(None));
        let slot = Rc::clone(&result);
        let attempt = Box::new(move |window: &mut WindowParts<'_>| {
            slot.replace(attempt(window));
            slot.borrow().is_some()
        });
        self.errand.replace(Some(Errand { kind, attempt }));
        poll_fn(|_| result.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

/// Returns `None` while a reply is still pending.
fn settled<T>(reply: Reply<T>) -> Option<Result<T, Cancelled>> {
    match reply {
        Ok(answer) => Some(Ok(answer)),
        Err(NoReply::Cancelled) => Some(Err(Cancelled)),
        Err(NoReply::Pending) => None,
    }
}

/// How a conversation has stopped.
pub enum Stop<T> {
    Ended(Result<T, Cancelled>),
    Interrupted(Interruption),
}

/// The window's side of a conversation whose result is a `T`.
pub struct RunningConversation<T> {
    conversation: Rc<Conversation>,
    future: Pin<Box<dyn Future<Output = Result<T, Cancelled>>>>,
}

impl<T: 'static> RunningConversation<T> {
    pub fn new(
        background: &Background,
        run: impl AsyncFnOnce(&Conversation) -> Result<T, Cancelled> + 'static,
    ) -> Self {
        let conversation = Rc::new(Conversation {
            background: background.clone(),
            was_interrupted: Cell::default(),
            was_left: Cell::default(),
            errand: RefCell::default(),
            interruption: Cell::default(),
        });
        let shared = Rc::clone(&conversation);
        Self { conversation, future: Box::pin(async move { run(&shared).await }) }
    }

    pub fn is_writing(&self) -> bool {
        self.conversation.errand.borrow().as_ref().is_some_and(|errand| errand.kind == ErrandKind::Writing)
    }

    /// Runs the conversation as far as it can go in this frame. Returns `None` if it needs another frame.
    pub fn advance(&mut self, window: &mut WindowParts<'_>) -> Option<Stop<T>> {
        let mut has_shown = false;
        loop {
            if let Some(errand) = self.conversation.errand.borrow_mut().as_mut() {
                let is_shown = errand.kind != ErrandKind::Instant;
                // The key that answered one dialog must not answer the next, so each frame shows at most one.
                if is_shown && has_shown {
                    window.ctx.request_repaint();
                    return None;
                }
                has_shown |= is_shown;
                if !(errand.attempt)(window) {
                    return None;
                }
            }
            self.conversation.errand.take();
            if let Poll::Ready(result) = self.future.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) {
                return Some(Stop::Ended(result));
            }
            if let Some(interruption) = self.conversation.interruption.take() {
                return Some(Stop::Interrupted(interruption));
            }
        }
    }
}
