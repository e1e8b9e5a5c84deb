use crate::formats::ReadError;
use crate::formats::printed::{Board, ChosenMarks};
use crate::life::{Edges, Rule, WorldState};

/// In cells.
const LARGEST_START: u64 = 64 << 20;

/// What a log is held to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// With none, any kind will do.
    pub edges: Option<Edges>,
    /// What the first grid must be.
    pub start: Option<WorldState>,
    /// The fewest generations that the log must show.
    pub steps: Option<usize>,
    pub marks: ChosenMarks,
}

impl Assignment {
    pub(super) fn start_board(&self) -> Result<Option<Board>, ReadError> {
        let is_life_on_a_grid =
            |start: &WorldState| start.rule == Rule::LIFE && Edges::BOUNDED.contains(&start.topology.edges());
        if self.edges == Some(Edges::Unlimited) || self.start.as_ref().is_some_and(|start| !is_life_on_a_grid(start)) {
            return Err(ReadError::new("a log is checked against Conway's Life on a bounded grid"));
        }
        if self.start.as_ref().and_then(|start| start.topology.size()).is_some_and(|size| size.cells() > LARGEST_START)
        {
            return Err(ReadError::new("the starting grid is larger than any log can be"));
        }
        Ok(self.start.as_ref().and_then(Board::of_state))
    }
}
