//! The theme, and the few widgets that every panel and dialog shares.

mod buttons;
mod colours;
mod columns;
mod fields;
mod fonts;
mod joins;
mod linked_text;
mod modal;
mod points;
mod text;
pub mod theme;
mod waiting;

pub use buttons::{
    BUTTON_HEIGHT, Face, ICON_BUTTON, Look, bare_icon_button, button, icon_button, segmented, text_button,
};
pub use colours::colour_choices;
pub use columns::{column_width, most_columns};
pub use fields::{captioned, focus_if_free, group, number_field, progress_bar, row_label, slider, text_field};
pub use fonts::bold;
pub use joins::paint_joins;
pub use linked_text::LinkedText;
pub use modal::{NoReply, Reply, ask, button_row, choices, dialog};
pub use points::{from_count, to_count, to_f32};
pub use text::{cell_in_words, sentence};
pub use theme::{Palette, RADIUS, card, color, palette};
pub use waiting::Waiting;
