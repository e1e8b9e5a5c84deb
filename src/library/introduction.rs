//! The lessons of the introduction "Learn it in one minute", which are read from `assets/introduction.txt`.

use std::sync::LazyLock;

use super::catalogue::Entry;
use super::record::Record;
use crate::formats;
use crate::life::{MemoryBudget, Progress, WorldState};

pub static INTRODUCTION: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| records().filter_map(|record| Lesson::parse(&record)).collect());

pub struct Lesson {
    pub title: &'static str,
    pub task: &'static str,
    /// The text that is shown once the task is done.
    pub conclusion: &'static str,
    pub play: Play,
    pub start: WorldState,
}

/// What the user is asked to do. Each number is the generation at which the task is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Play {
    Step(u128),
    Run(u128),
    /// The user watches a faster run, in which the fate of each cell is not explained.
    Watch(u128),
    Guess,
}

fn records() -> impl Iterator<Item = Record> {
    Record::all_in(include_str!("../../assets/introduction.txt"))
}

impl Lesson {
    /// Reads a lesson. It starts from the catalogue's `pattern`, or from RLE `cells` on a torus of the size `grid`.
    fn parse(record: &Record) -> Option<Self> {
        let contents = if let Some(name) = record.field("pattern") {
            Entry::named(name)?.open()
        } else {
            let grid = record.field("grid")?;
            let (columns, rows) = grid.split_once(',')?;
            let text = format!("x = {columns}, y = {rows}, rule = B3/S23:T{grid}\n{}", record.field("cells")?);
            formats::read(text.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default())
        };
        Some(Self {
            title: record.field("title")?,
            task: record.field("task")?,
            conclusion: record.field("then")?,
            play: Play::parse(record.field("play")?)?,
            start: contents.ok()?.state,
        })
    }
}

impl Play {
    fn parse(text: &str) -> Option<Self> {
        let (verb, generation) = text.split_once(' ').unwrap_or((text, ""));
        match verb {
            "step" => generation.parse().ok().map(Self::Step),
            "run" => generation.parse().ok().map(Self::Run),
            "watch" => generation.parse().ok().map(Self::Watch),
            "guess" => Some(Self::Guess),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_record_is_a_lesson() {
        assert_eq!(INTRODUCTION.len(), records().count());
    }
}
