//! Finds the classes that a Java file declares, and so the name that the file must have.

use super::files::folder_of;
use super::source::{Source, defines_main, tokens};

const DECLARING_WORDS: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Default)]
pub struct JavaOutline {
    /// The parts of the package's name.
    pub package: Vec<String>,
    /// The classes that are not inside another.
    pub classes: Vec<String>,
    public_class: Option<String>,
    class_with_main: Option<String>,
}

impl JavaOutline {
    pub fn of(source: &Source) -> Self {
        let tokens = tokens(&source.text);
        let mut outline = Self::default();
        let mut depth = 0_usize;
        let mut is_public = false;
        let is_name = |token: &str| token.starts_with(|symbol: char| symbol.is_alphabetic() || symbol == '_');
        for (index, window @ &[before, token, after]) in tokens.array_windows().enumerate() {
            match token {
                "{" => (depth, is_public) = (depth + 1, false),
                "}" => depth = depth.saturating_sub(1),
                "public" => is_public = depth == 0,
                "package" if depth == 0 && outline.package.is_empty() => {
                    let parts = tokens[index + 2..].iter().take_while(|part| **part != ";");
                    outline.package = parts.filter(|part| is_name(part)).map(ToString::to_string).collect();
                }
                _ if depth == 0 && before != "." && DECLARING_WORDS.contains(&token) && is_name(after) => {
                    outline.classes.push(after.into());
                    if is_public {
                        outline.public_class.get_or_insert_with(|| after.into());
                    }
                }
                _ if depth == 1 && defines_main(window) && outline.class_with_main.is_none() => {
                    outline.class_with_main = outline.classes.last().cloned();
                }
                _ => {}
            }
        }
        outline
    }

    /// Returns the path that `javac` requires of `source`, whose name a browser or Canvas may have changed.
    pub fn required_path(&self, source: &Source) -> String {
        format!("{}{}.java", folder_of(&source.path), self.public_class.as_deref().unwrap_or(source.stem()))
    }

    /// Returns the full name of the class to run. A file that declares no class is one itself, from Java 25.
    pub fn main_class(&self, source: &Source) -> String {
        let class = self.class_with_main.as_deref().or(self.public_class.as_deref());
        let class = class.unwrap_or(source.stem().trim_start_matches('-'));
        self.package.iter().map(String::as_str).chain([class]).collect::<Vec<_>>().join(".")
    }
}
