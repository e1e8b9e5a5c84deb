//! Golly's conventions, which several formats share.
//!
//! Golly gives a world's edges and size as a suffix on the rule, as in `B3/S23:T40,30`. Its files put (0, 0) at the
//! centre of a bounded grid, whereas Petri puts it at the top-left cell.

use std::io::{self, Write};

use super::error::ReadError;
use super::reading::Reading;
use super::text::Line;
use crate::life::numbers::{counted, parse_count, quoted};
use crate::life::{Cells, Edges, Error, Rule, Size, Topology, WidePoint, WorldState};

/// The tag of the line that asks for mirror edges, for which Golly has no suffix. Other programs take the line for a
/// comment. No note can be mistaken for it, since notes are written with a space after `#C`.
const MIRROR_TAG: &str = "#CPETRI";
const MIRROR_LINE: &str = "#CPETRI Version=1 Edges=mirror";

/// The rule, edges and size that a file's rule line gives.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub rule: Rule,
    pub topology: Topology,
}

impl Setting {
    pub fn parse(text: &str, line: Line<'_>, reading: &mut Reading<'_>) -> Result<Self, ReadError> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = reading
            .rules
            .rule_named(name, reading.budget, reading.progress)
            .map_err(|error| error.or_at(line.number))?;
        let topology = Topology::from_suffix(suffix).map_err(|cause| line.error(cause))?;
        Ok(Self { rule, topology }.fitted(reading))
    }

    /// Replaces dead edges with mirror edges if `is_mirrored` is true.
    pub fn mirrored(mut self, is_mirrored: bool) -> Self {
        if is_mirrored
            && self.topology.edges() == Edges::Dead
            && let Some(size) = self.topology.size()
        {
            self.topology = Topology::new(Edges::Mirror, size);
        }
        self
    }

    /// Enlarges a grid that is too small for its Larger than Life rule, as Golly does, and warns the user.
    pub fn fitted(mut self, reading: &mut Reading<'_>) -> Self {
        let edges = match self.topology.edges() {
            Edges::Dead | Edges::Strip => Edges::Dead,
            Edges::Wrap | Edges::Tube => Edges::Wrap,
            _ => return self,
        };
        if let Err(Error::UnfitWorld { least_side }) = self.rule.check_fit(self.topology)
            && let [columns, rows] = self.topology.sides().map(|side| least_side.max(side.unwrap_or(0).into()))
            && let Ok(size) = Size::new(rows, columns)
        {
            reading.warn(format_args!("the grid is too small for this rule, and was made {size}"));
            self.topology = Topology::new(edges, size);
        }
        self
    }

    /// Makes a world from `cells`, which are in the file's coordinates. Cells outside the grid are dropped with a
    /// warning.
    pub fn state(self, cells: &Cells, generation: u128, reading: &mut Reading<'_>) -> WorldState {
        let inside = cells.moved(centre(self.topology)).inside(self.topology.rect());
        let dropped = cells.occupied().population() - inside.occupied().population();
        if dropped > 0 {
            reading.warn(format_args!("dropped {} outside the grid", counted(dropped, "cell")));
        }
        WorldState { cells: inside, rule: self.rule, topology: self.topology, generation }
    }
}

/// Returns the rule's text from a line such as `#R B3/S23`, `#r 23/3` or `#Rule Life`.
pub fn rule_on(line: Line<'_>) -> Option<&str> {
    let (tag, rule) = line.text.strip_prefix('#')?.split_once(char::is_whitespace)?;
    let gives_rule = tag.eq_ignore_ascii_case("R")
        || (tag.eq_ignore_ascii_case("Rule") && rule.split(':').next()?.parse::<Rule>().is_ok());
    if gives_rule { Some(rule.trim_start()) } else { None }
}

/// Returns Petri's coordinates for the cell that a file calls (0, 0).
pub fn centre(topology: Topology) -> WidePoint {
    let [x, y] = topology.sides().map(|side| (side.unwrap_or(0) / 2).into());
    WidePoint::new(x, y)
}

/// Returns whether `line` asks for mirror edges. Fails if the line has [`MIRROR_TAG`] but other fields than Petri
/// writes.
pub fn asks_for_mirror(line: Line<'_>) -> Result<bool, ReadError> {
    match line.after(MIRROR_TAG) {
        None => Ok(false),
        Some(_) if line.text.split_whitespace().eq(MIRROR_LINE.split_whitespace()) => Ok(true),
        Some(_) => Err(line.error("this line is from a newer version of Petri, or has been edited")),
    }
}

pub fn write_mirror_line(state: &WorldState, out: &mut impl Write) -> io::Result<()> {
    if state.topology.edges() == Edges::Mirror { writeln!(out, "{MIRROR_LINE}") } else { Ok(()) }
}

pub fn rule_with_suffix(state: &WorldState) -> String {
    let rule = state.rule.spelling_in_a_file();
    match state.topology.suffix() {
        Some(suffix) => format!("{rule}:{suffix}"),
        None => rule,
    }
}

/// Returns the world's cells, moved into a file's coordinates.
pub fn centred(state: &WorldState) -> Cells {
    state.cells.moved(WidePoint::default() - centre(state.topology))
}

pub fn parse_generation(text: &str, line: Line<'_>) -> Result<u128, ReadError> {
    parse_count(text)
        .map_err(|_| line.error(format_args!("{} is not a generation from 0 to the limit of 2^128 - 1", quoted(text))))
}
