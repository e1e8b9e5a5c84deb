//! A model of a beginner's Life program, with a field for each choice in which it can go wrong.

use super::board::Board;
use crate::life::{Counts, Edges};

/// The most work, in cells times generations, for testing a guess or for trying one mistake on one step.
pub const CHEAP_WORK: usize = 400_000;
/// The limits on the generations that `StudentProgram::distance` looks ahead.
const SHORTEST_SEARCH: usize = 2;
const LONGEST_SEARCH: usize = 200;

/// A row and a column.
pub type RowColumn = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudentProgram {
    pub reach: NeighbourReach,
    /// The outermost cells on these sides are not counted as neighbours.
    pub ignored: BoardSides,
    pub skipped: Option<(Skipped, Leftover)>,
    pub order: UpdateOrder,
    pub around: CellsAround,
    pub thresholds: Counts,
    pub transposed: Option<TransposedAccess>,
    /// How cells are written, if all the rows of the next generation are one shared list.
    pub shared_rows: Option<Writes>,
}

/// Where a program looks for a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeighbourReach {
    Edges(Edges),
    /// The grid wraps past these sides only.
    OneSided(BoardSides),
    /// The cells are one array, so that the end of a row is next to the start of the one below.
    Flat(FlatEnds),
    /// Rows are taken modulo the first side, and columns modulo the second.
    Modulo(BoardSide, BoardSide),
    /// A row is compared with the number of columns, and a column with the number of rows.
    SwappedBounds,
}

/// What a program with one flat array does about neighbours beyond that array's ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlatEnds {
    /// Only the index into the array is checked, and a neighbour outside the array counts as dead.
    IndexChecked,
    /// The row is checked too, but the column is not.
    RowChecked,
    /// The index is taken modulo the array's length.
    Wrapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSide {
    Height,
    Width,
}

bitflags::bitflags! {
    /// A set of a board's four sides.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct BoardSides: u8 {
        const LEFT = 1;
        const TOP = 2;
        const RIGHT = 4;
        const BOTTOM = 8;
        /// The left and the top, where an index is lowest.
        const FIRST = Self::LEFT.bits() | Self::TOP.bits();
        /// The right and the bottom, where an index is highest.
        const LAST = Self::RIGHT.bits() | Self::BOTTOM.bits();
    }
}

/// The cells that a program's loops never come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipped {
    Border(BoardSides),
    /// The cells outside the largest square in the top left corner.
    BeyondSquare,
}

/// What becomes of a skipped cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    Kept,
    Cleared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateOrder {
    Together,
    InPlaceByRows,
    InPlaceByColumns,
}

/// The cells that a program writes into the next generation, which starts empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    EveryCell,
    LiveCells,
}

/// The cells that a program counts as neighbours. `Four` leaves out the diagonal ones, and `Three` has only those above
/// and to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellsAround {
    Eight,
    WithItself,
    Four,
    Three,
}

/// The part of a step that is read with the row and the column swapped. This mistake needs a square grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransposedAccess {
    Neighbours,
    Everything,
}

impl CellsAround {
    /// Returns the offset of each cell that is counted, as rows down and columns to the right.
    fn offsets(self) -> &'static [(isize, isize)] {
        const OFFSETS: &[(isize, isize)] =
            &[(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1), (0, 0)];
        match self {
            Self::Three => &[(-1, 0), (0, -1), (-1, -1)],
            Self::Four => &OFFSETS[..4],
            Self::Eight => &OFFSETS[..8],
            Self::WithItself => OFFSETS,
        }
    }
}

impl BoardSides {
    fn of([left, top, right, bottom]: [bool; 4]) -> Self {
        let mut sides = Self::empty();
        sides.set(Self::LEFT, left);
        sides.set(Self::TOP, top);
        sides.set(Self::RIGHT, right);
        sides.set(Self::BOTTOM, bottom);
        sides
    }

    fn touched_by((row, column): RowColumn, (rows, columns): RowColumn) -> Self {
        Self::of([column == 0, row == 0, column + 1 == columns, row + 1 == rows])
    }
}

impl NeighbourReach {
    /// Returns the cell that is read for the place (`row`, `column`), which may lie one step outside the grid.
    #[inline]
    fn resolve(self, row: isize, column: isize, shape: RowColumn) -> Option<RowColumn> {
        let (rows, columns) = (shape.0.cast_signed(), shape.1.cast_signed());
        let wrap =
            |index: isize, length: isize| index + length * (isize::from(index < 0) - isize::from(index >= length));
        let wrapped = || (wrap(row, rows), wrap(column, columns));
        let (row, column) = match self {
            Self::Edges(Edges::Wrap) => wrapped(),
            Self::Edges(Edges::Mirror) => (row.clamp(0, rows - 1), column.clamp(0, columns - 1)),
            Self::Edges(_) => (row, column),
            Self::OneSided(sides) => {
                let crossed = BoardSides::of([column < 0, row < 0, column >= columns, row >= rows]);
                if !sides.contains(crossed) {
                    return None;
                }
                wrapped()
            }
            Self::Flat(_) if (0..rows).contains(&row) && (0..columns).contains(&column) => (row, column),
            Self::Flat(ends) => {
                let index = match ends {
                    FlatEnds::RowChecked if !(0..rows).contains(&row) => return None,
                    FlatEnds::RowChecked | FlatEnds::IndexChecked => row * columns + column,
                    FlatEnds::Wrapped => (row * columns + column).rem_euclid(rows * columns),
                };
                (index.div_euclid(columns), index.rem_euclid(columns))
            }
            Self::Modulo(for_rows, for_columns) => {
                let length = |side| if side == BoardSide::Height { rows } else { columns };
                (row.rem_euclid(length(for_rows)), column.rem_euclid(length(for_columns)))
            }
            Self::SwappedBounds => {
                if row >= columns || column >= rows {
                    return None;
                }
                (row, column)
            }
        };
        ((0..rows).contains(&row) && (0..columns).contains(&column))
            .then(|| (row.cast_unsigned(), column.cast_unsigned()))
    }

    /// Tells whether the program finds the true neighbours of every cell that is not on the border.
    fn is_true_inside(self) -> bool {
        !matches!(self, Self::Modulo(..) | Self::SwappedBounds)
    }
}

impl StudentProgram {
    /// Returns the program with these `edges` that makes no mistake.
    pub const fn right(edges: Edges) -> Self {
        Self {
            reach: NeighbourReach::Edges(edges),
            ignored: BoardSides::empty(),
            skipped: None,
            order: UpdateOrder::Together,
            around: CellsAround::Eight,
            thresholds: Counts::LIFE,
            transposed: None,
            shared_rows: None,
        }
    }

    /// Tells whether this program and `other` can differ only within two cells of the border.
    pub fn differs_only_near_border(&self, other: &Self) -> bool {
        let inside = |program: &Self| {
            (program.order, program.around, program.thresholds, program.transposed, program.shared_rows)
        };
        let is_local = |program: &Self| {
            program.reach.is_true_inside() && !matches!(program.skipped, Some((Skipped::BeyondSquare, _)))
        };
        inside(self) == inside(other) && is_local(self) && is_local(other)
    }

    pub fn next(&self, board: &Board) -> Board {
        if let Some(writes) = self.shared_rows {
            return sharing_one_row(&Self { shared_rows: None, ..*self }.next(board), writes);
        }
        if self.can_count_at_once() {
            return self.next_at_once(board);
        }
        let (rows, columns) = board.shape();
        let mut next = board.clone();
        for index in 0..rows * columns {
            let cell = if self.order == UpdateOrder::InPlaceByColumns {
                (index % rows, index / rows)
            } else {
                (index / columns, index % columns)
            };
            next[cell] = self.fate(board, &next, cell);
        }
        next
    }

    fn can_count_at_once(&self) -> bool {
        self.order == UpdateOrder::Together && self.transposed.is_none() && self.reach.is_true_inside()
    }

    /// Gives the same result as calling `fate` for each cell, but many times faster. The board gets a ring of what the
    /// program finds beyond its edges, and is then added to itself once for each offset, as one long array.
    fn next_at_once(&self, board: &Board) -> Board {
        let shape @ (rows, columns) = board.shape();
        let width = columns + 2;
        let mut ringed = vec![0_u8; (rows + 2) * width];
        for row in 0..rows {
            ringed[(row + 1) * width + 1..][..columns].copy_from_slice(bytemuck::cast_slice(board.row(row)));
        }
        let depth = if self.ignored.is_empty() { 1 } else { 2 };
        for (row, column) in near_border((rows + 2, width), depth) {
            let near = self.reach.resolve(row.cast_signed() - 1, column.cast_signed() - 1, shape);
            ringed[row * width + column] = near.is_some_and(|near| board[near] && !self.ignores(near, shape)).into();
        }
        let mut counts = vec![0_u8; rows * width - 2];
        for (down, right) in self.around.offsets() {
            let start = (down + 1).cast_unsigned() * width + (right + 1).cast_unsigned();
            counts.iter_mut().zip(&ringed[start..]).for_each(|(count, cell)| *count += cell);
        }

        let mut next = board.clone();
        for (row, counts) in counts.chunks(width).enumerate() {
            let cells = next.row_mut(row).iter_mut().zip(counts);
            if self.thresholds == Counts::LIFE {
                // Setting the low bit for a live cell turns a count of 2 into 3, so one test covers birth and survival.
                cells.for_each(|(cell, &count)| *cell = count | u8::from(*cell) == 3);
            } else {
                cells.for_each(|(cell, &count)| *cell = self.thresholds.give_life(*cell, count));
            }
        }
        if let Some((skipped, _)) = self.skipped {
            let depth = if skipped == Skipped::BeyondSquare { rows } else { 1 };
            for cell in near_border(shape, depth) {
                next[cell] = self.leftover(board, cell).unwrap_or(next[cell]);
            }
        }
        next
    }

    /// Returns `board` after `generations`, which must be at least 1.
    pub fn after(&self, board: &Board, generations: usize) -> Board {
        let mut board = self.next(board);
        // A board is noted at each power of two. Once it comes again, whole periods are skipped.
        let mut noted = None;
        let mut done = 1;
        while done < generations {
            if done.is_power_of_two() {
                noted = Some((board.clone(), done));
            }
            board = self.next(&board);
            done += 1;
            if let Some((_, since)) = noted.take_if(|(earlier, _)| *earlier == board) {
                done = generations - (generations - done) % (done - since);
            }
        }
        board
    }

    /// Returns the generations that the program takes to get from `from` to `to`, if it does so soon.
    pub fn distance(&self, from: &Board, to: &Board) -> Option<usize> {
        let most = (CHEAP_WORK / from.cells().len()).clamp(SHORTEST_SEARCH, LONGEST_SEARCH);
        std::iter::successors(Some(from.clone()), |board| Some(self.next(board)))
            .take(most + 1)
            .position(|board| board == *to)
    }

    /// Tells whether the program turns `from` into `to` in one generation.
    pub fn gives(&self, from: &Board, to: &Board) -> bool {
        if self.can_count_at_once() || self.shared_rows.is_some() {
            return self.next(from) == *to;
        }
        // Going cell by cell lets the test stop at the first one that differs.
        from.shape() == to.shape() && self.gives_at(from, to, from.places())
    }

    pub fn gives_at(&self, from: &Board, to: &Board, mut cells: impl Iterator<Item = RowColumn>) -> bool {
        if self.shared_rows.is_some() {
            let next = self.next(from);
            return cells.all(|cell| next[cell] == to[cell]);
        }
        cells.all(|cell| self.fate(from, to, cell) == to[cell])
    }

    /// Tells whether `cell` comes out alive. A program that updates in place reads `after` for the cells it has passed.
    fn fate(&self, before: &Board, after: &Board, cell: RowColumn) -> bool {
        let centre = if self.transposed.is_some() { transposed(cell) } else { cell };
        let is_alive = before[if self.transposed == Some(TransposedAccess::Everything) { centre } else { cell }];
        self.leftover(before, cell)
            .unwrap_or_else(|| self.thresholds.give_life(is_alive, self.count(before, after, centre)))
    }

    /// Returns whether `cell` comes out alive if the program's loops skip it, or `None` if they do not.
    fn leftover(&self, before: &Board, cell: RowColumn) -> Option<bool> {
        let (skipped, leftover) = self.skipped?;
        let is_skipped = match skipped {
            Skipped::Border(sides) => sides.intersects(BoardSides::touched_by(cell, before.shape())),
            Skipped::BeyondSquare => cell.0.max(cell.1) >= before.rows().min(before.columns()),
        };
        is_skipped.then(|| leftover == Leftover::Kept && before[cell])
    }

    fn ignores(&self, cell: RowColumn, shape: RowColumn) -> bool {
        !self.ignored.is_empty() && self.ignored.intersects(BoardSides::touched_by(cell, shape))
    }

    /// Counts the live neighbours that the program sees for `cell`. One that updates in place reads `after` for the
    /// cells that it has passed.
    pub fn count(&self, before: &Board, after: &Board, cell: RowColumn) -> u8 {
        let shape = before.shape();
        let (row, column) = cell;
        let mut count = 0;
        for (down, right) in self.around.offsets() {
            let Some(near) = self.reach.resolve(row.cast_signed() + down, column.cast_signed() + right, shape) else {
                continue;
            };
            let is_passed = match self.order {
                UpdateOrder::Together => false,
                UpdateOrder::InPlaceByRows => near < cell,
                UpdateOrder::InPlaceByColumns => transposed(near) < transposed(cell),
            };
            let is_alive = if is_passed { after[near] } else { before[near] };
            count += u8::from(!self.ignores(near, shape) && is_alive);
        }
        count
    }
}

/// Returns the grid that results when the rows of `meant` are written, from top to bottom, into one shared list.
fn sharing_one_row(meant: &Board, writes: Writes) -> Board {
    let (rows, columns) = meant.shape();
    let first_kept = if writes == Writes::EveryCell { rows - 1 } else { 0 };
    let shared: Vec<bool> = (0..columns).map(|column| (first_kept..rows).any(|row| meant[(row, column)])).collect();
    Board::from_fn(rows, columns, |_, column| shared[column])
}

#[inline]
fn transposed((row, column): RowColumn) -> RowColumn {
    (column, row)
}

/// Returns the cells that are less than `depth` from the border, in reading order.
pub fn near_border((rows, columns): RowColumn, depth: usize) -> impl Iterator<Item = RowColumn> {
    (0..rows).flat_map(move |row| {
        let is_whole = row < depth || row + depth >= rows || columns <= 2 * depth;
        let (left_end, right_start) = if is_whole { (columns, columns) } else { (depth, columns - depth) };
        (0..left_end).chain(right_start..columns).map(move |column| (row, column))
    })
}
