//! Finding the marks and the frame.
//!
//! Any frequent symbol or short word may be a mark, so every pair of them is tried on a sample of the lines, and each
//! with a space too. Under the right pair, nearly all those lines are rows with one frame and one length. Under a wrong
//! pair they are not. For example, `|.X.|` and `|XX.|` have different frames if a space is taken for the dead mark.
//!
//! A mark is the text for a dead or a live cell, and a stray is anything else in a cell's place. A frame is what a row
//! has besides its cells. A cutter splits a line into its frame and cells; it works by place if the dead mark is a
//! space. A course's grid is the form that programming courses hand out, with rows such as `-X-`.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choices::Choices;
use super::cut::{Cut, LineCutter, RowFrame, are_consecutive, split_label};
use super::heading::is_sizes;
use super::lattice::{CellLattice, Outline};
use super::marks::{COURSE_LIVE_MARKS, ChosenMarks, Marks, OtherMarks, SPACE, is_gap, looks_dead, words};
use super::prose::{is_cell_like, without_comment};
use super::sheet::SheetLine;
use super::style::Style;
use crate::formats::error::ReadError;
use crate::life::Progress;

const SAMPLE_LINES: usize = 48;
const LONGEST_ROW: usize = 1 << 21;
/// The most characters in a mark, which may be as long as a number in full scientific notation.
const LONGEST_WORD: usize = 24;
/// How many of the commonest symbols are tried, and how many of the commonest words.
const MOST_TRIED: usize = 6;
/// The most kinds of symbol or word in a row: two marks, and perhaps a frame's symbol and a stray one.
const MOST_KINDS: usize = 4;
/// A single line with fewer cells than this is more likely a few words.
const SHORTEST_LONE_ROW: usize = 6;
/// Programs write these for a value that is missing, so they are never marks.
const MISSING_VALUES: [&str; 4] = ["NaN", "nan", "NA", "#N/A"];
/// A word of up to this length may be a mark even if it has only two kinds of symbol, as `off` has.
const LONGEST_SHORT_MARK: usize = 3;
/// Once its short rows are padded, a drawing may have this many cells for each byte of the text.
const CELLS_PER_BYTE: usize = 16;
/// How many cells a padded drawing may have beyond what [`CELLS_PER_BYTE`] allows.
const SPARE_CELLS: usize = 1 << 24;
/// A large cell is thought to repeat its mark at most this many times.
const MOST_REPEATS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The text is a starting file. People type these by hand, and may mix live marks such as `X` and `O`.
    Start,
    #[cfg_attr(not(feature = "program"), expect(dead_code, reason = "only the program checks logs"))]
    Log,
}

/// One pair of marks, with the frame that most lines have under it.
pub struct StyleFinding {
    /// The cutters all cut the same lines, with cells of different widths. The likeliest is first.
    cutters: Vec<LineCutter>,
    frame: RowFrame<'static>,
    /// Whether the mark that the cutters take for alive is really the dead one.
    is_inverted: bool,
    score: FrameScore,
    /// How many distinct rows have both kinds of cell.
    variety: usize,
    /// The index of the first line that is a row.
    pub first: usize,
}

/// How well a frame explains the sample. Scores are compared field by field, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct FrameScore {
    /// Whether two rows with both kinds of cell differ. Ruled lines and banners never do.
    is_varied: bool,
    /// Whether some row has both kinds of cell.
    is_mixed: bool,
    has_both_marks: bool,
    rows: usize,
}

/// A line that could be a row.
struct SampleLine<'a> {
    index: usize,
    text: &'a str,
    /// How many times the line occurs, ignoring any row number at its start.
    count: usize,
}

/// Finds every way to cut the lines into rows, and puts the best first.
pub fn survey(lines: &[SheetLine<'_>], choices: &Choices, purpose: Purpose) -> Vec<StyleFinding> {
    let chosen = &choices.marks;
    let sample = sample(lines, chosen);
    let has_labels = sample.iter().any(|sampled| split_label(sampled.text).is_some());
    let may_be_course = purpose == Purpose::Start && choices.cell_width.is_none_or(|width| width == 1);
    let is_allowed =
        |marks: &Marks| chosen.is_empty() || (chosen.others() == OtherMarks::Stray && chosen.agree_with(marks));
    let course: Vec<Marks> =
        if may_be_course { course_marks(&sample).filter(is_allowed).collect() } else { Vec::new() };
    let pairs = [course.clone(), mark_pairs(&sample, chosen)].concat();
    let mut cutters: Vec<LineCutter> = pairs.iter().map(|marks| LineCutter::new(marks.clone(), false)).collect();
    if has_labels {
        cutters.extend(pairs.into_iter().map(|marks| LineCutter::new(marks, true)));
    }
    let mut findings: Vec<StyleFinding> =
        cutters.into_iter().filter_map(|cutter| best_frame(cutter, &sample, lines, chosen)).collect();
    // The sort is stable, so among findings with equal scores the one with the plainest marks wins.
    findings.sort_by_key(|finding| Reverse(finding.score));
    if purpose == Purpose::Start
        && let Some(index) = findings.iter().position(|finding| finding.explains_gaps_of(&findings[0]))
    {
        findings[..=index].rotate_right(1);
    }
    if let Some(best) = findings.first_mut() {
        best.add_other_widths(&sample, lines, choices);
    }
    // Every row of a course's grid may have a slip, so its marks are worth trying even if no line was cut.
    findings.extend(course.into_iter().map(|marks| StyleFinding {
        cutters: vec![LineCutter::new(marks, false)],
        frame: RowFrame::default(),
        is_inverted: false,
        score: FrameScore::default(),
        variety: 0,
        first: 0,
    }));
    findings
}

impl StyleFinding {
    /// Whether this finding may be the real drawing even though `best` explains more lines. Those lines may be only a
    /// note below the drawing.
    pub fn may_rival(&self, best: &Self) -> bool {
        let is_plain = self.cutters[0].marks.others == OtherMarks::Course || self.frame == RowFrame::default();
        self.first <= best.first && is_plain && (!self.cutters[0].is_by_place() || !best.score.is_mixed)
    }

    /// Whether the gaps that `best` takes for dead cells only separate this finding's marks. If every row is all dead
    /// or all alive, such as `0 0 0` and `1 1 1`, only the reading with a blank mark has rows that look mixed.
    fn explains_gaps_of(&self, best: &Self) -> bool {
        let (marks, best_marks) = (&self.cutters[0].marks, &best.cutters[0].marks);
        let is_best_weak = best_marks.has_blank_dead() && !best.score.is_varied;
        let is_separated = !marks.has_blank_dead() && !self.frame.between.is_empty();
        let explains_more = [&marks.dead, &marks.alive].iter().any(|mark| mark.contains(&best_marks.alive))
            && self.score.has_both_marks
            && self.score.rows > best.score.rows;
        let is_all_dead = marks.dead == best_marks.alive && self.score.rows >= best.score.rows;
        is_best_weak && is_separated && marks.are_customary() && (explains_more || is_all_dead)
    }

    /// Adds cutters for other widths of cell: a wide symbol that counts as one column, or a repeated mark such as `##`.
    fn add_other_widths(&mut self, sample: &[SampleLine<'_>], lines: &[SheetLine<'_>], choices: &Choices) {
        let LineCutter { marks, has_labels, mark_width } = self.cutters[0].clone();
        if marks.has_blank_dead() && mark_width > marks.alive.chars().count() {
            self.cutters.push(LineCutter { mark_width: marks.alive.chars().count(), ..self.cutters[0].clone() });
        }
        if marks.others != OtherMarks::Stray || (!choices.marks.is_empty() && choices.cell_width.is_none()) {
            return;
        }
        // A pattern of blocks looks like wide cells too, so it takes several rows to show them.
        let fewest_varied_rows = if marks.alive.is_ascii() { 3 } else { 2 };
        let is_likelier = self.variety >= fewest_varied_rows;
        for times in 2..=choices.cell_width.unwrap_or(MOST_REPEATS).min(LONGEST_WORD) {
            let wider = LineCutter::new(marks.repeated(times), has_labels);
            if best_frame(wider.clone(), sample, lines, &choices.marks).is_some_and(|own| own.score == self.score) {
                self.cutters.insert(if is_likelier { 0 } else { self.cutters.len() }, wider);
            }
        }
    }

    /// The styles of row that this finding allows, the likeliest first.
    pub fn styles(
        &self,
        lines: &[SheetLine<'_>],
        choices: &Choices,
        progress: &Progress,
    ) -> Result<Vec<Style>, ReadError> {
        let mut styles = Vec::new();
        for cutter in &self.cutters {
            let (frame, is_inverted) = (self.frame.clone(), self.is_inverted);
            let plain = Style { cutter: cutter.clone(), frame, lattice: None, is_inverted, divider: Vec::new() };
            let style = |lattice| Style { lattice, ..plain.clone() };
            if cutter.is_by_place() {
                let lattices = CellLattice::fitting(lines, cutter, &self.frame, choices.cell_width, progress)?;
                lattices.iter().try_for_each(|lattice| refuse_too_ragged(lattice, lines))?;
                styles.extend(lattices.into_iter().map(Some).map(style));
            } else if choices.cell_width.is_none_or(|width| width == cutter.mark_width) {
                styles.push(style(None));
            }
        }
        Ok(styles.into_iter().map(|style| style.with_divider(lines)).collect())
    }
}

/// Fails if padding the rows would make too many cells. Each short line becomes a whole row, so a few long lines among
/// many short ones would take far too long to read.
fn refuse_too_ragged(lattice: &CellLattice, lines: &[SheetLine<'_>]) -> Result<(), ReadError> {
    let text_length: usize = lines.iter().map(|line| line.text.len()).sum();
    if lattice.outline != Outline::Framed && lines.len() * lattice.columns > CELLS_PER_BYTE * text_length + SPARE_CELLS
    {
        return Err(ReadError::new("the lines are too unequal in length to be a grid with a space for a dead cell"));
    }
    Ok(())
}

/// The first distinct lines that are made of only a few symbols or words, without the sizes above them.
fn sample<'a>(lines: &'a [SheetLine<'_>], chosen: &ChosenMarks) -> Vec<SampleLine<'a>> {
    let mut sample: Vec<SampleLine<'a>> = Vec::new();
    let mut known: FxHashMap<&str, usize> = FxHashMap::default();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| (1..=LONGEST_ROW).contains(&line.text.len())) {
        let text = unnumbered(row_part(line));
        let may_have_many_marks = || chosen.others() != OtherMarks::Stray && is_cell_like(text);
        if let Some(&place) = known.get(text) {
            sample[place].count += 1;
        } else if has_few_kinds(symbols(text)) || has_few_kinds(words(text)) || may_have_many_marks() {
            if sample.len() == SAMPLE_LINES {
                break;
            }
            known.insert(text, sample.len());
            sample.push(SampleLine { index, text: row_part(line), count: 1 });
        }
    }
    let longest = sample.iter().map(|sampled| sampled.text.trim().len()).max().unwrap_or(0);
    let is_size = |sampled: &&SampleLine<'_>| is_sizes(sampled.text) && 2 * sampled.text.trim().len() <= longest;
    sample.split_off(sample.iter().take_while(is_size).count())
}

/// Gives a course's two pairs of marks, with a dash and with a dot for a dead cell. A drawing with no dead cell takes
/// the first pair, so `XX` is a grid and `OO` is plaintext.
fn course_marks(sample: &[SampleLine<'_>]) -> impl Iterator<Item = Marks> {
    let live_marks =
        sample.iter().filter_map(|sampled| sampled.text.bytes().find(|byte| COURSE_LIVE_MARKS.contains(byte)));
    let alive = commonest(live_marks).first().map_or('X', |&mark| mark.into()).to_string();
    let dead_marks = if alive.eq_ignore_ascii_case("x") { ["-", "."] } else { [".", "-"] };
    dead_marks.into_iter().map(move |dead| Marks { others: OtherMarks::Course, ..Marks::new(dead, &alive) })
}

/// The part of a line that could be a row, which is all of it unless it ends in a comment with words.
fn row_part<'a>(line: &'a SheetLine<'_>) -> &'a str {
    let cells = without_comment(&line.text);
    if cells.is_empty() || is_cell_like(&line.text[cells.len()..]) { &line.text } else { cells }
}

/// Takes off a row's number. A first `0` or `1` stays, since it may be a cell.
fn unnumbered(line: &str) -> &str {
    let Some((_, rest)) = split_label(line) else { return line };
    let label = &line[..line.len() - rest.len()];
    if label.contains(|symbol: char| matches!(symbol, '2'..='9')) { rest } else { line }
}

fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|symbol| !is_gap(symbol))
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

/// Gives the few commonest items, the commonest first. Items that are equally common are in their own order.
pub fn commonest<T: Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut ranked: Vec<_> = counts.into_iter().map(|(item, count)| (Reverse(count), item)).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(MOST_TRIED).map(|(_, item)| item).collect()
}

/// Whether a line is like `t = 3`, in which no symbol comes twice.
fn is_caption(text: &str) -> bool {
    let count = symbols(text).take(MOST_KINDS + 1).count();
    count > 2 && symbols(text).take(count).collect::<FxHashSet<_>>().len() == count
}

/// Whether a word has several characters and is not itself a row, as `..#..` is.
fn may_be_a_mark(word: &str) -> bool {
    let length = word.chars().count();
    let kinds: FxHashSet<char> = word.chars().collect();
    length > 1 && (length <= LONGEST_SHORT_MARK || kinds.len() > 2) && !MISSING_VALUES.contains(&word)
}

/// The pairs of marks to try, the plainest first.
fn mark_pairs(sample: &[SampleLine<'_>], chosen: &ChosenMarks) -> Vec<Marks> {
    let is_narrow = |text: &&str| chosen.others() != OtherMarks::Stray || has_few_kinds(symbols(text));
    let texts = || sample.iter().map(|sampled| unnumbered(sampled.text));
    let mut marks = commonest(texts().filter(|text| is_narrow(text) && !is_caption(text)).flat_map(symbols));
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
    // Two runs of the same symbol, such as `X` and `XX`, cannot be a pair of marks.
    pairs.retain(|marks| !marks.dead.chars().chain(marks.alive.chars()).all(|symbol| marks.dead.starts_with(symbol)));
    // A grid may have no live cell.
    pairs.extend(marks.iter().filter(|mark| looks_dead(mark)).map(|mark| Marks::by_weight(mark, "X")));
    for blank in [SPACE, ""] {
        pairs.extend(marks.iter().map(|mark| Marks::by_weight(blank, mark)));
    }
    pairs.retain(|marks| chosen.agree_with(marks) || chosen.agree_with(&marks.swapped()));
    if chosen.others() != OtherMarks::Stray {
        let with_others = |marks: &Marks| {
            let others = if chosen.agree_with(marks) { chosen.others() } else { chosen.others().swapped() };
            Marks { others, ..marks.clone() }
        };
        pairs.extend(pairs.iter().map(with_others).collect::<Vec<_>>());
    }
    pairs
}

/// The counts for the sampled rows that share one frame and one length.
#[derive(Default)]
struct FrameTally {
    rows: usize,
    /// The distinct rows that have both kinds of cell.
    mixed: FxHashSet<Vec<bool>>,
    alive: usize,
    dead: usize,
    /// The distinct columns at which rows have their first live cell.
    indents: FxHashSet<usize>,
    first: usize,
}

/// Finds the frame that most of the sample has under `cutter`.
fn best_frame(
    cutter: LineCutter,
    sample: &[SampleLine<'_>],
    lines: &[SheetLine<'_>],
    chosen: &ChosenMarks,
) -> Option<StyleFinding> {
    let marks = &cutter.marks;
    let is_by_place = cutter.is_by_place();
    let is_course = marks.others == OtherMarks::Course;
    // Rows may be unequal where their dead ends are left out.
    let may_be_trimmed = is_by_place || is_course || marks.dead == ".";
    let columns = |cut: &Cut<'_>| if may_be_trimmed { 0 } else { cut.cells.len() };
    let is_only_line =
        sample.iter().filter(|sampled| !is_sizes(sampled.text)).map(|sampled| sampled.count).sum::<usize>() == 1;
    let mut tallies: FxHashMap<(RowFrame<'_>, usize), FrameTally> = FxHashMap::default();
    for sampled in sample {
        // A row must have one of the two marks. Otherwise a frame's top would be a row whenever other marks are cells.
        let has_no_mark = !sampled.text.contains(&marks.dead) && !sampled.text.contains(&marks.alive);
        if has_no_mark && !is_course {
            continue;
        }
        let Some(mut cut) = cutter.cut(sampled.text) else { continue };
        // A line counts as a row only if a nearby line is cut alike, or if it is the only line.
        let is_alike = |other: Cut<'_>| {
            other.frame.is_like(&cut.frame)
                && columns(&other) == columns(&cut)
                && are_consecutive(cut.label, other.label)
        };
        // A line may stand between two rows.
        let near = [1, -1, 2, -2].into_iter().filter_map(|step| lines.get(sampled.index.checked_add_signed(step)?));
        let is_lone_row = is_only_line && (is_course || cut.cells.len() >= SHORTEST_LONE_ROW);
        // Nearly any two lines could be a column of two cells.
        let may_be_a_column = is_by_place || is_course || marks.dead == "0" || sampled.text.starts_with('[');
        let is_too_narrow = cut.cells.len() == 1 && !may_be_a_column;
        if is_too_narrow || !(is_lone_row || near.filter_map(|line| cutter.cut(row_part(line))).any(is_alike)) {
            continue;
        }
        let key = (cut.frame.clone(), columns(&cut));
        let tally = tallies.entry(key).or_insert_with(|| FrameTally { first: sampled.index, ..FrameTally::default() });
        let alive = cut.cells.iter().filter(|&&cell| cell).count();
        let has_dead = if is_by_place { sampled.text.contains(' ') } else { alive < cut.cells.len() };
        tally.rows += sampled.count;
        tally.alive += sampled.count * alive;
        tally.dead += sampled.count * (cut.cells.len() - alive);
        tally.indents.extend(cut.cells.iter().position(|&cell| cell));
        if alive > 0 && has_dead {
            cut.cells.truncate(cut.cells.iter().rposition(|&cell| cell).map_or(0, |last| last + 1));
            tally.mixed.insert(cut.cells);
        }
    }
    // A table's lines, such as `+---+---+`, may come in a few kinds.
    let most_ruled_lines = if (marks.dead.as_str(), marks.alive.as_str()) == ("-", "+") { 3 } else { 1 };
    // Solid rows with equal spaces before them may only be indented.
    let is_solid = |cells: &Vec<bool>| is_by_place && cells.is_sorted();
    let is_mixed = |tally: &FrameTally| (is_by_place && tally.indents.len() > 1) || !tally.mixed.iter().all(is_solid);
    let score = |tally: &FrameTally| FrameScore {
        is_varied: tally.mixed.len() > most_ruled_lines,
        is_mixed: is_mixed(tally),
        has_both_marks: is_mixed(tally) || (!marks.has_blank_dead() && tally.alive > 0 && tally.dead > 0),
        rows: tally.rows,
    };
    let is_possible = |tally: &FrameTally| {
        if marks.has_blank_dead() {
            return tally.alive > 0;
        }
        let may_be_all_dead = looks_dead(&marks.dead) && marks.others == OtherMarks::Stray;
        is_course || (tally.dead > 0 && (tally.alive > 0 || may_be_all_dead))
    };
    let possible = tallies.into_iter().filter(|(_, tally)| is_possible(tally));
    let ((frame, _), tally) = possible.max_by_key(|(_, tally)| (score(tally), Reverse(tally.first)))?;
    let is_inverted =
        if chosen.is_empty() { marks.seem_swapped(tally.alive, tally.dead) } else { !chosen.agree_with(marks) };
    let score = score(&tally);
    let variety = tally.mixed.len();
    let frame = frame.into_owned();
    Some(StyleFinding { cutters: vec![cutter], frame, is_inverted, score, variety, first: tally.first })
}
