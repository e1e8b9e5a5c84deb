//! The dialog that the user sees while waiting for slow work.

use std::convert::Infallible;

use egui::Context;

use super::buttons::{Look, text_button};
use super::fields::progress_bar;
use super::modal::{NoReply, dialog};

/// How long the work runs before the dialog appears.
const DELAY_SECONDS: f64 = 0.2;

/// A dialog with a progress bar and Cancel, shown only once the wait is long enough to notice.
#[derive(Default)]
pub struct Waiting {
    /// The time at which the wait began, in seconds on egui's clock.
    since: Option<f64>,
}

impl Waiting {
    /// Shows the dialog for one frame, with a progress bar if `fraction` is given. Returns `NoReply::Cancelled` if the
    /// user ends the wait.
    pub fn show(&mut self, ctx: &Context, title: &str, text: &str, fraction: Option<f64>) -> NoReply {
        self.show_with_button(ctx, title, text, fraction, "Cancel")
    }

    /// Shows the dialog with `button` as the label of the button that ends the wait.
    pub fn show_with_button(
        &mut self,
        ctx: &Context,
        title: &str,
        text: &str,
        fraction: Option<f64>,
        button: &str,
    ) -> NoReply {
        let now = ctx.input(|input| input.time);
        if now - *self.since.get_or_insert(now) < DELAY_SECONDS {
            ctx.request_repaint_after_secs(0.1);
            return NoReply::Pending;
        }
        let Err(no_reply) = dialog::<Infallible>(ctx, title, 380.0, |ui| {
            ui.label(text);
            if let Some(fraction) = fraction {
                progress_bar(ui, fraction, ui.available_width());
            }
            let is_cancelled = text_button(ui, button, Look::Plain).clicked();
            Err(if is_cancelled { NoReply::Cancelled } else { NoReply::Pending })
        });
        no_reply
    }
}
