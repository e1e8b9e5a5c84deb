//! Says whose each file in a download is, from the names that Moodle, Canvas and Gradescope give.
//!
//! An *item* is a file or a folder at the level of the download where the students are. Those three *systems* put the
//! student in each item's name. In a *plain* download, each item is simply named after its student.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::files::{HandedFile, enclosing_folder, inside, stem_and_extension};
use super::gradescope::{METADATA, Submitters, submitters};
use super::language::Language;
use super::logs::LOG_EXTENSIONS;
use crate::formats::ReadError;
use crate::life::numbers::printable;

/// The end of a feedback file's name.
pub const FEEDBACK_SUFFIX: &str = "_feedback.txt";
/// An item with one of these stems belongs to a single project, and is not named after a student.
const PROJECT_STEMS: [&str; 12] = [
    "main",
    "life",
    "game",
    "gameoflife",
    "game_of_life",
    "grid",
    "board",
    "src",
    "cargo",
    "makefile",
    "log",
    "output",
];
/// A file of these kinds that lies among the students' items is the teacher's.
const TEACHERS_EXTENSIONS: [&str; 7] = ["csv", "xlsx", "ods", "md", "json", "yml", "html"];

static MOODLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)$").ok());
static CANVAS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^(.+?)_(LATE_|late_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$").ok());

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    pub name: String,
    /// The id is empty if the download gives none, and so is the email address.
    pub id: String,
    pub email: String,
    pub is_late: bool,
}

impl Student {
    pub(super) fn new(name: &str, id: &str) -> Self {
        Self { name: printable(name.trim()), id: printable(id), ..Self::default() }
    }
}

/// A download's files, sorted by student. Each path is relative to its submission.
pub struct Shares {
    pub students: Vec<(Student, Vec<HandedFile>)>,
    pub is_from_a_system: bool,
}

/// What an item's name says about one file.
struct Claim {
    owners: Vec<Student>,
    path: String,
    /// Of two files with the same owner and path, the one with the greater version was handed in later.
    version: (u64, u64),
}

pub fn share_out(files: Vec<HandedFile>) -> Result<Shares, ReadError> {
    let files = at_the_students_level(files);
    let metadata = files.iter().find(|file| file.path == METADATA).map(HandedFile::read).transpose()?;
    let submitters = submitters(&String::from_utf8_lossy(&metadata.unwrap_or_default()));
    let is_from_a_system = has_a_systems_names(&files);
    let top_of = |file: &HandedFile| file.path.split('/').next().unwrap_or_default().to_owned();
    let with_programs: BTreeSet<String> = files.iter().filter(|file| may_be_a_program(file)).map(top_of).collect();
    let mut claims: Vec<(Claim, HandedFile)> = Vec::new();
    for file in files {
        // A program that has been added to a system's download by hand is graded too, with the rest of its folder.
        let may_be_plain = !is_from_a_system || with_programs.contains(&top_of(&file));
        let claim = claim_by_a_system(&file.path, &submitters);
        claims.extend(claim.or_else(|| plain_claim(&file).filter(|_| may_be_plain)).map(|claim| (claim, file)));
    }
    claims.sort_by_key(|(claim, _)| claim.version);

    let mut shares: BTreeMap<(String, String), (Student, BTreeMap<String, HandedFile>)> = BTreeMap::new();
    for (Claim { owners, path, .. }, file) in claims {
        let mut file = file;
        file.path = path;
        for owner in owners {
            let (student, files) = shares.entry((owner.name.clone(), owner.id.clone())).or_default();
            *student = owner;
            files.insert(file.path.clone(), file.clone());
        }
    }
    let students = shares.into_values().map(|(student, files)| (student, files.into_values().collect())).collect();
    Ok(Shares { students, is_from_a_system })
}

pub fn may_be_a_program(file: &HandedFile) -> bool {
    file.is_zip() || Language::of_file(Path::new(&file.path)).is_some()
}

/// Tells whether `name` is the stem of a file or folder that a project usually has.
pub fn is_project_stem(name: &str) -> bool {
    PROJECT_STEMS.contains(&name.to_lowercase().as_str())
}

pub fn has_a_systems_names(files: &[HandedFile]) -> bool {
    files.iter().any(|file| claim_by_a_system(&file.path, &Submitters::new()).is_some())
}

/// Takes off the folders that enclose the whole class. A folder that encloses only one student's work is kept.
fn at_the_students_level(files: Vec<HandedFile>) -> Vec<HandedFile> {
    let mut inner = files.clone();
    while !has_a_systems_names(&inner) {
        let Some(folder) = enclosing_folder(&inner) else {
            let owners = inner.iter().filter_map(plain_claim).flat_map(|claim| claim.owners);
            let names: BTreeSet<String> = owners.map(|owner| owner.name).collect();
            let project_names = names.iter().filter(|name| is_project_stem(name)).count();
            // A class may have the teacher's own program among its items.
            let is_a_class = names.len() > 1 + 3 * project_names;
            return if is_a_class { inner } else { files };
        };
        inner = inside(&folder, inner);
    }
    inner
}

fn claim_by_a_system(path: &str, submitters: &Submitters) -> Option<Claim> {
    let (item, rest) = path.split_once('/').unwrap_or((path, ""));
    let joined = |name: &str| format!("{name}/{rest}").trim_matches('/').to_owned();
    if let Some(parts) = MOODLE.as_ref()?.captures(item) {
        let path = Some(joined(&parts[3])).filter(|path| !path.is_empty()).unwrap_or_else(|| item.into());
        return Some(Claim { owners: vec![Student::new(&parts[1], &parts[2])], path, version: (0, 0) });
    }
    if let Some(parts) = CANVAS.as_ref()?.captures(item) {
        let owner = Student { is_late: parts.get(2).is_some(), ..Student::new(&parts[1], &parts[3]) };
        let upload = parts.get(4).and_then(|number| number.as_str().parse().ok()).unwrap_or_default();
        let (name, resubmission) = without_resubmission(parts.get(5).map_or(item, |name| name.as_str()));
        return Some(Claim { owners: vec![owner], path: joined(&name), version: (upload, resubmission) });
    }
    let number = item.strip_prefix("submission_").filter(|number| number.parse::<u64>().is_ok() && !rest.is_empty())?;
    let owners = submitters.get(item).cloned().unwrap_or_else(|| vec![Student::new(item, number)]);
    Some(Claim { owners, path: rest.into(), version: (0, number.parse().ok()?) })
}

/// Splits `life-2.py` into `life.py` and 2. Logs keep their numbers, since a student may well hand in several.
fn without_resubmission(name: &str) -> (String, u64) {
    let (stem, extension) = stem_and_extension(name);
    let is_log = LOG_EXTENSIONS.contains(&extension);
    match stem.rsplit_once('-').and_then(|(stem, number)| Some((stem, number.parse().ok()?))) {
        Some((stem, number)) if !is_log && !stem.is_empty() => (format!("{stem}.{extension}"), number),
        _ => (name.into(), 0),
    }
}

fn plain_claim(file: &HandedFile) -> Option<Claim> {
    if file.path.ends_with(FEEDBACK_SUFFIX) {
        return None;
    }
    let (name, path) = file.path.split_once('/').unwrap_or((stem_and_extension(&file.path).0, &file.path));
    let is_teachers = TEACHERS_EXTENSIONS.contains(&file.extension().as_str()) || name.eq_ignore_ascii_case("readme");
    if is_teachers && path == file.path {
        return None;
    }
    Some(Claim { owners: vec![Student::new(name, "")], path: path.into(), version: (0, 0) })
}
