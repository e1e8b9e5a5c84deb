//! Finding the layout of a list, in which each live cell is a pair of numbers.

use super::choices::{Choices, Kind};
use super::heading::{Number, Sides, numbers_above, possible_sides, tokens, whole_number};
use super::layout::{Extent, Form, Layout, Order};
use super::prose::is_cell_like;
use super::sheet::SheetLine;
use crate::formats::error::ReadError;
use crate::life::{Progress, Size};

/// The most numbers that may stand above a list: two sides, the steps, a count and one to spare.
const MOST_ABOVE: usize = 5;

type Pair = [i64; 2];

/// The pairs on a line such as `3 4`, `a 3 4`, `"x": 3, "y": 4` or `(3, 4) (5, 6)`.
/// If the text `is_known` to be a list, any even number of numbers is pairs.
pub fn pairs_on(text: &str, is_known: bool) -> Option<Vec<Pair>> {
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
    (odd_one.is_empty() && !pairs.is_empty() && (pairs.len() == 1 || is_known || is_grouped())).then(|| pairs.to_vec())
}

/// The order that the first word of a line such as `row,column` names.
fn order_named(text: &str) -> Option<Order> {
    match tokens(text).next().filter(|word| word.starts_with(char::is_alphabetic))?.to_lowercase().as_str() {
        "row" | "y" | "ypos" => Some(Order::RowFirst),
        "col" | "column" | "x" | "xpos" => Some(Order::ColumnFirst),
        _ => None,
    }
}

/// A list, with the text above it.
struct List<'a> {
    lines: &'a [SheetLine<'a>],
    choices: &'a Choices,
    /// Each pair, with the index of its line.
    pairs: Vec<(usize, Pair)>,
}

/// Gives `None` if the text is no list. The lines before `start` are only a heading.
pub fn find(
    lines: &[SheetLine<'_>],
    start: usize,
    choices: &Choices,
    progress: &Progress,
) -> Result<Option<Layout>, ReadError> {
    let is_known = choices.implied_kind() == Some(Kind::Pairs);
    let letters = |index: usize| lines[index].text.matches(char::is_alphabetic);
    let mut pairs: Vec<(usize, Pair)> = Vec::new();
    let mut is_broken = false;
    let mut refusal = None;
    let mut odd_lines = 0;
    for (index, line) in lines.iter().enumerate().skip(start).filter(|(_, line)| tokens(&line.text).next().is_some()) {
        progress.check()?;
        let Some(own) = pairs_on(&line.text, is_known) else {
            is_broken = true;
            // A title may have an underline, and a list may end with a lone number.
            let is_number = tokens(&line.text).take(2).count() == 1 && line.text.trim().parse::<i16>().is_ok();
            odd_lines += usize::from(is_cell_like(&line.text) && !(is_number && pairs.len() < 3));
            if odd_lines > 2 && !is_known {
                return Ok(None);
            }
            continue;
        };
        if let Some(&(last, _)) = pairs.last().filter(|&&(last, _)| is_broken || letters(last).ne(letters(index))) {
            if pairs.len() > 2 {
                let cause = format_args!("these pairs are cut off from those that end at line {}", lines[last].number);
                refusal = Some(ReadError::at(line.number, cause));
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
    if !is_known && (above.len() > MOST_ABOVE || (pairs.len() <= 1 + odd_lines && !is_counted)) {
        return Ok(None);
    }
    let mut layout = List { lines, choices, pairs }.layout()?;
    layout.refuse(refusal);
    Ok(Some(layout))
}

impl List<'_> {
    fn layout(mut self) -> Result<Layout, ReadError> {
        let has_sides = self.above(0).len() > 1 || self.leading_pairs() > 0;
        let ending = self.take_ending(has_sides);
        let skipped = self.leading_pairs();
        let mut above = self.above(skipped);
        let listed = &self.pairs[skipped..];
        let mut sides = if above.len() == 2 { possible_sides(&above) } else { Vec::new() };
        if let Some(count) = above.iter().rposition(|number| number.equals(listed.len())) {
            above.remove(count);
        }
        sides.extend(possible_sides(&above));
        sides.extend(above.first().map(|&side| Sides { rows: side, columns: side }));
        let mut size = sides.iter().flat_map(|sides| sides.size()).find(|&size| self.fit(size, skipped).is_some());
        if self.choices.has_size() {
            let length =
                |chosen: Option<usize>, found: Option<u32>| chosen.map(|side| side as u64).or(found.map(u64::from));
            let rows = length(self.choices.rows, size.map(Size::rows));
            let columns = length(self.choices.columns, size.map(Size::columns));
            size = Some(Size::new(rows.or(columns).unwrap_or(1), columns.or(rows).unwrap_or(1))?);
        }

        // A list with no size is Life 1.06 without its header, which gives the column first.
        let usual_order = if size.is_some() { Order::RowFirst } else { Order::ColumnFirst };
        let assumed = (self.stated_order().unwrap_or(usual_order), self.choices.first_number.unwrap_or(0));
        let (order, first_number) = size.and_then(|size| self.fit(size, skipped)).unwrap_or(assumed);
        let line_of = |place: usize| self.lines[self.pairs[place].0].number;
        let mut layout = Layout::new(
            line_of(skipped)..=line_of(self.pairs.len() - 1),
            Form::Pairs { order, first_number },
            size.map_or(Extent::Unlimited(None), Extent::Given),
        );
        if self.choices.order.is_none() {
            layout.doubts.push(layout.to_string());
        }
        layout.doubts.extend(ending.map(|line| format!("line {line}: this pair was taken for the end of the list")));
        if size.is_none() && self.choices.first_line.is_none() {
            layout.refuse(self.why_no_size(&above));
        }
        Ok(layout)
    }

    fn why_no_size(&self, above: &[Number]) -> Option<ReadError> {
        if let [first, _, ..] = above {
            let cause = "pairs of coordinates follow, and some lie outside any grid that these numbers could give";
            return Some(ReadError::at(first.line, cause));
        }
        let (first, _) = self.pairs[0];
        (above.is_empty() && self.pairs.len() > 3 && self.fit_in_pair(0, 1).is_some()).then(|| {
            let cause = "this pair may be the grid's size or a live cell; say at which line the cells start";
            ReadError::at(self.lines[first].number, cause)
        })
    }

    /// The numbers above the list, if its first `skipped` pairs are among them.
    fn above(&self, skipped: usize) -> Vec<Number> {
        numbers_above(&self.lines[..self.pairs[skipped].0])
    }

    /// Takes off a last pair that only marks the end, and gives its line.
    fn take_ending(&mut self, has_sides: bool) -> Option<usize> {
        let (&(index, last), others) = self.pairs.split_last()?;
        let is_ending = (last == [-1, -1] || (last == [0, 0] && has_sides))
            && others.len() > 2
            && others.iter().all(|(_, pair)| pair[0].min(pair[1]) > last[0])
            && self.choices.last_line.is_none()
            && self.has_own_line(others.len());
        self.pairs.pop_if(|_| is_ending).map(|_| self.lines[index].number)
    }

    fn has_own_line(&self, place: usize) -> bool {
        let line_of = |&(index, _): &(usize, Pair)| self.lines[index].number;
        self.pairs.iter().filter(|pair| line_of(pair) == line_of(&self.pairs[place])).count() == 1
    }

    /// How many of the first pairs belong to the heading: the sides, and perhaps then the steps and a count.
    fn leading_pairs(&self) -> usize {
        let above = self.above(0);
        let has_heading = above.len() > 1 || above.iter().any(|count| count.equals(self.pairs.len()));
        if has_heading || self.choices.first_line.is_some() || self.pairs.len() < 2 || !self.has_own_line(0) {
            return 0;
        }
        let is_count = |number: &i64| self.pairs.len() > 3 && usize::try_from(*number) == Ok(self.pairs.len() - 2);
        if self.pairs[1].1.iter().any(is_count) && self.fit_in_pair(0, 1).is_none() && self.fit_in_pair(0, 2).is_some()
        {
            return 2;
        }
        usize::from(self.fit_in_pair(0, 1).is_some_and(|(_, first_number)| first_number == 0))
    }

    /// As `fit`, with the pair at `place` for the size.
    fn fit_in_pair(&self, place: usize, skipped: usize) -> Option<(Order, i64)> {
        let [rows, columns] = self.pairs[place].1.map(|side| side.max(0).unsigned_abs());
        self.fit(Size::new(rows, columns).ok()?, skipped)
    }

    fn stated_order(&self) -> Option<Order> {
        let (first, _) = self.pairs[0];
        let labels = self.lines[first.saturating_sub(1)..=first].iter().rev();
        self.choices
            .order
            .or(labels.filter(|line| tokens(&line.text).count() > 1).find_map(|line| order_named(&line.text)))
    }

    /// The first order and first number under which the pairs after the first `skipped` all lie in a grid of `size`.
    fn fit(&self, size: Size, skipped: usize) -> Option<(Order, i64)> {
        let orders = self.stated_order().map_or(vec![Order::RowFirst, Order::ColumnFirst], |order| vec![order]);
        let first_numbers = self.choices.first_number.map_or(vec![0, 1], |number| vec![number]);
        let mut ways = first_numbers.into_iter().flat_map(|first| orders.iter().map(move |&order| (order, first)));
        ways.find(|&(order, first)| {
            self.pairs[skipped..].iter().all(|&(_, pair)| size.rect().contains(order.cell(pair, first)))
        })
    }
}
