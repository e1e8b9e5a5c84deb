//! One student's program: its files, its language, and the names that its commands need.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{HandedFile, MOST_FILES_IN_A_SUBMISSION, check_count, folder_of, inside, list, unpacked};
use super::java::JavaOutline;
use super::language::{CARGO_MANIFEST, Language};
use super::main_file::{compiled_with, likeliest_main};
use super::neighbours::with_neighbours;
use super::source::Source;
use crate::formats::ReadError;
use crate::life::Progress;

const MOST_SOURCES: usize = 500;

#[derive(Clone)]
pub struct Program {
    pub language: Language,
    /// The main file's path among the program's files.
    pub main: String,
    /// The paths of the files that a compiler is given.
    pub(super) sources: Vec<String>,
    /// The class that Java runs. In other languages, this is empty.
    pub(super) class: String,
    pub(super) files: Vec<HandedFile>,
    places: Vec<PathBuf>,
}

impl Program {
    /// Opens a source file with the neighbours that it refers to, or a whole folder or zip. Nothing is run.
    pub fn open(place: &Path, progress: &Progress) -> Result<Self, ReadError> {
        let place = &std::path::absolute(place)?;
        let language = Language::of_file(place).filter(|_| place.is_file());
        let project = match language {
            Some(Language::Cargo) => place.parent(),
            Some(Language::Rust) => cargo_project_of(place),
            _ => None,
        };
        let is_alone = language.is_some() && project.is_none();
        let whole = project.unwrap_or(place);
        let is_zip = place.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let handed = if is_alone {
            with_neighbours(place, progress)?
        } else if fs::metadata(whole)?.is_dir() || is_zip {
            list(whole, MOST_FILES_IN_A_SUBMISSION, progress)?
        } else {
            return Err(ReadError::new("this is not a source file, a folder or a zip"));
        };
        let program = Self::among(unpacked(&handed, progress)?, is_alone)?;
        let mut program = program.ok_or_else(|| ReadError::new("there is no source file in it"))?;
        program.places = handed.iter().filter_map(HandedFile::place_on_disk).map(PathBuf::from).collect();
        if is_zip {
            program.places.push(place.clone());
        }
        Ok(program)
    }

    /// Returns the files on disk that the program was read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.places.clone()
    }

    /// Finds the program among `files`, which have been through `unpacked`.
    pub(super) fn among(files: Vec<HandedFile>, is_first_main: bool) -> Result<Option<Self>, ReadError> {
        let is_source = |file: &&HandedFile| {
            Language::of_file(Path::new(&file.path)).is_some() && !file.path.contains("node_modules/")
        };
        check_count(files.iter().filter(is_source).count(), MOST_SOURCES)?;
        let sources: Vec<Source> = files.iter().filter(is_source).map(Source::read).collect::<Result<_, _>>()?;
        let Some(main) = (if is_first_main { sources.first() } else { likeliest_main(&sources) }) else {
            return Ok(None);
        };
        let compiled = compiled_with(main, &sources);
        let mut program = Self::of_one_file(main.language, main.path.clone(), files);
        program.sources = compiled.iter().map(|source| source.path.clone()).collect();
        match main.language {
            Language::Cargo => {
                let files = inside(folder_of(&main.path), program.files);
                program = Self::of_one_file(Language::Cargo, CARGO_MANIFEST.into(), files);
            }
            Language::Java => program.suit_javac(main, &compiled),
            _ => {}
        }
        Ok(Some(program))
    }

    pub(super) fn of_one_file(language: Language, main: String, files: Vec<HandedFile>) -> Self {
        Self { language, sources: vec![main.clone()], main, class: String::new(), files, places: Vec::new() }
    }

    /// Names each compiled file after its public class, and stores it as UTF-8 with no byte order mark.
    fn suit_javac(&mut self, main: &Source, compiled: &[&Source]) {
        let outline = JavaOutline::of(main);
        self.class = outline.main_class(main);
        for (source, path) in compiled.iter().zip(&mut self.sources).filter(|(source, _)| !source.text.is_empty()) {
            *path = JavaOutline::of(source).required_path(source);
            self.files.retain(|file| file.path != source.path && file.path != *path);
            self.files.push(HandedFile::of_text(path.clone(), &source.text));
        }
        self.main.clone_from(&self.sources[0]);
    }
}

/// Returns the folder of the Cargo project whose `src` holds the file at `place`.
fn cargo_project_of(place: &Path) -> Option<&Path> {
    let project = place.ancestors().find(|folder| folder.ends_with("src"))?.parent()?;
    project.join(CARGO_MANIFEST).is_file().then_some(project)
}
