//! A row of colours to choose from.

use egui::{Color32, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::theme::palette;

const NAMED_COLOURS: [(&str, [u8; 3]); 7] = [
    ("Red", [0xff, 0x6b, 0x60]),
    ("Orange", [0xff, 0x9f, 0x38]),
    ("Yellow", [0xff, 0xe0, 0x4a]),
    ("Green", [0x5c, 0xd6, 0x6b]),
    ("Blue", [0x5a, 0xa9, 0xff]),
    ("Purple", [0xb5, 0x85, 0xff]),
    ("Grey", [0x9a, 0xa5, 0xb8]),
];

/// Shows a button for the `usual` colour, which is chosen as `None`, and one for each of a few others.
pub fn colour_choices(ui: &mut Ui, chosen: &mut Option<[u8; 3]>, usual: Color32) {
    let before = *chosen;
    let palette = palette(ui.ctx());
    let named = NAMED_COLOURS.map(|(name, colour)| (name, Some(colour)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, colour) in [("Usual colour", None)].into_iter().chain(named) {
            let (rect, response) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::click());
            let is_chosen = colour == before;
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
            let fill = colour.map_or(usual, |[red, green, blue]| Color32::from_rgb(red, green, blue));
            ui.painter().rect(rect.shrink(4.0), 4, fill, Stroke::new(1.0, palette.border), StrokeKind::Inside);
            if is_chosen || response.hovered() || response.has_focus() {
                let ring = if is_chosen { palette.text } else { palette.weak };
                ui.painter().rect_stroke(rect.shrink(1.0), 6, Stroke::new(1.5, ring), StrokeKind::Inside);
            }
            if response.on_hover_text(name).clicked() {
                *chosen = colour;
            }
        }
    });
}
