//! The one or two lines that give a grid's rows and columns.

use crate::formats::text::Line;

/// A whole number at the start of `text`, and what follows. Very large ones saturate.
fn leading_number(text: &str) -> Option<(i64, &str)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let magnitude = (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX))?;
    let is_joined =
        |mark: char| rest.strip_prefix(mark).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_word = rest.starts_with(char::is_alphabetic) && !is_joined('x') && !is_joined('X') && !names_a_side(rest);
    let is_date_or_fraction = ['.', '-', '/', ':'].into_iter().any(is_joined);
    (!is_word && !is_date_or_fraction).then_some((if text.starts_with('-') { -magnitude } else { magnitude }, rest))
}

fn names_a_side(text: &str) -> bool {
    text.get(..3).is_some_and(|start| ["row", "col"].iter().any(|word| start.eq_ignore_ascii_case(word)))
}

/// `5`, `5 9`, `5x9` or `5 rows, 9 columns`, with any words after.
pub fn sizes_in(text: &str) -> Option<(i64, Option<i64>)> {
    let (first, rest) = leading_number(text)?;
    let rest = rest.trim_start();
    let rest = rest.strip_prefix("rows").or(rest.strip_prefix("row")).unwrap_or(rest);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "xX×*,;".contains(c));
    let rest = rest.strip_prefix("by").unwrap_or(rest).trim_start();
    Some((first, leading_number(rest).map(|(second, _)| second)))
}

pub fn starts_with_size(text: &str) -> bool {
    leading_number(text).is_some()
}

/// A number that is plainly meant as a size, and not as the start of a title.
pub fn is_lone_size(text: &str) -> bool {
    leading_number(text).is_some_and(|(_, rest)| {
        let rest = rest.trim_start();
        !rest.starts_with(char::is_alphabetic) || names_a_side(rest)
    })
}

/// Where the sizes start, given the last two numbered lines above a row. `None` if there is only one size.
pub fn first_size_line<'a>(earlier: Option<Line<'a>>, last: Line<'a>) -> Option<Line<'a>> {
    match sizes_in(last.text)? {
        (_, Some(_)) => Some(last),
        (_, None) => earlier,
    }
}
