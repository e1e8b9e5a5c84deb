//! Gathers the files that one source file needs, out of a folder that may hold much else.
//!
//! A *neighbour* is a file near the main file. It is taken if a file that has been taken refers to it, and a folder is
//! looked into on the same terms. So a program in someone's Downloads folder brings none of their other files along.

use std::fs;
use std::path::Path;

use super::files::{
    HandedFile, MOST_FILES_IN_A_DOWNLOAD, MOST_FILES_IN_A_SUBMISSION, check_count, folder_of, is_clutter,
    stem_and_extension,
};
use super::java::JavaOutline;
use super::language::Language;
use super::source::Source;
use crate::formats::ReadError;
use crate::life::Progress;

const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
/// Tools read these files without their being named.
const IMPLIED_FILES: [&str; 5] = ["__init__.py", "mod.rs", "index.js", "package.json", "Makefile"];

/// Returns the file at `place`, followed by the neighbours that it needs.
pub fn with_neighbours(place: &Path, progress: &Progress) -> Result<Vec<HandedFile>, ReadError> {
    let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut main = HandedFile::on_disk(name, place.into(), &fs::metadata(place)?);
    let source = Source::read(&main)?;
    let language = source.language;

    // The project's root is above the folders of the main file's package, and above a folder called `src`.
    let mut root = place.parent().unwrap_or(place);
    let mut folders = vec![folder_of(&main.path).to_owned()];
    let package = if language == Language::Java { JavaOutline::of(&source).package } else { Vec::new() };
    for part in package.iter().rev().map(String::as_str).chain(["src"]) {
        if let Some(parent) = root.parent().filter(|_| root.ends_with(part)) {
            root = parent;
            main.path = format!("{part}/{}", main.path);
            folders = folders.iter().map(|folder| format!("{part}/{folder}")).chain([String::new()]).collect();
        }
    }

    let mut candidates = Vec::new();
    let mut closed_folders = Vec::new();
    let mut taken = vec![(main, source)];
    loop {
        for folder in std::mem::take(&mut folders) {
            for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
                progress.check()?;
                let name = entry.file_name().to_string_lossy().into_owned();
                let path = format!("{folder}{name}");
                match entry.metadata() {
                    _ if is_clutter(&name) || taken[0].0.path.starts_with(&format!("{path}/")) => {}
                    Ok(metadata) if metadata.is_dir() => closed_folders.push((name, path + "/")),
                    Ok(metadata) if metadata.is_file() && path != taken[0].0.path => {
                        candidates.push(HandedFile::on_disk(path, entry.path(), &metadata))
                    }
                    _ => {}
                }
                check_count(candidates.len(), MOST_FILES_IN_A_DOWNLOAD)?;
            }
        }
        let is_named = |(name, _): &mut (String, String)| taken.iter().any(|(_, source)| source.words.contains(name));
        folders.extend(closed_folders.extract_if(.., is_named).map(|(_, path)| path));
        let is_wanted = |file: &mut HandedFile| progress.check().is_ok() && is_needed(file, language, &taken);
        let needed: Vec<HandedFile> = candidates.extract_if(.., is_wanted).collect();
        progress.check()?;
        if needed.is_empty() && folders.is_empty() {
            return Ok(taken.into_iter().map(|(file, _)| file).collect());
        }
        check_count(taken.len() + needed.len(), MOST_FILES_IN_A_SUBMISSION)?;
        for file in needed {
            let source = Source::read(&file)?;
            taken.push((file, source));
        }
    }
}

fn is_needed(file: &HandedFile, language: Language, taken: &[(HandedFile, Source)]) -> bool {
    let is_header = |file: &HandedFile| HEADERS.contains(&file.extension().as_str());
    // Only code refers to files. A word in a file of data means nothing.
    let mut code = taken.iter().filter(|(file, source)| source.language == language || is_header(file));
    let stem = stem_and_extension(file.name()).0;
    if Language::of_file(Path::new(&file.path)) != Some(language) {
        let is_named = |source: &Source| source.quotes(file.name());
        return IMPLIED_FILES.contains(&file.name()) || (!file.is_zip() && code.any(|(_, source)| is_named(source)));
    }
    if IMPLIED_FILES.contains(&file.name()) || code.clone().any(|(_, source)| source.quotes(file.name())) {
        return true;
    }
    if !matches!(language, Language::C | Language::Cpp) {
        return code.any(|(_, source)| source.words.contains(stem) || source.quotes(stem));
    }
    // Nothing names a C file. It belongs to the program if it includes one of the program's own headers.
    let mut headers = code.filter(|(file, _)| is_header(file)).peekable();
    headers.peek().is_some()
        && Source::read(file).is_ok_and(|own| !own.has_main && headers.any(|(header, _)| own.quotes(header.name())))
}
