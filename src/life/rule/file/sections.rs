//! Splits a rule file into sections, each of which starts at a line that begins with `@`.

pub struct Section<'a> {
    /// The word after the `@`, in capitals, such as `TABLE`.
    pub heading: String,
    /// The text that follows the heading on its line.
    pub argument: &'a str,
    /// The line number of the heading, counted from 1.
    pub line: usize,
    /// The whole text of the section, including its heading line.
    pub text: &'a str,
}

impl<'a> Section<'a> {
    /// Tells whether the section defines how cells behave, rather than how they look or what they are called.
    pub fn is_definition(&self) -> bool {
        matches!(&*self.heading, "TABLE" | "TREE")
    }

    /// Returns the number and text of each line after the heading. Comments are removed, and empty lines are skipped.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let bare = self.text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        (self.line..).zip(bare).skip(1).filter(|(_, line)| !line.is_empty())
    }
}

pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::<Section<'_>>::new();
    let mut start = 0;
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if let Some(heading) = line.trim().strip_prefix('@') {
            let (heading, argument) = heading.split_once(char::is_whitespace).unwrap_or((heading, ""));
            sections.push(Section {
                heading: heading.to_uppercase().replace("COLOURS", "COLORS"),
                argument: argument.trim(),
                line: number,
                text: "",
            });
            start = end;
        }
        end += line.len();
        if let Some(section) = sections.last_mut() {
            section.text = &text[start..end];
        }
    }
    sections
}
