//! Messages as the window shows them.

use crate::life::numbers::grouped;
use crate::life::{Point, Topology};

/// A message as a sentence: capitalised, with a full stop.
pub fn sentence(message: impl std::fmt::Display) -> String {
    let message = message.to_string();
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// By row and column on a grid, as a course would say it.
pub fn cell_in_words(cell: Point, topology: Topology) -> String {
    match topology.size() {
        Some(_) => format!("row {}, column {}", cell.y, cell.x),
        None => format!("x {}, y {}", grouped(cell.x), grouped(cell.y)),
    }
}
