//! The row of small buttons, called chips, that narrows the Library to one shelf. A shelf is a titled group of
//! patterns.

use egui::{Button, RichText, Ui, vec2};

use super::shelf_item::Shelf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Chip {
    #[default]
    All,
    /// The built-in shelf with this index.
    Shelf(usize),
    Folders,
}

impl Chip {
    /// Returns whether the Library shows the patterns of `part` while this chip is chosen.
    pub fn shows(self, part: Self) -> bool {
        self == Self::All || self == part
    }
}

/// Shows the chips, and returns whether one of them was pressed.
pub fn show(ui: &mut Ui, chosen: &mut Chip, shelves: &[Shelf]) -> bool {
    let of_shelves = shelves.iter().enumerate().map(|(index, shelf)| (Chip::Shelf(index), shelf.title.as_str()));
    let chips = [(Chip::All, "All")].into_iter().chain(of_shelves).chain([(Chip::Folders, "My folders")]);
    let mut is_pressed = false;
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(4.0, 4.0);
        spacing.button_padding = vec2(7.0, 2.0);
        spacing.interact_size.y = 22.0;
        ui.horizontal_wrapped(|ui| {
            for (chip, title) in chips {
                let button = Button::new(RichText::new(title).small()).selected(chip == *chosen).corner_radius(11);
                if ui
                    .add(button.wrap_mode(egui::TextWrapMode::Extend))
                    .accessible_name(format!("Shelf: {title}"))
                    .clicked()
                {
                    *chosen = chip;
                    is_pressed = true;
                }
            }
        });
    });
    is_pressed
}
