//! Gathers a pattern's name, author and comments from a file's comment lines, and writes them back.

use std::io::{self, Write};

use super::viewer::Annotations;
use crate::life::WidePoint;

/// What a file says about its pattern, as plain text. Any labels and arrows from a LifeViewer script are held apart
/// from the comments, and are written back with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name, on one line.
    pub name: String,
    /// Who made or found it, on one line.
    pub author: String,
    /// Anything else, on any number of lines.
    pub comments: String,
    pub(crate) annotations: Annotations,
}

/// The tags with which a format starts the lines for a name, an author and a comment. A space is written after each
/// tag, so that no note can be mistaken for another kind of line.
#[derive(Clone, Copy)]
pub struct Tags {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl Tags {
    /// Returns the tags of a format that uses `#N` for the name and `#O` for the author.
    pub const fn hash(comment: &'static str) -> Self {
        Self { name: "#N", author: "#O", comment }
    }
}

/// The characters that some program might take for the end of a line.
const LINE_BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// A line of more bytes than this is wrapped. A program with a fixed line buffer would take the rest of a long line for
/// cells.
const LONGEST_LINE: usize = 120;
/// The length in bytes to which a long line is wrapped.
const WRAPPED_LINE: usize = 70;
/// The length in bytes at which wrapping cuts a word. A shorter word, such as a web address, is never cut.
const LONGEST_WORD: usize = 240;

impl Notes {
    /// Adds a comment line to the notes, such as `#N Glider`, `#C text`, `#text`, `!Name: Glider` or a bare title.
    pub(super) fn add_line(&mut self, line: &str) {
        let after = |tag: &&str| {
            let rest = line.strip_prefix(tag)?;
            (tag.ends_with(':') || rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
        };
        let tagged = |tags: &[&str]| tags.iter().find_map(after);
        if self.name.is_empty()
            && let Some(name) = tagged(&["#N", "!Name:"])
        {
            self.name = visible(name).trim().into();
        } else if self.author.is_empty()
            && let Some(author) = tagged(&["#O", "!Author:"])
        {
            self.author = visible(author).trim().into();
        } else {
            let text = tagged(&["#C", "#c", "#D", "#N", "#O"]).or(line.strip_prefix(['#', '!'])).unwrap_or(line);
            self.comments += visible(text.strip_prefix([' ', '\u{a0}']).unwrap_or(text)).trim_end();
            self.comments.push('\n');
        }
    }

    /// Returns the notes without control characters or blank space at the ends, and with the name and the author on one
    /// line each.
    pub(crate) fn tidied(&self) -> Self {
        let one_line = |text: &str| visible(&text.replace(LINE_BREAKS, " ")).trim().to_owned();
        let comments = self.comments.replace("\r\n", "\n");
        let lines: Vec<String> = comments.split(LINE_BREAKS).map(|line| visible(line).trim_end().to_owned()).collect();
        Self {
            name: one_line(&self.name),
            author: one_line(&self.author),
            comments: lines.join("\n").trim_matches('\n').into(),
            annotations: self.annotations.clone(),
        }
    }

    /// Takes the labels and arrows out of the comments, which must be tidy.
    pub(super) fn with_annotations_read(self) -> Self {
        let (annotations, comments) = Annotations::take_from(&self.comments);
        Self { comments: comments.trim_matches('\n').into(), annotations, ..self }
    }

    /// Returns the notes with their labels and arrows moved by the offset `by`.
    pub(crate) fn moved(self, by: WidePoint) -> Self {
        Self { annotations: self.annotations.moved(by), ..self }
    }

    /// Returns the notes as they are written to a file: tidied, and with long lines wrapped. Any part of the name or
    /// the author that does not fit on its line becomes a comment.
    pub(crate) fn wrapped(&self) -> Self {
        let notes = self.tidied();
        let mut name = wrap(&notes.name).into_iter();
        let mut author = wrap(&notes.author).into_iter();
        let headings = [name.next(), author.next()].map(|line| line.unwrap_or_default().to_owned());
        let comments: Vec<&str> = name.chain(author).chain(notes.comments.lines().flat_map(wrap)).collect();
        let [name, author] = headings;
        Self { name, author, comments: comments.join("\n"), annotations: self.annotations.clone() }.tidied()
    }

    pub(super) fn write(&self, tags: Tags, out: &mut impl Write) -> io::Result<()> {
        let notes = self.wrapped();
        let headings = [(tags.name, notes.name.as_str()), (tags.author, &notes.author)];
        // The labels come first, so that a script or a text that the comments leave open cannot swallow them.
        let script = notes.annotations.to_script();
        let comments = script.iter().map(String::as_str).chain(notes.comments.lines()).map(|line| (tags.comment, line));
        for (tag, text) in headings.into_iter().filter(|(_, text)| !text.is_empty()).chain(comments) {
            writeln!(out, "{}", format!("{tag} {text}").trim_end())?;
        }
        Ok(())
    }
}

fn visible(text: &str) -> String {
    text.replace(|c: char| (c.is_control() && c != '\t') || matches!(c, '\u{feff}' | '\u{200b}'), "")
}

fn wrap(line: &str) -> Vec<&str> {
    if line.len() <= LONGEST_LINE {
        return vec![line];
    }
    let mut lines = Vec::new();
    let mut rest = line.trim();
    while rest.len() > WRAPPED_LINE {
        let most = &rest[..rest.floor_char_boundary(LONGEST_WORD)];
        let last_that_fits = most[..most.floor_char_boundary(WRAPPED_LINE + 1)].rfind(' ');
        let end = last_that_fits.or_else(|| most.find(' ')).unwrap_or(most.len());
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    if !rest.is_empty() {
        lines.push(rest);
    }
    lines
}
