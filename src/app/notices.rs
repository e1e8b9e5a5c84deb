//! Notices: messages that appear over the canvas and, unlike dialogs, do not stop the user from working.

use egui::{Align, Align2, Area, Context, Id, Label, Layout, Rect, RichText, ScrollArea, vec2};
use lucide_icons::Icon;

use super::commands::{Action, Controls};
use super::widgets::{Look, card, icon_button, palette, text_button};

const PASSING_SECONDS: f64 = 5.0;
const ROOM_FOR_ICONS: f32 = 80.0;
const ROOM_ROUND_A_LABEL: f32 = 40.0;
const MOST_SHOWN: usize = 3;
/// The least width at which a notice has its button beside the text. A narrower notice has its button underneath.
const ROOM_FOR_A_BUTTON: f32 = 400.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The notice goes away by itself after a few seconds.
    Passing,
    Advice,
    Warning,
    Error,
}

struct Notice {
    severity: Severity,
    text: String,
    offer: Option<(&'static str, Action)>,
    /// The time of the first frame after the notice was added, in seconds.
    shown_at: Option<f64>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Adds a notice. It replaces any notice with the same text, and any passing notice that has already been shown.
    pub fn add(&mut self, severity: Severity, text: impl Into<String>) {
        let text = text.into();
        let has_had_its_turn = |notice: &Notice| notice.severity == Severity::Passing && notice.shown_at.is_some();
        self.0.retain(|notice| notice.text != text && !has_had_its_turn(notice));
        self.0.push(Notice { severity, text, offer: None, shown_at: None });
    }

    /// Adds a notice with a button that shows `label` and performs `action`.
    pub fn offer(&mut self, severity: Severity, text: impl Into<String>, label: &'static str, action: Action) {
        self.add(severity, text);
        if let Some(notice) = self.0.last_mut() {
            notice.offer = Some((label, action));
        }
    }

    pub fn remove(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Removes the notices whose button would no longer do what they say.
    pub fn withdraw(&mut self, is_outdated: impl Fn(&Action) -> bool) {
        self.0.retain(|notice| !notice.offer.as_ref().is_some_and(|(_, action)| is_outdated(action)));
    }

    pub fn remove_warnings(&mut self) {
        self.0.retain(|notice| notice.severity != Severity::Warning);
    }

    /// Draws the newest notices in a stack from the bottom of `room`, and returns the room that is left above them.
    pub fn show(&mut self, ctx: &Context, room: Rect, controls: &mut Controls) -> Rect {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|notice| {
            let left = *notice.shown_at.get_or_insert(now) + PASSING_SECONDS - now;
            if notice.severity == Severity::Passing {
                ctx.request_repaint_after(std::time::Duration::from_secs_f64(left.max(0.0)));
            }
            notice.severity != Severity::Passing || left > 0.0
        });
        let mut bottom = room.bottom();
        let mut dismissed = None;
        for (index, notice) in self.0.iter().enumerate().rev().take(MOST_SHOWN) {
            let area = Area::new(Id::unique(("notice", &notice.text)))
                .pivot(Align2::LEFT_BOTTOM)
                .fixed_pos([room.left() + 12.0, bottom]);
            let width = (room.width() - 24.0).clamp(190.0, 640.0);
            let shown = area.default_width(width).fade_in(false).show(ctx, |ui| {
                if card(ctx)
                    .inner_margin(egui::Margin::symmetric(10, 4))
                    .show(ui, |ui| notice.show(ui, width, controls))
                    .inner
                {
                    dismissed = Some(index);
                }
            });
            bottom -= shown.response.rect.height() + 6.0;
        }
        if let Some(index) = dismissed {
            self.0.remove(index);
        }
        room.with_max_y(bottom)
    }
}

fn room_for_button(ui: &egui::Ui, label: &str) -> f32 {
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(label.into(), font, egui::Color32::PLACEHOLDER).size().x + ROOM_ROUND_A_LABEL
}

impl Notice {
    /// Draws the notice. Returns whether the user dismissed it or pressed its button.
    fn show(&self, ui: &mut egui::Ui, width: f32, controls: &mut Controls) -> bool {
        let palette = palette(ui.ctx());
        let (icon, colour) = match self.severity {
            Severity::Passing | Severity::Advice => (Icon::Info, palette.accent),
            Severity::Warning => (Icon::TriangleAlert, palette.warning),
            Severity::Error => (Icon::CircleX, palette.error),
        };
        let has_button_beside = self.offer.is_some() && width >= ROOM_FOR_A_BUTTON;
        let button_width = match &self.offer {
            Some((label, _)) if has_button_beside => room_for_button(ui, label),
            _ => 0.0,
        };
        let room = width - ROOM_FOR_ICONS - button_width;
        let text = ui.painter().layout(
            self.text.clone(),
            egui::TextStyle::Body.resolve(ui.style()),
            palette.text,
            room.max(110.0),
        );
        let height = text.size().y.clamp(32.0, 130.0);
        let row = ui.allocate_ui_with_layout(vec2(width, height), Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(char::from(icon)).color(colour).size(16.0));
            if text.size().y > height {
                ScrollArea::vertical().max_height(height).show(ui, |ui| ui.add(Label::new(text)));
            } else {
                ui.add(Label::new(text));
            }
            let is_taken = has_button_beside && self.show_offer(ui, controls);
            icon_button(ui, Icon::X, "Dismiss").clicked() || is_taken
        });
        let is_taken_below = !has_button_beside && self.show_offer(ui, controls);
        row.inner || is_taken_below
    }

    /// Draws the notice's button, if it has one. Returns whether the button was pressed.
    fn show_offer(&self, ui: &mut egui::Ui, controls: &mut Controls) -> bool {
        let Some((label, action)) = &self.offer else { return false };
        let is_pressed = text_button(ui, label, Look::Plain).clicked();
        if is_pressed {
            controls.actions.push(action.clone());
        }
        is_pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passing_notice_gives_way_only_once_it_has_been_shown() {
        let mut notices = Notices::default();
        notices.add(Severity::Passing, "shown");
        notices.0[0].shown_at = Some(0.0);
        notices.add(Severity::Passing, "first");
        notices.add(Severity::Passing, "second");
        assert!(notices.0.iter().map(|notice| &notice.text).eq(["first", "second"]));
    }
}
