//! The challenges of the Learn page, which are read from `assets/challenges.txt`.
//!
//! A challenge *gives* some cells, which may be none. An *answer* is the set of cells that the user has changed, by
//! adding or erasing them. A *piece* is a pattern from the Library that the user places whole.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::catalogue::Entry;
use super::record::Record;
use crate::formats;
use crate::life::{MemoryBudget, Pattern, Point, Progress, WorldState};

const USUAL_SPEED: u32 = 8;

pub static CHALLENGES: LazyLock<Vec<Challenge>> =
    LazyLock::new(|| records().filter_map(|record| Challenge::parse(&record)).collect());

pub struct Challenge {
    /// The name under which progress is stored.
    pub id: &'static str,
    pub title: &'static str,
    /// The task in a few words.
    pub brief: &'static str,
    pub task: &'static str,
    pub hint: &'static str,
    /// The text that is shown once the goal is met.
    pub conclusion: &'static str,
    pub start: WorldState,
    /// How many cells must be added.
    pub added: RangeInclusive<u128>,
    /// How many of the given cells must be erased.
    pub erased: RangeInclusive<u128>,
    pub shape: AddedShape,
    pub goal: Goal,
    /// A speed that suits the challenge, in generations a second.
    pub speed: u32,
}

/// What the added cells must form.
#[derive(Clone, Copy)]
pub enum AddedShape {
    Any,
    /// The cells must form one unbroken row or column.
    Line,
    /// The cells must form this object, in any phase and orientation.
    Piece(&'static Entry),
}

/// What the user's starting cells must do. Objects have the names that the census gives them, in lower case.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The cells are a still life from the start.
    Still,
    /// The cells oscillate from the start, and include no object of the name `without`.
    Oscillates {
        without: Option<&'static str>,
    },
    /// The cells are a spaceship from the start. A direction is written as in `north-west`.
    Travels {
        direction: Option<&'static str>,
    },
    Dies,
    /// The world dies, repeats or settles.
    Stops,
    Grows,
    /// The world ends as an oscillator with this period.
    Period(u32),
    /// The world ends as `count` objects of one name, and nothing else.
    Leaves {
        count: usize,
        object: &'static str,
    },
    /// The score is the generation at which the world dies, repeats or settles. It must reach this target.
    Lasts(u64),
    /// The score is the generation at which the world dies. It must reach this target.
    DiesAfter(u64),
}

fn records() -> impl Iterator<Item = Record> {
    Record::all_in(include_str!("../../assets/challenges.txt"))
}

impl Challenge {
    fn parse(record: &Record) -> Option<Self> {
        let mut start = WorldState::default();
        if let Some(cells) = record.field("given") {
            let text = format!("#CXRLE Pos=0,0\nx = 0, y = 0\n{cells}");
            start = formats::read(text.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default()).ok()?.state;
        }
        let shape = match (record.field("shape"), record.field("piece")) {
            (None, None) => AddedShape::Any,
            (Some("line"), None) => AddedShape::Line,
            (None, Some(name)) => AddedShape::Piece(Entry::named(name)?),
            _ => return None,
        };
        Some(Self {
            id: record.field("id")?,
            title: record.field("title")?,
            brief: record.field("brief")?,
            task: record.field("task")?,
            hint: record.field("hint")?,
            conclusion: record.field("then")?,
            start,
            added: parse_range(record.field("add").unwrap_or("0"))?,
            erased: parse_range(record.field("erase").unwrap_or("0"))?,
            shape,
            goal: Goal::parse(record.field("goal")?)?,
            speed: record.field("speed").map_or(Ok(USUAL_SPEED), str::parse).ok()?,
        })
    }

    /// Returns whether an answer that has earned `score` solves the challenge.
    pub fn is_solved_by(&self, score: u64) -> bool {
        self.goal.target().is_none_or(|target| score >= target)
    }

    /// Returns the starting world with the cells of `answer` changed, or `None` if `answer` cannot be read.
    pub fn answered_with(&self, answer: &str) -> Option<WorldState> {
        let mut cells = self.start.alive().clone();
        for pair in answer.split_whitespace() {
            let (x, y) = pair.split_once(',')?;
            let cell = Point::new(x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into());
            cells.set(cell, !cells.contains(cell));
        }
        Some(WorldState { cells: cells.into(), ..self.start.clone() })
    }
}

/// Writes the `changed` cells as an answer that [`Challenge::answered_with`] reads, such as `0,1 2,1`.
pub fn answer_text(changed: &Pattern) -> String {
    changed.cells().map(|cell| format!("{},{}", cell.x, cell.y)).collect::<Vec<_>>().join(" ")
}

fn parse_range(text: &str) -> Option<RangeInclusive<u128>> {
    let (least, most) = text.split_once(" to ").unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?)
}

impl Goal {
    fn parse(text: &'static str) -> Option<Self> {
        Some(match *text.split(' ').collect::<Vec<_>>() {
            ["still"] => Self::Still,
            ["oscillates"] => Self::Oscillates { without: None },
            ["oscillates", "without", object] => Self::Oscillates { without: Some(object) },
            ["travels"] => Self::Travels { direction: None },
            ["travels", direction] => Self::Travels { direction: Some(direction) },
            ["dies"] => Self::Dies,
            ["stops"] => Self::Stops,
            ["grows"] => Self::Grows,
            ["period", period] => Self::Period(period.parse().ok()?),
            ["leaves", count, object] => Self::Leaves { count: count.parse().ok()?, object },
            ["lasts", target] => Self::Lasts(target.parse().ok()?),
            ["dies", "after", target] => Self::DiesAfter(target.parse().ok()?),
            _ => return None,
        })
    }

    /// Returns the score that solves the challenge, or `None` if the goal is simply met or not.
    pub fn target(self) -> Option<u64> {
        if let Self::Lasts(target) | Self::DiesAfter(target) = self { Some(target) } else { None }
    }
}
