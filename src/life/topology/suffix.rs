//! Golly's notation for a topology, which follows a rule and a colon: `T30,20`, `K30*,20`, `S30`.
//!
//! The letter is `P` for a plane with dead edges, `T` for a torus, `K` for a Klein bottle, `C` for a cross-surface or
//! `S` for a sphere. The width and the height follow, and 0 means unlimited. A star marks the pair of edges that is
//! joined in reverse, and a shift such as `+1` joins a pair out of line.

use super::edges::Edges;
use super::{Axis, Topology};
use crate::life::geometry::Size;
use crate::life::numbers::printable;

/// The width or the height in a suffix, with any star and shift, such as `30*+1`.
#[derive(Clone, Copy)]
struct SuffixSide {
    length: u64,
    is_starred: bool,
    shift: i64,
}

impl SuffixSide {
    fn parse(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        Some(Self {
            length: length.trim_end_matches('*').parse().ok()?,
            is_starred: length.ends_with('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse().ok()? },
        })
    }
}

impl Topology {
    /// Reads a suffix without its colon. An empty suffix means an unlimited world.
    pub fn from_suffix(suffix: &str) -> Result<Self, String> {
        let suffix = suffix.replace(char::is_whitespace, "").to_uppercase();
        let mut symbols = suffix.chars();
        let Some(letter) = symbols.next() else { return Ok(Self::Unlimited) };
        let shown = printable(format_args!("{suffix:.24}"));
        let square = |side: SuffixSide| [side, SuffixSide { is_starred: false, shift: 0, ..side }];
        let sides = match symbols.as_str().split_once(',') {
            Some((width, height)) => match (SuffixSide::parse(width), SuffixSide::parse(height)) {
                (Some(width), Some(height)) => Some([width, height]),
                _ => None,
            },
            None => SuffixSide::parse(symbols.as_str()).map(square),
        };
        let sides = sides.ok_or(format!("“{shown}” is not a width and height within the limit, such as :T70,50"))?;
        Self::from_sides(letter, sides).map_err(|cause| format!("in the suffix “{shown}”, {cause}"))
    }

    fn from_sides(letter: char, [width, height]: [SuffixSide; 2]) -> Result<Self, String> {
        // The special side is the one that has a star, a shift or no end.
        let is_special_at_the_top = match letter {
            'K' => width.is_starred,
            _ => width.length == 0 || width.shift != 0,
        };
        let along = if is_special_at_the_top { Axis::X } else { Axis::Y };
        let [special, other] = along.first([width, height]);
        let has_shift = special.shift != 0;
        if !"PTKCS".contains(letter) {
            return Err("the letter must be P, T, K, C or S".into());
        }
        if other.is_starred || (special.is_starred && letter != 'K') {
            return Err("only one side of a Klein bottle takes a star".into());
        }
        if other.shift != 0 || (has_shift && !"TK".contains(letter)) {
            return Err("only one side of a torus, or the starred side of a Klein bottle, takes a shift".into());
        }
        let edges = match (letter, special.length) {
            ('P' | 'T', 0) if other.length == 0 && !has_shift => return Ok(Self::Unlimited),
            ('P', 0) => Edges::Strip,
            ('T', 0) if !has_shift => Edges::Tube,
            _ if width.length == 0 || height.length == 0 => {
                return Err("only a plain P or T can have a side of 0".into());
            }
            ('P', _) => Edges::Dead,
            ('T', _) => Edges::ShiftedTorus,
            ('K', _) => Edges::KleinBottle,
            ('C', _) => Edges::CrossSurface,
            _ if width.length != height.length => return Err("a sphere must be square".into()),
            _ => Edges::Sphere,
        };
        let size = Size::new(height.length.max(1), width.length.max(1)).map_err(|error| error.to_string())?;
        Ok(Self::joined(edges, size, along, special.shift))
    }

    /// Returns the suffix without its colon, or `None` for an unlimited world. Mirror edges have no notation, and are
    /// written as dead edges.
    pub fn suffix(self) -> Option<String> {
        let [width, height] = self.sides().map(|side| side.unwrap_or(0));
        let (along, shift) = self.axis_and_shift();
        let shift = if shift == 0 { String::new() } else { format!("{shift:+}") };
        let (letter, marks) = match self {
            Self::Unlimited => return None,
            Self::Sphere(_) => return Some(format!("S{width}")),
            Self::Dead(_) | Self::Mirror(_) | Self::Strip { .. } => ('P', shift),
            Self::Wrap(_) | Self::Tube { .. } | Self::ShiftedTorus { .. } => ('T', shift),
            Self::KleinBottle { .. } => ('K', format!("*{shift}")),
            Self::CrossSurface(_) => ('C', shift),
        };
        let [after_width, after_height] = along.first([marks.as_str(), ""]);
        Some(format!("{letter}{width}{after_width},{height}{after_height}"))
    }
}
