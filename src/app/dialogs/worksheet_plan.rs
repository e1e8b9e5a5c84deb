//! Works out the worksheet that the choices in its dialog lead to. This runs off the window's thread.

use std::sync::Arc;

use crate::app::widgets::sentence;
use crate::life::{Edges, Progress, Rule, Size, WorldState};
use crate::worksheet::{Paper, Printout, Puzzle, RandomPuzzles, Worksheet};

/// An open tab, which the dialog offers as a puzzle.
pub struct PuzzleTab {
    /// The tab's name in the dialog.
    pub label: String,
    /// The puzzle's name on paper.
    pub name: String,
    pub state: WorldState,
}

#[derive(Clone, PartialEq, Eq)]
pub struct WorksheetChoices {
    pub title: String,
    /// Whether each tab is ticked. A tab that cannot be a puzzle is left out, even if it is ticked.
    pub ticked: Vec<bool>,
    pub random_count: u8,
    pub random_side: u8,
    pub random_rule: Rule,
    pub random_edges: Edges,
    pub seed: u64,
    pub steps: u8,
    pub paper: Paper,
    pub has_key: bool,
}

pub struct WorksheetPlan {
    /// The reason why each tab cannot be a puzzle, if there is one.
    pub obstacles: Vec<Option<String>>,
    pub printout: Result<Arc<Printout>, String>,
}

impl WorksheetChoices {
    pub fn plan(&self, tabs: &[PuzzleTab], progress: &Progress) -> WorksheetPlan {
        let mut obstacles = Vec::new();
        let mut puzzles = Vec::new();
        for (tab, &is_ticked) in tabs.iter().zip(&self.ticked) {
            let puzzle = Puzzle::new(tab.name.clone(), &tab.state, self.steps);
            obstacles.push(puzzle.as_ref().err().map(sentence));
            puzzles.extend(puzzle.ok().filter(|_| is_ticked));
        }
        WorksheetPlan { obstacles, printout: self.printout(puzzles, progress).map(Arc::new) }
    }

    fn printout(&self, mut puzzles: Vec<Puzzle>, progress: &Progress) -> Result<Printout, String> {
        let size = Size::new(self.random_side.into(), self.random_side.into()).map_err(sentence)?;
        let (count, seed) = (self.random_count, self.seed);
        let random = RandomPuzzles { count, seed, rule: self.random_rule, edges: self.random_edges, size };
        puzzles.extend(random.make(self.steps, progress).map_err(sentence)?);
        let seed = (count > 0).then_some(seed);
        let worksheet =
            Worksheet { title: self.title.clone(), paper: self.paper, puzzles, has_key: self.has_key, seed };
        worksheet.lay_out(progress).map_err(sentence)
    }
}
