//! The catalogue of well-known patterns, which is read from `assets/patterns.txt`.

use std::sync::LazyLock;

use super::record::Record;
use crate::formats::{self, Contents, ReadError};
use crate::life::numbers::{grouped, speed};
use crate::life::{Family, MemoryBudget, Progress, Rule};

/// What a pattern does. The number in `Settles`, `Dies`, `Copies`, `Assembles` and `Conducts` is the generation by
/// which that has happened. The number in the other tuple variants is a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Stays,
    Oscillates(u32),
    /// In each period, the pattern moves `long` cells along one axis and `short` cells along the other.
    Flies {
        period: u32,
        long: u32,
        short: u32,
    },
    Fires(u32),
    Puffs(u32),
    Settles(u32),
    Dies(u32),
    Copies(u32),
    /// The pattern grows steadily once it is `by` generations old.
    Builds {
        period: u32,
        by: u32,
    },
    /// The pattern's population grows as the square of time.
    Swells(u32),
    /// The pattern is a set of gliders, which have collided to make one object by this generation.
    Assembles(u32),
    /// The pattern includes a glider, and turns that glider in a new direction.
    Reflects,
    /// The pattern includes a glider, and makes two of it.
    Duplicates,
    /// The pattern includes a glider or a Herschel, and has put out a Herschel at this generation.
    Conducts(u32),
}

impl Behaviour {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let verb = words.next()?;
        let numbers: Vec<u32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(match (verb, &numbers[..]) {
            ("stays", []) => Self::Stays,
            ("oscillates", &[period]) => Self::Oscillates(period),
            ("flies", &[period, long, short]) => Self::Flies { period, long, short },
            ("fires", &[period]) => Self::Fires(period),
            ("puffs", &[period]) => Self::Puffs(period),
            ("settles", &[generation]) => Self::Settles(generation),
            ("dies", &[generation]) => Self::Dies(generation),
            ("copies", &[generation]) => Self::Copies(generation),
            ("builds", &[period, by]) => Self::Builds { period, by },
            ("swells", &[period]) => Self::Swells(period),
            ("assembles", &[generation]) => Self::Assembles(generation),
            ("reflects", []) => Self::Reflects,
            ("duplicates", []) => Self::Duplicates,
            ("conducts", &[generation]) => Self::Conducts(generation),
            _ => return None,
        })
    }

    /// Describes the behaviour for someone who knows none of Life's terms.
    pub fn in_plain_words(self) -> String {
        match self {
            Self::Stays => "never changes".into(),
            Self::Oscillates(period) => format!("repeats every {}", grouped(period)),
            Self::Flies { short: 0, .. } => "travels straight".into(),
            Self::Flies { long, short, .. } if long == short => "travels diagonally".into(),
            Self::Flies { .. } => "travels at a slant".into(),
            Self::Fires(period) => format!("fires every {}", grouped(period)),
            Self::Puffs(_) => "leaves a trail".into(),
            Self::Copies(_) => "copies itself".into(),
            Self::Builds { .. } => "builds as it goes".into(),
            Self::Swells(_) => "grows ever faster".into(),
            Self::Assembles(_) => "gliders build it".into(),
            Self::Reflects => "turns a glider".into(),
            Self::Duplicates => "doubles a glider".into(),
            Self::Conducts(_) => "passes a signal on".into(),
            Self::Settles(_) | Self::Dies(_) => self.summary(),
        }
    }

    /// Describes the behaviour in the terms that Life hobbyists use.
    pub fn summary(self) -> String {
        match self {
            Self::Stays => "still life".into(),
            Self::Oscillates(period) => format!("period {period}"),
            Self::Flies { period, long, short } => {
                format!("spaceship · {}", speed(long.into(), short.into(), period.into()))
            }
            Self::Fires(period) => format!("gun · period {period}"),
            Self::Puffs(period) => format!("puffer · period {}", grouped(period)),
            Self::Settles(generation) => format!("settles at {}", grouped(generation)),
            Self::Dies(generation) => format!("dies at {}", grouped(generation)),
            Self::Copies(_) => "replicator".into(),
            Self::Builds { period, .. } => format!("builder · period {period}"),
            Self::Swells(_) => "quadratic growth".into(),
            Self::Assembles(_) => "glider synthesis".into(),
            Self::Reflects => "reflector".into(),
            Self::Duplicates => "glider splitter".into(),
            Self::Conducts(generation) => format!("conduit · a Herschel at {generation}"),
        }
    }

    /// Returns the period of a still life, an oscillator, a spaceship, a gun or a puffer.
    pub fn period(self) -> Option<u32> {
        match self {
            Self::Stays => Some(1),
            Self::Oscillates(period) | Self::Flies { period, .. } | Self::Fires(period) | Self::Puffs(period) => {
                Some(period)
            }
            Self::Settles(_)
            | Self::Dies(_)
            | Self::Copies(_)
            | Self::Builds { .. }
            | Self::Swells(_)
            | Self::Assembles(_)
            | Self::Reflects
            | Self::Duplicates
            | Self::Conducts(_) => None,
        }
    }
}

/// A special place in the library, which an entry's `shelf` field asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CatalogueListing {
    Starter,
    Showpiece,
    Part,
}

/// One pattern of the catalogue.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub behaviour: Behaviour,
    pub rule: Rule,
    /// Who found the pattern and when, as far as that is known.
    pub found: &'static str,
    pub about: &'static str,
    listing: Option<CatalogueListing>,
    /// The pattern in RLE (run-length encoding), with no header line.
    cells: &'static str,
}

pub static CATALOGUE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| records().filter_map(|record| Entry::parse(&record)).collect());

fn records() -> impl Iterator<Item = Record> {
    Record::all_in(include_str!("../../assets/patterns.txt"))
}

impl Entry {
    fn parse(record: &Record) -> Option<Self> {
        let field = |key| record.field(key);
        Some(Self {
            name: field("name")?,
            behaviour: Behaviour::parse(field("does")?)?,
            rule: field("rule").map_or(Ok(Rule::LIFE), str::parse).ok()?,
            found: field("found").unwrap_or_default(),
            about: field("about")?,
            listing: match field("shelf") {
                None => None,
                Some("start") => Some(CatalogueListing::Starter),
                Some("showpieces") => Some(CatalogueListing::Showpiece),
                Some("parts") => Some(CatalogueListing::Part),
                Some(_) => return None,
            },
            cells: field("cells")?,
        })
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()))
    }

    pub fn is_for_starters(&self) -> bool {
        self.listing == Some(CatalogueListing::Starter)
    }

    /// Whether the entry is a still life, an oscillator or a spaceship of Life, and so gives its name to that object.
    pub fn is_an_object(&self) -> bool {
        let repeats = matches!(self.behaviour, Behaviour::Stays | Behaviour::Oscillates(_) | Behaviour::Flies { .. });
        repeats && self.rule == Rule::LIFE && !self.is_showpiece()
    }

    pub fn is_showpiece(&self) -> bool {
        self.listing == Some(CatalogueListing::Showpiece)
    }

    /// Returns the heading under which the library lists this entry.
    pub fn shelf(&self) -> &'static str {
        match self.listing {
            Some(CatalogueListing::Showpiece) => return "Showpieces",
            Some(CatalogueListing::Part) => return "Parts",
            Some(CatalogueListing::Starter) | None => {}
        }
        match self.behaviour {
            Behaviour::Swells(_) | Behaviour::Assembles(_) => "Showpieces",
            Behaviour::Reflects | Behaviour::Duplicates | Behaviour::Conducts(_) => "Parts",
            _ if matches!(self.rule.family(), Family::File(_)) => "Circuits and ants",
            _ if self.rule != Rule::LIFE => "Other rules",
            Behaviour::Stays => "Still lifes",
            Behaviour::Oscillates(_) => "Oscillators",
            Behaviour::Flies { .. } => "Spaceships",
            Behaviour::Fires(_) => "Guns",
            Behaviour::Puffs(_) | Behaviour::Copies(_) | Behaviour::Builds { .. } => "Puffers",
            Behaviour::Settles(_) | Behaviour::Dies(_) => "Methuselahs",
        }
    }

    /// Reads the entry as if it were an RLE file, with its name, discoverer and description as the file's notes.
    pub fn open(&self) -> Result<Contents, ReadError> {
        let header =
            if self.rule.has_higher_states() { format!("x = 0, y = 0, rule = {}\n", self.rule) } else { String::new() };
        let text = header + self.cells;
        let mut contents = formats::read(text.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default())?;
        contents.state.rule = self.rule;
        contents.kind.format = formats::Format::Rle;
        let notes = &mut contents.notes;
        notes.name = self.name.into();
        notes.author = self.found.into();
        notes.comments = self.about.into();
        Ok(contents)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_record_is_an_entry_with_a_name_of_its_own() {
        assert_eq!(CATALOGUE.len(), records().count());
        assert!(CATALOGUE.len() >= 100);
        assert!(CATALOGUE.iter().all(|entry| Entry::named(entry.name).is_some_and(|found| std::ptr::eq(found, entry))));
    }
}
