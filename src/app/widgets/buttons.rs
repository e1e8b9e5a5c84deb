//! Petri's own buttons. A `Face` is what a button shows, and a `Look` is the style that it is drawn in.

use egui::{
    Align, Align2, Color32, FontId, Layout, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::fonts::bold;
use super::theme::{RADIUS, palette};

pub const BUTTON_HEIGHT: f32 = 32.0;

pub const ICON_BUTTON: Vec2 = vec2(32.0, 32.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Primary,
    /// The button has no background unless it is hovered or switched on.
    Flat,
    /// The button is flat and shows only its icon. The label serves as the accessible name.
    Icon,
}

#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub label: &'a str,
    pub icon: Option<Icon>,
    /// Small text at the right of the button, such as its shortcut.
    pub hint: Option<&'a str>,
    /// Whether the button is switched on, or `None` if it is not a switch.
    pub is_on: Option<bool>,
    pub look: Look,
}

impl<'a> Face<'a> {
    pub fn new(label: &'a str, look: Look) -> Self {
        Self { label, icon: None, hint: None, is_on: None, look }
    }
}

/// Shows a button of the given `size`, or a wider one if the label needs more room.
pub fn button(ui: &mut Ui, face: Face<'_>, size: Vec2) -> Response {
    let palette = palette(ui.ctx());
    let is_on = face.is_on == Some(true);
    let text = match (face.icon.map(char::from), face.look) {
        (Some(icon), Look::Icon) => icon.to_string(),
        (Some(icon), _) => format!("{icon}  {}", face.label),
        (None, _) => face.label.to_owned(),
    };
    let font = match face.look {
        Look::Icon => FontId::proportional(17.0),
        _ if size.y > BUTTON_HEIGHT => bold(17.0),
        _ => FontId::proportional(14.0),
    };
    let galley = ui.painter().layout_no_wrap(text, font, Color32::PLACEHOLDER);
    let padding = if matches!(face.look, Look::Flat | Look::Icon) { 10.0 } else { 24.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(size.x.max(galley.size().x + padding), size.y), Sense::click());
    response.widget_info(|| match face.is_on {
        Some(is_on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, face.label),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), face.label),
    });

    let (fill, ink) = match (face.look, response.hovered()) {
        _ if is_on => (palette.accent_wash, palette.accent),
        (Look::Primary, true) => (palette.accent.lerp_to_gamma(palette.text, 0.15), palette.on_accent),
        (Look::Primary, false) => (palette.accent, palette.on_accent),
        (_, true) => (palette.hovered, palette.text),
        (Look::Plain, false) => (palette.control, palette.text),
        (Look::Flat | Look::Icon, false) => (Color32::TRANSPARENT, palette.text),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, fill);
    painter.galley(rect.center() - galley.size() / 2.0, galley, ink);
    if let Some(hint) = face.hint {
        painter.text(
            rect.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            hint,
            FontId::proportional(12.0),
            ink,
        );
    }
    if response.has_focus() {
        painter.rect_stroke(rect, RADIUS, Stroke::new(2.0, palette.text), StrokeKind::Inside);
    }
    response
}

pub fn text_button(ui: &mut Ui, label: &str, look: Look) -> Response {
    button(ui, Face::new(label, look), vec2(if look == Look::Flat { 0.0 } else { 76.0 }, BUTTON_HEIGHT))
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    bare_icon_button(ui, icon, name).on_hover_text(name)
}

/// Shows an icon button with no tooltip. This suits a command, for which `Controls::add` supplies the tooltip.
pub fn bare_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    button(ui, Face { icon: Some(icon), ..Face::new(name, Look::Icon) }, vec2(26.0, 26.0))
}

/// Shows a row of buttons, of which the `chosen` one is switched on. Returns whether the user changed the choice.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(&str, T)]) -> bool {
    let before = *chosen;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(label, value) in options {
            if button(ui, Face { is_on: Some(value == before), ..Face::new(label, Look::Flat) }, vec2(48.0, 28.0))
                .clicked()
            {
                *chosen = value;
            }
        }
    });
    *chosen != before
}
