//! The sentences of a worksheet, for a reader who has never met the Game of Life.

use super::puzzle::CountingRule;
use crate::analysis::Fate;
use crate::life::numbers::listed;
use crate::life::{Edges, Neighbourhood, Rule};

pub const TASK: &str = "Shade the cells that are alive after each step. All the cells change at once, so always count \
    in the previous grid, and never in the one that you are filling in.";

pub const KEY: &str = "Black cells are alive, and the marks show what happens to them in the next step. A cell with no \
    number has no live neighbours.";

/// Returns a name such as `Conway's Life (B3/S23)`.
pub fn rule_name(rule: Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), |name| format!("{name} ({rule})"))
}

pub fn cells(rule: CountingRule) -> String {
    let neighbours = match rule.neighbourhood {
        Neighbourhood::Moore => "the eight cells that touch it at a side or a corner",
        Neighbourhood::VonNeumann => "the four cells that touch it at a side",
        Neighbourhood::Hexagonal => {
            "six cells: the four that touch its sides, and the two at its top-left and bottom-right corners"
        }
    };
    format!(
        "Each square is a cell. A black cell is alive, and a white one is dead. A cell’s neighbours are {neighbours}."
    )
}

pub fn survival(rule: CountingRule) -> String {
    match neighbours(rule.counts.survival) {
        Some(neighbours) => format!("A live cell lives on if it has {neighbours}. Otherwise it dies."),
        None => "A live cell always dies.".into(),
    }
}

pub fn birth(rule: CountingRule) -> String {
    match neighbours(rule.counts.birth) {
        Some(neighbours) => format!("A dead cell is born if it has {neighbours}. Otherwise it stays dead."),
        None => "A dead cell always stays dead.".into(),
    }
}

/// Describes a set that has a bit for each count, such as `2 or 3 live neighbours`. An empty set gives `None`.
fn neighbours(set: u16) -> Option<String> {
    let counts: Vec<u32> = (0..=Neighbourhood::Moore.size()).filter(|count| set >> count & 1 == 1).collect();
    match counts.as_slice() {
        [] => None,
        [1] => Some("exactly 1 live neighbour".into()),
        [only] => Some(format!("exactly {only} live neighbours")),
        _ => Some(format!("{} live neighbours", listed(&counts, "or"))),
    }
}

/// Describes one of the everyday kinds of edge, which are the only ones that a puzzle can have.
pub fn edges(edges: Edges) -> &'static str {
    match edges {
        Edges::Wrap => {
            "The edges wrap round: the top row touches the bottom row, the left column touches the right column, and \
            so opposite corners touch too."
        }
        Edges::Mirror => {
            "The edges are mirrors: each place just outside the grid counts as a copy of the nearest cell inside it."
        }
        Edges::Unlimited => "The world has no edges, and the grid has room for every cell that will be born.",
        _ => "Everything outside the grid is dead, and stays dead.",
    }
}

/// Returns the count that the legend's sample of `fate` shows, or `None` if no cell has that fate under `rule`.
pub fn sample_count(rule: CountingRule, fate: Fate) -> Option<u32> {
    let set = match fate {
        Fate::LivesOn => rule.counts.survival,
        Fate::Dies => !rule.counts.survival,
        Fate::IsBorn | Fate::Changes => rule.counts.birth,
    };
    (1..=rule.neighbourhood.size()).chain([0]).find(|count| set >> count & 1 == 1)
}

/// Returns the caption of the grid that shows the world after `step` steps.
pub fn caption(step: u8) -> String {
    if step == 0 { "Start".into() } else { format!("After step {step}") }
}
