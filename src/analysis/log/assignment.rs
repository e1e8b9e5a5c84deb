//! The requirements that a log is checked against.
//!
//! A log is the console output of a student's Life program, and a grid is one picture of the world in it.

use std::path::{Path, PathBuf};

use super::board::Board;
use super::class::files_in;
use super::kit::is_kit_start;
use crate::formats::ReadError;
use crate::formats::drawing::Choices;
use crate::life::{Edges, Rule, Size, WorldState};

/// The most cells that the starting grids may have together.
const LARGEST_START: u64 = 64 << 20;
const MOST_STARTS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// The edges that the program should have. If this is `None`, any kind will do.
    pub edges: Option<Edges>,
    /// The starting grids. A log's first grid must be one of them, unless the list is empty.
    pub starts: Vec<WorldState>,
    /// The fewest generations that the log must show.
    pub steps: Option<usize>,
    /// The user's choices of how to read the log's text, such as the characters for cells and the size of a grid.
    pub layout: Choices,
}

impl Assignment {
    /// Returns the starting grids as boards, or an error if the assignment is not one that can be checked.
    pub(super) fn start_boards(&self) -> Result<Vec<Board>, ReadError> {
        let is_life_on_a_grid =
            |start: &WorldState| start.rule == Rule::LIFE && Edges::BOUNDED.contains(&start.topology.edges());
        if self.edges == Some(Edges::Unlimited) || !self.starts.iter().all(is_life_on_a_grid) {
            return Err(ReadError::new("a log is checked against Conway's Life on a bounded grid"));
        }
        if self.starts.iter().filter_map(|start| start.topology.size()).map(Size::cells).sum::<u64>() > LARGEST_START {
            return Err(ReadError::new("the starting grid is larger than any log can be"));
        }
        Ok(self.starts.iter().filter_map(Board::of_state).collect())
    }
}

/// Returns the starting files that `path` stands for. A file stands for itself, a test kit's folder for its starting
/// grids, and any other folder for all its files.
pub fn start_files(path: &Path) -> Result<Vec<PathBuf>, ReadError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = files_in(path)?;
    if files.iter().any(|file| is_kit_start(file)) {
        files.retain(|file| is_kit_start(file));
    }
    match files.len() {
        0 => Err(ReadError::new("the folder has no starting grids")),
        1..=MOST_STARTS => Ok(files),
        _ => Err(ReadError::new(format_args!("the folder has more than the limit of {MOST_STARTS} starting grids"))),
    }
}
