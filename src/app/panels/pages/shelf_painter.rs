//! Draws the Library's items as tiles. A tile has a name, a caption, and a picture that moves under the pointer.
//!
//! A *shelf* is a titled group of items. To *stamp* a pattern is to place it in the current world, like a paste.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, CollapsingHeader, FontId, Id, Label, Layout, Rect, RichText, Role, Sense, TextStyle, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::context::PageContext;
use super::scan::Folder;
use super::shelf_item::{Shelf, ShelfItem};
use super::thumbnail;
use crate::app::commands::{Action, PatternSource};
use crate::app::widgets::{Face, LinkedText, Look, bold, button, palette};
use crate::life::numbers::grouped;

const PICTURE_HEIGHT: f32 = 100.0;
const CAPTION_HEIGHT: f32 = 38.0;
/// The most characters in a name that is given one line. A row with a longer name has room for a second line.
const LONGEST_ONE_LINE_NAME: usize = 16;
const NAME_LINE: f32 = 17.0;
const LEAST_WIDTH: f32 = 116.0;

pub struct ShelfPainter<'a, 'b> {
    pub page: &'a mut PageContext<'b>,
    /// The search text, in lower case.
    pub query: &'a str,
    /// The number of items that have matched the search so far.
    pub found: usize,
}

impl ShelfPainter<'_, '_> {
    /// Shows `folder` as a tree whose branches start closed, except for a branch that holds every pattern. During a
    /// search the tree is laid flat, so that no match is hidden.
    pub fn folder(&mut self, ui: &mut Ui, folder: &Folder) {
        if !self.query.is_empty() {
            self.shelf(ui, &folder.shelf);
            return folder.folders.iter().for_each(|inner| self.folder(ui, inner));
        }
        self.found += folder.count;
        for inner in &folder.folders {
            let heading = format!("{} ({})", inner.name, grouped(inner.count));
            let is_all_there_is = inner.count == folder.count;
            CollapsingHeader::new(heading)
                .id_salt(&inner.shelf.title)
                .default_open(is_all_there_is)
                .show(ui, |ui| self.folder(ui, inner));
        }
        self.tiles(ui, &folder.shelf.items.iter().collect::<Vec<_>>());
    }

    pub fn shelf(&mut self, ui: &mut Ui, group: &Shelf) {
        let items: Vec<&ShelfItem> = group.items.iter().filter(|item| item.matches(&group.title, self.query)).collect();
        if items.is_empty() {
            return;
        }
        self.found += items.len();
        ui.label(RichText::new(&group.title).font(bold(15.0)));
        if !group.definition.is_empty() {
            ui.add_space(-6.0);
            self.page.controls.linked_text(ui, LinkedText::new(group.definition).weak());
        }
        ui.push_id(&group.title, |ui| self.tiles(ui, &items));
    }

    fn tiles(&mut self, ui: &mut Ui, items: &[&ShelfItem]) {
        let width = ui.available_width() - 2.0;
        let gap = ui.spacing().item_spacing.x;
        let columns = (1..=8_u8).rfind(|&columns| f32::from(columns) * (LEAST_WIDTH + gap) <= width + gap).unwrap_or(1);
        let size = vec2((width + gap) / f32::from(columns) - gap, PICTURE_HEIGHT + CAPTION_HEIGHT);
        for row in items.chunks(columns.into()) {
            let is_two_lines = row.iter().any(|item| item.name.chars().count() > LONGEST_ONE_LINE_NAME);
            let size = size + vec2(0.0, if is_two_lines { NAME_LINE } else { 0.0 });
            let (_, rect) = ui.allocate_space(vec2(width, size.y));
            // The rows next to those in view are built too, so that Tab can move on to them.
            if ui.clip_rect().expand(size.y).intersects(rect) {
                for (item, column) in row.iter().zip(0_u8..) {
                    let place = Rect::from_min_size(rect.min + vec2(f32::from(column) * (size.x + gap), 0.0), size);
                    self.item(ui, ui.make_persistent_id(&item.name), place, item);
                }
            }
        }
    }

    fn item(&mut self, ui: &mut Ui, id: Id, place: Rect, item: &ShelfItem) {
        let palette = palette(ui.ctx());
        let frame = place.with_max_y(place.top() + PICTURE_HEIGHT);
        let response = ui.interact(frame, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, item.picture.is_some(), &item.name));
        let is_lit = thumbnail::is_lit(&response);
        if response.gained_focus() {
            ui.scroll_to_rect(place, None);
        }
        thumbnail::paint_frame(ui, &response);

        let mut caption = ui.new_child(
            UiBuilder::new()
                .id_salt(id)
                .max_rect(place.with_min_y(frame.bottom() + 3.0).with_max_x(place.right() - 6.0)),
        );
        caption.spacing_mut().item_spacing.y = 1.0;
        let font = TextStyle::Body.resolve(ui.style());
        let mut name = LayoutJob::simple(item.name.clone(), font, palette.text, caption.available_width());
        name.wrap.max_rows = if place.height() > PICTURE_HEIGHT + CAPTION_HEIGHT + 1.0 { 2 } else { 1 };
        caption.add(Label::new(ui.painter().layout_job(name)));
        caption.add(Label::new(RichText::new(&item.caption).small().weak()).truncate());
        let response = response.on_hover_text(
            [&item.name, &item.terms, &item.about].map(String::as_str).join("\n").replace("\n\n", "\n").trim(),
        );

        let Some(still) = &item.picture else {
            ui.painter().text(
                frame.center(),
                Align2::CENTER_CENTER,
                char::from(Icon::Ban),
                FontId::proportional(24.0),
                palette.weak,
            );
            return;
        };
        thumbnail::paint_cells(ui, self.page, &response, still, is_lit && item.can_animate);
        let corner = Rect::from_min_max(frame.left_bottom() + vec2(3.0, -29.0), frame.right_bottom() - vec2(3.0, 3.0));
        let layout = Layout::right_to_left(Align::Center);
        let mut corner = ui.new_child(UiBuilder::new().id_salt(id.with("stamp")).max_rect(corner).layout(layout));
        // The Stamp button shows its label as soon as the pointer is over the picture.
        let look = if is_lit || corner.rect_contains_pointer(frame) { Look::Plain } else { Look::Icon };
        let stamp = button(&mut corner, Face { icon: Some(Icon::Stamp), ..Face::new("Stamp", look) }, vec2(26.0, 26.0))
            .accessible_name(format!("Stamp {}", item.name))
            .on_hover_text("Add it to this world. You can also drag it there.");
        if let PatternSource::Entry(entry) = item.source
            && entry.is_an_object()
        {
            response.context_menu(|ui| {
                if ui.button("Make this from gliders").clicked() {
                    self.page.controls.push(Action::Make(entry));
                }
            });
        }
        if stamp.clicked() || response.drag_started() {
            // The search field gives up the focus, because the next keys are meant for the canvas.
            corner.memory_mut(egui::Memory::stop_text_input);
            self.page.controls.push(Action::Stamp(item.source.clone()));
        } else if response.drag_stopped() {
            self.page.controls.push(Action::DropStamp);
        } else if response.clicked() {
            self.page.controls.push(Action::Preview(item.source.clone()));
        }
    }
}
