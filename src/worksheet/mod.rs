//! Makes worksheets: puzzles to work out by pencil, with an answer key, as a PDF.
//!
//! A *puzzle* is a small world and its next few generations, which the worksheet calls *steps*.
//!
//! | Stage | File |
//! |---|---|
//! | Work out a puzzle, or say why a world cannot be one | `puzzle.rs`, `random.rs`, `refusal.rs` |
//! | Put the words and grids on pages | `layout.rs`, `wording.rs`, `grids.rs`, `page.rs` |
//! | Turn text into glyphs | `typesetter.rs`, `faces.rs` |
//! | Write the file | `pdf.rs`, `pdf_fonts.rs` |

mod faces;
mod grids;
mod layout;
mod page;
mod pdf;
mod pdf_fonts;
mod puzzle;
mod random;
mod refusal;
mod typesetter;
mod wording;

pub use layout::{DEFAULT_TITLE, Printout, Worksheet};
pub use page::{Ink, Paper, PaperPage, Shape, Weight};
pub use puzzle::{DEFAULT_STEPS, LONGEST_SIDE, MOST_PUZZLES, MOST_STEPS, Puzzle, check_rule};
pub use random::{DEFAULT_SIDE, RandomPuzzles, SHORTEST_SIDE};
