//! Reads who made each submission from the metadata in Gradescope's export.
//!
//! The file is YAML, but Gradescope always lays it out alike, and most of it is the output of autograders. Only the
//! lines under each submission's own `:submitters:` are read.

use std::collections::BTreeMap;

use super::layout::Student;
use crate::life::numbers::printable;

pub const METADATA: &str = "submission_metadata.yml";

/// The students who made each submission, by the name of its folder.
pub type Submitters = BTreeMap<String, Vec<Student>>;

pub fn submitters(metadata: &str) -> Submitters {
    let mut all = Submitters::new();
    let mut folder = "";
    let mut is_in_list = false;
    for line in metadata.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.trim();
        match line.len() - line.trim_start().len() {
            0 => (folder, is_in_list) = (text.split(':').next().unwrap_or_default(), false),
            1 | 2 if !text.starts_with('-') => is_in_list = text.starts_with(":submitters:"),
            _ if is_in_list => {
                let students = all.entry(folder.into()).or_default();
                if text.starts_with('-') {
                    students.push(Student::new(folder, folder.trim_start_matches("submission_")));
                }
                let pair = text.trim_start_matches(['-', ' ']).split_once(": ");
                let (Some(student), Some((key, value))) = (students.last_mut(), pair) else { continue };
                let field = match key {
                    ":name" => &mut student.name,
                    ":sid" => &mut student.id,
                    ":email" => &mut student.email,
                    _ => continue,
                };
                let value = scalar(value.trim());
                if !value.is_empty() {
                    *field = printable(value);
                }
            }
            _ => {}
        }
    }
    all.retain(|_, students| !students.is_empty());
    all
}

/// Returns the text of a YAML value that is on one line.
fn scalar(value: &str) -> String {
    let between = |mark: char| value.strip_prefix(mark)?.strip_suffix(mark);
    if let Some(text) = between('\'') {
        return text.replace("''", "'");
    }
    let Some(text) = between('"') else {
        return if ["null", "~"].contains(&value) { String::new() } else { value.into() };
    };
    // YAML's escapes are JSON's, with the addition of `\xEB`.
    let json = format!("\"{}\"", text.replace("\\x", "\\u00"));
    serde_json::from_str(&json).unwrap_or_else(|_| text.into())
}
