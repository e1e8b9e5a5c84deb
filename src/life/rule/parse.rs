//! Reads a rule in any of its spellings.
//!
//! A MAP is a two-state rule written as a table in base64. A marking is the word `History`, `Super` or `Investigator`
//! after a two-state rule, its base. The lists are the births and survivals of a notation such as `B3/S23`.

use std::str::FromStr;

use super::background::BackgroundCycle;
use super::binary::{BinaryRule, Neighbourhood};
use super::file::built_in;
use super::marked::{MarkedRule, Marking};
use super::mistake::{RuleError, RuleMistake};
use super::names;
use super::notation::{MapOrder, Written, parse_lists, parse_map, split_lists, split_neighbourhood};
use super::range::{self, RangeRule, Triangles, TriangularRule};
use super::von_neumann::VonNeumannRule;
use super::{Family, Rule};
use crate::life::numbers::printable;

/// The lengths in base64 of a MAP's table for the Moore, hexagonal and von Neumann neighbourhoods, without padding.
const MAP_LENGTHS: [usize; 3] = [86, 22, 6];
/// The letters that are common in names but have no meaning in a list of births and survivals.
const NAME_ONLY_LETTERS: [char; 8] = ['d', 'f', 'l', 'm', 'o', 'p', 'u', 'x'];

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim();
        if text.contains(':') {
            return Err(RuleMistake::Suffix.into());
        }
        Ok(Self(parse(names::notation_of(text).unwrap_or(text))?))
    }
}

impl Rule {
    /// Tells whether `text` is an informal name for a rule, such as `Maze` or `MazeHistory`. Golly knows no such name
    /// but `Life`, so any rule file of that name comes first.
    pub(crate) fn is_nickname(text: &str) -> bool {
        let name = split_marking(text).map_or(text, |(base, _)| base);
        let is_other_spelling = |notation: &str| !notation.eq_ignore_ascii_case(name);
        !name.eq_ignore_ascii_case("Life") && names::notation_of(name).is_some_and(is_other_spelling)
    }
}

fn parse(text: &str) -> Result<Family, RuleMistake> {
    let is_text = |name: &&str| name.eq_ignore_ascii_case(text);
    if let Some((rule, _)) = VonNeumannRule::NAMES.into_iter().find(|(_, names)| names.iter().any(is_text)) {
        return Ok(Family::VonNeumann(rule));
    }
    if let Some(file) = built_in(text) {
        return Ok(Family::File(file));
    }
    if let Some(family) = names::unsupported_family(text) {
        return Err(RuleMistake::UnsupportedFamily(family));
    }
    if range::looks_like_one(text) {
        return RangeRule::parse(text).map(Family::Range).map_err(RuleMistake::Range);
    }
    if let Some(digits) = wolfram_digits(text) {
        let number = digits.parse().ok().filter(|number: &u8| number.is_multiple_of(2)).ok_or(RuleMistake::Wolfram)?;
        return Ok(Family::Binary(BinaryRule::wolfram(number)));
    }
    if let Some((base, marking)) = split_marking(text) {
        return parse_marked(base, marking).map_err(|mistake| match mistake {
            RuleMistake::Unknown(_) => unknown(text),
            other => other,
        });
    }
    if let Some(rule) = parse_triangular(text)? {
        return RangeRule::on_triangles(rule).map(Family::Range).map_err(RuleMistake::Range);
    }
    // More than two states make a Generations rule, which may not give birth with no live neighbours (block 0).
    match parse_base(text, MapOrder::PlainRule)? {
        ((base, _), None | Some(1)) => Ok(Family::Binary(base)),
        ((base, _), Some(_)) if base.lives(0) => Err(RuleMistake::BackgroundWithStates),
        ((base, _), Some(last)) => Ok(Family::Generations { base, last }),
    }
}

fn unknown(text: &str) -> RuleMistake {
    RuleMistake::Unknown(printable(format_args!("{text:.60}")))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn wolfram_digits(text: &str) -> Option<&str> {
    text.strip_prefix(['W', 'w']).filter(|digits| is_number(digits))
}

fn split_marking(text: &str) -> Option<(&str, Marking)> {
    Marking::ALL.into_iter().find_map(|marking| {
        let (base, word) = text.split_at_checked(text.len().checked_sub(marking.word().len())?)?;
        (word.eq_ignore_ascii_case(marking.word()) && !base.is_empty()).then_some((base.trim_end(), marking))
    })
}

fn parse_marked(text: &str, marking: Marking) -> Result<Family, RuleMistake> {
    let text = names::notation_of(text).unwrap_or(text);
    if wolfram_digits(text).is_some() {
        return Err(RuleMistake::MarksOnOther(marking.word()));
    }
    if parse_triangular(text)?.is_some() {
        return Err(RuleMistake::MarksOnTriangles(marking.word()));
    }
    match parse_base(text, MapOrder::Reading)? {
        (_, Some(_)) => Err(RuleMistake::MarksOnOther(marking.word())),
        ((base, _), _) if base.background() == BackgroundCycle::Alternating => {
            Err(RuleMistake::AlternatingWithMarks(marking.word()))
        }
        ((base, neighbourhood), None) => Ok(Family::Marked(MarkedRule { base, neighbourhood, marking })),
    }
}

/// Reads a rule such as `B4/S345L` or `345/4/3L`. Returns `None` if `text` does not name a triangular neighbourhood.
fn parse_triangular(text: &str) -> Result<Option<TriangularRule>, RuleMistake> {
    let text = squeezed(text);
    if is_name(&text) {
        return Ok(None);
    }
    // The neighbourhood's letters may come after the number of states, or before it.
    let (lists, count, neighbours) = if let Some((rest, neighbours)) = Triangles::split_off(&text) {
        let (lists, count) = split_count(rest);
        (lists, count, neighbours)
    } else {
        let (rest, count) = split_count(&text);
        let Some((lists, neighbours)) = Triangles::split_off(rest) else { return Ok(None) };
        (lists, count, neighbours)
    };
    TriangularRule::parse(split_lists(lists)?, neighbours, count.map_or(Ok(1), last_state)?).map(Some)
}

/// Returns `text` in lower case, with no spaces.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// Reads a two-state rule in B/S or MAP notation. If a number of states follows the rule, the second result is the last
/// state, which is one less than that number.
fn parse_base(original: &str, order: MapOrder) -> Result<(Written, Option<u8>), RuleMistake> {
    if let Some((prefix, table)) = original.split_at_checked("MAP".len())
        && prefix.eq_ignore_ascii_case("MAP")
    {
        return match split_map(table.trim()) {
            Some((table, count)) => Ok((parse_map(table, MapOrder::Reading)?, Some(last_state(count)?))),
            None => Ok((parse_map(table.trim(), order)?, None)),
        };
    }
    let text = squeezed(original);
    if text.is_empty() {
        return Err(RuleMistake::Empty);
    }
    if is_name(&text) {
        return Err(unknown(original));
    }
    let (text, last_letter) = split_neighbourhood(&text);
    let (lists, count) = split_count(text);
    let (lists, inner_letter) = split_neighbourhood(lists);
    let neighbourhood = last_letter.or(inner_letter).unwrap_or(Neighbourhood::Moore);
    Ok((parse_lists(lists, neighbourhood)?, count.map(last_state).transpose()?))
}

/// Guesses whether `text` is meant as a name, rather than as a notation with a mistake in it.
fn is_name(text: &str) -> bool {
    // The letters x, y and z are counts in a triangular rule, as in `bxy/s3l`.
    let is_count = |c: char| "xyz".contains(c) && text.contains('/');
    let starts_as_lists = text.starts_with(|c: char| "bsg/".contains(c) || c.is_ascii_digit() || is_count(c));
    let first_letters = text.chars().take_while(|&c| c.is_alphabetic() && !is_count(c)).count();
    !starts_as_lists || first_letters > 3 || (first_letters > 1 && text.contains(NAME_ONLY_LETTERS))
}

/// Splits the text after `MAP` into the table and the number of states, or returns `None` if there is no number. A
/// slash is also a digit of base64, so only the lengths tell whether a number follows.
fn split_map(text: &str) -> Option<(&str, &str)> {
    let is_whole = |table: &str| MAP_LENGTHS.contains(&table.trim_end_matches('=').len());
    text.rsplit_once('/').filter(|(table, _)| is_whole(table) && !is_whole(text))
}

/// Splits `text` into the lists and the number of states, if it has one. The forms are `345/2/4`, `b2/s345/c4`,
/// `b2s345g4` and `g4b2s345`.
fn split_count(text: &str) -> (&str, Option<&str>) {
    if let Some(rest) = text.strip_prefix('g') {
        let (count, lists) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        return (lists.trim_start_matches('/'), Some(count));
    }
    let has_three_parts = text.matches(['/', '_']).count() == 2;
    let parts = if has_three_parts { text.rsplit_once(['/', '_']) } else { text.split_once('g') };
    match parts {
        Some((lists, count)) => (lists, Some(count.trim_start_matches(['c', 'g']))),
        None => (text, None),
    }
}

fn last_state(count: &str) -> Result<u8, RuleMistake> {
    let count = count.parse::<u16>().ok().filter(|&count| count >= 2).ok_or(RuleMistake::StateCount)?;
    u8::try_from(count - 1).map_err(|_| RuleMistake::StateCount)
}
