//! Turns the text of a command into the words of a process, with no shell.
//!
//! The text is split first, and *placeholders* such as `{main}` are filled in afterwards, so a file's name can never
//! add a word. Every file is written as `./name`, so it cannot be taken for an option either.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;

use super::files::folder_of;
use super::language::Language;
use super::program::Program;
use crate::formats::ReadError;

const SHELL_OPERATORS: [char; 5] = ['|', '&', ';', '<', '>'];

/// The text of the commands that build and run a program. An empty `build` means that there is nothing to build.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commands {
    pub build: String,
    pub run: String,
}

pub type CommandsByLanguage = BTreeMap<Language, Commands>;

impl Commands {
    /// Fails if there is no command to run, or if either command cannot be split into words.
    pub fn check(&self) -> Result<(), ReadError> {
        split(&self.build, !cfg!(windows))?;
        if split(&self.run, !cfg!(windows))?.is_empty() {
            return Err(ReadError::new("there is no command to run the program with"));
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Word {
    pub text: String,
    is_quoted: bool,
}

/// Splits `text` as a shell would. `has_escapes` is false on Windows, where a backslash is part of a path.
pub fn split(text: &str, has_escapes: bool) -> Result<Vec<Word>, ReadError> {
    let mut words = Vec::new();
    let mut word: Option<Word> = None;
    let mut open_quote = None;
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        if open_quote.is_none() && symbol.is_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match (open_quote, symbol) {
            (Some(quote), _) if symbol == quote => open_quote = None,
            (None, '\'' | '"') => (open_quote, word.is_quoted) = (Some(symbol), true),
            (None, '\\') if has_escapes => word.text.push(symbols.next().unwrap_or(symbol)),
            (Some('"'), '\\') if has_escapes => {
                word.text.push(symbols.next_if(|next| "\"\\$`".contains(*next)).unwrap_or(symbol))
            }
            // Java's class path has semicolons on Windows.
            (None, ';') if !has_escapes => word.text.push(symbol),
            (None, _) if SHELL_OPERATORS.contains(&symbol) => {
                return Err(ReadError::new(format_args!(
                    "no shell reads the command, so {symbol} would not work; put it in quotation marks, or run a script"
                )));
            }
            _ => word.text.push(symbol),
        }
    }
    if let Some(quote) = open_quote {
        return Err(ReadError::new(format_args!("the command has a {quote} that is never closed")));
    }
    words.extend(word);
    Ok(words)
}

/// Returns the words of the command `text` for `program`.
pub fn words_for(text: &str, program: &Program) -> Result<Vec<OsString>, ReadError> {
    let local = |path: &String| format!("./{path}");
    let sources: Vec<String> = program.sources.iter().map(local).collect();
    let mut words = Vec::new();
    for word in split(text, !cfg!(windows))? {
        let matches: Vec<String> = wildcard_matches(&word, program).map(local).collect();
        if !matches.is_empty() {
            words.extend(matches);
        } else if word.text == "{sources}" {
            words.extend(sources.iter().cloned());
        } else {
            let text = word.text.replace("{main}", &local(&program.main)).replace("{sources}", &sources.join(" "));
            let text = text.replace("{program}", &format!("./petri-program{EXE_SUFFIX}"));
            words.push(text.replace("{class}", &program.class));
        }
    }
    Ok(words.into_iter().map(OsString::from).collect())
}

/// Returns the program's files that a word such as `*.c` or `src/*.java` stands for.
fn wildcard_matches<'a>(word: &'a Word, program: &'a Program) -> impl Iterator<Item = &'a String> {
    let pattern = word.text.trim_start_matches("./").split_once('*').filter(|_| !word.is_quoted);
    program.files.iter().map(|file| &file.path).filter(move |path| {
        pattern.is_some_and(|(start, end)| {
            folder_of(path) == folder_of(start) && path.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
        })
    })
}
