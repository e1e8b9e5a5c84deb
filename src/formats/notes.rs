use std::io::{self, Write};

/// What a file says about its pattern, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name, on one line.
    pub name: String,
    /// Who made or found it, on one line.
    pub author: String,
    /// Anything else, on any number of lines.
    pub comments: String,
}

/// How a format starts the lines for a name, an author and a comment. A space follows each, so that
/// no note can spell another kind of line.
#[derive(Clone, Copy)]
pub struct Tags {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl Tags {
    pub const fn hash(comment: &'static str) -> Self {
        Self { name: "#N", author: "#O", comment }
    }
}

/// Whatever some program might take for the end of a line.
const LINE_BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

impl Notes {
    /// Takes a comment line, such as `#N Glider`, `#C text`, `#text`, `!Name: Glider` or a bare title.
    pub(super) fn add_line(&mut self, line: &str) {
        let tagged = |tags: &[&str]| {
            let rests = tags.iter().filter_map(|tag| Some((line.strip_prefix(tag)?, tag.ends_with(':'))));
            rests
                .filter(|(rest, is_closed)| *is_closed || rest.is_empty() || rest.starts_with([' ', '\t']))
                .map(|(rest, _)| rest)
                .next()
        };
        if let Some(name) = tagged(&["#N", "!Name:"]).filter(|_| self.name.is_empty()) {
            self.name = printable(name).trim().into();
        } else if let Some(author) = tagged(&["#O", "!Author:"]).filter(|_| self.author.is_empty()) {
            self.author = printable(author).trim().into();
        } else {
            let text = tagged(&["#C", "#c", "#D", "#N", "#O"]).or(line.strip_prefix(['#', '!'])).unwrap_or(line);
            self.comments += printable(text.strip_prefix(' ').unwrap_or(text)).trim_end();
            self.comments.push('\n');
        }
    }

    /// As they would be after writing and reading: no control characters, and no blank space at the ends.
    pub(crate) fn tidied(&self) -> Self {
        let one_line = |text: &str| printable(&text.replace(LINE_BREAKS, " ")).trim().to_owned();
        let comments = self.comments.replace("\r\n", "\n");
        let lines: Vec<String> =
            comments.split(LINE_BREAKS).map(|line| printable(line).trim_end().to_owned()).collect();
        Self {
            name: one_line(&self.name),
            author: one_line(&self.author),
            comments: lines.join("\n").trim_matches('\n').into(),
        }
    }

    pub(super) fn write(&self, tags: Tags, out: &mut impl Write) -> io::Result<()> {
        let notes = self.tidied();
        let headings = [(tags.name, notes.name.as_str()), (tags.author, &notes.author)];
        let comments = notes.comments.lines().map(|line| (tags.comment, line));
        for (tag, text) in headings.into_iter().filter(|(_, text)| !text.is_empty()).chain(comments) {
            writeln!(out, "{}", format!("{tag} {text}").trim_end())?;
        }
        Ok(())
    }
}

fn printable(text: &str) -> String {
    text.replace(|c: char| (c.is_control() && c != '\t') || matches!(c, '\u{feff}' | '\u{200b}'), "")
}
