//! What the user has said about a text's layout.
//!
//! A layout says how a text spells its cells: as a drawing with a mark for each cell, or as a list of coordinate pairs.

use super::layout::Order;
use super::marks::ChosenMarks;
use crate::formats::picture::PictureChoices;
use crate::life::{Error, Size};

/// The parts of a layout that the user has set. Petri works out each part that is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub first_line: Option<usize>,
    pub last_line: Option<usize>,
    pub kind: Option<LayoutKind>,
    pub marks: ChosenMarks,
    /// How many characters wide one cell is.
    pub cell_width: Option<usize>,
    /// How many lines tall one cell is.
    pub cell_height: Option<usize>,
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// Whether a list's pairs give the row or the column first.
    pub order: Option<Order>,
    /// The number that a list gives to the first row and the first column.
    pub first_number: Option<i64>,
    /// These choices apply if the file is a picture, and all the others if it is text.
    pub picture: PictureChoices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutKind {
    Drawing,
    Pairs,
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_about_text(&self) -> bool {
        *self != Self { picture: self.picture, ..Self::default() }
    }

    /// The kind that was chosen, or else the kind that the other choices belong to.
    pub fn implied_kind(&self) -> Option<LayoutKind> {
        if self.kind.is_some() {
            self.kind
        } else if self.order.is_some() {
            Some(LayoutKind::Pairs)
        } else {
            (!self.marks.is_empty() || self.cell_width.is_some()).then_some(LayoutKind::Drawing)
        }
    }

    pub fn has_lines(&self) -> bool {
        self.first_line.is_some() || self.last_line.is_some()
    }

    pub fn has_size(&self) -> bool {
        self.rows.is_some() || self.columns.is_some()
    }

    /// Gives the chosen size. A side that was not chosen comes from `found`, or else equals the other side.
    pub fn size(&self, found: Option<Size>) -> Result<Size, Error> {
        let rows = self.rows.or(found.map(|size| size.rows() as usize));
        let columns = self.columns.or(found.map(|size| size.columns() as usize));
        Size::new(rows.or(columns).unwrap_or(1) as u64, columns.or(rows).unwrap_or(1) as u64)
    }
}
