//! Telling a log from a pattern, for Open and Paste.

use std::io::Read;

use super::grids::Grid;
use super::readings::{Reading, read};
use crate::formats;
use crate::formats::printed::ChosenMarks;
use crate::life::{MemoryBudget, Progress};

const SAMPLE_BYTES: u64 = 256 << 10;

/// What the start of a text suggests that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Pattern,
    /// Several grids of one size.
    Log,
    /// The same, but it starts as a grid file does.
    Either,
}

pub fn likeness(source: impl Read, budget: MemoryBudget, progress: &Progress) -> Likeness {
    let Ok(sample) = formats::decode_start(source, SAMPLE_BYTES, budget, progress) else { return Likeness::Pattern };
    let has_a_step = |readings: Vec<Reading>| {
        let is_step = |[one, next]: &[Grid; 2]| {
            one.board.shape() == next.board.shape() && one.board.rows() > 2 && !one.board.is_uniform()
        };
        readings[0].grids.array_windows().any(is_step)
    };
    let text = sample.text.trim_start();
    if text.starts_with('!')
        || formats::names_its_format(text)
        || !read(&sample.text, None, &ChosenMarks::default(), budget, progress).is_ok_and(has_a_step)
    {
        Likeness::Pattern
    } else if formats::starts_with_sizes(text) {
        Likeness::Either
    } else {
        Likeness::Log
    }
}
