//! The ways in which a program may take its grid and be told to step.
//!
//! All that a program is to read is typed in advance, since a prompt that is still in a buffer cannot be waited for.

use std::ffi::OsString;

use regex_lite::Regex;

use crate::life::Edges;

/// This stands for the grid file's name, in a command and in typed text.
const FILE: &str = "{file}";
/// This stands for the grid file's contents, in typed text.
const GRID: &str = "{grid}";
/// The course's answers to `a)nimate, t)ick, q)uit?`, and then to `Load another file?`.
const TICKS: &str = "t\nt\nt\nt\nt\nt\nq\nn\n";
/// The answer for a program that asks how many generations to run.
const COUNT: &str = "5";

const EDGE_CUES: [&str; 3] = ["wrap", "torus", "toroid"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    /// The words that are added to the command.
    arguments: Vec<&'static str>,
    typed: String,
    /// A clause that says how the grid is given, such as "on standard input".
    pub in_words: &'static str,
    /// The dialogue is tried only if an earlier one made the program print one of these words, or if there are none.
    pub cues: &'static [&'static str],
}

impl Dialogue {
    /// Returns the dialogues that `command` may have, the likeliest first. `input` is what the user has said to type.
    pub fn candidates(command: &[OsString], input: Option<&str>, edges: Option<Edges>) -> Vec<Self> {
        let new = |arguments: &[&'static str], typed: String, in_words| Self {
            arguments: arguments.to_vec(),
            typed,
            in_words,
            cues: &[],
        };
        let names_file = command.iter().any(|word| word.to_string_lossy().contains(FILE));
        if let Some(input) = input.map(unescaped) {
            if names_file || input.contains(FILE) || input.contains(GRID) {
                return vec![new(&[], input, "as you said")];
            }
            return vec![
                new(&[FILE], input.clone(), "as its last argument"),
                new(&[], format!("{FILE}\n{input}"), "at its first prompt"),
                new(&[], format!("{GRID}{input}"), "on standard input"),
            ];
        }
        let wraps = if edges == Some(Edges::Wrap) { "y" } else { "n" };
        let asking = |dialogue: Self| Self { cues: &EDGE_CUES, ..dialogue };
        let counting = |dialogue: Self| Self { cues: &["how many", "number of"], ..dialogue };
        let with_file = |arguments: &[&'static str], typed: &str, in_words| {
            [
                new(arguments, format!("{typed}{TICKS}"), in_words),
                asking(new(arguments, format!("{typed}{wraps}\n{TICKS}"), in_words)),
                counting(new(arguments, format!("{typed}{COUNT}\n{TICKS}"), in_words)),
            ]
        };
        if names_file {
            return with_file(&[], "", "where the command says").into();
        }
        let mut all = Vec::from(with_file(&[], &format!("{FILE}\n"), "at its prompt for a file's name"));
        all.extend(with_file(&[FILE], "", "as its last argument"));
        all.push(new(&[], GRID.into(), "on standard input"));
        all.push(new(&[], format!("{GRID}{COUNT}\n"), "on standard input, with a number of generations"));
        all.push(new(&[FILE, COUNT], TICKS.into(), "as an argument, with a number of generations"));
        all
    }

    /// Returns the words of `command` for the grid file `name`.
    pub fn words(&self, command: &[OsString], name: &str) -> Vec<OsString> {
        let filled =
            |word: &OsString| word.to_str().map_or_else(|| word.clone(), |word| word.replace(FILE, name).into());
        let added = self.arguments.iter().map(|word| word.replace(FILE, name).into());
        command.iter().map(filled).chain(added).collect()
    }

    /// Returns the text for the program's standard input, for the grid file `name` that holds `grid`.
    pub fn input(&self, name: &str, grid: &str) -> String {
        self.typed.replace(FILE, name).replace(GRID, grid)
    }

    /// Returns whether text after the grid's last row would be taken for the answer to a later question.
    pub fn types_after_the_grid(&self) -> bool {
        self.typed.contains(GRID) && !self.typed.ends_with(GRID)
    }

    /// Returns whether the dialogue answers a question about wrapping.
    pub fn is_about_edges(&self) -> bool {
        self.cues == EDGE_CUES
    }

    /// Returns this dialogue with another key in place of `t`, if the prompts in `output` ask for one.
    pub fn with_key_from(&self, output: &str) -> Option<Self> {
        let key = stepping_key(output).filter(|key| self.presses_t() && key != "t")?;
        let presses = format!("{key}\n").repeat(TICKS.matches('t').count());
        Some(Self { typed: self.typed.replace(TICKS, &presses), cues: &[], ..self.clone() })
    }

    /// Returns whether Petri is only guessing that `t` makes the program step.
    pub fn presses_t(&self) -> bool {
        self.typed.contains(TICKS)
    }
}

/// Returns what the prompts in `output` say to type for the next generation.
fn stepping_key(output: &str) -> Option<String> {
    const PROMPTS: [&str; 5] = [
        // This matches `n)ext` and `[s]tep`.
        r"\b(\w)[)\]](?:ext|tep|ick|ontinue)\b",
        // This matches `1) Next generation` and `'n' for the next step`.
        r#"\b(\w)['"]?(?:[).:\]]|\s+(?:for|to|=|-))\s*(?:show |the |one )*(?:next|step|tick|advance|continue)\b"#,
        r"\b(yes)/no\b",
        r"\b(y)/n\b",
        // Enter alone is the key, so the group is empty.
        r"(?:press|hit) \W?(?:enter|return)()",
    ];
    let output = output.to_lowercase();
    PROMPTS.iter().find_map(|prompt| Some(Regex::new(prompt).ok()?.captures(&output)?[1].to_owned()))
}

/// Turns each `\n` that the user typed into a line end, and ends the last line.
fn unescaped(input: &str) -> String {
    let text = input.replace("\\n", "\n");
    if text.ends_with('\n') || text.ends_with(GRID) { text } else { text + "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_for_a_step_is_read_from_the_prompt() {
        for (prompt, key) in [
            ("a)nimate, t)ick, q)uit? ", Some("t")),
            ("[N]ext or [Q]uit", Some("n")),
            ("1) Quit\n2) Next generation\n", Some("2")),
            ("Type 's' to step", Some("s")),
            ("Show the next generation? (y/n) ", Some("y")),
            ("Press Enter to go on", Some("")),
            ("Generation 0", None),
        ] {
            assert_eq!(stepping_key(prompt).as_deref(), key, "{prompt}");
        }
    }
}
