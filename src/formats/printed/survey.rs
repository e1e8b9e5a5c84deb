//! Finding the marks and the frame.
//!
//! Any frequent symbol or short word may be a mark, so every pair of them is tried on a sample of the lines, and each
//! with a space too. Under the right pair, nearly all those lines are rows with one frame and one length. Under a wrong
//! pair they are not: `|.X.|` and `|XX.|` have the frames `|.` and `|` if a space is dead, and unequal lengths if `|` is.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::{Cut, Cutter, Frame, Numbering, are_consecutive, split_label};
use super::marks::{ChosenMarks, Marks, SPACE, is_structure, looks_dead};
use super::sheet::Sheet;

const SAMPLE_LINES: usize = 48;
const LONGEST_ROW: usize = 1 << 20;
/// As long as a number in full scientific notation.
const LONGEST_WORD: usize = 24;
/// How many of the commonest symbols are tried, and how many of the commonest words.
const TRIED: usize = 6;
/// A row has two marks, and perhaps a frame's symbol and a stray one.
const MOST_KINDS: usize = 4;

pub struct Finding {
    pub cutter: Cutter,
    pub frame: Frame<'static>,
    score: Score,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Whether two rows with both kinds of cell differ. Rules and banners are all alike.
    is_varied: bool,
    is_mixed: bool,
    rows: usize,
}

/// A line that could be a row.
struct Specimen<'a> {
    index: usize,
    text: &'a str,
    /// How often it comes, under any row number.
    count: usize,
}

/// The best way to cut the lines, and the same with two characters a cell if that is as good. The likelier is first.
pub fn survey(sheet: &Sheet<'_>, chosen: &ChosenMarks) -> Vec<Finding> {
    let sample = sample(sheet);
    let has_labels = sample.iter().any(|specimen| split_label(specimen.text).is_some());
    let numberings = [Some(Numbering::None), has_labels.then_some(Numbering::Rows)];
    let pairs = pairs(&sample, chosen);
    let cutters = (numberings.into_iter().flatten())
        .flat_map(|numbering| pairs.iter().map(move |marks| Cutter { marks: marks.clone(), numbering }));
    // Among equals the first wins, which is the plainest.
    let findings = cutters.filter_map(|cutter| judge(cutter, &sample, sheet));
    let Some(best) = findings.min_by_key(|finding| std::cmp::Reverse(finding.score)) else { return Vec::new() };

    let doubled = Cutter { marks: best.cutter.marks.doubled(), ..best.cutter };
    match judge(doubled, &sample, sheet).filter(|doubled| chosen.is_empty() && doubled.score == best.score) {
        Some(doubled) if doubled.score.is_varied => vec![doubled, best],
        Some(doubled) => vec![best, doubled],
        None => vec![best],
    }
}

/// The first distinct lines that are made of only a few symbols or words.
fn sample<'a>(sheet: &'a Sheet<'_>) -> Vec<Specimen<'a>> {
    let mut sample: Vec<Specimen<'a>> = Vec::new();
    let mut known: FxHashMap<&str, usize> = FxHashMap::default();
    for (index, line) in sheet.lines.iter().enumerate().filter(|(_, line)| line.text.len() <= LONGEST_ROW) {
        let text = unnumbered(&line.text);
        if let Some(&place) = known.get(text) {
            sample[place].count += 1;
        } else if !line.text.is_empty() && (has_few_kinds(symbols(text)) || has_few_kinds(words(text))) {
            if sample.len() == SAMPLE_LINES {
                break;
            }
            known.insert(text, sample.len());
            sample.push(Specimen { index, text: &line.text, count: 1 });
        }
    }
    sample
}

/// A first `0` or `1` stays, since it may be a cell.
fn unnumbered(line: &str) -> &str {
    let is_cells = |rest: &str| line[..line.len() - rest.len()].chars().all(|symbol| !matches!(symbol, '2'..='9'));
    split_label(line).map(|(_, rest)| rest).filter(|rest| !is_cells(rest)).unwrap_or(line)
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || is_structure(symbol)
}

fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|symbol| !is_gap(symbol))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn has_few_kinds<'a>(mut items: impl Iterator<Item = &'a str>) -> bool {
    let mut kinds = Vec::new();
    items.all(|item| {
        if !kinds.contains(&item) {
            kinds.push(item);
        }
        kinds.len() <= MOST_KINDS && item.chars().nth(LONGEST_WORD).is_none()
    })
}

fn commonest<T: Copy + Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut ranked: Vec<T> = counts.keys().copied().collect();
    ranked.sort_by_key(|item| (std::cmp::Reverse(counts[item]), *item));
    ranked.truncate(TRIED);
    ranked
}

/// Such as `t = 3`, in which no symbol comes twice.
fn is_heading(text: &str) -> bool {
    let count = symbols(text).take(MOST_KINDS + 1).count();
    count > 2 && symbols(text).take(count).collect::<FxHashSet<_>>().len() == count
}

/// A word of several characters that is not itself a row, such as `..#..`.
fn may_be_a_mark(word: &str) -> bool {
    let length = word.chars().count();
    let kinds: FxHashSet<char> = word.chars().collect();
    length > 1 && (length <= 3 || kinds.len() > 2)
}

/// The pairs of marks to try, the plainest first.
fn pairs(sample: &[Specimen<'_>], chosen: &ChosenMarks) -> Vec<Marks> {
    let texts = || sample.iter().map(|specimen| unnumbered(specimen.text));
    let mut marks =
        commonest(texts().filter(|text| has_few_kinds(symbols(text)) && !is_heading(text)).flat_map(symbols));
    let bracketed: Vec<String> =
        marks.iter().map(|mark| format!("[{mark}]")).chain(["[]".into(), "()".into()]).collect();
    let long_words = texts().filter(|text| has_few_kinds(words(text))).flat_map(words);
    marks.extend(commonest(long_words.filter(|word| may_be_a_mark(word))));
    marks.extend(bracketed.iter().map(String::as_str).filter(|mark| texts().any(|text| text.contains(mark))));
    for mark in chosen.iter().filter(|&mark| mark != SPACE) {
        marks.retain(|&other| other != mark);
        marks.insert(0, mark);
    }

    let mut pairs = Vec::new();
    for (index, one) in marks.iter().enumerate() {
        pairs.extend(marks[..index].iter().map(|other| Marks::by_weight(other, one)));
    }
    // A grid may have no live cell.
    pairs.extend(marks.iter().filter(|mark| looks_dead(mark)).map(|mark| Marks::by_weight(mark, "X")));
    for blank in [SPACE, ""] {
        pairs.extend(marks.iter().map(|mark| Marks::by_weight(blank, mark)));
    }
    pairs.retain(|marks| chosen.agree_with(marks) || chosen.agree_with(&marks.swapped()));
    pairs
}

#[derive(Default)]
struct Tally {
    rows: usize,
    /// The distinct rows that have both kinds of cell.
    mixed: FxHashSet<Vec<bool>>,
    has_life: bool,
    has_dead: bool,
    first: usize,
}

/// The frame that most of the sample has under `cutter`.
fn judge(cutter: Cutter, sample: &[Specimen<'_>], sheet: &Sheet<'_>) -> Option<Finding> {
    let is_by_place = cutter.is_by_place();
    let columns = |cut: &Cut<'_>| if is_by_place { 0 } else { cut.cells.len() };
    let mut tallies: FxHashMap<(Frame<'_>, usize), Tally> = FxHashMap::default();
    for specimen in sample {
        let Some(cut) = cutter.cut(specimen.text).filter(|cut| columns(cut) != 1) else { continue };
        // A line may stand between two rows.
        let near =
            [1, -1, 2, -2].into_iter().filter_map(|step| sheet.lines.get(specimen.index.checked_add_signed(step)?));
        let is_alike = |other: Cut<'_>| {
            other.frame.is_like(&cut.frame)
                && columns(&other) == columns(&cut)
                && are_consecutive(cut.label, other.label)
        };
        if !near.filter_map(|line| cutter.cut(&line.text)).any(is_alike) {
            continue;
        }
        let has_life = cut.cells.contains(&true);
        let has_dead = if is_by_place { specimen.text.contains(' ') } else { cut.cells.contains(&false) };
        let key = (cut.frame.clone(), columns(&cut));
        let tally = tallies.entry(key).or_insert_with(|| Tally { first: specimen.index, ..Tally::default() });
        tally.rows += specimen.count;
        tally.has_life |= has_life;
        tally.has_dead |= has_dead;
        if has_life && has_dead {
            tally.mixed.insert(cut.cells);
        }
    }
    let Marks { dead, alive } = &cutter.marks;
    // A table's lines, such as `+---+---+`, may come in a few kinds.
    let most_rules = if (dead.as_str(), alive.as_str()) == ("-", "+") { 3 } else { 1 };
    let score = |tally: &Tally| Score {
        is_varied: tally.mixed.len() > most_rules,
        is_mixed: !tally.mixed.is_empty(),
        rows: tally.rows,
    };
    let is_possible = |tally: &Tally| {
        if cutter.marks.has_blank_dead() {
            tally.has_life
        } else {
            tally.has_dead && (tally.has_life || looks_dead(dead))
        }
    };
    let possible = tallies.into_iter().filter(|(_, tally)| is_possible(tally));
    let ((frame, _), tally) = possible.max_by_key(|(_, tally)| (score(tally), std::cmp::Reverse(tally.first)))?;
    Some(Finding { cutter, frame: frame.into_owned(), score: score(&tally) })
}
