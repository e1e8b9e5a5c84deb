//! Draws a puzzle's grids, and decides how they are arranged across the page.
//!
//! A *figure* is one grid with its caption and its row and column numbers. The answer key's marks are Explain's: a
//! cell that dies is struck out, and a cell that is born has a dashed outline.

use std::collections::HashMap;

use super::page::{Ink, PaperPage, Shape, TextStyle};
use super::puzzle::{Puzzle, PuzzleStep};
use super::typesetter::Typesetter;
use super::wording;
use crate::analysis::{Fate, neighbour_counts};
use crate::life::{Pattern, Point};
use crate::picture::strokes_of;

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// The smallest cell is that of ordinary squared paper.
const SMALLEST_CELL: f32 = 5.0 * POINTS_A_MILLIMETRE;
const LARGEST_CELL: f32 = 7.0 * POINTS_A_MILLIMETRE;
/// A grid of this height fits on Letter below the answer key's legend.
const TALLEST_GRID: f32 = 500.0;
const ROW_NUMBERS_WIDTH: f32 = 14.0;
/// The height of the caption and the column numbers.
const HEAD_HEIGHT: f32 = 26.0;
const GAP: f32 = 14.0;
/// The width that the longest caption needs.
const NARROWEST_FIGURE: f32 = 84.0;
const CAPTION: TextStyle = TextStyle::bold(9.5);
const AXIS_NUMBER: TextStyle = TextStyle::regular(7.5);
const GRID_LINE: f32 = 0.6;
const BORDER: f32 = 1.2;
/// The widths of a death's strokes and of a birth's, as shares of the cell's side. Both survive a photocopier.
const STRIKE_WIDTH: f32 = 0.13;
const DASH_WIDTH: f32 = 0.08;
/// The height of a digit, as a share of the text's size.
const DIGIT_HEIGHT: f32 = 0.73;

/// The places of a puzzle's figures, which fill rows from left to right.
#[derive(Clone, Copy)]
pub struct FigureLayout {
    pub across: u8,
    rows: u8,
    cell: f32,
    sides: [u8; 2],
}

impl FigureLayout {
    /// Uses as few rows of figures as the smallest cell allows, and shares the figures evenly among those rows.
    pub fn of(puzzle: &Puzzle, width: f32) -> Self {
        let sides = puzzle.sides();
        let figures = u8::try_from(puzzle.generations().count()).unwrap_or(u8::MAX);
        let cell_with =
            |across: u8| ((width + GAP) / f32::from(across) - GAP - ROW_NUMBERS_WIDTH) / f32::from(sides[0]);
        let fit = |across: u8| cell_with(across) >= SMALLEST_CELL && f32::from(across) * NARROWEST_FIGURE <= width;
        let rows = figures.div_ceil((1..=figures).rfind(|&across| fit(across)).unwrap_or(1));
        let across = figures.div_ceil(rows);
        let cell = cell_with(across).min(LARGEST_CELL).min(TALLEST_GRID / f32::from(sides[1]));
        Self { across, rows, cell, sides }
    }

    /// Returns the distance from one figure's left side to the next one's.
    pub fn pitch(self) -> f32 {
        (ROW_NUMBERS_WIDTH + self.cell * f32::from(self.sides[0]) + GAP).max(NARROWEST_FIGURE)
    }

    pub fn row_height(self) -> f32 {
        HEAD_HEIGHT + self.cell * f32::from(self.sides[1]) + GAP
    }

    pub fn height(self) -> f32 {
        self.row_height() * f32::from(self.rows)
    }
}

/// What a grid holds.
#[derive(Clone, Copy)]
pub enum Filling<'a> {
    Blank,
    Cells(&'a Pattern),
    Explained(&'a PuzzleStep),
}

/// Draws figures and single cells on a page.
pub struct GridPainter<'a> {
    pub page: &'a mut PaperPage,
    pub typesetter: &'a mut Typesetter,
}

impl GridPainter<'_> {
    /// Draws the figure for the world after `step` steps, with its top-left corner at `corner`.
    pub fn figure(&mut self, corner: [f32; 2], puzzle: &Puzzle, step: u8, plan: FigureLayout, filling: Filling<'_>) {
        let [left, top] = [corner[0] + ROW_NUMBERS_WIDTH, corner[1] + HEAD_HEIGHT];
        let [columns, rows] = plan.sides;
        let side = plan.cell;
        self.page.text([left, corner[1] + CAPTION.size], wording::caption(step), CAPTION);
        for column in 0..columns {
            self.number(
                [left + side * (f32::from(column) + 0.5), top - AXIS_NUMBER.size + 1.0],
                column.into(),
                AXIS_NUMBER,
            );
        }
        for row in 0..rows {
            self.number([left - ROW_NUMBERS_WIDTH / 2.0, top + side * (f32::from(row) + 0.5)], row.into(), AXIS_NUMBER);
        }
        self.lines([left, top], plan.sides, side);

        let counts: HashMap<Point, u32> = match filling {
            Filling::Explained(step) => neighbour_counts(&step.state, puzzle.frame).into_iter().collect(),
            Filling::Blank | Filling::Cells(_) => HashMap::new(),
        };
        for row in 0..rows {
            for column in 0..columns {
                let cell = puzzle.frame.top_left().offset(column.into(), row.into());
                let corner = [left + side * f32::from(column), top + side * f32::from(row)];
                self.cell(corner, side, fate_of(cell, filling), counts.get(&cell).copied());
            }
        }
    }

    /// Draws the lines of a grid that has `sides` columns and rows.
    pub fn lines(&mut self, [left, top]: [f32; 2], [columns, rows]: [u8; 2], side: f32) {
        let [right, bottom] = [left + side * f32::from(columns), top + side * f32::from(rows)];
        let width = |index: u8, last: u8| if index == 0 || index == last { BORDER } else { GRID_LINE };
        for column in 0..=columns {
            let x = left + side * f32::from(column);
            self.page.line([[x, top - BORDER / 2.0], [x, bottom + BORDER / 2.0]], width(column, columns), Ink::Black);
        }
        for row in 0..=rows {
            let y = top + side * f32::from(row);
            self.page.line([[left, y], [right, y]], width(row, rows), Ink::Black);
        }
    }

    /// Draws what is inside one cell. A cell with no `fate` is dead and stays dead.
    pub fn cell(&mut self, corner: [f32; 2], side: f32, fate: Option<Fate>, count: Option<u32>) {
        // Places within the cell are given as shares of its side.
        let at = |x: f32, y: f32| [corner[0] + side * x, corner[1] + side * y];
        let mut style = TextStyle::regular(side * 0.5);
        if matches!(fate, Some(Fate::LivesOn | Fate::Dies)) {
            // The white rim lets a reader count the cells of a solid block.
            self.page.shapes.push(Shape::Square { corner: at(0.08, 0.08), side: side * 0.84 });
            style = TextStyle { ink: Ink::White, ..TextStyle::bold(side * 0.55) };
        }
        if fate == Some(Fate::IsBorn) {
            style = TextStyle::bold(side * 0.5);
        }
        let (width, ink) = if fate == Some(Fate::Dies) { (STRIKE_WIDTH, Ink::White) } else { (DASH_WIDTH, Ink::Black) };
        for stroke in fate.map(strokes_of).unwrap_or_default() {
            #[expect(clippy::cast_possible_truncation, reason = "a share of a cell's side needs little precision")]
            let ends = stroke.map(|[x, y]| at(x as f32, y as f32));
            self.page.line(ends, side * width, ink);
        }
        if let Some(count) = count {
            self.number(at(0.5, 0.5), count, style);
        }
    }

    fn number(&mut self, [x, y]: [f32; 2], number: u32, style: TextStyle) {
        let text = number.to_string();
        let width = self.typesetter.width(&text, style);
        self.page.text([x - width / 2.0, y + style.size * DIGIT_HEIGHT / 2.0], text, style);
    }
}

/// Returns the fate that is drawn for `cell`. A live cell with no mark is drawn as one that lives on.
fn fate_of(cell: Point, filling: Filling<'_>) -> Option<Fate> {
    match filling {
        Filling::Blank => None,
        Filling::Cells(alive) => alive.contains(cell).then_some(Fate::LivesOn),
        Filling::Explained(step) if step.forecast.births.contains(cell) => Some(Fate::IsBorn),
        Filling::Explained(step) if step.forecast.deaths.contains(cell) => Some(Fate::Dies),
        Filling::Explained(step) => fate_of(cell, Filling::Cells(step.state.alive())),
    }
}
