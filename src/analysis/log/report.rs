//! The result of checking one log, and the words in which it is reported.
//!
//! A log is a Life program's console output. A grid is one picture of the world in it, and a run is a series of grids
//! from one start.

use super::board::Board;
use super::mistakes::Diagnosis;
use crate::analysis::why::Why;
use crate::formats::drawing::Marks;
use crate::life::numbers::{counted, grouped, listed};
use crate::life::{Edges, Pattern, Point, WorldState};

/// A summary names at most this many lines at which another run starts.
const MOST_RESTARTS_LISTED: usize = 20;
const MOST_CELLS_LISTED: usize = 10;

#[derive(Clone, Debug)]
pub struct LogReport {
    /// The number of grids that were printed, including repeats.
    pub grids: usize,
    /// The number of grids that were checked against the one before them.
    pub steps: usize,
    /// The lines at which another run begins.
    pub restarts: Vec<usize>,
    /// The kinds of edge that fit the whole log.
    pub edges: Vec<Edges>,
    /// The first grid.
    pub first: Board,
    /// The characters that were read as live and dead cells.
    pub marks: Marks,
    pub outcome: LogOutcome,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum LogOutcome {
    /// Every grid is right. `untested` lists the mistakes that would have passed too.
    Right {
        untested: Vec<Diagnosis>,
    },
    /// Every grid is right, but there are too few.
    StopsEarly {
        generations: usize,
        wanted: usize,
        /// The line at which the program reports an error, if it does.
        crash: Option<usize>,
    },
    Wrong(Box<Fault>),
}

/// How well a log did. The grades run from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Right,
    /// Nothing is wrong, but something was not tested or had to be assumed.
    RightSoFar,
    Wrong,
    Unread,
}

/// The first grid that is wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The wrong grid's generation, counted from its run's first grid.
    pub generation: usize,
    pub line: usize,
    /// The edges by which the grid was judged. This is `None` if the starting grid is wrong.
    pub edges: Option<Edges>,
    /// The generation before the wrong one, if it was printed.
    pub before: Option<WorldState>,
    /// The grid that the program printed.
    pub theirs: WorldState,
    /// The grid that the program should have printed.
    pub right: WorldState,
    pub diagnosis: Option<Diagnosis>,
    /// A second mistake, if it takes two to explain the grid.
    pub also: Option<Diagnosis>,
    pub advice: String,
}

impl Fault {
    /// Says whether `cell` should be alive or dead, and why.
    pub fn explain(&self, cell: Point) -> String {
        let is_alive = self.right.alive().contains(cell);
        let verb = if self.theirs.alive().contains(cell) == is_alive { "is rightly" } else { "should be" };
        let state = if is_alive { "alive" } else { "dead" };
        let why = self.before.as_ref().map_or(String::new(), |before| format!(" ({})", Why::of(before, cell).reason));
        format!("Row {}, column {} {verb} {state}{why}", cell.y, cell.x)
    }

    /// Returns the cells that differ, in reading order, each with whether it should be alive.
    pub fn cells(&self) -> Vec<(Point, bool)> {
        let mut cells: Vec<_> = self.wrong().cells().map(|cell| (cell, self.right.alive().contains(cell))).collect();
        cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        cells
    }

    pub fn wrong(&self) -> Pattern {
        self.theirs.cells.unlike(&self.right.cells)
    }
}

impl LogReport {
    pub fn fault(&self) -> Option<&Fault> {
        if let LogOutcome::Wrong(fault) = &self.outcome { Some(fault) } else { None }
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.outcome, LogOutcome::StopsEarly { crash: Some(_), .. })
    }

    pub fn untested(&self) -> &[Diagnosis] {
        if let LogOutcome::Right { untested } = &self.outcome { untested } else { &[] }
    }

    pub fn grade(&self) -> Grade {
        match &self.outcome {
            LogOutcome::Right { untested } if untested.is_empty() && self.warnings.is_empty() => Grade::Right,
            LogOutcome::Right { .. } => Grade::RightSoFar,
            LogOutcome::StopsEarly { .. } | LogOutcome::Wrong(_) => Grade::Wrong,
        }
    }

    /// Returns the first generation that is wrong or missing.
    pub fn generation(&self) -> Option<usize> {
        match &self.outcome {
            LogOutcome::Right { .. } => None,
            LogOutcome::StopsEarly { generations, .. } => Some(generations + 1),
            LogOutcome::Wrong(fault) => Some(fault.generation),
        }
    }

    pub fn diagnosis(&self) -> Option<Diagnosis> {
        match &self.outcome {
            LogOutcome::Right { .. } => None,
            LogOutcome::StopsEarly { .. } => Some(Diagnosis::StopsEarly),
            LogOutcome::Wrong(fault) => fault.diagnosis,
        }
    }

    pub fn also(&self) -> Option<Diagnosis> {
        self.fault()?.also
    }

    /// Sums up the outcome in a sentence or two.
    pub fn summary(&self) -> String {
        match &self.outcome {
            LogOutcome::Right { .. } => {
                let lines = self.restarts.iter().take(MOST_RESTARTS_LISTED);
                let restarts = match self.restarts.len() {
                    0 => String::new(),
                    _ => format!(" Another run starts at line {}.", listed(lines, "and")),
                };
                let edges = self.edges_in_words();
                format!("All {} grids are right, with {edges} edges.{restarts}", grouped(self.grids))
            }
            LogOutcome::StopsEarly { generations, wanted, crash: Some(line) } => {
                format!(
                    "The program crashed at line {line} of the log, after {} of {}.",
                    grouped(generations),
                    counted(wanted, "step")
                )
            }
            LogOutcome::StopsEarly { generations, wanted, crash: None } => {
                format!("The log is right, but it stops after {} of {}.", grouped(generations), counted(wanted, "step"))
            }
            LogOutcome::Wrong(fault) => format!(
                "Generation {} (line {}) is the first that is wrong{}: it differs in {}.",
                fault.generation,
                fault.line,
                fault.edges.map_or(String::new(), |edges| format!(", with {edges} edges")),
                match fault.wrong().population() {
                    0 => "size".into(),
                    count => counted(count, "cell"),
                }
            ),
        }
    }

    /// Says how to fix a wrong program, or which mistakes a right log leaves untested.
    pub fn advice(&self) -> Option<String> {
        let untested = self.untested();
        let titles = || listed(untested.iter().map(|diagnosis| diagnosis.title()), "or");
        match &self.outcome {
            LogOutcome::Wrong(fault) => Some(fault.advice.clone()),
            LogOutcome::StopsEarly { .. } => None,
            LogOutcome::Right { .. } => {
                Some(format!("Right so far, but {}. A program that {} would pass too.", self.why_untested()?, titles()))
            }
        }
    }

    /// Returns the chief reason why a right log leaves mistakes untested.
    fn why_untested(&self) -> Option<&'static str> {
        let untested = self.untested();
        Some(match untested.first()? {
            Diagnosis::NeverAdvances => "no cell ever changed",
            _ if untested.contains(&Diagnosis::WrongEdges) && self.edges.len() > 2 => "the edges never mattered",
            first if first.is_about_edges() && *first != Diagnosis::WrongModulus => "not every edge mattered",
            Diagnosis::WrongModulus | Diagnosis::Swapped if self.first.rows() == self.first.columns() => {
                "the grid is square"
            }
            _ => "the pattern is too simple to show every mistake",
        })
    }

    /// Gives the reason for the grade in a few words, for a table.
    pub fn reason(&self) -> String {
        match (self.diagnosis(), self.also(), self.warnings.first()) {
            (Some(diagnosis), Some(also), _) => format!("{} and {}", diagnosis.title(), also.title()),
            (Some(diagnosis), None, _) => diagnosis.title().into(),
            _ if self.fault().is_some() => "no usual mistake".into(),
            (None, _, Some(warning)) => warning.clone(),
            (None, _, None) => self.why_untested().unwrap_or_default().into(),
        }
    }

    /// Returns the lines of the whole report. The last one says how the log was read.
    pub fn in_full(&self) -> Vec<String> {
        let mut lines = vec![self.summary()];
        lines.extend(self.advice());
        if let Some(fault) = self.fault() {
            let cells = fault.cells().into_iter().take(MOST_CELLS_LISTED);
            lines.extend(cells.map(|(cell, _)| format!("  {}", fault.explain(cell))));
        }
        lines.push(self.how_it_was_read());
        lines
    }

    pub fn edges_in_words(&self) -> String {
        listed(self.edges.iter().map(|edges| edges.name()), "or")
    }

    pub fn how_it_was_read(&self) -> String {
        format!("Read as {} of {}, with {}.", counted(self.grids, "grid"), self.first.shape_in_words(), self.marks)
    }
}
