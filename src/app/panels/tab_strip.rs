//! The strip above the canvas, with a tab for each open world. The strip is hidden while only one world is open.

use egui::{
    Color32, FontId, Frame, Panel, RichText, Role, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder, WidgetInfo,
    WidgetText, vec2,
};
use lucide_icons::Icon;

use crate::app::commands::{Action, Controls, FileCommand};
use crate::app::open_world::{TabRole, WorldId, Worlds};
use crate::app::widgets::{Look, color, icon_button, palette};

const HEIGHT: f32 = 34.0;
const PADDING: f32 = 12.0;
const WIDEST_NAME: f32 = 170.0;
/// The width that a tab keeps for the dot that marks unsaved edits.
const MARK_WIDTH: f32 = 14.0;
/// The side of the button that closes a tab.
const CLOSE_SIDE: f32 = 26.0;

#[derive(Default)]
pub struct TabStrip {
    /// The tab that was last scrolled into view, and the width of that view.
    revealed: Option<(WorldId, f32)>,
}

impl TabStrip {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, worlds: &Worlds) {
        if worlds.all().len() < 2 {
            return;
        }
        let frame = Frame::new().fill(ui.visuals().panel_fill);
        Panel::top("tab strip").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                let room = ui.available_width() - HEIGHT;
                let tabs = ScrollArea::horizontal().max_width(room).animated(false);
                tabs.show(ui, |ui| {
                    for (index, world) in worlds.all().iter().enumerate() {
                        let is_active = index == worlds.active_index();
                        let place = tab(ui, controls, worlds, index);
                        if is_active && self.revealed.replace((world.id(), room)) != Some((world.id(), room)) {
                            ui.scroll_to_rect(place, None);
                        }
                    }
                });
                controls.button(ui, FileCommand::NewTab, Look::Icon, vec2(HEIGHT, HEIGHT - 6.0));
            });
        });
    }
}

/// Shows the tab of the world at `index`, and returns the tab's rectangle on the screen.
fn tab(ui: &mut Ui, controls: &mut Controls, worlds: &Worlds, index: usize) -> egui::Rect {
    let world = &worlds.all()[index];
    let is_active = index == worlds.active_index();
    let palette = palette(ui.ctx());
    let name = worlds.distinct_name(index);
    let shown =
        if world.script().is_running() { format!("{} {name}", char::from(Icon::Hourglass)) } else { name.clone() };
    let mut text = RichText::new(shown).color(if is_active { palette.text } else { palette.weak });
    if world.role() == TabRole::Preview {
        text = text.italics();
    }
    let galley =
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), WIDEST_NAME, FontId::proportional(14.0));
    let width = PADDING + galley.size().x + MARK_WIDTH + CLOSE_SIDE + 4.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    let spoken = format!("{name} tab{}", if world.is_unsaved() { ", unsaved" } else { "" });
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, &spoken));

    let painter = ui.painter();
    let fill = match (is_active, response.hovered() || response.has_focus()) {
        (true, _) => color(palette.cells.dead),
        (false, true) => palette.control,
        (false, false) => Color32::TRANSPARENT,
    };
    painter.rect_filled(rect, 0, fill);
    painter.vline(rect.right() - 0.5, rect.y_range(), (1.0, palette.border));
    if is_active {
        painter.rect_filled(rect.with_max_y(rect.top() + 2.0), 0, palette.accent);
    }
    let name_end = rect.left_center() + vec2(PADDING + galley.size().x, 0.0);
    if world.is_unsaved() {
        painter.circle_filled(name_end + vec2(MARK_WIDTH - 5.0, 0.0), 3.0, palette.text);
    }
    painter.galley(rect.left_center() + vec2(PADDING, -galley.size().y / 2.0), galley, palette.text);

    let corner = name_end + vec2(MARK_WIDTH, -CLOSE_SIDE / 2.0);
    let place = egui::Rect::from_min_size(corner, vec2(CLOSE_SIDE, CLOSE_SIDE));
    let close = icon_button(&mut ui.new_child(UiBuilder::new().max_rect(place)), Icon::X, &format!("Close {name}"));
    if close.clicked() || response.middle_clicked() {
        controls.push(Action::CloseTab(index));
    } else if response.clicked() {
        controls.push(Action::ShowTab(index));
    }
    response.on_hover_text(match (&world.snapshot().file, world.role()) {
        (Some(link), _) => link.path.display().to_string(),
        (None, TabRole::Preview) => {
            format!("{name}\nThe next pattern from the Library takes this tab, unless you edit it.")
        }
        (None, _) => name,
    });
    rect
}
