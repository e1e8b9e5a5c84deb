//! A list of kinds of object with their counts, which the user can sort and export. The census and the search of soups
//! each show such a list.
//!
//! A *place* is an index into the unsorted entries. A *soup* is a small square of random cells.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::{Align2, ComboBox, FontId, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::analysis::{Motion, Object, normalised};
use crate::app::commands::{Action, Controls, Export};
use crate::app::render::Miniatures;
use crate::app::widgets::{Look, RADIUS, from_count, palette, text_button, to_count};
use crate::life::numbers::grouped;
use crate::life::{Pattern, Point, WorldState};

const ROW_HEIGHT: f32 = 56.0;

#[derive(Clone)]
pub struct ListedObject {
    pub name: Option<&'static str>,
    /// The object's apgcode, which is its standard identifier. A gun, a puffer or a rake has no apgcode.
    pub apgcode: Option<String>,
    /// A short description, such as `spaceship · c/4`.
    pub kind: String,
    pub motion: Motion,
    pub count: u64,
    pub picture: Pattern,
}

impl ListedObject {
    pub fn of_object(object: &Object, name: Option<&'static str>, count: u64) -> Self {
        let apgcode = Some(object.apgcode.clone());
        Self {
            name,
            apgcode,
            kind: object.motion.in_brief(),
            motion: object.motion,
            count,
            picture: picture_of(&object.phases[0]),
        }
    }

    fn title(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("Unnamed")
    }
}

pub fn picture_of(cells: &[Point]) -> Pattern {
    Pattern::from_cells(normalised(cells).0)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ListingOrder {
    #[default]
    Commonest,
    Rarest,
    Name,
    Period,
    Size,
}

const ORDERS: [(ListingOrder, &str); 5] = [
    (ListingOrder::Commonest, "Commonest first"),
    (ListingOrder::Rarest, "Rarest first"),
    (ListingOrder::Name, "By name"),
    (ListingOrder::Period, "Longest period first"),
    (ListingOrder::Size, "Largest first"),
];

#[derive(Default)]
pub struct ObjectListing {
    order: ListingOrder,
    /// The entries that were last shown, and their indices sorted by `order`.
    sorted: Option<(Arc<[ListedObject]>, Vec<usize>)>,
}

impl ObjectListing {
    pub fn new(order: ListingOrder) -> Self {
        Self { order, sorted: None }
    }

    /// Shows the list, and returns the index of the entry that was clicked. `visited` is the index of the entry to
    /// highlight, and the index of its member that is selected on the canvas.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        entries: &Arc<[ListedObject]>,
        visited: Option<(usize, usize)>,
        miniatures: &mut Miniatures,
    ) -> Option<usize> {
        if entries.is_empty() {
            return None;
        }
        let wants_export = ui.horizontal(|ui| {
            self.choose_order(ui);
            text_button(ui, "Export…", Look::Flat).accessible_name("Export the census…").clicked()
        });
        self.sorted.take_if(|(known, _)| !Arc::ptr_eq(known, entries));
        let order = self.order;
        let (_, places) = self.sorted.get_or_insert_with(|| (Arc::clone(entries), sorted(entries, order)));
        if wants_export.inner {
            controls.push(Action::Export(table(places.iter().map(|&place| entries[place].clone()).collect())));
        }
        let height = from_count(places.len()) * ROW_HEIGHT;
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), height));
        // The rows next to those in view are built too, so that Tab can move on to them.
        let view = ui.clip_rect().expand(ROW_HEIGHT);
        let [first, last] = [view.top(), view.bottom()].map(|y| to_count((y - all.top()) / ROW_HEIGHT));
        let mut clicked = None;
        for (index, &place) in places.iter().enumerate().take(last + 1).skip(first) {
            let top = all.top() + from_count(index) * ROW_HEIGHT;
            let rect = Rect::from_x_y_ranges(all.x_range(), top..=top + ROW_HEIGHT - 2.0);
            let member = visited.filter(|&(visited, _)| visited == place).map(|(_, member)| member);
            if row(ui, ui.make_persistent_id(index), rect, &entries[place], member, miniatures) {
                clicked = Some(place);
            }
        }
        clicked
    }

    fn choose_order(&mut self, ui: &mut Ui) {
        let chosen = ORDERS.iter().find(|(order, _)| *order == self.order).map_or("", |(_, label)| label);
        let list = ComboBox::from_id_salt("order").selected_text(chosen).width(170.0).show_ui(ui, |ui| {
            for (order, label) in ORDERS {
                if ui.selectable_value(&mut self.order, order, label).changed() {
                    self.sorted = None;
                }
            }
        });
        list.response.accessible_name("Sort the census");
    }
}

fn sorted(entries: &[ListedObject], order: ListingOrder) -> Vec<usize> {
    let mut places: Vec<usize> = (0..entries.len()).collect();
    match order {
        ListingOrder::Commonest => places.sort_by_key(|&place| Reverse(entries[place].count)),
        // Among finds that are equally rare, a longer period is more surprising, so it comes first.
        ListingOrder::Rarest => {
            places.sort_by_key(|&place| (entries[place].count, Reverse(entries[place].motion.period)))
        }
        ListingOrder::Name => places.sort_by_key(|&place| (entries[place].name.is_none(), entries[place].title())),
        ListingOrder::Period => places.sort_by_key(|&place| Reverse(entries[place].motion.period)),
        ListingOrder::Size => places.sort_by_key(|&place| Reverse(entries[place].picture.population())),
    }
    places
}

/// Returns the export that writes `entries` as a CSV table.
fn table(entries: Vec<ListedObject>) -> Export {
    let fill = move |out: &mut dyn std::io::Write, _: &_| {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(["name", "apgcode", "kind", "period", "count"])?;
        for ListedObject { name, apgcode, kind, motion, count, .. } in &entries {
            let kind = kind.split(" · ").next().unwrap_or_default();
            let [name, apgcode] = [*name, apgcode.as_deref()].map(Option::unwrap_or_default);
            table.write_record([name, apgcode, kind, &motion.period.to_string(), &count.to_string()])?;
        }
        table.flush()
    };
    Export::csv("census", Arc::new(fill))
}

/// Shows the row for `entry`, and returns whether it was clicked.
fn row(ui: &Ui, id: Id, rect: Rect, entry: &ListedObject, visited: Option<usize>, miniatures: &mut Miniatures) -> bool {
    let palette = palette(ui.ctx());
    let response = ui.interact(rect, id, Sense::click());
    let count = grouped(entry.count);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}: {count}", entry.title())));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if visited.is_some() || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, if visited.is_some() { palette.accent_wash } else { palette.control });
    }
    if let Some(bounds) = entry.picture.bounds() {
        let picture = WorldState { cells: entry.picture.clone().into(), ..WorldState::default() };
        miniatures.paint(
            ui,
            id,
            Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(46.0, 46.0)),
            &picture,
            bounds.grown(1),
            8.0,
        );
    }
    let count = visited.map_or(count.clone(), |index| format!("{} of {count}", grouped(index + 1)));
    let right = rect.right_center() - vec2(8.0, 0.0);
    let count = ui.painter().text(right, Align2::RIGHT_CENTER, count, FontId::proportional(14.0), palette.text);
    let painter = ui.painter().with_clip_rect(rect.with_max_x(count.left() - 6.0));
    let left = rect.left_center() + vec2(60.0, 0.0);
    painter.text(left, Align2::LEFT_BOTTOM, entry.title(), FontId::proportional(14.0), palette.text);
    painter.text(left + vec2(0.0, 2.0), Align2::LEFT_TOP, &entry.kind, FontId::proportional(12.0), palette.weak);
    let hint = format!("{}\nClick to see it", entry.apgcode.as_deref().unwrap_or(&entry.kind));
    response.context_menu(|ui| {
        if let Some(apgcode) = &entry.apgcode
            && ui.button("Copy apgcode").clicked()
        {
            ui.ctx().copy_text(apgcode.clone());
        }
    });
    response.on_hover_text(hint).clicked()
}
