//! The Script page's short list of the functions that a script can call. `docs/scripts.md` has the details.

use egui::{FontId, RichText, Ui};

use crate::app::widgets::palette;

const FUNCTIONS: [(&str, &str); 20] = [
    ("cell.row, cell.column", "Where this cell is; also cell.y and cell.x"),
    ("cell.neighbours, cell.state", "Its live neighbours, and its state"),
    ("get_cell(x, y)", "Whether the cell in column x, row y is alive"),
    ("set_cell(x, y, alive)", "Makes it alive (true) or dead (false)"),
    ("cell_state(x, y)", "Its state, under a rule with more than two"),
    ("set_cell_state(x, y, state)", "Gives it that state"),
    ("ask_cells(|cell| …)", "Does something for each live cell"),
    ("step(), step(n)", "Goes forward one generation, or n"),
    ("population()", "How many cells are alive"),
    ("generation()", "Which generation this is"),
    ("clear()", "Removes every cell"),
    ("place(what, x, y)", "Adds a Library pattern by name, or RLE"),
    ("bounds(), grid(), selection()", "Each has left, top, right, bottom, width and height"),
    ("random(), random(low, high)", "A fraction under 1, or a whole number"),
    ("seed(n)", "Makes the random numbers repeat"),
    ("rule(), set_rule(text)", "The rule, such as B3/S23"),
    ("verdict()", "What becomes of it: kind, period, generation, text"),
    ("census()", "A list of objects: name, apgcode, period, count"),
    ("rle()", "The cells as text, which place() takes"),
    ("print(value)", "Writes a line under the code"),
];

pub fn show(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (call, meaning) in FUNCTIONS {
        ui.label(RichText::new(call).font(FontId::monospace(12.0)).color(palette(ui.ctx()).accent));
        ui.label(RichText::new(meaning).size(13.0));
        ui.add_space(7.0);
    }
}
