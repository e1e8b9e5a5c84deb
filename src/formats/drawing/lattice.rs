//! Finds the lattice of a drawing whose dead cells are spaces: the evenly spaced columns of text where its cells lie.
//!
//! Live cells show the places. In `| X |   | X |` and `|   | X |   |` they start at columns 2, 6 and 10, so the pitch
//! is 4. The places then go on in both directions, for as long as the frame and the row's length leave room.
//!
//! A place is a column of text. The frame is a row with its live cells rubbed out, and a box is the room between two of
//! the frame's separators. A solid line has only live marks.

use rustc_hash::FxHashMap;

use super::cut::{Cut, LineCutter, RowFrame};
use super::sheet::SheetLine;
use crate::life::numbers::greatest_common_divisor;
use crate::life::{Error, Progress};

/// An outline tells how surely the text shows where a grid ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// Every cell has a mark or a box.
    Marked,
    /// The rows are equal, but the outer columns may be an indent or a trailing space.
    Bare,
    /// The first columns may be the space after a row's number or a bar.
    OpenOnTheRight,
    /// The outer columns may be the space inside a frame.
    Framed,
    /// Spaces at the ends of lines are gone, so a blank line may be a row, and the grid may be wider.
    Ragged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellLattice {
    /// The column of text at which the first cell starts.
    origin: usize,
    /// How many characters lie from the start of one cell to the start of the next.
    pub pitch: usize,
    pub columns: usize,
    /// The length that every row has, where the frame does not settle it.
    length: Option<usize>,
    pub outline: Outline,
}

/// What the rows with a live cell and a space have in common. A solid line may only be ruled, and is no evidence.
#[derive(Default)]
struct LiveColumns {
    /// The columns of text at which a live cell starts, in order.
    places: Vec<usize>,
    /// The length that most rows have, if that shows them to have kept their trailing spaces.
    usual_length: Option<usize>,
    /// The length of the shortest row that is not solid.
    shortest: usize,
}

impl CellLattice {
    /// The lattices that fit, the likeliest first.
    pub fn fitting(
        lines: &[SheetLine<'_>],
        cutter: &LineCutter,
        frame: &RowFrame<'_>,
        chosen_pitch: Option<usize>,
        progress: &Progress,
    ) -> Result<Vec<Self>, Error> {
        let width = cutter.mark_width;
        let evidence = LiveColumns::gather(lines, cutter, frame, width, progress)?;
        let (Some(&first), Some(&last)) = (evidence.places.first(), evidence.places.last()) else {
            return Ok(Vec::new());
        };
        let blanked: Vec<char> = frame.left.chars().collect();
        // Every distance between live cells is a multiple of `common`, so the pitch must divide it.
        let common = evidence.places.iter().fold(0, |pitch, place| divisor(pitch, place - first));
        let boxed = box_width(&blanked).filter(|&pitch| common % pitch == 0);
        // A row is open if live cells lie beyond the right end of the frame.
        let is_open = last >= blanked.len();
        let outline = match (boxed, evidence.usual_length) {
            (Some(_), _) => Outline::Marked,
            _ if !is_open => Outline::Framed,
            (None, None) => Outline::Ragged,
            _ if blanked.is_empty() && !cutter.has_labels => Outline::Bare,
            _ => Outline::OpenOnTheRight,
        };
        let length =
            if matches!(outline, Outline::Bare | Outline::OpenOnTheRight) { evidence.usual_length } else { None };
        let end = match outline {
            Outline::Marked => evidence.shortest.max(blanked.len()),
            _ => length.unwrap_or(blanked.len()),
        };
        let is_free =
            |place: usize| (place..place + width).all(|at| blanked.get(at).is_none_or(|&symbol| symbol == ' '));
        let lattice = |pitch: usize| {
            // Without boxes, a frame must not be stepped over.
            let is_clear = |from: usize, to: usize| boxed.is_some() || (from..to).all(is_free);
            let leftwards =
                |&place: &usize| place.checked_sub(pitch).filter(|&next| is_free(next) && is_clear(next, place));
            let rightwards = |&place: &usize| {
                Some(place + pitch).filter(|&next| next + width <= end && is_free(next) && is_clear(place, next))
            };
            let origin = std::iter::successors(Some(first), leftwards).last()?;
            let furthest = std::iter::successors(Some(last), rightwards).last()?;
            // The space after a row's number, or before its first bar, may look like a box.
            let is_before_frame = blanked.iter().take(origin).all(|&symbol| symbol == ' ');
            let is_indent = boxed.is_some() && origin < first && is_before_frame;
            let is_spacing = is_indent && cutter.has_labels && origin == 0;
            let origin = if is_spacing { pitch } else { origin };
            let outline = if is_indent && !is_spacing { Outline::OpenOnTheRight } else { outline };
            let fits = common % pitch == 0 && pitch >= width && (first..=last).step_by(pitch).all(is_free);
            fits.then_some(Self { origin, pitch, columns: (furthest - origin) / pitch + 1, length, outline })
        };
        // Two live cells may be any distance apart, but more of them show a spacing.
        let widest_gap = if evidence.places.len() > 2 { WIDEST_GAP } else { 2 };
        let spaced = Some(common).filter(|common| (width + 1..=width + widest_gap).contains(common));
        let pitches = match chosen_pitch.or(boxed) {
            Some(pitch) => [Some(pitch), None],
            None => [spaced, Some(width)],
        };
        Ok(pitches.into_iter().flatten().filter_map(lattice).collect())
    }

    /// Gives the cells of a row, or `None` if it has another length, or a live cell off the lattice. `by_column` says
    /// for each column of text whether a live cell starts there.
    pub fn cells(&self, by_column: &[bool]) -> Option<Vec<bool>> {
        if self.length.is_some_and(|length| length != by_column.len()) {
            return None;
        }
        let places = (self.origin..).step_by(self.pitch).take(self.columns);
        let cells: Vec<bool> = places.map(|place| by_column.get(place) == Some(&true)).collect();
        (population(&cells) == population(by_column)).then_some(cells)
    }
}

impl LiveColumns {
    fn gather(
        lines: &[SheetLine<'_>],
        cutter: &LineCutter,
        frame: &RowFrame<'_>,
        width: usize,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut used = Vec::new();
        let mut used_by_solid = Vec::new();
        let mut marked_columns = 0;
        // For each length, how many rows have it, and whether any of them ends in a space.
        let mut lengths: FxHashMap<usize, (usize, bool)> = FxHashMap::default();
        for line in lines {
            progress.check()?;
            let Some(Cut { cells, .. }) = cutter.cut(&line.text).filter(|cut| cut.frame.is_like(frame)) else {
                continue;
            };
            let alive = population(&cells);
            let is_solid = alive * width == cells.len();
            // A short solid line is a row whose trailing spaces are gone.
            let used = if is_solid && alive >= SHORTEST_RULED_LINE { &mut used_by_solid } else { &mut used };
            used.resize(used.len().max(cells.len()), false);
            for (is_used, is_alive) in used.iter_mut().zip(&cells) {
                *is_used |= is_alive;
            }
            if !is_solid {
                let (rows, is_padded) = lengths.entry(cells.len()).or_default();
                *rows += usize::from(alive > 0);
                marked_columns += alive * width;
                *is_padded |= line.text.ends_with(' ');
            }
        }
        let used = if used.contains(&true) { used } else { used_by_solid };
        let rows: usize = lengths.values().map(|(rows, _)| rows).sum();
        // Where the space is the live cell, equal rows are over two thirds marks, and need not end in a space.
        let is_dense = |length: usize| rows > 3 && marked_columns * 3 > rows * length * 2;
        // A length is usual if over three quarters of the rows have it and one ends in a space, or if all are dense.
        let is_usual = |&(&length, &(own, is_padded)): &(&usize, &(usize, bool))| {
            (is_padded && own * 4 > rows * 3) || (own == rows && is_dense(length))
        };
        Ok(Self {
            places: (0..used.len()).filter(|&place| used[place]).collect(),
            usual_length: lengths.iter().find(is_usual).map(|(&length, _)| length),
            shortest: lengths.keys().copied().min().unwrap_or(0),
        })
    }
}

/// A solid line of this many live marks may be a ruled line between grids.
const SHORTEST_RULED_LINE: usize = 8;
/// The most spaces that a program is thought to print between two cells.
const WIDEST_GAP: usize = 8;

/// Returns the distance at which the separators repeat, if the row has a separator between every two cells.
fn box_width(blanked: &[char]) -> Option<usize> {
    let mut kinds: Vec<char> = blanked.iter().copied().filter(|&symbol| symbol != ' ').collect();
    kinds.sort_unstable();
    kinds.dedup();
    let spacing = |kind: char, every: usize| {
        let places: Vec<usize> = (0..blanked.len()).filter(|&at| blanked[at] == kind).step_by(every).collect();
        let gaps: Vec<usize> = places.array_windows().map(|[one, next]| next - one).collect();
        // The outer boxes may be a little wider or narrower than the rest.
        let inner = if gaps.len() > 2 { &gaps[1..gaps.len() - 1] } else { &gaps[..] };
        inner.first().copied().filter(|&pitch| gaps.len() > 1 && pitch > 1 && inner.iter().all(|&gap| gap == pitch))
    };
    // A quote comes twice for each cell, and so may a bar.
    let pitch = |kind: char| {
        if matches!(kind, '\'' | '"') { spacing(kind, 2) } else { spacing(kind, 1).or_else(|| spacing(kind, 2)) }
    };
    kinds.into_iter().filter_map(pitch).max()
}

fn divisor(a: usize, b: usize) -> usize {
    usize::try_from(greatest_common_divisor(a as u64, b as u64)).unwrap_or(1)
}

fn population(cells: &[bool]) -> usize {
    cells.iter().filter(|&&cell| cell).count()
}
