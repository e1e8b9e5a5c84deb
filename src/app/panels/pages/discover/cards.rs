//! Draws a search's finds as a grid of cards. A card's picture runs while the pointer is over it, and a click opens it.

use egui::{Label, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::app::commands::{Action, Discovery};
use crate::app::panels::pages::context::PageContext;
use crate::app::panels::pages::thumbnail;
use crate::app::widgets::{Face, Look, button, column_width, most_columns};
use crate::document::Source;
use crate::formats::{Contents, Notes};
use crate::life::{Cells, WorldState};

const LEAST_WIDTH: f32 = 190.0;
const PICTURE_HEIGHT: f32 = 120.0;
const CARD_HEIGHT: f32 = PICTURE_HEIGHT + 78.0;

/// The way in which a find can be put into the active world.
pub enum Placing {
    /// The find follows the pointer, as a paste does.
    Stamp,
    /// These cells are added where they lie, in the world that the search started from.
    InPlace(Cells),
    /// The find needs a rule of its own, or its place in the world is taken, so it can only be opened.
    Never,
}

pub struct FindCard {
    pub title: String,
    pub caption: String,
    /// The world that the card opens.
    pub start: WorldState,
    /// The picture to show while the card is at rest, if that is not `start`.
    pub cover: Option<WorldState>,
    /// The name and the comments of the opened world.
    pub notes: Notes,
    pub placing: Placing,
}

pub struct CardGrid<'a, 'b> {
    pub page: &'a mut PageContext<'b>,
    pub search: Discovery,
    /// Whether the active world is still the one that the search started from.
    pub is_at_origin: bool,
    /// Whether the pointer is on one of the cards that have been drawn.
    pub is_pointed_at: bool,
}

impl CardGrid<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cards: &[FindCard]) {
        let columns = most_columns(ui, LEAST_WIDTH);
        let size = vec2(column_width(ui, columns), CARD_HEIGHT);
        let pitch = size.x + ui.spacing().item_spacing.x;
        for (row, first) in cards.chunks(columns).zip((1..).step_by(columns)) {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), size.y));
            // The rows next to those in view are built too, so that Tab can move on to them.
            if ui.clip_rect().expand(size.y).intersects(rect) {
                let mut place = Rect::from_min_size(rect.min, size);
                for (card, number) in row.iter().zip(first..) {
                    self.card(&mut ui.new_child(UiBuilder::new().id_salt(number).max_rect(place)), card, number);
                    place = place.translate(vec2(pitch, 0.0));
                }
            }
        }
    }

    fn card(&mut self, ui: &mut Ui, card: &FindCard, number: usize) {
        self.is_pointed_at |= ui.rect_contains_pointer(ui.max_rect());
        ui.spacing_mut().item_spacing.y = 2.0;
        let picture = ui.allocate_response(vec2(ui.available_width(), PICTURE_HEIGHT), Sense::click());
        picture.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open find {number}: {}", card.title)));
        if picture.gained_focus() {
            ui.scroll_to_rect(ui.max_rect(), None);
        }
        let is_lit = thumbnail::is_lit(&picture);
        let shown = card.cover.as_ref().filter(|_| !is_lit).unwrap_or(&card.start);
        thumbnail::paint_frame(ui, &picture);
        thumbnail::paint_cells(ui, self.page, &picture, shown, is_lit);
        if picture.on_hover_text(format!("{}\nClick to open it in a tab.", card.notes.comments)).clicked() {
            let source = Source { state: card.start.clone(), notes: card.notes.clone(), ..Source::default() };
            self.page.controls.push(Action::OpenFind(self.search, Box::new(source)));
        }
        ui.add(Label::new(&card.title).truncate());
        ui.add(Label::new(RichText::new(&card.caption).small().weak()).truncate());
        let mut offer = |label: &str| {
            let response = button(ui, Face::new(label, Look::Plain), vec2(0.0, 24.0));
            response.accessible_name(format!("{label}: find {number}")).clicked()
        };
        match &card.placing {
            Placing::Stamp if offer("Stamp") => {
                self.page.controls.push(Action::Place(Box::new(Contents::from(card.start.clone()))));
            }
            Placing::InPlace(cells) if self.is_at_origin && offer("Add to the world") => {
                self.page.controls.push(Action::AddInPlace(cells.clone()));
            }
            Placing::Stamp | Placing::InPlace(_) | Placing::Never => {}
        }
    }
}
