//! Tells a log from a pattern, for Open and Paste.
//!
//! A log is a Life program's console output, which pictures several generations as grids. A pattern shows only one.

use std::io::Read;

use super::grids::PrintedGrid;
use super::readings::read;
use crate::formats::drawing::{Choices, has_numbers, is_cell_like, is_comment};
use crate::formats::{self, Lines};
use crate::life::{MemoryBudget, Progress};

const SAMPLE_BYTES: u64 = 256 << 10;
/// A line that gives a grid's size is shorter than this.
const SIZE_LINE_BYTES: usize = 40;
/// A grid file's first row is among this many lines, which leaves room for a title and two sizes.
const EARLY_LINES: usize = 4;

/// What the start of a text suggests that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Pattern,
    /// The text has several grids of one size.
    Log,
    /// The text has several grids of one size, but starts with a size, as a grid file does.
    Either,
}

pub fn likeness(source: impl Read, budget: MemoryBudget, progress: &Progress) -> Likeness {
    let Ok(sample) = formats::decode_start(source, SAMPLE_BYTES, budget, progress) else { return Likeness::Pattern };
    let plainest = |choices: &Choices| read(&sample.text, None, choices, budget, progress).ok()?.into_iter().next();
    let is_step = |[one, next]: &[PrintedGrid; 2]| {
        one.board.shape() == next.board.shape() && one.board.rows() > 2 && !one.board.is_uniform()
    };
    let has_a_step = || {
        let mut reading = plainest(&Choices::default())?;
        if let Some(choices) = reading.choices_for_further_marks(&Choices::default()).first() {
            reading = plainest(choices)?;
        }
        Some(reading.refusal.is_none() && reading.grids.array_windows().any(is_step))
    };
    let text = sample.text.trim_start();
    if text.starts_with('!') || formats::names_its_format(text) || has_a_step() != Some(true) {
        Likeness::Pattern
    } else if starts_with_sizes(text) {
        Likeness::Either
    } else {
        Likeness::Log
    }
}

/// Tells whether a size stands right above the first row, with only comments, a title and another size before it.
fn starts_with_sizes(text: &str) -> bool {
    let lines = Lines::new(text).map(|line| line.text).filter(|text| !text.is_empty() && !is_comment(text));
    let is_size = |text: &str| {
        text.starts_with(|first| matches!(first, '1'..='9'))
            && text.len() < SIZE_LINE_BYTES
            && has_numbers(text)
            && !text.ends_with(':')
    };
    let early: Vec<&str> = lines.take(EARLY_LINES).collect();
    early.array_windows().any(|&[size, row]| {
        is_size(size) && is_cell_like(row) && row.len() > size.split(' ').next().map_or(0, str::len)
    })
}
