//! Defines marks, the two texts that stand for dead and live cells, and guesses which of them is alive. A stray is a
//! symbol that is neither mark. A course's grid is the form that programming courses hand out, with rows such as `-X-`.

use std::fmt;

use crate::formats::error::ReadError;
use crate::life::numbers::quoted;

pub const SPACE: &str = " ";
/// Course grids and plaintext may use any of these for a live cell.
pub const COURSE_LIVE_MARKS: [u8; 5] = *b"XxOo*";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub dead: String,
    pub alive: String,
    pub others: OtherMarks,
}

/// How to read a mark that is neither the dead one nor the live one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherMarks {
    Stray,
    /// Any of a course's live marks is alive, and the rest are strays.
    Course,
    Alive,
    Dead,
}

/// What the user has said that the marks are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChosenMarks {
    pub dead: Option<String>,
    pub alive: Option<String>,
}

/// How much a mark looks like a live cell. This only tells which of two marks is alive, never what is a mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Blank,
    Dot,
    Dash,
    Hollow,
    Other,
    Solid,
}

fn weight(mark: &str) -> Weight {
    let mark = mark.to_lowercase();
    let Some(first) = mark.trim().chars().next() else { return Weight::Blank };
    if ["false", "dead", "off", "no", "empty", "none", "f", "d"].contains(&mark.as_str()) {
        return Weight::Hollow;
    }
    if ["true", "alive", "live", "on", "yes"].contains(&mark.as_str()) {
        return Weight::Solid;
    }
    match first {
        '.' | '·' | '∙' | '⋅' | '・' => Weight::Dot,
        '-' | '_' | '~' => Weight::Dash,
        '0' | '□' | '○' | '◻' | '◽' | '▫' | '☐' | '░' | '◯' | '◦' => Weight::Hollow,
        'x' | '*' | '#' | '@' | '1' | '■' | '●' | '█' | '▓' | '◼' | '◾' | '▪' => Weight::Solid,
        _ => Weight::Other,
    }
}

pub fn looks_dead(mark: &str) -> bool {
    weight(mark) <= Weight::Hollow
}

pub fn looks_alive(mark: &str) -> bool {
    weight(mark) == Weight::Solid || mark.eq_ignore_ascii_case("o")
}

pub fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || is_structure(symbol)
}

/// The pieces of a line that lie between its spaces, separators and brackets.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether a character frames or separates cells, and so is no mark by itself.
pub fn is_structure(symbol: char) -> bool {
    matches!(symbol, '|' | ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '\u{2500}'..='\u{257f}')
}

impl OtherMarks {
    pub(super) fn swapped(self) -> Self {
        match self {
            Self::Alive => Self::Dead,
            Self::Dead => Self::Alive,
            Self::Stray | Self::Course => Self::Stray,
        }
    }
}

impl Marks {
    pub fn new(dead: &str, alive: &str) -> Self {
        Self { dead: dead.into(), alive: alive.into(), others: OtherMarks::Stray }
    }

    /// Takes the mark that looks more like a live cell for the live one.
    pub fn by_weight(one: &str, other: &str) -> Self {
        if weight(one) <= weight(other) { Self::new(one, other) } else { Self::new(other, one) }
    }

    #[must_use]
    pub fn swapped(&self) -> Self {
        Self { others: self.others.swapped(), ..Self::new(&self.alive, &self.dead) }
    }

    /// The marks of cells that are drawn `times` characters wide.
    #[must_use]
    pub fn repeated(&self, times: usize) -> Self {
        let dead = if self.has_blank_dead() { self.dead.clone() } else { self.dead.repeat(times) };
        Self::new(&dead, &self.alive.repeat(times))
    }

    pub fn has_blank_dead(&self) -> bool {
        matches!(self.dead.as_bytes(), [] | [b' '])
    }

    /// Whether custom leaves no doubt about which is alive.
    pub fn are_customary(&self) -> bool {
        looks_dead(&self.dead) && !looks_dead(&self.alive)
    }

    /// Whether the mark taken for alive is more likely the dead one, since most cells are dead in Life. `alive` and
    /// `dead` are the numbers of cells with each mark.
    pub fn seem_swapped(&self, alive: usize, dead: usize) -> bool {
        let allowance = if weight(&self.dead) == weight(&self.alive) { 0 } else { dead / 2 };
        !self.are_customary() && !self.has_blank_dead() && alive > dead + allowance
    }

    /// If `text` starts with a mark, returns whether that cell is alive, and the mark's length in bytes.
    #[inline]
    pub fn at_start_of(&self, text: &[u8]) -> Option<(bool, usize)> {
        let (dead, alive) = (self.dead.as_bytes(), self.alive.as_bytes());
        // Marks are so short that a loop beats a call to compare them.
        let starts = |mark: &[u8]| text.len() >= mark.len() && text.iter().zip(mark).all(|(own, wanted)| own == wanted);
        if dead.len() >= alive.len() && starts(dead) && !self.has_blank_dead() {
            Some((false, dead.len()))
        } else if starts(alive) {
            Some((true, alive.len()))
        } else if starts(dead) && !self.has_blank_dead() {
            Some((false, dead.len()))
        } else if self.others == OtherMarks::Course {
            text.first().filter(|byte| COURSE_LIVE_MARKS.contains(byte)).map(|_| (true, 1))
        } else {
            text.get(..alive.len()).filter(|start| start.eq_ignore_ascii_case(alive)).map(|_| (true, alive.len()))
        }
    }

    /// If `text` is exactly one mark, returns whether that cell is alive.
    pub fn state_of(&self, text: &str) -> Option<bool> {
        self.at_start_of(text.as_bytes()).filter(|&(_, length)| length == text.len()).map(|(is_alive, _)| is_alive)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |mark: &str| match mark {
            "" => "an empty field".into(),
            SPACE => "a space".into(),
            _ => quoted(mark),
        };
        match self.others {
            OtherMarks::Alive => write!(f, "{} dead and every other mark alive", name(&self.dead)),
            OtherMarks::Dead => write!(f, "{} alive and every other mark dead", name(&self.alive)),
            _ => write!(f, "{} alive and {} dead", name(&self.alive), name(&self.dead)),
        }
    }
}

impl ChosenMarks {
    /// Blank space of any length, and the word `space`, mean a space.
    pub fn new(dead: Option<&str>, alive: Option<&str>) -> Self {
        // Variation selectors, which choose how an emoji is drawn, are invisible and so are dropped.
        let tidy = |mark: &str| match mark.replace(['\u{fe0e}', '\u{fe0f}'], "").trim() {
            "" | "space" => SPACE.to_owned(),
            mark => mark.to_owned(),
        };
        Self { dead: dead.map(tidy), alive: alive.map(tidy) }
    }

    pub fn is_empty(&self) -> bool {
        self.dead.is_none() && self.alive.is_none()
    }

    pub fn are_alike(&self) -> bool {
        self.dead.is_some() && self.dead == self.alive
    }

    /// When only one mark is chosen, every other mark has the other state.
    pub fn others(&self) -> OtherMarks {
        match (&self.dead, &self.alive) {
            (Some(_), None) => OtherMarks::Alive,
            (None, Some(_)) => OtherMarks::Dead,
            _ => OtherMarks::Stray,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.dead.iter().chain(&self.alive).map(String::as_str)
    }

    pub fn not_found(&self) -> ReadError {
        let marks: Vec<String> = self.iter().map(quoted).collect();
        ReadError::new(format_args!("no grid is drawn with {}", marks.join(" and ")))
    }

    pub fn agree_with(&self, marks: &Marks) -> bool {
        let agrees = |chosen: &Option<String>, mark: &str| chosen.as_ref().is_none_or(|own| own.trim() == mark.trim());
        agrees(&self.dead, &marks.dead) && agrees(&self.alive, &marks.alive)
    }
}
