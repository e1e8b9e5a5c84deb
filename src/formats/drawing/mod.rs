//! The one reader of text that has no format's own header: a drawing of cells, or a list of pairs of numbers.
//!
//! Reading has two steps. [`find_layout`] looks at the whole text and proposes a [`Layout`], which is plain data that
//! the user's [`Choices`] can overrule. [`read_cells`] then reads the cells with it, and mends a typist's slips.
//!
//! To find a drawing, `sheet` takes out terminal codes, and `survey` tries every likely pair of marks to get a
//! [`Style`] of row. In a starting file, `rows` finds the lines in that style, and `fitting` holds them to the numbers
//! in the `heading`, or else `measuring` gives them their own size. `belief` rejects lines that only look like rows,
//! and `refusals` explains a text with no cells. `analysis::log` reads logs with the same survey and styles.
//!
//! These modules share a few terms:
//!
//! - A *starting file* holds one pattern, whereas a *log* is a program's output with a grid for each generation.
//! - A *mark* is the text that stands for a dead or a live cell. A *stray* is anything else in a cell's place.
//! - A *frame* is what a row has besides its cells, such as the bars in `|.X.|`.
//! - A *course's* grid is the form that programming courses hand out: two sizes, and then rows such as `-X-`.

mod belief;
mod cells;
mod choices;
mod cut;
mod fitting;
mod heading;
mod lattice;
mod layout;
mod lists;
mod marks;
mod measuring;
mod pair_digest;
mod pairs;
mod prose;
mod refusals;
mod rows;
mod sheet;
mod start;
mod style;
mod survey;

pub use cells::read_cells;
pub use choices::Choices;
pub use heading::has_numbers;
pub use layout::{DrawingExtent, Form, Layout};
pub use marks::Marks;
pub use prose::is_comment;
pub use start::{find_layout, starting_sheet};
#[cfg(feature = "program")]
pub use {
    choices::LayoutKind,
    cut::are_consecutive,
    lattice::Outline,
    layout::{Drawing, Flow, Order},
    marks::{ChosenMarks, OtherMarks, is_gap, is_structure},
    prose::{has_words, is_banner, is_cell_like, is_ruler},
    sheet::{Sheet, SheetLine},
    style::{DrawnRow, Style},
    survey::{Purpose, survey},
};
