//! Opens a class's download, and lists its submissions. Nothing is run, and nothing is written.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use super::commands::CommandsByLanguage;
use super::files::{HandedFile, MOST_FILES_IN_A_DOWNLOAD, list, unpacked};
use super::language::Language;
use super::layout::{Student, has_a_systems_names, is_project_stem, may_be_a_program, share_out};
use super::logs::may_be_a_log;
use super::program::Program;
use crate::analysis::log::natural_order;
use crate::formats::ReadError;
use crate::life::Progress;
use crate::life::numbers::{grouped, to_f64};

const MOST_STUDENTS: usize = 10_000;
/// A folder with more files than this is not looked through merely to see whether it is a class.
const MOST_FILES_AT_A_GLANCE: usize = 20_000;

#[derive(Clone)]
pub struct Submission {
    pub student: Student,
    /// The language and the main file are `None` if no program was found.
    pub language: Option<Language>,
    pub main: Option<String>,
    pub has_logs: bool,
    /// The files as they were handed in. Zips among them stay packed, so that a whole class is never in memory.
    pub(super) files: Arc<[HandedFile]>,
}

#[derive(Clone)]
pub struct Class {
    /// The submissions in order of name. There is at least one.
    pub submissions: Vec<Submission>,
}

/// Tells from names alone whether `place` is a download from Moodle, Canvas or Gradescope, or has a program for most
/// of several students.
pub fn is_class_download(place: &Path) -> bool {
    let Ok(shares) = list(place, MOST_FILES_AT_A_GLANCE, &Progress::default()).and_then(share_out) else {
        return false;
    };
    let is_a_program = |(student, files): &&(Student, Vec<HandedFile>)| {
        // A collection of patterns may well be made of zips, and a zip of patterns may come with scripts.
        let is_code = |file: &HandedFile| !file.is_zip() && may_be_a_program(file) && file.extension() != "lua";
        !is_project_stem(&student.name) && files.iter().any(is_code)
    };
    let programs = shares.students.iter().filter(is_a_program).count();
    let has_project_names = shares.students.iter().any(|(student, _)| is_project_stem(&student.name));
    let fewest_programs = if has_project_names { 5 } else { 2 };
    shares.is_from_a_system || (programs >= fewest_programs && 2 * programs > shares.students.len())
}

impl Class {
    pub fn open(place: &Path, progress: &Progress) -> Result<Self, ReadError> {
        let mut files = list(place, MOST_FILES_IN_A_DOWNLOAD, progress)?;
        if let [only] = files.as_slice()
            && only.is_zip()
            && !has_a_systems_names(&files)
            && let Ok(inner) = only.unzipped(MOST_FILES_IN_A_DOWNLOAD, progress)
            && share_out(inner.clone())?.is_from_a_system
        {
            files = inner;
        }
        let students = share_out(files)?.students;
        let count = students.len();
        if count == 0 {
            return Err(ReadError::new("there is no student's work in it"));
        }
        if count > MOST_STUDENTS {
            return Err(ReadError::new(format_args!(
                "it has more than the limit of {} students",
                grouped(MOST_STUDENTS)
            )));
        }
        let mut submissions = Vec::new();
        for (student, files) in students {
            progress.report(to_f64(submissions.len() as u128) / to_f64(count as u128));
            submissions.push(Submission::new(student, files, progress));
            progress.check()?;
        }
        submissions.sort_by_cached_key(|submission| natural_order(&submission.student.name));
        Ok(Self { submissions })
    }

    /// Returns each language that is used, with its number of submissions, the commonest first.
    pub fn languages(&self) -> Vec<(Language, usize)> {
        let count = |language| self.submissions.iter().filter(|work| work.language == Some(language)).count();
        let mut languages = Language::ALL.map(|language| (language, count(language))).to_vec();
        languages.retain(|&(_, count)| count > 0);
        languages.sort_by_key(|&(_, count)| Reverse(count));
        languages
    }

    pub fn auto_commands(&self) -> CommandsByLanguage {
        self.languages().into_iter().map(|(language, _)| (language, language.commands())).collect()
    }

    pub fn has_logs(&self) -> bool {
        self.submissions.iter().any(|submission| submission.has_logs)
    }
}

impl Submission {
    /// Looks at what was handed in. An error is ignored here, since grading meets it again and puts it in the row.
    fn new(student: Student, files: Vec<HandedFile>, progress: &Progress) -> Self {
        let contents = unpacked(&files, progress).unwrap_or_default();
        let has_logs = contents.iter().any(may_be_a_log);
        let program = Program::among(contents, false).ok().flatten();
        let (language, main) = program.map(|program| (program.language, program.main)).unzip();
        Self { student, language, main, has_logs, files: files.into() }
    }
}
