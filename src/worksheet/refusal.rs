//! The reasons why a world cannot go on a worksheet.

use crate::life::numbers::{counted, grouped};
use crate::life::{Edges, Error, Rule, Size};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a worksheet shows only live and dead cells, and this world's rule has {} states", .0.states())]
    ManyStates(Rule),
    #[error("a worksheet shows only live and dead cells, and this world has walls too")]
    Walls,
    #[error("a worksheet's rule counts the nearest neighbours, and this world's rule looks further away")]
    LongReach,
    #[error("a worksheet's cells are squares, and this world's cells are triangles")]
    Triangles,
    #[error("a worksheet gives its rule in words, and this world's rule is a table in a rule file")]
    RuleFile,
    #[error("a worksheet's rule only counts neighbours, and under this world's rule it matters where they lie")]
    NotByCounting,
    #[error("empty space comes alive under this world's rule, which a worksheet cannot show")]
    LiveBackground,
    #[error("a worksheet explains dead, wrap, mirror and unlimited edges, and this world's edges are {0}")]
    UnusualEdges(Edges),
    #[error("this world has no live cells")]
    Empty,
    #[error("this grid has {size}, and at most {most} a side fit on paper")]
    GridTooLarge { size: Size, most: u8 },
    #[error(
        "this grid has {size}, and at most {most} a side fit on paper; with unlimited edges, only the part \
        round the pattern is printed"
    )]
    GridTooRoomy { size: Size, most: u8 },
    /// The figures are for the steps up to the first one that does not fit.
    #[error(
        "with room for {}, this pattern needs at least {} rows × {} columns, and at most {most} a side fit on paper",
        counted(steps, "step"),
        grouped(rows),
        grouped(columns)
    )]
    PatternTooLarge { steps: u8, rows: u64, columns: u64, most: u8 },
    #[error("a random puzzle needs at least {least} cells a side")]
    TooSmallForRandom { least: u8 },
    #[error(
        "under this rule, Petri found no new random start that stays alive and keeps changing for {}",
        counted(steps, "step")
    )]
    NothingLively { steps: u8 },
    #[error("a worksheet holds at most {most} puzzles")]
    TooManyPuzzles { most: u8 },
    #[error("a worksheet needs at least one puzzle")]
    NoPuzzles,
    #[error("a font that is built into Petri cannot be read")]
    UnreadableFont,
    #[error(transparent)]
    Stopped(#[from] Error),
}
