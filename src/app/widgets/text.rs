//! Formats messages and cell positions for display.

use crate::life::numbers::grouped;
use crate::life::{Point, Topology};

/// Returns `message` as a sentence, with a capital letter and a full stop.
pub fn sentence(message: impl std::fmt::Display) -> String {
    let message = message.to_string();
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Describes the position of `cell`. A bounded grid uses row and column, as a programming course would, and any other
/// world uses x and y.
pub fn cell_in_words(cell: Point, topology: Topology) -> String {
    match topology.size() {
        Some(_) => format!("row {}, column {}", cell.y, cell.x),
        None => format!("x {}, y {}", grouped(cell.x), grouped(cell.y)),
    }
}
