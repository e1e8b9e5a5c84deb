//! A plain array of cells, which can also be stepped by programs that are wrong.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use crate::life::numbers::counted;
use crate::life::{Edges, Error, MemoryBudget, PatternBuilder, Point, Size, WorldState};

/// A grid held plainly, as beginners' programs hold it. It has at least one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// Whether each cell is alive, in reading order.
    cells: Vec<bool>,
}

/// A number of rows or columns on each side of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Board {
    pub fn of_row(cells: Vec<bool>) -> Self {
        Self { rows: 1, columns: cells.len(), cells }
    }

    /// Makes a board by calling `is_alive` with the row and the column of each cell.
    pub fn from_fn(rows: usize, columns: usize, mut is_alive: impl FnMut(usize, usize) -> bool) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| is_alive(row, column)));
        }
        Self { rows, columns, cells }
    }

    pub fn push_row(&mut self, row: &[bool]) {
        self.cells.extend_from_slice(row);
        self.rows += 1;
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Returns the number of rows and the number of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn shape_in_words(&self) -> String {
        format!("{} × {}", counted(self.rows(), "row"), counted(self.columns, "column"))
    }

    pub fn cells(&self) -> &[bool] {
        &self.cells
    }

    pub fn row(&self, row: usize) -> &[bool] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [bool] {
        &mut self.cells[row * self.columns..][..self.columns]
    }

    /// Returns the row and the column of every cell, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// Tells whether `cell` is so far from the border that no mistake at the edges changes it in one step.
    pub fn is_inner(&self, (row, column): (usize, usize)) -> bool {
        (2..self.rows.saturating_sub(2)).contains(&row) && (2..self.columns.saturating_sub(2)).contains(&column)
    }

    /// Draws the board in a course's marks, with a line for each row.
    pub fn to_rows(&self) -> String {
        let row = |row| self.row(row).iter().map(|&is_alive| if is_alive { 'X' } else { '-' }).chain(['\n']);
        (0..self.rows).flat_map(row).collect()
    }

    /// Returns the text of a course's grid file: the number of rows, the number of columns, and then the rows.
    pub fn to_grid_file(&self) -> String {
        format!("{}\n{}\n{}", self.rows, self.columns, self.to_rows())
    }

    pub fn population(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell).count()
    }

    /// Tells whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        !self.cells.contains(&true)
    }

    pub fn is_uniform(&self) -> bool {
        self.cells.iter().all(|&cell| cell == self.cells[0])
    }

    pub fn invert(&mut self) {
        for cell in &mut self.cells {
            *cell = !*cell;
        }
    }

    /// Counts the whole rows and columns on each side in which every cell's state equals `is_alive`.
    pub fn margins(&self, is_alive: bool) -> Margins {
        let (rows, columns) = self.shape();
        let mut margins = Margins { left: columns, top: rows, right: columns, bottom: rows };
        for (row, cells) in self.cells.chunks(columns).enumerate() {
            let is_other = |&cell: &bool| cell != is_alive;
            if let (Some(left), Some(right)) = (cells.iter().position(is_other), cells.iter().rev().position(is_other))
            {
                margins = margins.least(Margins { left, top: row, right, bottom: rows - 1 - row });
            }
        }
        margins
    }

    /// Returns the board without `margins`, or `None` if nothing would be left.
    pub fn cropped(&self, margins: Margins) -> Option<Self> {
        let rows = self.rows().saturating_sub(margins.top + margins.bottom);
        let columns = self.columns.saturating_sub(margins.left + margins.right);
        let cell = |row, column| self[(row + margins.top, column + margins.left)];
        (rows > 0 && columns > 0).then(|| Self::from_fn(rows, columns, cell))
    }

    /// Returns the board cut or padded on the right and at the bottom, or `None` if that would lose a live cell.
    pub fn resized(&self, rows: usize, columns: usize) -> Option<Self> {
        let (own_rows, own_columns) = self.shape();
        let cell = |row, column| row < own_rows && column < own_columns && self[(row, column)];
        let resized = Self::from_fn(rows, columns, cell);
        (resized.population() == self.population()).then_some(resized)
    }

    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self[(column, row)])
    }

    /// Tells whether this board is the top left part of `whole`, and has a live cell.
    pub fn is_corner_of(&self, whole: &Self) -> bool {
        self.rows <= whole.rows
            && self.columns <= whole.columns
            && !self.is_empty()
            && self.places().all(|cell| self[cell] == whole[cell])
    }

    /// Returns the smallest part of the board that holds every live cell, or `None` if no cell is alive.
    pub fn trimmed(&self) -> Option<Self> {
        self.cropped(self.margins(false))
    }

    /// Merges every `height` rows into one. A cell is alive if it is alive in any of the merged rows.
    #[must_use]
    pub fn with_rows_merged(&self, height: usize) -> Self {
        let is_alive = |row: usize, column| (row * height..self.rows).take(height).any(|own| self[(own, column)]);
        Self::from_fn(self.rows.div_ceil(height), self.columns, is_alive)
    }

    /// Cuts the board into boards of `rows` rows, of which the last may have fewer.
    pub fn split(&self, rows: usize) -> impl Iterator<Item = Self> {
        self.cells.chunks(rows * self.columns).map(|cells| Self {
            rows: cells.len() / self.columns,
            columns: self.columns,
            cells: cells.to_vec(),
        })
    }

    pub fn to_state(&self, edges: Edges, budget: MemoryBudget) -> Result<WorldState, Error> {
        let size = Size::new(self.rows() as u64, self.columns as u64)?;
        let mut builder = PatternBuilder::new(budget);
        for (row, y) in self.cells.chunks(self.columns).zip(0..) {
            builder.add_row(Point::new(0, y), row.iter().copied())?;
        }
        Ok(WorldState::on_grid(builder.finish()?, edges, size))
    }

    /// Returns the cells of `state` as a board, or `None` for an unlimited world.
    pub fn of_state(state: &WorldState) -> Option<Self> {
        let size = state.topology.size()?;
        let mut board = Self::from_fn(size.rows() as usize, size.columns() as usize, |_, _| false);
        for cell in state.alive().cells() {
            board[(usize::try_from(cell.y).ok()?, usize::try_from(cell.x).ok()?)] = true;
        }
        Some(board)
    }
}

/// The cells are hashed as a slice of bytes, which is quicker than one at a time.
impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytemuck::cast_slice(&self.cells));
    }
}

/// A board is indexed by row and then by column.
impl Index<(usize, usize)> for Board {
    type Output = bool;

    fn index(&self, (row, column): (usize, usize)) -> &bool {
        &self.cells[row * self.columns + column]
    }
}

impl IndexMut<(usize, usize)> for Board {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut bool {
        &mut self.cells[row * self.columns + column]
    }
}

impl Margins {
    pub const fn all(depth: usize) -> Self {
        Self { left: depth, top: depth, right: depth, bottom: depth }
    }

    /// Returns the smaller of the two margins on each side.
    pub fn least(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}
