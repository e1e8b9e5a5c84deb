//! The Script page's short list of the functions that a script can call. `docs/scripts.md` has the details.

use egui::{FontId, RichText, Ui};

use crate::app::widgets::{bold, palette};

/// A way to call a function, and what that does.
type Function = (&'static str, &'static str);

const WORLD: &[Function] = &[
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
    ("state_count()", "How many states the rule has"),
    ("verdict()", "What becomes of it: kind, period, generation, text"),
    ("census()", "A list of objects: name, apgcode, period, count"),
    ("rle()", "The cells as text, which place() takes"),
    ("print(value)", "Writes a line under the code"),
];

const PATTERNS: &[Function] = &[
    ("pattern(what)", "A Library pattern, RLE or a rectangle of the world"),
    ("rect(left, top, width, height)", "A rectangle"),
    ("world_pattern(), selected_pattern()", "All the cells, or the selected ones"),
    ("clipboard_pattern()", "The cells on the clipboard"),
    ("soup(width, height)", "Random cells"),
    ("p.moved(dx, dy), p.at(x, y)", "A copy in another place"),
    ("p.turned(n)", "A copy, turned clockwise n times"),
    ("p.flipped_x(), p.flipped_y()", "A mirror image"),
    ("p.evolved(n)", "The pattern n generations later"),
    ("a + b, a - b, a & b, a ^ b", "Cells in either, only a, both, or just one"),
    ("p.population(), p.verdict(), …", "What those functions say of the world"),
    ("p.cells()", "A list of its live cells"),
    ("p.synthesis()", "Gliders that make it, or ()"),
    ("p.catches(still_life)", "A list of places where the still life changes it"),
    ("p.rule_range()", "The min and max rules in which it works"),
    ("p.nearby_rules(n)", "A list of finds from n rules in which it works"),
    ("place(p), place(p, x, y, mode)", "Pastes it, as \"or\", \"xor\", \"and\" or \"copy\""),
];

const WINDOW: &[Function] = &[
    ("ask_text(prompt, suggestion)", "Waits for a line of text"),
    ("ask_click(prompt)", "Waits for a click, which has x and y"),
    ("set_selection(what)", "Selects a rectangle, or a pattern's cells"),
    ("view(), set_view(rectangle)", "The cells that are in view"),
    ("set_clipboard(p)", "Copies a pattern"),
    ("open_tab(p, name)", "Opens a pattern in a new tab"),
];

pub fn show(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (heading, functions) in [("The world", WORLD), ("Patterns", PATTERNS), ("The window", WINDOW)] {
        ui.label(RichText::new(heading).font(bold(14.0)));
        ui.add_space(5.0);
        for &(call, meaning) in functions {
            ui.label(RichText::new(call).font(FontId::monospace(12.0)).color(palette(ui.ctx()).accent));
            ui.label(RichText::new(meaning).size(13.0));
            ui.add_space(7.0);
        }
    }
}
