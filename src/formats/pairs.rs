//! A course's list of live cells: the grid's sizes, perhaps a count, then a row and a column a line.
//!
//! With no sizes, such a list is Life 1.06 without its header.

use super::error::ReadError;
use super::reading::Reading;
use super::text::{Line, Lines};
use crate::life::{Edges, Point, Size, WorldState};

/// What some programs take for the end of the list.
const SENTINEL: [i64; 2] = [-1, -1];

fn numbers(line: Line<'_>) -> Option<Vec<i64>> {
    let words = line.text.split(|symbol: char| symbol.is_whitespace() || ",;()[]".contains(symbol));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// `None` unless the text is pairs of numbers, after other numbers or after a pair that is larger than them all.
pub fn read(mut lines: Lines<'_>, reading: &mut Reading<'_>) -> Result<Option<WorldState>, ReadError> {
    let mut heading: Vec<i64> = Vec::new();
    let mut pairs: Vec<[i64; 2]> = Vec::new();
    let mut first_line = None;
    while let Some(line) = reading.next_filled(&mut lines)? {
        match numbers(line).as_deref() {
            _ if line.is_comment() => reading.note(line),
            None if first_line.is_none() => reading.note(line),
            Some(&[row, column]) => pairs.push([row, column]),
            Some(own) if pairs.len() <= 1 && heading.len() + own.len() <= 5 => {
                heading.extend(pairs.drain(..).flatten().chain(own.iter().copied()));
            }
            _ => return Ok(None),
        }
        if !heading.is_empty() || !pairs.is_empty() {
            first_line.get_or_insert(line);
        }
        reading.budget.check(2 * size_of_val(&pairs[..]) as u64)?;
    }
    let Some(line) = first_line.filter(|_| pairs.len() > 1) else { return Ok(None) };
    let has_sentinel =
        pairs.last() == Some(&SENTINEL) && pairs.iter().flatten().filter(|&&number| number < 0).count() == 2;
    let listed = &pairs[..pairs.len() - usize::from(has_sentinel)];

    let is_count = |number: i64| usize::try_from(number) == Ok(listed.len());
    let (sizes, cells) = match (&heading[..], listed) {
        (&[rows, columns], _) => ([rows, columns], listed),
        (&[rows, columns, count], _) if is_count(count) => ([rows, columns], listed),
        ([], [first, rest @ ..]) if order(*first, rest, 0).is_some() => (*first, rest),
        ([], [first, rest @ ..]) if rest.len() > 2 && order(*first, rest, 1).is_some() => {
            return Err(
                line.error("this may be the grid's size or a live cell; for a list of cells, put #Life 1.06 above it")
            );
        }
        ([], _) if has_sentinel && listed.len() > 2 => {
            return Err(ReadError::new(
                "the last pair, -1 -1, may be a live cell or the end of the list; remove it, or put #Life 1.06 at the top",
            ));
        }
        ([], _) => return Ok(None),
        _ => {
            return Err(line.error(
                "pairs of coordinates follow, but it is not clear which of these numbers are the size; keep only the rows and the columns",
            ));
        }
    };
    if let [others @ .., [0, 0]] = cells
        && others.len() > 2
        && !others.as_flattened().contains(&0)
    {
        return Err(ReadError::new(
            "the last pair, 0 0, may be a live cell or the end of the list; remove it, or put it first",
        ));
    }
    let (first, order) = [0, 1]
        .into_iter()
        .find_map(|first| Some((first, order(sizes, cells, first)?)))
        .ok_or_else(|| line.error("some of the coordinates that follow lie outside a grid of this size"))?;
    let size = Size::new(sizes[0].unsigned_abs(), sizes[1].unsigned_abs()).map_err(|error| line.error(error))?;
    let mut builder = reading.builder();
    for &[one, other] in cells {
        let (x, y) = if order == Order::RowFirst { (other, one) } else { (one, other) };
        builder.add_run(Point::new(x - first, y - first), 1)?;
    }
    let meaning = if order == Order::RowFirst { "a row and a column" } else { "a column and a row" };
    reading
        .warn_at(line, format_args!("this was taken for the size, {size}, and each pair for {meaning}, from {first}"));
    Ok(Some(WorldState::on_grid(builder.finish()?, Edges::Dead, size)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    RowFirst,
    ColumnFirst,
}

/// The order in which all the pairs lie within the grid, if rows and columns are numbered from `first`.
fn order([rows, columns]: [i64; 2], pairs: &[[i64; 2]], first: i64) -> Option<Order> {
    let is_within = |number: i64, side: i64| number >= first && number - first < side;
    let all_within =
        |sides: [i64; 2]| pairs.iter().all(|pair| is_within(pair[0], sides[0]) && is_within(pair[1], sides[1]));
    let orders = [(Order::RowFirst, [rows, columns]), (Order::ColumnFirst, [columns, rows])];
    orders.into_iter().find(|&(_, sides)| all_within(sides)).map(|(order, _)| order)
}
