//! The rail down the right side of the window, which has a labelled button for each of the main pages.

use egui::{
    Align2, Color32, FontId, Frame, Margin, Panel, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use crate::app::commands::{Action, Command, Controls, ViewCommand, WidePage};
use crate::app::preferences::Page;
use crate::app::widgets::{RADIUS, palette};

const WIDTH: f32 = 60.0;
const BUTTON_HEIGHT: f32 = 52.0;
const PAGES: [ViewCommand; 6] = [
    ViewCommand::Page(Page::Library),
    ViewCommand::WidePage(WidePage::Learn),
    ViewCommand::Page(Page::Objects),
    ViewCommand::WidePage(WidePage::Check),
    ViewCommand::Page(Page::Script),
    ViewCommand::Page(Page::Notes),
];

/// Shows the rail. Pressing the button of the page that is open closes that page.
pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(3, 6));
    Panel::right("rail").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical().show(ui, |ui| {
            for page in PAGES {
                let is_open = controls.facts.is_on(page.into()) == Some(true);
                if !is_open {
                    controls.add(ui, page, |ui| page_button(ui, page.into(), false));
                } else if page_button(ui, page.into(), true).on_hover_text("Close this page").clicked() {
                    let is_wide = controls.facts.wide_page.is_some();
                    controls.push(if is_wide { Action::Escape } else { Action::command(ViewCommand::Panel) });
                }
            }
        });
    });
}

/// Draws the button for `page`, with its icon above its name.
fn page_button(ui: &mut Ui, page: Command, is_open: bool) -> Response {
    let palette = palette(ui.ctx());
    let spec = page.spec();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BUTTON_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_open, spec.label));
    let (fill, ink) = if is_open {
        (palette.accent_wash, palette.accent)
    } else if response.hovered() {
        (palette.hovered, palette.text)
    } else {
        (Color32::TRANSPARENT, palette.weak)
    };
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, fill);
    if let Some(icon) = spec.icon {
        let middle = rect.center() - vec2(0.0, 9.0);
        painter.text(middle, Align2::CENTER_CENTER, char::from(icon), FontId::proportional(19.0), ink);
    }
    painter.text(rect.center() + vec2(0.0, 13.0), Align2::CENTER_CENTER, spec.label, FontId::proportional(12.0), ink);
    if response.has_focus() {
        painter.rect_stroke(rect, RADIUS, Stroke::new(2.0, palette.text), StrokeKind::Inside);
    }
    response
}
