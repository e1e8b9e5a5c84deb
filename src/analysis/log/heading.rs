//! Reads the text round a log's grids. A grid's heading is all the text between it and the grid before.
//!
//! A log is the console output of someone else's Life program, and a grid is one picture of the world in it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::blocks::Printed;
use crate::formats::drawing::{SheetLine, has_words, is_cell_like};

/// The starts of words that go with a generation's number.
const COUNTING_WORDS: [&str; 11] =
    ["gen", "gén", "step", "round", "turn", "tick", "iter", "cycle", "frame", "epoch", "day"];
/// A number that follows one of these words, as in `Alive in this generation: 3`, counts cells and not generations.
const POPULATION_WORDS: [&str; 5] = ["live", "alive", "living", "population", "cells"];
const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// These words announce the grid that a whole run ends with.
const FINAL_WORDS: [&str; 4] = ["final", "end", "last", "result"];
/// Only this many words at the start of a line are searched for a counting word or a final word.
const MOST_WORDS: usize = 20;
/// Signs of a crash, which count anywhere after the first grid.
const CRASHES: [&str; 7] = [
    "traceback (most recent",
    "exception",
    "segmentation fault",
    "core dumped",
    "panicked at",
    "terminate called",
    "panic:",
];
/// Signs of a crash that count only after the last grid. Between grids, they may be just a reply to a wrong key.
const ERRORS: [&str; 4] = ["error:", "error)", "aborted", "fatal"];

/// A hash of a text's letters. Two headings that differ only in their numbers have the same wording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording(u64);

#[derive(Clone, Copy, Debug, Default)]
pub struct Heading {
    pub wording: Wording,
    pub counter: Option<Counter>,
    pub names_a_file: bool,
    /// Whether the text calls the grid below it the final one.
    pub is_final: bool,
}

/// The number in `Generation 3`, `after 10 steps` or `How many frames? 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub value: usize,
    /// The wording of the line that holds the number.
    wording: Wording,
}

impl Wording {
    fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut hasher = FxHasher::default();
        for letter in texts.flat_map(str::chars).filter(|symbol| symbol.is_alphabetic()) {
            letter.hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

impl Heading {
    pub fn of(lines: &[SheetLine<'_>]) -> Self {
        let texts = || lines.iter().map(|line| &*line.text);
        Self {
            wording: Wording::of(texts()),
            counter: texts().rev().find_map(counter).or_else(|| texts().find_map(word_and_number)),
            names_a_file: texts().any(names_a_file),
            is_final: texts().any(has_final_word),
        }
    }

    /// Returns how far the counter has moved since `earlier`, if both headings count in the same words.
    pub fn count_since(&self, earlier: &Self) -> Option<isize> {
        let (own, earlier) = (self.counter?, earlier.counter?);
        (own.wording == earlier.wording).then(|| own.value.cast_signed() - earlier.value.cast_signed())
    }
}

fn has_final_word(text: &str) -> bool {
    let mut words = text.split(|symbol: char| !symbol.is_alphabetic()).take(MOST_WORDS);
    words.any(|word| FINAL_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// Reads a generation's number from one line: `3.` or `3:` alone, `t = 3`, or a number near a counting word.
fn counter(text: &str) -> Option<Counter> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower
        .split(|symbol: char| !symbol.is_alphanumeric())
        .flat_map(split_at_first_digit)
        .filter(|word| !word.is_empty())
        .collect();
    let number = |index: usize| {
        let word = words.get(index)?;
        word.parse::<u32>()
            .ok()
            .or_else(|| (0..).zip(NUMBER_WORDS).find(|(_, name)| name == word).map(|(value, _)| value))
    };
    let counts_cells = |index: usize| {
        (0..index)
            .rev()
            .take_while(|&earlier| number(earlier).is_none())
            .any(|earlier| POPULATION_WORDS.contains(&words[earlier]))
    };
    let is_counting_word = |word: &str| COUNTING_WORDS.iter().any(|start| word.starts_with(start));
    let value = match words[..] {
        [_] if text.trim_end().ends_with(['.', ':']) => number(0),
        ["t", _, ..] => number(1),
        _ => (0..words.len().min(MOST_WORDS))
            .filter(|&index| is_counting_word(words[index]) && !counts_cells(index))
            .find_map(|index| {
                let before = |distance| number(index.checked_sub(distance)?);
                let answer = || if text.contains(['?', ':']) { number(words.len() - 1) } else { None };
                number(index + 1).or_else(|| before(1)).or_else(|| before(2)).or_else(answer)
            }),
    };
    Some(Counter { value: value? as usize, wording: Wording::of(std::iter::once(text)) })
}

/// Reads a line of just one word and a number, such as `Runde 2`, which may count the generations in any language.
fn word_and_number(text: &str) -> Option<Counter> {
    let mut words = text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
    let (word, number) = (words.next()?, words.next()?);
    let is_a_count = words.next().is_none()
        && word.chars().all(char::is_alphabetic)
        && !POPULATION_WORDS.contains(&&*word.to_lowercase());
    if !is_a_count {
        return None;
    }
    Some(Counter { value: number.parse::<u32>().ok()? as usize, wording: Wording::of(std::iter::once(text)) })
}

/// Cuts a word such as `gen3` where its number starts.
fn split_at_first_digit(word: &str) -> [&str; 2] {
    word.split_at(word.find(|symbol: char| symbol.is_ascii_digit()).unwrap_or(0)).into()
}

/// Tells whether `line` shows that another file was loaded, by asking for a file or naming one. A menu that only offers
/// to load a file does not count.
fn names_a_file(line: &str) -> bool {
    if !line.contains(['f', 'F', '.']) {
        return false;
    }
    let line = line.to_lowercase().replace([')', '(', '[', ']'], "");
    let has_word = |wanted: &[&str]| line.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word));
    let is_question = has_word(&["file", "filename"]) && line.contains(['?', ':', '>']);
    (is_question || line.contains(".txt"))
        && !has_word(&[
            "tick", "animate", "step", "save", "saved", "saving", "write", "writing", "wrote", "written", "output",
        ])
}

/// How a log ends.
#[derive(Clone, Copy)]
pub struct LogEnding {
    /// The number of the first line that tells of a crash.
    pub crash: Option<usize>,
    /// How many lines after the last grid, and before any crash, could be rows that Petri did not read.
    pub unread_lines: usize,
}

impl LogEnding {
    pub fn of(printed: &Printed<'_>) -> Self {
        let crash = crash(printed);
        let before_crash = printed.after.iter().take_while(|line| crash.is_none_or(|crash| line.number < crash));
        Self { crash, unread_lines: before_crash.filter(|line| is_cell_like(&line.text)).count() }
    }
}

fn crash(printed: &Printed<'_>) -> Option<usize> {
    let tells_of = |line: &SheetLine<'_>, signs: &[&str]| {
        let text = line.text.to_lowercase();
        signs.iter().any(|sign| text.contains(sign))
    };
    let mut after_the_first = printed.blocks.iter().skip(1).flat_map(|block| &block.before).chain(&printed.after);
    let line = after_the_first.find(|line| tells_of(line, &CRASHES));
    line.or_else(|| printed.after.iter().find(|line| tells_of(line, &ERRORS))).map(|line| line.number)
}

/// Tells whether the program went on after its last grid, which was therefore printed whole.
pub fn ends_calmly(printed: &Printed<'_>) -> bool {
    let is_interrupted = printed.after.iter().any(|line| line.text.contains("^C"));
    let has_words = |line: &SheetLine<'_>| has_words(&line.text, printed.style.printed_marks());
    printed.after.iter().any(has_words) && !is_interrupted && crash(printed).is_none()
}
