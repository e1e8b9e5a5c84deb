//! The Library page.

use std::path::Path;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, FontId, Id, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextStyle,
    Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::chips::{self, Chip};
use super::scan::scan;
use super::shelf_item::{START_HERE, Shelf, ShelfItem, built_in};
use crate::app::background::{Background, BackgroundQuery};
use crate::app::commands::{Action, Controls, FileCommand};
use crate::app::render::Miniatures;
use crate::app::widgets::{
    BUTTON_HEIGHT, Face, Look, RADIUS, button, color, icon_button, palette, progress_bar, text_field,
};
use crate::engine::Settings;
use crate::life::{self, MemoryBudget, Share, WorldState};
use crate::world::World;

const PICTURE_HEIGHT: f32 = 100.0;
const CAPTION_HEIGHT: f32 = 38.0;
/// In characters. A row with a longer name has room for a second line.
const LONGEST_ONE_LINE_NAME: usize = 16;
const NAME_LINE: f32 = 17.0;
const LEAST_WIDTH: f32 = 128.0;
const SECONDS_A_GENERATION: f64 = 1.0 / 10.0;
/// An animation starts again once it has outgrown this many tiles.
const MOST_TILES: u64 = 64;

#[derive(Default)]
pub struct LibraryPage {
    /// Scrolls to the folder that has just been added, once it has been read.
    pub reveals_last_folder: bool,
    query: String,
    chip: Chip,
    built_in: Vec<Shelf>,
    folders: Vec<(String, BackgroundQuery<String, Vec<Shelf>>)>,
    animation: Option<HoverPreview>,
}

struct HoverPreview {
    id: Id,
    world: World,
    stepped_at: f64,
}

impl LibraryPage {
    pub fn is_working(&self) -> bool {
        self.folders.iter().any(|(_, scanned)| scanned.progress().is_some())
    }

    pub fn field_id() -> Id {
        Id::unique("library search")
    }

    /// Folders are scanned when the page is first shown, and again when one is added.
    pub fn update(&mut self, folders: &[String], is_shown: bool, background: &Background) {
        self.folders.retain(|(folder, _)| folders.contains(folder));
        if is_shown {
            let added: Vec<_> = folders
                .iter()
                .filter(|folder| self.folders.iter().all(|(known, _)| known != *folder))
                .cloned()
                .collect();
            self.folders.extend(added.into_iter().map(|folder| (folder, BackgroundQuery::default())));
        }
        let budget = background.budget.share(Share::Preview);
        for (folder, scanned) in &mut self.folders {
            let rules = background.rules.clone();
            scanned.ask(
                folder,
                |_| true,
                background,
                move |folder, progress| scan(Path::new(&folder), &rules, budget, progress),
            );
        }
    }

    /// A search is of every shelf, and a chip ends it.
    fn show_filters(&mut self, ui: &mut Ui) {
        let search = text_field(&mut self.query).id(Self::field_id()).hint_text("Search by name, kind or period");
        if ui.add(search).accessible_name("Search patterns").changed() || self.reveals_last_folder {
            self.chip = Chip::All;
        }
        if chips::show(ui, &mut self.chip, &self.built_in) {
            self.query.clear();
        }
        ui.weak(RichText::new("Click to open, or drag to stamp on the canvas.").small());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        folders: &mut Vec<String>,
        miniatures: &mut Miniatures,
        budget: MemoryBudget,
    ) {
        if self.built_in.is_empty() {
            self.built_in = built_in();
        }
        self.show_filters(ui);
        let mut painter = ShelfPainter {
            controls,
            miniatures,
            animation: &mut self.animation,
            query: self.query.trim(),
            found: 0,
            budget,
        };
        ScrollArea::vertical().id_salt((&self.query, self.chip)).auto_shrink(false).show(ui, |ui| {
            for (index, shelf) in self.built_in.iter().enumerate() {
                // A search would find the starters twice.
                if self.chip.shows(Chip::Shelf(index)) && (painter.query.is_empty() || shelf.title != START_HERE) {
                    painter.shelf(ui, shelf);
                }
            }
            for (folder, scanned) in self.folders.iter_mut().filter(|_| self.chip.shows(Chip::Folders)) {
                let rule = ui.separator();
                if self.reveals_last_folder && folders.last() == Some(folder) {
                    rule.scroll_to_me(Some(Align::TOP));
                    self.reveals_last_folder = scanned.answer().is_none();
                }
                ui.horizontal(|ui| {
                    if icon_button(ui, Icon::FolderMinus, "Take this folder off the list").clicked() {
                        folders.retain(|known| known != folder);
                    }
                    if icon_button(ui, Icon::RefreshCw, "Read this folder again").clicked() {
                        scanned.retain(|_| false);
                    }
                    ui.add(Label::new(folder.as_str()).truncate());
                });
                match (scanned.answer(), scanned.progress()) {
                    (Some((_, Ok(shelves))), _) => {
                        for shelf in shelves {
                            painter.shelf(ui, shelf);
                        }
                    }
                    (Some((_, Err(cause))), _) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
                    (None, progress) => {
                        progress_bar(ui, progress.map_or(0.0, life::Progress::fraction), ui.available_width())
                    }
                }
            }
            if painter.found == 0 {
                ui.weak(if self.chip == Chip::Folders {
                    "No patterns of your own yet."
                } else {
                    "No pattern matches."
                });
            }
            painter.controls.button(ui, FileCommand::AddFolder, Look::Plain, vec2(ui.available_width(), BUTTON_HEIGHT));
            ui.weak(
                RichText::new("Cells, discoverers and years largely follow Stephen Silver's Life Lexicon.").small(),
            );
            ui.add_space(8.0);
        });
    }
}

struct ShelfPainter<'a> {
    controls: &'a mut Controls,
    miniatures: &'a mut Miniatures,
    animation: &'a mut Option<HoverPreview>,
    query: &'a str,
    found: usize,
    budget: MemoryBudget,
}

impl ShelfPainter<'_> {
    fn shelf(&mut self, ui: &mut Ui, Shelf { title, items: all }: &Shelf) {
        let items: Vec<&ShelfItem> =
            all.iter().filter(|item| self.query.is_empty() || item.matches(title, self.query)).collect();
        if items.is_empty() && !all.is_empty() {
            return;
        }
        self.found += items.len();
        ui.weak(title);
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
                    self.item(ui, Id::unique((title, &item.name)), place, item);
                }
            }
        }
    }

    fn item(&mut self, ui: &mut Ui, id: Id, place: Rect, item: &ShelfItem) {
        let palette = palette(ui.ctx());
        let frame = place.with_max_y(place.top() + PICTURE_HEIGHT);
        let response = ui.interact(frame, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, item.picture.is_some(), &item.name));
        let is_lit = response.hovered() || response.has_focus();
        if response.gained_focus() {
            ui.scroll_to_rect(place, None);
        }
        let edge = Stroke::new(1.0, if is_lit { palette.accent } else { palette.border });
        ui.painter().rect(frame, RADIUS, color(palette.cells.dead), edge, StrokeKind::Inside);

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
        let state = if is_lit && item.can_animate { self.animate(ui, id, still) } else { still.clone() };
        self.miniatures.paint(ui, id, frame.shrink(4.0), &state, framing(still, &state), 14.0);
        let corner = Rect::from_min_max(frame.left_bottom() + vec2(3.0, -29.0), frame.right_bottom() - vec2(3.0, 3.0));
        let layout = Layout::right_to_left(Align::Center);
        let mut corner = ui.new_child(UiBuilder::new().id_salt(id.with("stamp")).max_rect(corner).layout(layout));
        // It says what it is as soon as the pointer comes near.
        let look = if is_lit || corner.rect_contains_pointer(frame) { Look::Plain } else { Look::Icon };
        let stamp = button(&mut corner, Face { icon: Some(Icon::Stamp), ..Face::new("Stamp", look) }, vec2(26.0, 26.0))
            .accessible_name(format!("Stamp {}", item.name))
            .on_hover_text("Add it to this world. You can also drag it there.");
        if stamp.clicked() || response.drag_started() {
            self.controls.push(Action::Stamp(item.source.clone()));
        } else if response.drag_stopped() {
            self.controls.push(Action::DropStamp);
        } else if response.clicked() {
            self.controls.push(item.open());
        }
    }

    fn animate(&mut self, ui: &Ui, id: Id, start: &WorldState) -> WorldState {
        let now = ui.input(|input| input.time);
        let fresh = || HoverPreview {
            id,
            world: World::from_state(start.clone(), Settings::in_background(self.budget)),
            stepped_at: now,
        };
        let mut animation = self
            .animation
            .take()
            .filter(|animation| animation.id == id && now - animation.stepped_at < 1.0)
            .unwrap_or_else(fresh);
        if now - animation.stepped_at >= SECONDS_A_GENERATION {
            animation.stepped_at = now;
            if animation.world.advance(1).is_err() || animation.world.pattern().tile_count() > MOST_TILES {
                animation = fresh();
            }
        }
        ui.ctx().request_repaint_after(std::time::Duration::from_secs_f64(SECONDS_A_GENERATION / 2.0));
        self.animation.insert(animation).world.state()
    }
}

/// The frame stays where it was for as long as it holds the cells, and then goes with them.
fn framing(start: &WorldState, now: &WorldState) -> life::Rect {
    let first = start.extent().unwrap_or(life::Rect::sized(life::Point::default(), 1, 1)).grown(1);
    match now.extent() {
        Some(bounds) if !first.encloses(bounds) => {
            let (from, to) = (first.centre(), bounds.centre());
            first.moved(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y)).union(bounds)
        }
        _ => first,
    }
}
