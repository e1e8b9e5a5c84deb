//! The error that operations on a world return.

use super::numbers::grouped;

/// Why a world could not be changed or advanced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cell would lie further than 2^62 from the origin.
    #[error("the pattern would pass the coordinate limit, 2^62 cells from the origin")]
    CoordinateLimit,
    /// The generation counter would pass `u128::MAX`.
    #[error("the generation would pass its limit of 2^128 - 1")]
    GenerationLimit,
    /// A cell was set outside a bounded world.
    #[error("the cell at x {x}, y {y} is outside the grid")]
    #[non_exhaustive]
    OutsideGrid {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
    },
    /// A grid's side would be 0, or longer than 65,536.
    #[error(
        "a grid of {} rows and {} columns is outside the size limit of 1 to 65,536 a side",
        grouped(*rows), grouped(*columns)
    )]
    #[non_exhaustive]
    GridSize {
        /// The rows asked for.
        rows: u64,
        /// The columns asked for.
        columns: u64,
    },
    /// A cell was given a state that the rule does not have.
    #[error("the rule has no state {state}; its states are 0 to {last}")]
    #[non_exhaustive]
    NoSuchState {
        /// The state asked for.
        state: i64,
        /// The rule's highest state.
        last: u8,
    },
    /// A Larger than Life rule was to run in a world that is too small for it, or whose edges it does not support.
    #[error("this rule needs an unlimited world, or dead or wrap edges and at least {least_side} cells a side")]
    #[non_exhaustive]
    UnfitWorld {
        /// The shortest side that a grid may have.
        least_side: u64,
    },
    /// The work does not fit the memory budget.
    #[error("the pattern needs more than the memory budget of {} MiB", grouped(*budget_mib))]
    #[non_exhaustive]
    OutOfMemory {
        /// The budget, in MiB.
        budget_mib: u64,
    },
    /// The work was cancelled. Only the program can cancel work, so a user of the library never sees this.
    #[doc(hidden)]
    #[error("cancelled")]
    Cancelled,
}
