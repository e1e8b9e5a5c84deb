//! Reads just enough of a source file to tell what part it plays in its program.
//!
//! A *word* is a run of the characters that names are made of. A *token* is a word or a single other character,
//! outside comments and strings, in a language whose syntax is like C's.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::files::{HandedFile, name_in, stem_and_extension};
use super::language::Language;
use crate::formats::{ReadError, to_text};

/// A larger file is not read, and is judged by its name alone.
const LARGEST_SOURCE: u64 = 1 << 20;

pub struct Source {
    pub path: String,
    pub language: Language,
    /// The text is empty if the file is too large, or is not text.
    pub text: String,
    pub words: FxHashSet<String>,
    /// Whether the file defines a function `main`, or tests whether Python has run it as the main file.
    pub has_main: bool,
}

impl Source {
    pub fn read(file: &HandedFile) -> Result<Self, ReadError> {
        let language = Language::of_file(Path::new(&file.path)).unwrap_or(Language::Other);
        let text = if file.size > LARGEST_SOURCE { String::new() } else { to_text(file.read()?).unwrap_or_default() };
        let has_main = match language {
            Language::Python => text.contains("__main__"),
            _ => tokens(&text).array_windows().any(defines_main),
        };
        Ok(Self { path: file.path.clone(), language, words: words(&text).map(String::from).collect(), text, has_main })
    }

    pub fn name(&self) -> &str {
        name_in(&self.path)
    }

    pub fn stem(&self) -> &str {
        stem_and_extension(self.name()).0
    }

    /// Tells whether the text names a file called `name`, as `#include "lib/name"` does.
    pub fn quotes(&self, name: &str) -> bool {
        ['"', '\'', '/', '<']
            .iter()
            .any(|before| ['"', '\'', '>'].iter().any(|after| self.text.contains(&format!("{before}{name}{after}"))))
    }

    /// Returns the words on the lines with which Python or JavaScript loads another file.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        let is_import =
            |line: &&str| line.starts_with("import ") || line.starts_with("from ") || line.contains("require(");
        self.text.lines().map(str::trim_start).filter(is_import).flat_map(words)
    }
}

pub fn defines_main(&[before, name, after]: &[&str; 3]) -> bool {
    name == "main" && after == "(" && before != "."
}

fn is_in_a_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol| !is_in_a_word(symbol)).filter(|word| !word.is_empty())
}

/// Returns the tokens of `text`, after one empty token that gives the first of them a predecessor.
pub fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = vec![""];
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")]
            .into_iter()
            .find_map(|(start, end)| Some(rest.strip_prefix(start)?.split_once(end).map_or("", |(_, after)| after)));
        if let Some(after) = skipped {
            rest = after;
        } else if first == '"' || first == '\'' {
            rest = after_string(&rest[1..], first);
        } else {
            let word_length = rest.find(|symbol| !is_in_a_word(symbol)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

/// Returns what follows the first `quote` that is not escaped. A string also ends with its line, since the quote may
/// have been one of Rust's lifetimes.
fn after_string(text: &str, quote: char) -> &str {
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next() {
        if symbol == quote || symbol == '\n' {
            break;
        }
        if symbol == '\\' {
            symbols.next();
        }
    }
    symbols.as_str()
}
