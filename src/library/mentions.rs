//! Finds the words of Life in a text. A *mention* is a place in the text that has one of a word's spellings.

use std::ops::Range;

use super::words::{WORDS, Word};

pub struct Mention {
    /// The place of the spelling in the text, in bytes.
    pub place: Range<usize>,
    pub word: &'static Word,
}

/// Returns the first mention of each word in `text`, in order. Only whole words count, in either case. Where several
/// spellings start at one place, the longest is taken.
pub fn first_mentions(text: &str) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut matched_up_to = 0;
    for (start, _) in text.char_indices() {
        if start < matched_up_to || text[..start].ends_with(char::is_alphanumeric) {
            continue;
        }
        let Some((length, word)) = longest_spelling(&text[start..]) else { continue };
        matched_up_to = start + length;
        if mentions.iter().all(|earlier| earlier.word != word) {
            mentions.push(Mention { place: start..matched_up_to, word });
        }
    }
    mentions
}

/// Returns the length of the longest spelling that `text` starts with, and the word that it spells.
fn longest_spelling(text: &str) -> Option<(usize, &'static Word)> {
    let spelled = WORDS.iter().flat_map(|word| {
        word.spellings.iter().filter_map(move |spelling| Some((spelled_length(text, spelling)?, word)))
    });
    spelled.max_by_key(|&(length, _)| length)
}

/// Returns the number of bytes at the start of `text` that match `spelling`, if they do and a word ends there.
fn spelled_length(text: &str, spelling: &str) -> Option<usize> {
    let mut rest = text;
    for wanted in spelling.chars() {
        rest = if wanted == '#' {
            let is_digit = |letter: char| letter.is_ascii_digit();
            rest.strip_prefix(is_digit)?.trim_start_matches(is_digit)
        } else {
            rest.strip_prefix(|letter: char| letter.eq_ignore_ascii_case(&wanted))?
        };
    }
    if rest.starts_with(char::is_alphanumeric) { None } else { Some(text.len() - rest.len()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mention_is_a_whole_word_the_longest_match_and_the_first_of_its_word() {
        for (text, expected) in [
            ("Begun, gunner, égun, guné, gun2", vec![]),
            ("GUNS and a gun", vec!["GUNS=Gun"]),
            ("Full period, full period, period", vec!["Full period=Full period", "period=Period"]),
            ("× glider synthesis; a glider's", vec!["glider synthesis=Glider synthesis", "glider=Glider"]),
            ("at 17c/45 north", vec!["17c/45=Speed"]),
            ("c/ or (2,1)c/6", vec!["c/6=Speed"]),
            ("", vec![]),
        ] {
            let describe = |mention: Mention| format!("{}={}", &text[mention.place], mention.word.term);
            assert_eq!(first_mentions(text).into_iter().map(describe).collect::<Vec<_>>(), expected);
        }
    }
}
