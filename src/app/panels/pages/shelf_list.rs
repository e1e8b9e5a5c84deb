//! The list that narrows the Library to one shelf. A shelf is a titled group of patterns.

use egui::{Align, Button, ComboBox, Layout, Ui};

use super::shelf_item::Shelf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ShelfChoice {
    #[default]
    All,
    /// The built-in shelf with this index.
    Shelf(usize),
    Folders,
}

impl ShelfChoice {
    /// Returns whether `part` of the Library is shown under this choice.
    pub fn shows(self, part: Self) -> bool {
        self == Self::All || self == part
    }

    fn title(self, shelves: &[Shelf]) -> &str {
        match self {
            Self::All => "All shelves",
            Self::Shelf(index) => shelves.get(index).map_or("", |shelf| &shelf.title),
            Self::Folders => "My folders",
        }
    }
}

/// Shows a row for each shelf, and returns whether one of them was pressed.
pub fn show_rows(ui: &mut Ui, chosen: &mut ShelfChoice, shelves: &[Shelf]) -> bool {
    let built_in = (0..shelves.len()).map(ShelfChoice::Shelf);
    let mut is_pressed = false;
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for choice in [ShelfChoice::All].into_iter().chain(built_in).chain([ShelfChoice::Folders]) {
            let title = choice.title(shelves);
            if ui.add(Button::selectable(choice == *chosen, title)).accessible_name(format!("Shelf: {title}")).clicked()
            {
                *chosen = choice;
                is_pressed = true;
            }
        }
    });
    is_pressed
}

/// Shows the rows in a drop-down list, and returns whether one of them was pressed.
pub fn show_drop_down(ui: &mut Ui, chosen: &mut ShelfChoice, shelves: &[Shelf]) -> bool {
    let list = ComboBox::from_id_salt("shelves").selected_text(chosen.title(shelves));
    let shown = list.width(ui.available_width()).height(480.0).show_ui(ui, |ui| show_rows(ui, chosen, shelves));
    shown.response.accessible_name("Shelves");
    shown.inner == Some(true)
}
