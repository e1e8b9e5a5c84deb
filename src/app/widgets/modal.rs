//! Modal dialogs, and their rows of buttons.

use egui::{Align, Align2, Context, Frame, Id, Key, Layout, Modal, Modifiers, ScrollArea, Ui, vec2};

use super::buttons::{BUTTON_HEIGHT, Look, text_button};

/// The result of showing a dialog, or a series of dialogs, for one frame. The lack of an answer is an `Err`, so the
/// code after a `?` runs only once the user has answered.
pub type Reply<T> = Result<T, NoReply>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoReply {
    /// The dialog is still open, and must be shown again in the next frame.
    Pending,
    Cancelled,
}

/// Shows a modal dialog that holds `contents`, and returns their reply. Esc cancels the dialog.
pub fn dialog<T>(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> Reply<T>) -> Reply<T> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(18);
    let id = Id::unique(title);
    // The dialog is anchored by its top, so that its buttons do not move about as messages come and go.
    let top = (ctx.content_rect().height() / 2.0 - 260.0).max(16.0);
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)).accessible_name(title);
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(2.0);
        // The contents scroll, because large text on a small screen leaves too little room for the taller dialogs.
        let room = ctx.content_rect().height() - top - 84.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents).inner
    });
    let is_dismissed = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    shown.inner.map_err(|no_reply| if is_dismissed { NoReply::Cancelled } else { no_reply })
}

/// Shows the row of buttons that ends a dialog, and returns the reply of the chosen button. `buttons` are laid out from
/// right to left. The first button is the default, which Enter chooses.
pub fn button_row<T: Copy>(ui: &mut Ui, buttons: &[(&str, Reply<T>)], is_default_enabled: bool) -> Reply<T> {
    ui.add_space(6.0);
    let mut chosen = None;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        for (index, &(label, reply)) in buttons.iter().enumerate() {
            let look = if index == 0 { Look::Primary } else { Look::Plain };
            if ui.add_enabled(index > 0 || is_default_enabled, |ui: &mut Ui| text_button(ui, label, look)).clicked() {
                chosen = Some(reply);
            }
        }
    });
    let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let entered = if is_entered && is_default_enabled { buttons.first().map(|&(_, reply)| reply) } else { None };
    chosen.or(entered).unwrap_or(Err(NoReply::Pending))
}

/// Shows the usual row of buttons: one for each of `answers`, and then Cancel.
pub fn choices<T: Copy>(ui: &mut Ui, answers: &[(&str, T)], is_default_enabled: bool) -> Reply<T> {
    let mut buttons: Vec<_> = answers.iter().map(|&(label, answer)| (label, Ok(answer))).collect();
    buttons.push(("Cancel", Err(NoReply::Cancelled)));
    button_row(ui, &buttons, is_default_enabled)
}

/// Shows a dialog that asks the question in `text`, with a button for each of `answers`.
pub fn ask<T: Copy>(ctx: &Context, title: &str, text: &str, answers: &[(&str, T)]) -> Reply<T> {
    dialog(ctx, title, 520.0, |ui| {
        ui.label(text);
        choices(ui, answers, true)
    })
}
