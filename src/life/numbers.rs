//! Writes counts, lists and quotations for people to read, and reads the counts that people type.

use std::fmt::Display;

const MOST_DIGITS_IN_FULL: usize = 12;
const MOST_QUOTED_CHARACTERS: usize = 24;

/// Puts commas between the thousands, so that `1234567` becomes `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    let mut result = String::new();
    for (index, digit) in text.chars().enumerate() {
        if index > sign && (text.len() - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// Writes `number` in full if it has at most twelve digits, and otherwise in the form `1.234e15`.
pub fn compact(number: u128) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS_IN_FULL {
        return grouped(number);
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1)
}

/// Replaces each control character in `text` with `?`, so that a terminal cannot take the text as a command.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "?")
}

/// Puts `text` in quotation marks for a message. The text is made printable and cut to 24 characters.
pub fn quoted(text: &str) -> String {
    let shown = printable(format_args!("{text:.MOST_QUOTED_CHARACTERS$}"));
    let more = if text.chars().nth(MOST_QUOTED_CHARACTERS).is_some() { "…" } else { "" };
    format!("“{shown}{more}”")
}

/// Writes `number` with the singular or plural of `noun`, such as `1 cell` or `1,200 cells`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Joins `items` into a list such as `a, b and c`, with `conjunction` before the last item.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Writes a speed such as `c/4`, `2c/7` or `(2,1)c/6`, where `c` is one cell a generation. `long` and `short` are the
/// greater and lesser distances that are travelled along the two axes in `period` generations.
pub fn speed(long: u64, short: u64, period: u64) -> String {
    let is_oblique = short != 0 && short != long;
    if is_oblique {
        return format!("({long},{short})c/{period}");
    }
    let divisor = greatest_common_divisor(long, period);
    let over = if period == divisor { String::new() } else { format!("/{}", period / divisor) };
    match long / divisor {
        1 => format!("c{over}"),
        cells => format!("{cells}c{over}"),
    }
}

/// Returns the nearest `f64`, for use in rates, fractions and positions on a screen.
#[expect(clippy::cast_precision_loss, reason = "the caller wants an approximation")]
pub fn to_f64(number: u128) -> f64 {
    number as f64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("write a whole number such as 5000, 1e6 or 2^40")]
    Malformed,
    #[error("that is past the limit of 2^128 - 1")]
    TooLarge,
}

/// Reads `1000`, `1,000`, `1e6`, `2.5e6` or `2^40`.
pub fn parse_count(text: &str) -> Result<u128, CountError> {
    let text = text.trim();
    if let Some((base, exponent)) = text.split_once('^') {
        return power(parse_digits(base.trim())?, parse_digits(exponent.trim())?);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return parse_digits(text);
    };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    // The mantissa is read without its point, so each digit of the fraction uses up one power of ten.
    let zeros = parse_digits(exponent.strip_prefix('+').unwrap_or(exponent))?
        .checked_sub(fraction.len() as u128)
        .ok_or(CountError::Malformed)?;
    parse_digits(&format!("{units}{fraction}"))?.checked_mul(power(10, zeros)?).ok_or(CountError::TooLarge)
}

fn power(base: u128, exponent: u128) -> Result<u128, CountError> {
    u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent)).ok_or(CountError::TooLarge)
}

fn parse_digits(text: &str) -> Result<u128, CountError> {
    let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    // "1,5" is one and a half in much of the world, so only groups of three are thousands.
    if !groups.iter().all(is_digits) || groups[1..].iter().any(|group| group.len() != 3) {
        return Err(CountError::Malformed);
    }
    groups.concat().parse().map_err(|_| CountError::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for (text, count) in [
            ("0", 0),
            (" 1,000 ", 1000),
            ("1 000 000", 1_000_000),
            ("1e6", 1_000_000),
            ("2.50E3", 2500),
            ("2^40", 1 << 40),
        ] {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn doubtful_counts_are_refused() {
        for text in ["", "-1", "1,5", "1.5", "1.25e1", "e6", "2^", "ten"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed), "{text}");
        }
        for text in ["2^128", "1e39", "2^99999999999"] {
            assert_eq!(parse_count(text), Err(CountError::TooLarge), "{text}");
        }
    }

    #[test]
    fn big_numbers_stay_readable() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(compact(183_251_938_004), "183,251,938,004");
        assert_eq!(compact(1 << 40), "1.099e12");
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(counted(1200, "cell"), "1,200 cells");
    }
}
