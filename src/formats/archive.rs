//! Finds the patterns and the rule files in a zip archive.

use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use zip::ZipArchive;

use super::error::ReadError;
use super::passage;
use super::reading::Reading;
use super::rule_places::{RuleText, read_rule_file};
use super::text::{Lines, MAX_BYTES, Text, decode, to_text, too_long};
use crate::life::numbers::{printable, quoted};
use crate::life::{MemoryBudget, Progress};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
const PATTERN_EXTENSIONS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "mcl", "grid", "gz"];
/// Files with these extensions are never listed as patterns. Golly's archives hold them beside the patterns, and they
/// may quote cells.
const OTHER_EXTENSIONS: [&str; 9] = ["rule", "table", "tree", "colors", "icons", "lua", "py", "pl", "html"];
/// A zip archive with one of these entries is a word processor's or a spreadsheet's document.
const OFFICE_ENTRIES: [&str; 2] = ["[Content_Types].xml", "mimetype"];
/// The number of bytes that are read from a file with an unknown extension to see whether it is a pattern.
const SAMPLE_BYTES: u64 = 64 << 10;

pub struct Archive {
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each pattern's path and the index of its zip entry, sorted by folder and then by name.
    pub patterns: Vec<(String, usize)>,
    pub rules: Vec<RuleText>,
}

impl Archive {
    pub fn open(bytes: Vec<u8>, reading: &Reading<'_>) -> Result<Self, ReadError> {
        let mut zip = ZipArchive::new(Cursor::new(Arc::from(bytes))).map_err(unreadable_zip)?;
        let mut patterns = Vec::new();
        let mut rules = Vec::new();
        let mut rule_bytes = 0;
        for index in 0..zip.len() {
            reading.progress.check()?;
            let name = printable(zip.name_for_index(index).transpose().map_err(unreadable_zip)?.unwrap_or_default());
            // Some programs on Windows write paths with backslashes.
            let name = name.replace('\\', "/");
            if OFFICE_ENTRIES.contains(&name.as_str()) {
                return Err(ReadError::new("this is not a pattern but an office document; save it as plain text"));
            }
            let is_hidden = name.split('/').any(is_hidden_name);
            let extension = Path::new(&name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
            if !is_hidden && extension == "rule" {
                let entry = zip.by_index(index).map_err(unreadable_zip)?;
                let length = entry.size();
                let text = read_rule_file(entry, length, reading.budget, reading.progress)
                    .map_err(|error| error.within(&quoted(&name)))?;
                rule_bytes += text.len() as u64;
                reading.budget.check(rule_bytes)?;
                let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
                rules.push(RuleText::of_file(&stem, name.clone(), &text));
            }
            if is_hidden || name.ends_with('/') || OTHER_EXTENSIONS.contains(&extension.as_str()) {
                continue;
            }
            // An entry that cannot be unpacked is listed too, so that opening it tells the user what is wrong.
            let looks_like_a_pattern = |entry| starts_as_a_pattern(entry, reading);
            if PATTERN_EXTENSIONS.contains(&extension.as_str())
                || zip.by_index(index).map_or(true, looks_like_a_pattern)
            {
                patterns.push((name, index));
            }
        }
        if patterns.is_empty() {
            return Err(ReadError::new("the zip archive has no pattern in it"));
        }
        patterns.sort_by_cached_key(|(name, _)| {
            (name.rsplit_once('/').map(|(folder, _)| folder.to_owned()), name.to_lowercase())
        });
        Ok(Self { zip, patterns, rules })
    }

    /// Unpacks and decodes the pattern at `index` in [`Self::patterns`].
    pub fn text(&self, index: usize, budget: MemoryBudget, progress: &Progress) -> Result<Text, ReadError> {
        let mut zip = self.zip.clone();
        let (_, entry_index) = self.patterns[index];
        let entry = zip.by_index(entry_index).map_err(unreadable_zip)?;
        if entry.size() > MAX_BYTES {
            return Err(too_long());
        }
        decode(entry, budget, progress)
    }
}

fn starts_as_a_pattern(entry: impl Read, reading: &Reading<'_>) -> bool {
    let mut bytes = Vec::new();
    entry.take(SAMPLE_BYTES).read_to_end(&mut bytes).is_err()
        || to_text(bytes).is_ok_and(|text| passage::has_cells(&Lines::new(&text), reading))
}

/// Tells whether one part of a path names a hidden file, a parent folder, or the folder that macOS adds to a zip.
pub fn is_hidden_name(name: &str) -> bool {
    name == "__MACOSX" || (name.starts_with('.') && name != ".")
}

pub fn unreadable_zip(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format_args!("the zip archive cannot be unpacked ({error})"))
}
