//! Finding the layout of a list, in which each live cell is a pair of numbers.
//!
//! The heading is the text above the pairs, and may give the sides (the grid's numbers of rows and columns), a number
//! of steps and a count of the pairs. An odd line is one that is not worded like the pairs. A `place` is an index among
//! the pairs that the digest keeps.

use super::choices::{Choices, LayoutKind};
use super::heading::{
    HeadingNumber, HeadingSides, has_numbers, is_between_tokens, is_sizes, named_sides, numbers_above, possible_sides,
    tokens, whole_number,
};
use super::layout::{DrawingExtent, Form, Layout, Order};
use super::pair_digest::{END_MARKER, Pair, PairDigest};
use super::prose::{is_cell_like, without_comment};
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::numbers::quoted;
use crate::life::{Progress, Size};

/// The most numbers that may stand above a list: two sides, the steps, a count and one to spare.
const MOST_ABOVE: usize = 5;
const OUTSIDE_EVERY_GRID: &str = "pairs of coordinates follow, and some lie outside any grid that these numbers give";
const SIZE_OR_CELL: &str = "this pair may be the grid's size or a live cell; say at which line the cells start";

/// A short list may have this many lines that look like cells but are not pairs, such as an underline. Text with more
/// of them is taken for a drawing.
const MOST_ODD_LINES: usize = 2;

/// A list may have one line that looks like cells for every this many pairs, if that is more than [`MOST_ODD_LINES`].
const PAIRS_PER_ODD_LINE: usize = 4;
/// A last pair is taken for an end marker only if at least this many pairs come before it.
const FEWEST_BEFORE_ENDING: usize = 3;
/// A number with at most this many digits fits an `i64`.
const MOST_DIGITS: usize = 18;

/// Reads a line that has two whole numbers and no wording. This gives what [`pairs_on`] would, many times faster.
pub fn bare_pair(text: &str) -> Option<Pair> {
    let number = |word: &[u8]| {
        let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
        if !(1..=MOST_DIGITS).contains(&digits.len()) || matches!(digits, [b'0', _, ..]) {
            return None;
        }
        let append = |value: i64, digit: &u8| digit.is_ascii_digit().then(|| 10 * value + i64::from(digit - b'0'));
        digits.iter().try_fold(0, append).map(|value| sign * value)
    };
    let is_between = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'(' | b')' | b'[' | b']');
    let mut words = text.as_bytes().split(is_between).filter(|word| !word.is_empty());
    let pair = [number(words.next()?)?, number(words.next()?)?];
    words.next().is_none().then_some(pair)
}

/// The pairs on a line such as `3 4`, `set(3, 4)`, `"x": 3, "y": 4` or `(3, 4) (5, 6)`.
/// `is_chosen` means that the user has said that the text is a list. A line may then have any even number of numbers.
pub fn pairs_on(text: &str, is_chosen: bool) -> Option<Vec<Pair>> {
    let text = without_comment(text);
    let numbers: Vec<i64> = tokens(text).filter_map(whole_number).collect();
    let (pairs, left_over) = numbers.as_chunks::<2>();
    if pairs.is_empty() || !left_over.is_empty() {
        return None;
    }
    let is_grouped = || [',', '('].into_iter().any(|symbol| text.matches(symbol).count() == pairs.len());
    (pairs.len() == 1 || is_chosen || is_grouped()).then(|| pairs.to_vec())
}

/// Returns a line's wording: the tokens that are not numbers. All the pairs of one list have the same wording.
pub fn wording(text: &str) -> impl Iterator<Item = &str> {
    tokens(without_comment(text)).filter(|token| whole_number(token).is_none())
}

/// The order that a line such as `row,column` names.
fn order_named(text: &str) -> Option<Order> {
    wording(text).find_map(|word| match word.to_lowercase().as_str() {
        "row" | "y" | "ypos" => Some(Order::RowFirst),
        "col" | "column" | "x" | "xpos" => Some(Order::ColumnFirst),
        _ => None,
    })
}

/// The pairs of a list, and the text round them.
struct PairList<'a> {
    lines: &'a [SheetLine<'a>],
    choices: &'a Choices,
    pairs: PairDigest,
}

/// Finds the layout of a list, if the text is one. The lines before the index `start` are only a heading.
pub fn find(
    lines: &[SheetLine<'_>],
    start: usize,
    choices: &Choices,
    progress: &Progress,
) -> Result<Option<Layout>, ReadError> {
    let is_chosen = choices.implied_kind() == Some(LayoutKind::Pairs);
    let has_token =
        |text: &str| text.starts_with(char::is_alphanumeric) || !without_comment(text).chars().all(is_between_tokens);
    let filled = || lines.iter().enumerate().skip(start).filter(|(_, line)| has_token(&line.text));
    // The middle line is taken for the model of a pair, since a heading or an ending may look like one too.
    let mut models = filled().skip(filled().count().saturating_sub(1) / 2).take(MOST_ABOVE);
    let Some((_, model)) = models.find(|(_, line)| pairs_on(&line.text, is_chosen).is_some()) else { return Ok(None) };
    let model_wording: Vec<&str> = wording(&model.text).collect();
    let has_words = !model_wording.is_empty();
    let mut pairs = PairDigest::default();
    // Each entry is an odd line's index, and whether the line looks like cells.
    let mut odd_lines = Vec::new();
    for (index, line) in filled() {
        progress.check()?;
        if !has_words && let Some(pair) = bare_pair(&line.text) {
            pairs.push(index, pair);
            continue;
        }
        let is_worded_alike = wording(&line.text).eq(model_wording.iter().copied());
        if is_worded_alike && let Some(own) = pairs_on(&line.text, is_chosen) {
            for pair in own {
                pairs.push(index, pair);
            }
        } else if pairs.count() <= 2 && is_sizes(&line.text) {
            // What looked like pairs above a line of sizes was a heading too.
            pairs = PairDigest::default();
        } else {
            let is_like_cells =
                (is_cell_like(&line.text) && line.text.trim().len() > 1) || (has_words && is_worded_alike);
            odd_lines.push((index, is_like_cells));
        }
    }
    let (Some(&(first, _)), Some(&(last, _))) = (pairs.kept.first(), pairs.kept.last()) else { return Ok(None) };
    let above = numbers_above(&lines[..first]);
    // Odd lines that look like cells are evidence that the text is a drawing.
    let rivals = odd_lines.iter().filter(|&&(_, is_like_cells)| is_like_cells).count();
    let is_counted = above.last().is_some_and(|count| count.equals(pairs.count())) && rivals == 0 && !has_words;
    let is_too_short = pairs.count() <= 1 + rivals + usize::from(has_words) && !is_counted;
    if !is_chosen
        && (is_too_short || above.len() > MOST_ABOVE || rivals > MOST_ODD_LINES.max(pairs.count() / PAIRS_PER_ODD_LINE))
    {
        return Ok(None);
    }
    let mut layout = PairList { lines, choices, pairs }.layout()?;
    // A flawed pair at either end would otherwise pass for a title or a remark.
    let is_flawed_pair = |text: &str| {
        let extra_tokens = tokens(text).count().checked_sub(tokens(&model.text).count());
        let has_number = tokens(text).any(|token| whole_number(token).is_some());
        let has_shape_of_pair =
            if has_words { extra_tokens == Some(0) } else { text.contains(',') && matches!(extra_tokens, Some(0 | 1)) };
        has_number && !has_numbers(text) && has_shape_of_pair
    };
    let mut strays = odd_lines.iter().map(|&(index, _)| (index, &lines[index]));
    if let Some((_, line)) = strays.find(|(index, line)| {
        (first..last).contains(index) || ((index + 1 == first || *index == last + 1) && is_flawed_pair(&line.text))
    }) {
        layout
            .refuse(line.error(format_args!("{} is among the pairs, but is not like them", quoted(line.text.trim()))));
    }
    Ok(Some(layout))
}

impl PairList<'_> {
    /// Works out the grid's size and how the pairs are to be read. The size is the first candidate that holds every
    /// pair.
    fn layout(mut self) -> Result<Layout, ReadError> {
        self.pairs.kept.drain(..self.pairs_in_heading());
        let mut above = self.numbers_above(0);
        let ending = self.take_ending(above.len() > 1);
        // Two numbers on one line are likelier to be the sides than a count that happens to match.
        let mut sides = possible_sides(&above);
        sides.retain(|sides| above.len() == 2 || sides.rows.line == sides.columns.line);
        if let Some(count) = above.iter().rposition(|number| number.equals(self.pairs.count())) {
            above.remove(count);
        }
        sides.extend(possible_sides(&above));
        sides.extend(named_sides(&numbers_above(&self.lines[self.index_of(self.pairs.kept.len() - 1) + 1..])));
        sides.extend(above.first().map(|&side| HeadingSides { rows: side, columns: side }));
        let mut size = sides.iter().flat_map(|sides| sides.size()).find(|&size| self.fit(size, 0).is_some());
        if self.choices.has_size() {
            size = Some(self.choices.size(size)?);
        }

        // A list with no size is Life 1.06 without its header, which gives the column first.
        let usual_order = if size.is_some() { Order::RowFirst } else { Order::ColumnFirst };
        let assumed = (self.stated_order().unwrap_or(usual_order), self.choices.first_number.unwrap_or(0));
        let (order, first_number) = size.and_then(|size| self.fit(size, 0)).unwrap_or(assumed);
        let lines = self.line_of(0)..=self.line_of(self.pairs.kept.len() - 1);
        let extent = size.map_or(DrawingExtent::Unlimited(None), DrawingExtent::Given);
        let mut layout = Layout::new(
            lines,
            Form::Pairs { order, first_number, wording: wording(&self.lines[self.index_of(0)].text).collect() },
            extent,
        );
        if self.choices.order.is_none() {
            layout.doubts.push(layout.to_string());
        }
        layout.doubts.extend(ending.map(|line| format!("line {line}: this pair was taken for the end of the list")));
        if size.is_some() || self.choices.first_line.is_some() {
            return Ok(layout);
        }
        match above[..] {
            [first, _, ..] => layout.refuse(ReadError::at(first.line, OUTSIDE_EVERY_GRID)),
            [] if self.pairs.count() > 3 && self.first_pair_holds(1).is_some() => {
                layout.refuse(ReadError::at(self.line_of(0), SIZE_OR_CELL))
            }
            _ => {}
        }
        Ok(layout)
    }

    /// Returns the index in `lines` of the line that holds the pair at `place`.
    fn index_of(&self, place: usize) -> usize {
        let (index, _) = self.pairs.kept[place];
        index
    }

    fn line_of(&self, place: usize) -> usize {
        self.lines[self.index_of(place)].number
    }

    fn numbers_above(&self, place: usize) -> Vec<HeadingNumber> {
        numbers_above(&self.lines[..self.index_of(place)])
    }

    /// Takes off a last pair that only marks the end, and gives its line. `0 0` can be such a pair only if the heading
    /// `has_sides`.
    fn take_ending(&mut self, has_sides: bool) -> Option<usize> {
        let (&(_, last), others) = self.pairs.kept.split_last()?;
        if others.len() < FEWEST_BEFORE_ENDING {
            return None;
        }
        let line = self.line_of(others.len());
        let is_ending = (last == END_MARKER || (last == [0, 0] && has_sides))
            && others.iter().all(|(_, pair)| pair[0].min(pair[1]) > last[0])
            && self.choices.last_line.is_none()
            && line > self.line_of(others.len() - 1);
        if !is_ending {
            return None;
        }
        self.pairs.kept.pop();
        Some(line)
    }

    /// How many of the first pairs belong to the heading: the sides, and perhaps then the steps and a count.
    fn pairs_in_heading(&self) -> usize {
        let (above, count) = (self.numbers_above(0), self.pairs.count());
        let has_heading = above.len() > 1 || above.iter().any(|number| number.equals(count));
        if has_heading || self.choices.first_line.is_some() || count < 2 || self.line_of(0) == self.line_of(1) {
            return 0;
        }
        let has_count = count > 3 && self.numbers_above(2).iter().skip(2).any(|number| number.equals(count - 2));
        match self.first_pair_holds(1) {
            Some((_, first_number)) => usize::from(first_number == 0),
            None if has_count && self.first_pair_holds(2).is_some() => 2,
            None => 0,
        }
    }

    /// Takes the first pair for the grid's size, and returns what [`Self::fit`] finds for that size and `skipped`.
    fn first_pair_holds(&self, skipped: usize) -> Option<(Order, i64)> {
        let (_, first_pair) = self.pairs.kept[0];
        let [rows, columns] = first_pair.map(|side| side.max(0).unsigned_abs());
        self.fit(Size::new(rows, columns).ok()?, skipped)
    }

    fn stated_order(&self) -> Option<Order> {
        let (first, _) = self.pairs.kept[0];
        let titles = self.lines[..first]
            .iter()
            .rev()
            .take(2)
            .filter(|line| !has_numbers(&line.text) && wording(&line.text).count() == 2);
        let mut labelled = [&self.lines[first]].into_iter().chain(titles);
        self.choices.order.or(labelled.find_map(|line| order_named(&line.text)))
    }

    /// Finds a reading under which all the pairs but the first `skipped` lie in a grid of `size`. Returns the order of
    /// the coordinates, and the number that rows and columns are counted from.
    /// The pair -1 -1 is passed over, since it may mark the end of the list.
    fn fit(&self, size: Size, skipped: usize) -> Option<(Order, i64)> {
        let orders = self.stated_order().map_or(vec![Order::RowFirst, Order::ColumnFirst], |order| vec![order]);
        let first_numbers = self.choices.first_number.map_or(vec![0, 1], |number| vec![number]);
        let mut ways = first_numbers.into_iter().flat_map(|first| orders.iter().map(move |&order| (order, first)));
        let cells = || self.pairs.kept[skipped..].iter().filter(|(_, pair)| *pair != END_MARKER);
        ways.find(|&(order, first)| cells().all(|&(_, pair)| size.rect().contains(order.cell(pair, first))))
    }
}
