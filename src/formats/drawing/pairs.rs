//! Finding the layout of a list, in which each live cell is a pair of numbers.

use super::choices::{Choices, Kind};
use super::heading::{HeadingNumber, Sides, numbers_above, possible_sides, tokens, whole_number};
use super::layout::{Extent, Form, Layout, Order};
use super::prose::is_cell_like;
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::{Progress, Size};

/// The most numbers that may stand above a list: two sides, the steps, a count and one to spare.
const MOST_ABOVE: usize = 5;
const OUTSIDE_EVERY_GRID: &str = "pairs of coordinates follow, and some lie outside any grid that these numbers give";
const SIZE_OR_CELL: &str = "this pair may be the grid's size or a live cell; say at which line the cells start";

/// A list may have this many lines without words that are no pairs, such as a title's underline. A drawing has more.
const MOST_ODD_LINES: usize = 2;
/// Fewer pairs than this may still be the heading of a list.
const FEWEST_PAIRS: usize = 3;

type Pair = [i64; 2];

/// The pairs on a line such as `3 4`, `a 3 4`, `"x": 3, "y": 4` or `(3, 4) (5, 6)`.
/// If the user has said that the text is a list, a line may have any even number of numbers.
pub fn pairs_on(text: &str, is_chosen: bool) -> Option<Vec<Pair>> {
    let first = tokens(text).next()?;
    let is_labelled = first.len() == 1 && first.starts_with(char::is_lowercase) || order_named(text).is_some();
    let mut numbers = Vec::new();
    for token in tokens(text) {
        match whole_number(token) {
            Some(number) => numbers.push(number),
            None if is_labelled => {}
            None => return None,
        }
    }
    let (pairs, odd_one) = numbers.as_chunks();
    let is_grouped = || [',', '('].into_iter().any(|symbol| text.matches(symbol).count() == pairs.len());
    (odd_one.is_empty() && !pairs.is_empty() && (pairs.len() == 1 || is_chosen || is_grouped())).then(|| pairs.to_vec())
}

/// The order that the first word of a line such as `row,column` names.
fn order_named(text: &str) -> Option<Order> {
    match tokens(text).next().filter(|word| word.starts_with(char::is_alphabetic))?.to_lowercase().as_str() {
        "row" | "y" | "ypos" => Some(Order::RowFirst),
        "col" | "column" | "x" | "xpos" => Some(Order::ColumnFirst),
        _ => None,
    }
}

/// The pairs of a list, each with the index of its line, and the text round them.
struct PairList<'a> {
    lines: &'a [SheetLine<'a>],
    choices: &'a Choices,
    pairs: Vec<(usize, Pair)>,
}

/// Finds the layout of a list, if the text is one. The lines before the index `start` are only a heading.
pub fn find(
    lines: &[SheetLine<'_>],
    start: usize,
    choices: &Choices,
    progress: &Progress,
) -> Result<Option<Layout>, ReadError> {
    let is_chosen = choices.implied_kind() == Some(Kind::Pairs);
    let letters = |index: usize| lines[index].text.matches(char::is_alphabetic);
    let mut pairs: Vec<(usize, Pair)> = Vec::new();
    let mut is_broken = false;
    let mut refusal = None;
    let mut odd_lines = 0;
    for (index, line) in lines.iter().enumerate().skip(start).filter(|(_, line)| tokens(&line.text).next().is_some()) {
        progress.check()?;
        let Some(own) = pairs_on(&line.text, is_chosen) else {
            is_broken = true;
            let is_above = pairs.len() < FEWEST_PAIRS && line.text.trim().parse::<i16>().is_ok();
            odd_lines += usize::from(is_cell_like(&line.text) && !is_above && !is_chosen);
            if odd_lines > MOST_ODD_LINES {
                return Ok(None);
            }
            continue;
        };
        if pairs.last().is_some_and(|&(last, _)| is_broken || letters(last).ne(letters(index))) {
            if pairs.len() >= FEWEST_PAIRS {
                refusal = Some(line.error("these pairs are cut off from those above, or are of another kind"));
                break;
            }
            pairs.clear();
        }
        is_broken = false;
        pairs.extend(own.into_iter().map(|pair| (index, pair)));
    }
    let Some(&(first, _)) = pairs.first() else { return Ok(None) };
    let above = numbers_above(&lines[..first]);
    let is_counted = above.last().is_some_and(|count| count.equals(pairs.len())) && odd_lines == 0;
    if !is_chosen && (above.len() > MOST_ABOVE || (pairs.len() <= 1 + odd_lines && !is_counted)) {
        return Ok(None);
    }
    let mut layout = PairList { lines, choices, pairs }.layout()?;
    layout.refusal = refusal.or(layout.refusal);
    Ok(Some(layout))
}

impl PairList<'_> {
    fn layout(mut self) -> Result<Layout, ReadError> {
        self.pairs.drain(..self.pairs_in_heading());
        let mut above = self.numbers_above(0);
        let ending = self.take_ending(above.len() > 1);
        // Two numbers on one line are likelier to be the sides than a count that happens to match.
        let mut sides = possible_sides(&above);
        sides.retain(|sides| above.len() == 2 || sides.rows.line == sides.columns.line);
        if let Some(count) = above.iter().rposition(|number| number.equals(self.pairs.len())) {
            above.remove(count);
        }
        sides.extend(possible_sides(&above));
        sides.extend(above.first().map(|&side| Sides { rows: side, columns: side }));
        let mut size = sides.iter().flat_map(|sides| sides.size()).find(|&size| self.fit(size, 0).is_some());
        if self.choices.has_size() {
            size = Some(self.choices.size(size)?);
        }

        // A list with no size is Life 1.06 without its header, which gives the column first.
        let usual_order = if size.is_some() { Order::RowFirst } else { Order::ColumnFirst };
        let assumed = (self.stated_order().unwrap_or(usual_order), self.choices.first_number.unwrap_or(0));
        let (order, first_number) = size.and_then(|size| self.fit(size, 0)).unwrap_or(assumed);
        let lines = self.line_of(0)..=self.line_of(self.pairs.len() - 1);
        let extent = size.map_or(Extent::Unlimited(None), Extent::Given);
        let mut layout = Layout::new(lines, Form::Pairs { order, first_number }, extent);
        if self.choices.order.is_none() {
            layout.doubts.push(layout.to_string());
        }
        layout.doubts.extend(ending.map(|line| format!("line {line}: this pair was taken for the end of the list")));
        match above[..] {
            _ if size.is_some() || self.choices.first_line.is_some() => {}
            [first, _, ..] => layout.refuse(ReadError::at(first.line, OUTSIDE_EVERY_GRID)),
            [] if self.pairs.len() > 3 && self.first_pair_holds(1).is_some() => {
                layout.refuse(ReadError::at(self.line_of(0), SIZE_OR_CELL))
            }
            _ => {}
        }
        Ok(layout)
    }

    fn line_of(&self, place: usize) -> usize {
        self.lines[self.pairs[place].0].number
    }

    fn numbers_above(&self, place: usize) -> Vec<HeadingNumber> {
        numbers_above(&self.lines[..self.pairs[place].0])
    }

    /// Takes off a last pair that only marks the end, and gives its line.
    fn take_ending(&mut self, has_sides: bool) -> Option<usize> {
        let (&(_, last), others @ [_, _, _, ..]) = self.pairs.split_last()? else { return None };
        let line = self.line_of(others.len());
        let is_ending = (last == [-1, -1] || (last == [0, 0] && has_sides))
            && others.iter().all(|(_, pair)| pair[0].min(pair[1]) > last[0])
            && self.choices.last_line.is_none()
            && line > self.line_of(others.len() - 1);
        self.pairs.pop_if(|_| is_ending).map(|_| line)
    }

    /// How many of the first pairs belong to the heading: the sides, and perhaps then the steps and a count.
    fn pairs_in_heading(&self) -> usize {
        let (above, count) = (self.numbers_above(0), self.pairs.len());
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

    /// Tells how the pairs after the first `skipped` lie in a grid whose size is the first pair, if they do.
    fn first_pair_holds(&self, skipped: usize) -> Option<(Order, i64)> {
        let [rows, columns] = self.pairs[0].1.map(|side| side.max(0).unsigned_abs());
        self.fit(Size::new(rows, columns).ok()?, skipped)
    }

    fn stated_order(&self) -> Option<Order> {
        let (first, _) = self.pairs[0];
        let mut labelled = self.lines[first.saturating_sub(1)..=first].iter().rev();
        self.choices.order.or(labelled.find_map(|line| order_named(&line.text)))
    }

    /// The first order and first number under which the pairs after the first `skipped` all lie in a grid of `size`.
    /// The pair -1 -1 is passed over, since it may mark the end of the list.
    fn fit(&self, size: Size, skipped: usize) -> Option<(Order, i64)> {
        let orders = self.stated_order().map_or(vec![Order::RowFirst, Order::ColumnFirst], |order| vec![order]);
        let first_numbers = self.choices.first_number.map_or(vec![0, 1], |number| vec![number]);
        let mut ways = first_numbers.into_iter().flat_map(|first| orders.iter().map(move |&order| (order, first)));
        let cells = || self.pairs[skipped..].iter().filter(|(_, pair)| *pair != [-1, -1]);
        ways.find(|&(order, first)| cells().all(|&(_, pair)| size.rect().contains(order.cell(pair, first))))
    }
}
