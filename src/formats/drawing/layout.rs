//! How a text spells its cells, as plain data.

use std::fmt;
use std::ops::RangeInclusive;

use super::style::Style;
use crate::formats::error::ReadError;
use crate::life::{Point, Size};

#[derive(Clone, Debug)]
pub struct Layout {
    /// The numbers of the first and last lines that hold cells.
    pub lines: RangeInclusive<usize>,
    pub form: Form,
    pub extent: DrawingExtent,
    /// Each doubt says what Petri had to assume, and becomes a warning.
    pub doubts: Vec<String>,
    /// Why the text must not be opened with this layout. The cells can still be read, to show the user.
    pub refusal: Option<ReadError>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Drawing(Box<Drawing>),
    /// Each live cell is a pair of numbers on a line with this `wording`. Rows and columns are counted from
    /// `first_number`.
    Pairs {
        order: Order,
        first_number: i64,
        wording: String,
    },
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub style: Style,
    /// How many lines tall one cell is.
    pub cell_height: usize,
    /// How many cells at the start of each row are a frame or padding.
    pub margin: usize,
    pub flow: Flow,
}

/// How a drawing's lines become rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Each row is a whole line, and blank lines mean nothing.
    Whole,
    /// The dead cells at the end of a row are left out, so a blank line is a row.
    Trimmed,
    /// The cells fill the grid in reading order, wherever the lines end.
    Folded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    RowFirst,
    ColumnFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawingExtent {
    /// The text or the user has stated the size.
    Given(Size),
    /// The size is that of the drawing.
    Measured(Size),
    /// The world has no edges. If it is drawn as a rectangle, this is the rectangle's size.
    Unlimited(Option<Size>),
}

impl Order {
    /// Returns the cell that `pair` names in a list that counts rows and columns from `first_number`.
    pub fn cell(self, pair: [i64; 2], first_number: i64) -> Point {
        let [first, second] = pair.map(|number| number.saturating_sub(first_number));
        if self == Self::RowFirst { Point::new(second, first) } else { Point::new(first, second) }
    }
}

impl DrawingExtent {
    /// The size of the grid, or `None` if the world is unlimited.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Given(size) | Self::Measured(size) => Some(size),
            Self::Unlimited(_) => None,
        }
    }
}

impl Layout {
    pub fn new(lines: RangeInclusive<usize>, form: Form, extent: DrawingExtent) -> Self {
        Self { lines, form, extent, doubts: Vec::new(), refusal: None }
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        if let Form::Drawing(drawing) = &self.form { Some(drawing) } else { None }
    }

    pub fn is_size_given(&self) -> bool {
        matches!(self.extent, DrawingExtent::Given(_))
    }

    /// Fails with the refusal, if the layout has one.
    pub fn check(&self) -> Result<(), ReadError> {
        match &self.refusal {
            Some(refusal) => Err(refusal.clone().about_layout()),
            None => Ok(()),
        }
    }

    /// Records a refusal, unless the layout already has one that names an earlier line.
    pub fn refuse(&mut self, refusal: ReadError) {
        if self.refusal.as_ref().is_none_or(|known| known.line() >= refusal.line()) {
            self.refusal = Some(refusal);
        }
    }
}

/// A layout is displayed as a clause, such as "lines 3 to 5 were read as a drawing of …".
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.lines.start(), self.lines.end()) {
            (first, last) if first == last => write!(f, "line {first} was read as ")?,
            (first, last) => write!(f, "lines {first} to {last} were read as ")?,
        }
        match &self.form {
            Form::Drawing(drawing) => write!(f, "a drawing with {}", drawing.style.marks())?,
            Form::Pairs { order: Order::RowFirst, .. } => f.write_str("pairs of a row and then a column")?,
            Form::Pairs { order: Order::ColumnFirst, .. } => f.write_str("pairs of a column and then a row")?,
        }
        match (self.extent.size(), &self.form) {
            (None, _) => f.write_str(", in an unlimited world"),
            (Some(size), Form::Drawing(_)) => write!(f, ", in a grid of {size}"),
            (Some(size), Form::Pairs { first_number, .. }) => {
                write!(f, ", counted from {first_number}, in a grid whose size is {size}")
            }
        }
    }
}
