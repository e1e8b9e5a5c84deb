//! Opens a file that may hold several patterns: a zip archive, or a post, which is a text that mixes patterns and
//! prose.

use std::fmt;
use std::io::Read;
use std::path::Path;

use super::archive::{Archive, SIGNATURE};
use super::codec::{Contents, read_part, read_rule_file};
use super::detect::detect;
use super::drawing::Choices;
use super::embedded_rules::{extract, has_a_header};
use super::error::ReadError;
use super::passage::read_laid_out;
use super::picture::{Picture, PictureChoices};
use super::post::{PostPart, split};
use super::reading::Reading;
use super::rule_places::RulePlaces;
use super::text::{Lines, Text, read_bytes, to_text};
use crate::life::numbers::{counted, quoted};
use crate::life::{MemoryBudget, Progress};

pub enum Unpacked {
    /// The file holds just this pattern, so saving over it loses no other.
    Pattern(Box<Contents>),
    Collection(Collection),
}

/// What a file holds, before any cells are read from it.
pub enum Decoded {
    Picture { picture: Picture, was_compressed: bool },
    Text(Text),
}

/// The patterns of a post or an archive, of which there is at least one. Each is read only when it is asked for.
pub struct Collection {
    names: Vec<String>,
    packing: Packing,
    rules: Box<RulePlaces>,
}

enum Packing {
    /// The text of a post, and those of its parts that are patterns.
    Post(Text, Vec<PostPart>),
    Zip(Archive),
}

/// Reads one pattern without asking the user to choose. A post with several patterns gives its first, with a warning.
/// An archive with several is an error.
pub fn read(source: impl Read, budget: MemoryBudget, progress: &Progress) -> Result<Contents, ReadError> {
    unpack(source, &RulePlaces::default(), budget, progress)?.into_only(budget, progress)
}

/// Reads one pattern as [`read`] does, and also looks for rule files in `rules`. If `choices` sets any part of a
/// layout, the text is read as a drawing or a list.
pub fn read_with(
    source: impl Read,
    choices: &Choices,
    rules: &RulePlaces,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Contents, ReadError> {
    if choices.is_empty() {
        return unpack(source, rules, budget, progress)?.into_only(budget, progress);
    }
    let mut reading = Reading::new(rules, budget, progress);
    match decode_either(source, choices, &mut reading)? {
        Decoded::Picture { .. } if choices.is_about_text() => {
            Err(ReadError::new("this is a picture, which has no marks, lines or pairs to set"))
        }
        Decoded::Picture { picture, was_compressed } => {
            Ok(Contents::of(picture.read(choices.picture, &mut reading)?, was_compressed, reading))
        }
        Decoded::Text(_) if !choices.picture.is_empty() => {
            Err(ReadError::new("this is not a picture, so it has no threshold or pixels to set"))
        }
        Decoded::Text(text) => {
            let contents = preview(&text, choices, rules, budget, progress)?;
            if let Some(layout) = &contents.layout {
                layout.check()?;
            }
            Ok(contents)
        }
    }
}

/// Decodes `source` as a picture, or else as text. A picture that is written as text stays text if `choices` gives it a
/// layout.
pub fn decode_either(source: impl Read, choices: &Choices, reading: &mut Reading<'_>) -> Result<Decoded, ReadError> {
    let (bytes, was_compressed) = read_bytes(source, reading.budget, reading.progress)?;
    if let Some(picture) = Picture::from_bytes(&bytes, reading.budget)? {
        return Ok(Decoded::Picture { picture, was_compressed });
    }
    let text = to_text(bytes)?;
    if !choices.is_about_text()
        && let Some(picture) = Picture::from_text(&Lines::new(&text), reading)?
    {
        return Ok(Decoded::Picture { picture, was_compressed });
    }
    Ok(Decoded::Text(Text { text, was_compressed }))
}

/// Reads a drawing or a list even if its layout would be refused, so that the user can see what Petri made of the text.
pub fn preview(
    text: &Text,
    choices: &Choices,
    rules: &RulePlaces,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Contents, ReadError> {
    let mut reading = Reading::new(rules, budget, progress);
    let lines = Lines::new(&text.text);
    let pattern = read_laid_out(&lines, choices, &mut reading).map_err(|error| match detect(&lines, &reading) {
        Ok(Some(found)) => ReadError::new(format_args!("this is {}, which has no layout to set", found.format.title())),
        _ => error,
    })?;
    Ok(Contents::of(pattern, text.was_compressed, reading))
}

/// Reads `source` as one pattern, or lists its patterns if it is an archive or a post with several.
pub fn unpack(
    source: impl Read,
    rules: &RulePlaces,
    budget: MemoryBudget,
    progress: &Progress,
) -> Result<Unpacked, ReadError> {
    let mut reading = Reading::new(rules, budget, progress);
    let (bytes, was_compressed) = read_bytes(source, budget, progress)?;
    if let Some(picture) = Picture::from_bytes(&bytes, budget)? {
        let pattern = picture.read(PictureChoices::default(), &mut reading)?;
        return Ok(Unpacked::Pattern(Box::new(Contents::of(pattern, was_compressed, reading))));
    }
    if !bytes.starts_with(SIGNATURE) {
        return unpack_text(Text { text: to_text(bytes)?, was_compressed }, reading);
    }
    let archive = Archive::open(bytes, &reading)?;
    let names = archive.patterns.iter().map(|(name, _)| name.clone()).collect();
    Ok(Unpacked::Collection(Collection {
        names,
        rules: Box::new(rules.with(&archive.rules)),
        packing: Packing::Zip(archive),
    }))
}

fn unpack_text(mut text: Text, mut reading: Reading<'_>) -> Result<Unpacked, ReadError> {
    let embedded = extract(&mut text.text);
    reading.rules = reading.rules.with(&embedded);
    if let Some(file) = embedded.into_iter().next()
        && !has_a_header(&text.text)
    {
        return Ok(Unpacked::Pattern(Box::new(read_rule_file(file, reading)?)));
    }
    let mut parts = split(&text.text, &reading)?;
    let patterns: Vec<usize> = (0..parts.len()).filter(|&index| parts[index].is_pattern).collect();
    if let [only] = patterns[..] {
        return Ok(Unpacked::Pattern(Box::new(read_part(&text, &parts, only, reading)?)));
    }
    parts.retain(|part| part.is_pattern);
    let name = |(part, number): (&PostPart, usize)| {
        let own =
            part.lines(&text.text).find_map(|line| line.text.strip_prefix("#N ").or(line.text.strip_prefix("!Name:")));
        own.map_or_else(|| format!("Pattern {number}"), |name| name.trim().replace(char::is_control, ""))
    };
    let names = parts.iter().zip(1..).map(name).collect();
    Ok(Unpacked::Collection(Collection { names, rules: Box::new(reading.rules), packing: Packing::Post(text, parts) }))
}

impl Unpacked {
    /// Returns the only pattern, or a post's first with a warning. Fails for an archive with several.
    fn into_only(self, budget: MemoryBudget, progress: &Progress) -> Result<Contents, ReadError> {
        let collection = match self {
            Self::Pattern(contents) => return Ok(*contents),
            Self::Collection(collection) => collection,
        };
        let count = counted(collection.names.len(), "pattern");
        if let (Packing::Zip(_), [first, second, ..]) = (&collection.packing, collection.names()) {
            let [first, second] = [first, second].map(|name| quoted(name));
            return Err(ReadError::new(format_args!(
                "the zip archive holds {count}, such as {first} and {second}; unpack it, or choose one in Petri's window"
            )));
        }
        let mut contents = collection.read(0, budget, progress)?;
        if let Packing::Post(_, parts) = &collection.packing {
            let next = parts[1].first_line;
            contents.warnings.insert(
                0,
                format!("the text holds {count}, and only the first was opened; the second is at line {next}"),
            );
        }
        contents.loss = Some(format!("it is a collection of {count}"));
        Ok(contents)
    }
}

impl Collection {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn is_archive(&self) -> bool {
        matches!(self.packing, Packing::Zip(_))
    }

    /// Reads the pattern whose name is at `index` in [`Self::names`].
    pub fn read(&self, index: usize, budget: MemoryBudget, progress: &Progress) -> Result<Contents, ReadError> {
        let reading = Reading::new(&self.rules, budget, progress);
        match &self.packing {
            Packing::Post(text, parts) => read_part(text, &parts[index..=index], 0, reading),
            Packing::Zip(archive) => {
                let name = &self.names[index];
                let read = || unpack_text(archive.text(index, budget, progress)?, reading)?.into_only(budget, progress);
                let mut contents = read().map_err(|error| error.within(&quoted(name)))?;
                // A pattern from an archive has no file on disk to be known by, so it takes its entry's name.
                if contents.notes.name.is_empty() {
                    contents.notes.name = Path::new(name).file_prefix().unwrap_or_default().display().to_string();
                    contents.notes = contents.notes.tidied();
                }
                Ok(contents)
            }
        }
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Collection").field(&self.names.len()).finish()
    }
}
