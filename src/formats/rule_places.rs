//! Finds the rule file that a pattern names.
//!
//! A rule file's definition is its table or its tree. Its styles are the sections that give the states colours and
//! names.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::error::ReadError;
use super::text::{Lines, decode};
use crate::life::numbers::{listed, printable, quoted};
use crate::life::{Flaw, MemoryBudget, Progress, Rule, RuleFile, Section, sections};

const LARGEST_RULE_FILE: u64 = 64 << 20;
/// An error message shows at most this many characters of a rule's name.
const LONGEST_SHOWN_NAME: usize = 80;
const STYLES: [&str; 3] = ["COLORS", "NAMES", "ICONS"];

/// The text of one rule file, from its `@RULE` line on.
#[derive(Clone, Debug)]
pub struct RuleText {
    pub name: String,
    pub text: Arc<str>,
    /// The name of the file that holds the text, or `None` if the text is embedded in the pattern's own file.
    pub file: Option<String>,
    /// The number of the `@RULE` line in its file, by which errors are placed. It is 0 if the file has no such line.
    pub first_line: usize,
}

impl RuleText {
    /// Makes the rule `name` from the `text` of `file`. The `@RULE` line is rewritten, because a rule is known by its
    /// file's name, whatever that line says.
    pub fn of_file(name: &str, file: String, text: &str) -> Self {
        let title = Lines::new(text).find(|line| line.text.starts_with("@RULE")).map_or(0, |line| line.number);
        let word = name.replace(char::is_whitespace, "_");
        let body = Lines::new(text).skip(title).flat_map(|line| ["\n", line.text]);
        let text: String = ["@RULE ", &word].into_iter().chain(body).collect();
        Self { name: name.into(), text: text.into(), file: Some(file), first_line: title }
    }

    fn has_definition(&self) -> bool {
        sections(&self.text).iter().any(Section::is_definition)
    }

    pub fn compile(&self, budget: MemoryBudget, progress: &Progress) -> Result<Rule, ReadError> {
        let error = match RuleFile::parse(&self.text, budget, progress) {
            Ok(file) => return Ok(file.into()),
            Err(Flaw::Unfinished(error)) => return Err(error.into()),
            Err(Flaw::At { line, cause }) => ReadError::at((self.first_line + line - 1).max(1), cause),
        };
        Err(if let Some(file) = &self.file { error.within(file) } else { error })
    }
}

/// The places in which to look for a rule file, in the order in which they are tried.
#[derive(Clone, Debug, Default)]
pub struct RulePlaces {
    /// The rule files from the pattern's own text, and then those from its zip archive.
    at_hand: Vec<RuleText>,
    /// These folders belong to the pattern, so a rule file in one of them replaces even a built-in rule.
    near_folders: Vec<PathBuf>,
    /// The general rule folders, whose files never replace a built-in rule.
    folders: Vec<PathBuf>,
    /// The folder that stores the rule files that the user opens or pastes.
    pub own_folder: Option<PathBuf>,
    /// The rule that the pattern will be given after reading, as by `--rule`. It stands in if the file names an unknown
    /// or unsupported rule, or is RLE with several states and no rule.
    pub stand_in: Option<Rule>,
}

/// Returns the name of the file for `rule`. Path separators are replaced, so that the name cannot lead to another
/// folder.
pub fn file_name_of(rule: &str) -> String {
    format!("{}.rule", rule.replace(|c: char| c.is_control() || "/\\:".contains(c), "_"))
}

impl RulePlaces {
    pub fn in_folders(folders: Vec<PathBuf>) -> Self {
        Self { folders, ..Self::default() }
    }

    /// Returns these places with `own_folder` as the folder in which new rule files are stored.
    pub fn adding_to(self, own_folder: Option<PathBuf>) -> Self {
        Self { own_folder, ..self }
    }

    /// Returns these places with `folders` before all the other folders.
    pub fn preferring(&self, folders: &[PathBuf]) -> Self {
        Self { near_folders: [folders, &self.near_folders].concat(), ..self.clone() }
    }

    /// Returns these places with the folder of the file `pattern` as the first folder. If that file is within a
    /// `Patterns` folder, as in Golly, the `Rules` folder beside `Patterns` is added too.
    pub fn beside(&self, pattern: &Path) -> Self {
        let pattern = path::absolute(pattern).unwrap_or_else(|_| pattern.into());
        let mut places = self.preferring(&[pattern.parent().unwrap_or(&pattern).into()]);
        let is_patterns = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Patterns"));
        if let Some(patterns) = pattern.ancestors().skip(1).find(is_patterns) {
            let rules = patterns.with_file_name("Rules");
            if !places.folders.contains(&rules) {
                places.folders.insert(0, rules);
            }
        }
        places
    }

    /// Returns these places with the rule files in `texts` before everything else.
    pub fn with(&self, texts: &[RuleText]) -> Self {
        Self { at_hand: [texts, &self.at_hand].concat(), ..self.clone() }
    }

    /// Returns the sorted names of the rule files in the folders, leaving out built-in rules and `-shared` files.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.files().filter_map(|file| Some(file.strip_suffix(".rule")?.into())).collect();
        names.retain(|name| !name.ends_with("-shared") && !is_built_in(name));
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }

    fn all_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.near_folders.iter().chain(self.folders.iter().filter(|folder| !self.near_folders.contains(folder)))
    }

    fn files(&self) -> impl Iterator<Item = String> {
        let entries = self.all_folders().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok())
    }

    /// Gives every path at which a file would define the rule `name`, in order. This does not read the disk.
    pub fn paths_of(&self, name: &str) -> Vec<PathBuf> {
        let count = match is_built_in(name) {
            // `B3_S23.rule` is the file of the rule `B3_S23`, and not of the notation that Petri writes.
            true if name.contains('/') => 0,
            true => self.near_folders.len(),
            false => usize::MAX,
        };
        self.all_folders().take(count).map(|folder| folder.join(file_name_of(name))).collect()
    }

    /// Returns the rule that `name` stands for. `name` is a rule in any notation, or the name of a rule file.
    pub fn rule_named(&self, name: &str, budget: MemoryBudget, progress: &Progress) -> Result<Rule, ReadError> {
        let name = name.trim();
        match (self.definition(name, budget, progress)?, name.parse::<Rule>()) {
            (Some(text), parsed) if parsed.is_err() || text.has_definition() => text.compile(budget, progress),
            (_, Err(mistake)) if mistake.is_unknown_name() => self.stand_in.ok_or_else(|| self.missing(name)),
            (_, Err(mistake)) if mistake.is_unsupported_family() => self.stand_in.ok_or(ReadError::new(mistake)),
            (_, parsed) => parsed.map_err(ReadError::new),
        }
    }

    /// Returns the first rule file for `name` that has a table or a tree.
    ///
    /// An earlier file that has only styles overrides that file's styles. If a rule `A-b` lacks a style section, the
    /// section comes from the file `A-shared`.
    fn definition(&self, name: &str, budget: MemoryBudget, progress: &Progress) -> Result<Option<RuleText>, ReadError> {
        let mut styles = Vec::new();
        for text in self.texts(name, budget, progress) {
            let mut text = text?;
            if !text.has_definition() {
                styles.push(text);
                continue;
            }
            let family = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
            let shared = family.and_then(|family| self.texts(&family, budget, progress).find_map(Result::ok));
            let mut whole = text.text.to_string();
            for heading in STYLES {
                let has_heading = |section: &Section<'_>| section.heading == heading;
                let has_own = sections(&text.text).iter().any(has_heading);
                let fallback = if has_own { None } else { shared.as_ref() };
                for other in styles.iter().rev().chain(fallback) {
                    whole.extend(
                        sections(&other.text).into_iter().filter(has_heading).flat_map(|section| ["\n", section.text]),
                    );
                }
            }
            text.text = whole.into();
            return Ok(Some(text));
        }
        // No file has a definition. A file of styles is returned anyway, since compiling it reports what it lacks.
        Ok(styles.pop())
    }

    /// Yields every rule file for `name`, in order of preference. A file on disk is read only when it is reached.
    fn texts(
        &self,
        name: &str,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> impl Iterator<Item = Result<RuleText, ReadError>> {
        let at_hand = self.at_hand.iter().filter(move |text| text.name == name).cloned().map(Ok);
        let paths = self.paths_of(name).into_iter().filter(|path| path.is_file());
        at_hand.chain(paths.map(move |path| {
            let file = printable(path.display());
            let read = || read_rule_file(File::open(&path)?, path.metadata()?.len(), budget, progress);
            let text = read().map_err(|error| error.within(&file))?;
            Ok(RuleText::of_file(name, file, &text))
        }))
    }

    /// Looks in the folders for a file whose name differs from the rule file's only in case or extension.
    fn near_miss(&self, name: &str) -> Option<String> {
        let endings = [".rule", ".rule.txt", ".table", ".tree"].map(|ending| format!("{name}{ending}"));
        self.files().find(|file| endings.iter().any(|wanted| wanted.eq_ignore_ascii_case(file)))
    }

    fn missing(&self, name: &str) -> ReadError {
        let hint = self.near_miss(name).map(|file| format!("; it found only {}", quoted(&file))).unwrap_or_default();
        let name: String = name.chars().take(LONGEST_SHOWN_NAME).collect();
        let folders =
            self.all_folders().map(|folder| printable(path::absolute(folder).unwrap_or(folder.clone()).display()));
        let places = listed(["the pattern's own file".to_owned()].into_iter().chain(folders), "and");
        let cause =
            format!("the rule needs the file {}, which Petri looked for in {places}{hint}", file_name_of(&name));
        ReadError::new(cause).for_want_of_rule()
    }
}

/// Tells whether `name` is a notation or a built-in rule. Only a file that comes with a pattern replaces such a rule.
pub fn is_built_in(name: &str) -> bool {
    name.parse::<Rule>().is_ok() && !Rule::is_nickname(name)
}

/// Reads a rule file as text, unless it is too large. `length` is the size of `source` in bytes.
pub fn read_rule_file(
    source: impl Read,
    length: u64,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<String, ReadError> {
    if length > LARGEST_RULE_FILE {
        return Err(ReadError::new("a rule file may not be larger than the limit of 64 MiB"));
    }
    Ok(decode(source, budget, progress)?.text)
}
