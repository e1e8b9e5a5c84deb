//! The words of Life, which are read from `assets/words.txt`. Each has a definition and an example that runs.

use std::sync::{LazyLock, OnceLock};

use super::catalogue::Entry;
use super::record::Record;
use crate::formats::{self, Contents, ReadError};
use crate::life::{MemoryBudget, Progress, WorldState};

/// The generations that an example shows, unless its record says otherwise. Most small periods divide this number, so
/// an oscillator does not jump when it starts again.
const USUAL_RUN: u128 = 240;

pub static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| records().filter_map(|record| Word::parse(&record)).collect());

#[derive(Debug)]
pub struct Word {
    pub term: &'static str,
    /// The term, its plurals and its other spellings. In a spelling, `#` stands for any whole number.
    pub spellings: Vec<&'static str>,
    pub meaning: &'static str,
    /// The sentence that says what to look for in the example.
    pub caption: &'static str,
    /// The generations that the example shows before it starts again.
    pub generations: u128,
    example: WordExample,
    start: OnceLock<WorldState>,
}

#[derive(Debug)]
enum WordExample {
    Entry(&'static Entry),
    /// The example has cells of its own, in RLE (run-length encoding). The header line may be empty.
    Rle {
        header: &'static str,
        cells: &'static str,
    },
}

fn records() -> impl Iterator<Item = Record> {
    Record::all_in(include_str!("../../assets/words.txt"))
}

impl Word {
    fn parse(record: &Record) -> Option<Self> {
        let term = record.field("term")?;
        let mut spellings = vec![term];
        if let Some(others) = record.field("also") {
            spellings.extend(others.split(", "));
        }
        let example = match record.field("pattern") {
            Some(name) => WordExample::Entry(Entry::named(name)?),
            None => {
                WordExample::Rle { header: record.field("header").unwrap_or_default(), cells: record.field("cells")? }
            }
        };
        Some(Self {
            term,
            spellings,
            meaning: record.field("means")?,
            caption: record.field("see")?,
            generations: record.field("runs").map_or(Ok(USUAL_RUN), str::parse).ok()?,
            example,
            start: OnceLock::new(),
        })
    }

    /// Returns the catalogue's entry for the example, unless the example has cells of its own.
    pub fn entry(&self) -> Option<&'static Entry> {
        if let WordExample::Entry(entry) = self.example { Some(entry) } else { None }
    }

    /// Reads the example as if it were a file.
    pub fn open_example(&self) -> Result<Contents, ReadError> {
        match self.example {
            WordExample::Entry(entry) => entry.open(),
            WordExample::Rle { header, cells } => {
                let text = format!("#N {}\n#C {}\n{header}\n{cells}", self.term, self.caption);
                formats::read(text.as_bytes(), MemoryBudget::BOUNDLESS, &Progress::default())
            }
        }
    }

    /// Returns the first generation of the example.
    pub fn start(&self) -> &WorldState {
        self.start.get_or_init(|| self.open_example().map(|contents| contents.state).unwrap_or_default())
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.term == other.term
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_record_is_a_word_with_one_sentence_an_example_and_spellings_of_its_own() {
        assert_eq!(WORDS.len(), records().count());
        let mut spellings = BTreeSet::new();
        for word in WORDS.iter() {
            let example = word.open_example().unwrap();
            assert!(example.warnings.is_empty() && example.state.population() > 0, "{}", word.term);
            assert!(word.meaning.ends_with('.') && !word.meaning.contains(". "), "{}", word.term);
            for spelling in &word.spellings {
                assert!(spellings.insert(spelling.to_lowercase()), "{spelling}");
            }
        }
    }
}
