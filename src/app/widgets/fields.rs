//! Widgets that show or take a value.

use egui::{Align, DragValue, Layout, Margin, ProgressBar, Response, Slider, Stroke, TextEdit, Ui, vec2};

use super::buttons::BUTTON_HEIGHT;
use super::points::{from_count, to_count, to_f32};
use super::theme::palette;

/// Shows a slider across the whole width, with no number box. The slider sets `notch` to a value in `0..=last`.
pub fn slider(ui: &mut Ui, name: &str, notch: &mut usize, last: usize) -> Response {
    const HEIGHT: f32 = 18.0;
    let accent = palette(ui.ctx()).accent;
    let add = |ui: &mut Ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = HEIGHT;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = accent;
        visuals.widgets.inactive.fg_stroke = Stroke::new(2.0, accent);
        ui.add(Slider::new(notch, 0..=last).smart_aim(false).show_value(false)).accessible_name(name)
    };
    let mut response = ui.scope(add).inner;
    // egui's slider misses a tap that begins and ends within one frame.
    let is_tapped = ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_released());
    if is_tapped
        && response.enabled()
        && let Some(tap) = response.hover_pos()
    {
        let share = egui::remap_clamp(tap.x, response.rect.x_range().shrink(HEIGHT / 2.5), 0.0..=1.0);
        *notch = to_count((share * from_count(last)).round());
        response.mark_changed();
    }
    response
}

/// Shows controls that stay together, in `width` points, when the row that holds them wraps.
pub fn group(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let size = vec2(width.min(ui.max_rect().width()), BUTTON_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        add(ui);
    });
}

/// Shows the label that starts a row. The label is as tall as the row's controls, so that it is level with them.
pub fn row_label(ui: &mut Ui, text: &str) -> Response {
    ui.add_sized(vec2(0.0, 28.0), egui::Label::new(egui::RichText::new(text).weak()).extend())
}

/// Shows a number field with `name` as its label.
pub fn number_field(ui: &mut Ui, name: &str, field: DragValue<'_>) -> Response {
    let label = row_label(ui, name);
    ui.add_sized(vec2(48.0, 26.0), field.update_while_editing(false)).labelled_by(label.id)
}

pub fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(Margin::symmetric(8, 7)).desired_width(f32::INFINITY)
}

/// Gives `field` the keyboard focus if no other widget has it. Whenever the field gains the focus other than by a
/// click, its `text` is selected, so that typing replaces the text.
pub fn focus_if_free(field: &Response, text: &str) {
    let is_free = field.ctx.memory(|memory| memory.focused().is_none());
    if is_free {
        field.request_focus();
    }
    let is_clicked = field.ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if is_free || (field.gained_focus() && !is_clicked) {
        let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
        let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
        state.store(&field.ctx, field.id);
    }
}

/// Shows a row with `caption` on the left and `value` on the right.
pub fn captioned(ui: &mut Ui, caption: &str, value: &str) {
    ui.horizontal(|ui| {
        ui.weak(caption);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
    });
}

pub fn progress_bar(ui: &mut Ui, fraction: f64, width: f32) {
    let bar = ProgressBar::new(to_f32(fraction)).desired_width(width).desired_height(6.0);
    ui.add(bar.fill(palette(ui.ctx()).accent)).accessible_name("Progress");
    ui.ctx().request_repaint_after_secs(0.1);
}
