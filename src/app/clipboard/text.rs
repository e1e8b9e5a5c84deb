//! Writes copied cells as text that fits on the clipboard.
//!
//! RLE and macrocell are pattern formats. Macrocell stores each repeated square once. Golly and LifeViewer are other
//! Life programs, in which the copied text should work.

use std::io::{self, Write};

use crate::document::Selection;
use crate::formats::{self, Format, Notes};
use crate::life::{
    Edges, MemoryBudget, Pattern, Point, Progress, Rect, Size, TILE_BYTES, Topology, WidePoint, WorldState,
};

/// A pattern whose tiles would take no more than this when unpacked is copied as RLE, provided that the RLE fits.
const MOST_AS_RLE: MemoryBudget = MemoryBudget::from_mib(32);
/// LifeViewer's grid ends about 4,000 cells from the origin, so copied cells that lie past this distance are centred.
const FURTHEST_FOR_LIFEVIEWER: u64 = 2000;
/// Copied cells that span this many cells or more stay where they are, since they might not fit beyond the origin.
const TOO_WIDE_TO_MOVE: u64 = 1 << 62;

/// Returns whether `pattern` is large and made mostly of repeated parts. Such a pattern is copied as macrocell, which
/// Golly reads too. Scattered cells do not qualify, since they are far longer as macrocell than as RLE.
fn is_mostly_repeats(pattern: &Pattern) -> bool {
    let unpacked = pattern.tile_count().saturating_mul(TILE_BYTES);
    unpacked > MOST_AS_RLE.bytes() && pattern.stored_bytes() < unpacked / 4
}

/// Writes `state` as text that fits in `room`, and returns the text with the format that was used. Macrocell may stand
/// in for RLE if it loses nothing.
pub fn fitting_text(
    state: &WorldState,
    notes: &Notes,
    asked: Format,
    room: MemoryBudget,
    progress: &Progress,
) -> Result<(String, Format), String> {
    let write = |format| {
        let shift = if format == Format::Rle { way_to_the_origin(state) } else { WidePoint::default() };
        let state = WorldState { cells: state.cells.moved(shift), ..*state };
        text_of(&state, &notes.clone().moved(shift), format, room, progress).map(|text| (text, format))
    };
    if asked != Format::Rle {
        return write(asked);
    }
    let golly_reads_macrocell = formats::caution(state, Format::Macrocell).is_none();
    if !formats::losses(state, Format::Macrocell).is_empty() {
        write(Format::Rle)
    } else if golly_reads_macrocell && is_mostly_repeats(state.cells.occupied()) {
        write(Format::Macrocell).or_else(|_| write(Format::Rle))
    } else {
        write(Format::Rle).or_else(|_| write(Format::Macrocell))
    }
}

/// Returns the move that centres the cells along each unlimited axis on which they lie far from the origin.
fn way_to_the_origin(state: &WorldState) -> WidePoint {
    let Some(bounds) = state.cells.bounds() else { return WidePoint::default() };
    let shift = |side: Option<u32>, low: i64, high: i64| {
        let is_far = low.unsigned_abs().max(high.unsigned_abs()) > FURTHEST_FOR_LIFEVIEWER;
        // An even shift keeps the triangles of a triangular rule the same way up.
        if is_far && side.is_none() { -low.midpoint(high) / 2 * 2 } else { 0 }
    };
    let [columns, rows] = state.topology.sides();
    Point::new(shift(columns, bounds.left, bounds.right), shift(rows, bounds.top, bounds.bottom)).into()
}

fn text_of(
    state: &WorldState,
    notes: &Notes,
    format: Format,
    room: MemoryBudget,
    progress: &Progress,
) -> Result<String, String> {
    let mut text = LimitedText { bytes: Vec::new(), room };
    formats::write(state, notes, format, &mut text, progress).map_err(|error| error.to_string())?;
    String::from_utf8(text.bytes).map_err(|error| error.to_string())
}

struct LimitedText {
    bytes: Vec<u8>,
    room: MemoryBudget,
}

impl Write for LimitedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room.check((self.bytes.len() + bytes.len()) as u64).is_err() {
            return Err(io::Error::other("it is too large for the clipboard; save it as a file instead"));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the selected cells as a world of their own, and the move that took them there. In the grid format the world
/// has the size of the selection, so the dead cells round the pattern are kept.
pub fn excerpt(state: &WorldState, selection: &Selection, format: Format) -> Result<(WorldState, WidePoint), String> {
    let cells = selection.cells_of(&state.cells);
    let to_origin = |corner: Point| WidePoint::default() - corner.into();
    let (shift, topology) = if format == Format::Grid {
        let rect = selection.bounds();
        let size = Size::new(rect.height(), rect.width()).map_err(|error| error.to_string())?;
        (to_origin(rect.top_left()), Topology::new(Edges::Dead, size))
    } else {
        let bounds = cells.bounds().filter(|bounds| bounds.longest_side() < TOO_WIDE_TO_MOVE);
        (state.rule.faithful_move(to_origin(bounds.map(Rect::top_left).unwrap_or_default())), Topology::Unlimited)
    };
    Ok((WorldState { cells: cells.moved(shift), topology, rule: state.rule, generation: 0 }, shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_cells_are_copied_as_rle_and_within_the_budget() {
        let mut random = fastrand::Rng::with_seed(1);
        let pattern =
            Pattern::from_cells((0..70_000).map(|_| Point::new(random.i64(0..10_000_000), random.i64(0..10_000_000))));
        assert!(!is_mostly_repeats(&pattern));
        assert!(is_mostly_repeats(&Pattern::solid(Rect::sized(Point::default(), 1 << 20, 1 << 20))));
        let state = WorldState { cells: pattern.into(), ..WorldState::default() };
        let copy = |bytes| {
            text_of(&state, &Notes::default(), Format::Rle, MemoryBudget::from_bytes(bytes), &Progress::default())
        };
        assert!(copy(2 << 20).is_ok());
        assert!(copy(1 << 16).unwrap_err().contains("too large for the clipboard"));
    }

    #[test]
    fn macrocell_stands_in_for_rle_that_does_not_fit() {
        let blinkers =
            (0..200).flat_map(|x| (0..200).flat_map(move |y| (0..3).map(move |dx| Point::new(8 * x + dx, 8 * y))));
        let state = WorldState { cells: Pattern::from_cells(blinkers).into(), ..WorldState::default() };
        let copy = |bytes| {
            fitting_text(&state, &Notes::default(), Format::Rle, MemoryBudget::from_bytes(bytes), &Progress::default())
        };
        assert_eq!(copy(1 << 20).unwrap().1, Format::Rle);
        let (text, format) = copy(1 << 14).unwrap();
        assert!(format == Format::Macrocell && text.len() <= 1 << 14);
        assert_eq!(formats::read(text.as_bytes(), MemoryBudget::default(), &Progress::default()).unwrap().state, state);
        assert!(copy(64).unwrap_err().contains("too large for the clipboard"));
    }
}
