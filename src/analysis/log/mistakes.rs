//! The usual mistakes, each as a change to a right program.
//!
//! The programs are beginners' Life programs, and a log is what one prints. Thresholds are the neighbour counts for
//! birth and for survival.

use super::program::{
    BoardSide, BoardSides, CellsAround, FlatEnds, Leftover, NeighbourReach, RowColumn, Skipped, StudentProgram,
    TransposedAccess, UpdateOrder, Writes,
};
use crate::life::numbers::listed;
use crate::life::{Counts, Edges};

/// A cell has from 0 to 8 neighbours, so the thresholds for birth and for survival take this many bits each.
const COUNT_BITS: u32 = 9;
const COUNT_MASK: u32 = (1 << COUNT_BITS) - 1;

pub const SHARED_ROWS_HINT: &str =
    "In Python, [[0] * columns] * rows makes every row the same list, so use [[0] * columns for _ in range(rows)].";

/// One way in which a program can differ from a right one. `Mistake::advice` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    WrongEdges(Edges),
    InPlace(UpdateOrder),
    CountsItself,
    NoDiagonals,
    ShortRange,
    SharedRows(Writes),
    BorderSkipped(BoardSides, Leftover),
    EdgeIgnored(BoardSides),
    RowsRunTogether(FlatEnds),
    OneSidedWrap(BoardSides),
    WrongModulus(BoardSide, BoardSide),
    Swapped(Swap),
    WrongThresholds(Counts),
}

/// The place in a program where rows and columns are mixed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    /// The test for being inside the grid compares each index with the other side's length.
    Bounds,
    /// One loop runs to the other side's length, so only a square is updated.
    Loops(Leftover),
    /// The grid is read as `grid[column][row]`.
    Indices(TransposedAccess),
}

/// What is wrong with a log, in the terms that the user is shown. The order matters, because `is_about_stepping` and
/// `is_about_edges` test ranges of variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Diagnosis {
    NeverAdvances,
    SkipsGenerations,
    InPlace,
    CountsItself,
    NoDiagonals,
    ShortRange,
    SharedRows,
    WrongThresholds,
    WrongEdges,
    OneSidedWrap,
    BorderSkipped,
    EdgeIgnored,
    RowsRunTogether,
    WrongModulus,
    Swapped,
    WrongSize,
    WrongStart,
    StopsEarly,
}

impl Diagnosis {
    /// Returns the diagnosis's name in JSON.
    pub fn key(self) -> &'static str {
        let (key, _) = self.names();
        key
    }

    /// Says in a few words what the program does.
    pub fn title(self) -> &'static str {
        let (_, title) = self.names();
        title
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::NeverAdvances => ("never-advances", "never advances"),
            Self::SkipsGenerations => ("skips-generations", "skips generations"),
            Self::InPlace => ("in-place", "updates in place"),
            Self::CountsItself => ("counts-itself", "counts the cell itself"),
            Self::NoDiagonals => ("no-diagonals", "misses the diagonals"),
            Self::ShortRange => ("short-range", "counts only three neighbours"),
            Self::SharedRows => ("shared-rows", "uses one list for every row"),
            Self::WrongThresholds => ("wrong-thresholds", "has wrong thresholds"),
            Self::WrongEdges => ("wrong-edges", "has other edges"),
            Self::OneSidedWrap => ("one-sided-wrap", "wraps on some sides"),
            Self::BorderSkipped => ("border-skipped", "skips the border"),
            Self::EdgeIgnored => ("edge-ignored", "ignores an outer row"),
            Self::RowsRunTogether => ("rows-run-together", "runs rows together"),
            Self::WrongModulus => ("wrong-modulus", "wraps by the wrong side"),
            Self::Swapped => ("rows-columns-swapped", "swaps rows and columns"),
            Self::WrongSize => ("wrong-size", "changes the size"),
            Self::WrongStart => ("wrong-start", "has another start"),
            Self::StopsEarly => ("stops-early", "stops early"),
        }
    }

    /// Tells whether the diagnosis comes from replaying a mistake, and so also shows that the log was read rightly.
    pub fn is_about_stepping(self) -> bool {
        (Self::InPlace..=Self::Swapped).contains(&self)
    }

    pub fn is_about_edges(self) -> bool {
        (Self::WrongEdges..=Self::WrongModulus).contains(&self)
    }
}

/// Returns a mask with a bit set for each of `counts`.
fn bits(counts: impl IntoIterator<Item = u8>) -> u16 {
    counts.into_iter().fold(0, |bits, count| bits | 1 << count)
}

impl Mistake {
    /// The mistakes that show on nearly any grid, so that neither the test kit nor the `untested` list looks for them.
    pub const GLARING: [Self; 3] =
        [Self::ShortRange, Self::SharedRows(Writes::EveryCell), Self::SharedRows(Writes::LiveCells)];

    /// Returns the mistakes that a program meant to have `edges` can make on a grid of this shape, the likeliest first.
    pub fn usual(edges: Edges, (rows, columns): RowColumn) -> Vec<Self> {
        let leftovers = [Leftover::Kept, Leftover::Cleared];
        let mut all: Vec<Self> =
            [Edges::Dead, Edges::Wrap].into_iter().filter(|&other| other != edges).map(Self::WrongEdges).collect();
        all.extend([
            Self::InPlace(UpdateOrder::InPlaceByRows),
            Self::CountsItself,
            Self::NoDiagonals,
            Self::InPlace(UpdateOrder::InPlaceByColumns),
        ]);
        all.extend(
            [BoardSides::all(), BoardSides::LAST, BoardSides::FIRST]
                .into_iter()
                .flat_map(|sides| leftovers.map(|leftover| Self::BorderSkipped(sides, leftover))),
        );
        all.extend(
            [
                BoardSides::FIRST,
                BoardSides::LAST,
                BoardSides::all(),
                BoardSides::TOP,
                BoardSides::LEFT,
                BoardSides::BOTTOM,
                BoardSides::RIGHT,
            ]
            .map(Self::EdgeIgnored),
        );
        all.extend([BoardSides::FIRST, BoardSides::LAST].map(Self::OneSidedWrap));
        all.extend([FlatEnds::IndexChecked, FlatEnds::RowChecked, FlatEnds::Wrapped].map(Self::RowsRunTogether));
        all.extend(
            (1..BoardSides::all().bits())
                .map(BoardSides::from_bits_retain)
                .filter(|sides| ![BoardSides::FIRST, BoardSides::LAST].contains(sides))
                .map(Self::OneSidedWrap),
        );
        if edges == Edges::Wrap {
            let sides = [
                (BoardSide::Height, BoardSide::Height),
                (BoardSide::Width, BoardSide::Width),
                (BoardSide::Width, BoardSide::Height),
            ];
            all.extend(sides.map(|(for_rows, for_columns)| Self::WrongModulus(for_rows, for_columns)));
        } else if edges == Edges::Dead {
            all.push(Self::Swapped(Swap::Bounds));
        }
        all.extend(leftovers.map(|leftover| Self::Swapped(Swap::Loops(leftover))));
        if rows == columns {
            all.extend(
                [TransposedAccess::Everything, TransposedAccess::Neighbours]
                    .map(|part| Self::Swapped(Swap::Indices(part))),
            );
        }
        let Counts { birth, survival } = Counts::LIFE;
        let survivals = [bits([3]), bits([2]), bits(1..=3), bits(2..=4), bits(0..=3), bits(2..=8), 0];
        all.extend(survivals.map(|survival| Self::WrongThresholds(Counts { birth, survival })));
        let births = [bits(2..=3), bits([2]), bits(3..=8), 0];
        all.extend(births.map(|birth| Self::WrongThresholds(Counts { birth, survival })));
        all.push(Self::WrongThresholds(Counts { birth: bits(3..=8), survival: bits(2..=8) }));
        if edges != Edges::Mirror {
            all.push(Self::WrongEdges(Edges::Mirror));
        }
        all
    }

    /// Returns every way to add one neighbour count to Life's thresholds, or to take one away.
    pub fn with_one_count_wrong() -> impl Iterator<Item = Self> {
        (0..2 * COUNT_BITS).map(|bit| Self::toggling(1 << bit))
    }

    /// Returns the ways in which just one of the two loops over the grid can miss an outer row or column.
    pub fn with_one_loop_short() -> impl Iterator<Item = Self> {
        let leftovers = [Leftover::Kept, Leftover::Cleared];
        let sides = [BoardSides::BOTTOM, BoardSides::RIGHT, BoardSides::TOP, BoardSides::LEFT];
        sides.into_iter().flat_map(move |side| leftovers.map(|leftover| Self::BorderSkipped(side, leftover)))
    }

    pub fn with_two_counts_wrong() -> impl Iterator<Item = Self> {
        (0..2 * COUNT_BITS).flat_map(|one| (0..one).map(move |other| Self::toggling(1 << one | 1 << other)))
    }

    /// Returns Life's thresholds with the counts in `bits` toggled. The low nine bits are for birth, and the next nine
    /// for survival.
    fn toggling(bits: u32) -> Self {
        let [birth, survival] = [bits & COUNT_MASK, bits >> COUNT_BITS].map(|half| u16::try_from(half).unwrap_or(0));
        Self::WrongThresholds(Counts { birth: Counts::LIFE.birth ^ birth, survival: Counts::LIFE.survival ^ survival })
    }

    pub fn apply(self, mut program: StudentProgram) -> StudentProgram {
        match self {
            Self::WrongEdges(edges) => program.reach = NeighbourReach::Edges(edges),
            Self::InPlace(order) => program.order = order,
            Self::CountsItself => program.around = CellsAround::WithItself,
            Self::NoDiagonals => program.around = CellsAround::Four,
            Self::ShortRange => program.around = CellsAround::Three,
            Self::SharedRows(writes) => program.shared_rows = Some(writes),
            Self::BorderSkipped(sides, leftover) => program.skipped = Some((Skipped::Border(sides), leftover)),
            Self::EdgeIgnored(sides) => program.ignored = sides,
            Self::RowsRunTogether(ends) => program.reach = NeighbourReach::Flat(ends),
            Self::OneSidedWrap(sides) => program.reach = NeighbourReach::OneSided(sides),
            Self::WrongModulus(for_rows, for_columns) => program.reach = NeighbourReach::Modulo(for_rows, for_columns),
            Self::Swapped(Swap::Bounds) => program.reach = NeighbourReach::SwappedBounds,
            Self::Swapped(Swap::Loops(leftover)) => program.skipped = Some((Skipped::BeyondSquare, leftover)),
            Self::Swapped(Swap::Indices(part)) => program.transposed = Some(part),
            Self::WrongThresholds(thresholds) => program.thresholds = thresholds,
        }
        program
    }

    /// Tells whether one program can make both this mistake and `other`.
    pub fn goes_with(self, other: Self) -> bool {
        // Two mistakes clash if they set the same field, which shows as a result that depends on their order.
        let right = StudentProgram::right(Edges::Unlimited);
        let is_transposed = [self, other].iter().any(|mistake| matches!(mistake, Self::Swapped(Swap::Indices(_))));
        self.apply(other.apply(right)) == other.apply(self.apply(right))
            && self.diagnosis() != other.diagnosis()
            && !is_transposed
    }

    /// Tells whether this mistake has no effect on any grid of this shape.
    pub fn is_harmless_on(self, (rows, columns): RowColumn) -> bool {
        rows == columns && matches!(self, Self::WrongModulus(..) | Self::Swapped(Swap::Bounds | Swap::Loops(_)))
    }

    pub fn diagnosis(self) -> Diagnosis {
        match self {
            Self::WrongEdges(_) => Diagnosis::WrongEdges,
            Self::InPlace(_) => Diagnosis::InPlace,
            Self::CountsItself => Diagnosis::CountsItself,
            Self::NoDiagonals => Diagnosis::NoDiagonals,
            Self::ShortRange => Diagnosis::ShortRange,
            Self::SharedRows(_) => Diagnosis::SharedRows,
            Self::BorderSkipped(..) => Diagnosis::BorderSkipped,
            Self::EdgeIgnored(_) => Diagnosis::EdgeIgnored,
            Self::RowsRunTogether(_) => Diagnosis::RowsRunTogether,
            Self::OneSidedWrap(_) => Diagnosis::OneSidedWrap,
            Self::WrongModulus(..) => Diagnosis::WrongModulus,
            Self::Swapped(_) => Diagnosis::Swapped,
            Self::WrongThresholds(_) => Diagnosis::WrongThresholds,
        }
    }

    /// Returns advice on fixing the mistake. `wanted` is the kind of edge that the assignment asks for, if any.
    pub fn advice(self, wanted: Option<Edges>) -> String {
        match self {
            Self::WrongEdges(edges) => format!("This is what {edges} edges would give."),
            Self::InPlace(_) => "Cells are updated in place, so later ones see their neighbours' new states. Write the next generation into a second grid.".into(),
            Self::CountsItself => "Each cell is counted as its own neighbour. Skip the offset (0, 0).".into(),
            Self::NoDiagonals => "Only four neighbours are counted. The diagonal ones count too.".into(),
            Self::ShortRange => "Only the three neighbours above and to the left are counted, so the loops over neighbours stop one too soon. In Python, range(-1, 1) gives only -1 and 0, so use range(-1, 2).".into(),
            Self::SharedRows(_) => format!("The program writes every row of the new grid into the same list. {SHARED_ROWS_HINT}"),
            Self::BorderSkipped(sides, _) => format!("The outermost cells on the {} are never updated. Check the loops' bounds.", sides_in_words(sides)),
            Self::EdgeIgnored(sides) => {
                let hint = match (sides.intersects(BoardSides::FIRST), sides.intersects(BoardSides::LAST)) {
                    (true, false) => "Is there a > 0 where >= 0 is meant?",
                    (false, true) => "Is there a < n - 1 where < n is meant?",
                    _ => "An index is inside the grid if it is >= 0 and < n.",
                };
                format!("The outermost cells on the {} are never counted as neighbours. {hint}", sides_in_words(sides))
            }
            Self::RowsRunTogether(_) => "The end of a row is next to the start of the one below, as in one flat array. Check the column before working out the index.".into(),
            Self::OneSidedWrap(sides) => format!("The grid wraps only past the {}. {}", sides_in_words(sides), wrap_hint(sides, wanted)),
            Self::WrongModulus(..) => "The grid wraps by the wrong side's length. Take a row modulo the number of rows, and a column modulo the number of columns.".into(),
            Self::Swapped(Swap::Bounds) => "Rows and columns are swapped in the test for being inside the grid, so neighbours along the longer side are missed.".into(),
            Self::Swapped(Swap::Loops(_)) => "Only a square of the grid is updated. One loop runs to the wrong side's length.".into(),
            Self::Swapped(Swap::Indices(_)) => "Rows and columns are swapped somewhere, as in grid[column][row].".into(),
            Self::WrongThresholds(Counts { birth, survival }) => {
                let births = if birth == 0 { "are never born".into() } else { format!("are born with {} neighbours", counts_in_words(birth)) };
                let survivals = if survival == 0 { "never survive".into() } else { format!("survive with {}", counts_in_words(survival)) };
                format!("Cells {births} and {survivals}. In Life they are born with 3 neighbours, and survive with 2 or 3.")
            }
        }
    }
}

/// Returns advice for a program that wraps only past `sides`, when the assignment asks for `wanted` edges.
fn wrap_hint(sides: BoardSides, wanted: Option<Edges>) -> &'static str {
    match (wanted, sides.intersects(BoardSides::FIRST), sides.intersects(BoardSides::LAST)) {
        (Some(Edges::Wrap), true, false) => "Take each index modulo n, so that n becomes 0.",
        (None, true, false) => {
            "In Python, g[-1] is the last item and not an error. To wrap, take each index modulo n. For dead edges, \
             test that it is at least 0."
        }
        (_, true, false) => "In Python, g[-1] is the last item and not an error, so test that an index is at least 0.",
        (Some(Edges::Wrap) | None, false, true) => "In many languages -1 % n is -1, so add n first.",
        (Some(Edges::Wrap), ..) => "Both the row and the column must wrap, in both directions.",
        (Some(_), ..) => "It should not wrap at all.",
        (None, ..) => "It should wrap on all sides or on none.",
    }
}

fn sides_in_words(sides: BoardSides) -> String {
    let names = [
        (BoardSides::TOP, "top"),
        (BoardSides::BOTTOM, "bottom"),
        (BoardSides::LEFT, "left"),
        (BoardSides::RIGHT, "right"),
    ];
    listed(names.into_iter().filter(|&(side, _)| sides.intersects(side)).map(|(_, name)| name), "and")
}

fn counts_in_words(bits: u16) -> String {
    listed((0..9).filter(|count| bits >> count & 1 == 1), "or")
}

#[cfg(test)]
mod tests {
    use super::super::program::near_border;
    use super::*;
    use crate::analysis::log::board::Board;

    #[test]
    fn counting_at_once_and_skipping_periods_agree_with_counting_each_cell() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rows, columns) in [(1, 1), (1, 7), (6, 1), (2, 2), (3, 3), (7, 7), (5, 19), (12, 4)] {
            let board = Board::from_fn(rows, columns, |_, _| random.bool());
            for edges in Edges::BOUNDED {
                for mistake in Mistake::usual(edges, board.shape()) {
                    let program = mistake.apply(StudentProgram::right(edges));
                    let next = program.next(&board);
                    assert!(
                        program.gives_at(&board, &next, near_border(board.shape(), rows)),
                        "{mistake:?} {rows} {columns}"
                    );
                    assert_eq!(program.after(&board, 37), (1..37).fold(next, |board, _| program.next(&board)));
                }
            }
        }
    }
}
