//! The parts that the strips of a lesson and of a challenge share. A strip lies above the canvas.

use egui::{Color32, Frame, Margin, Panel, TextStyle, Ui};

pub fn show(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(14, 10));
    Panel::top(name).resizable(false).frame(frame).show(ui, contents);
}

/// Returns the height of the tallest of `texts`. A strip keeps that much room, so that its buttons and the cells stay
/// where they are as its text changes.
pub fn tallest<'a>(ui: &Ui, texts: impl IntoIterator<Item = &'a str>) -> f32 {
    let font = TextStyle::Body.resolve(ui.style());
    let height = |text: &str| {
        ui.painter().layout(text.into(), font.clone(), Color32::PLACEHOLDER, ui.available_width()).size().y
    };
    texts.into_iter().map(height).fold(0.0, f32::max)
}
