//! Picks a submission's main file, and the files to compile with it.
//!
//! A *spare* file is one that is handed in but is no part of the program, such as a test or an old copy.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::files::folder_of;
use super::java::JavaOutline;
use super::language::Language;
use super::source::Source;

const SPARE_WORDS: [&str; 10] =
    ["test", "tests", "tester", "old", "backup", "copy", "setup", "starter", "example", "examples"];
const INPUT_WORDS: [&str; 9] = ["input", "argv", "argparse", "stdin", "cin", "scanf", "Scanner", "readline", "args"];
const WINDOW_WORDS: [&str; 6] = ["tkinter", "pygame", "swing", "javafx", "SDL", "getElementById"];

/// Returns the source that most likely starts the program. Of two that are as likely, the larger one is chosen.
pub fn likeliest_main(sources: &[Source]) -> Option<&Source> {
    let mut imported = FxHashSet::default();
    for source in sources.iter().filter(|source| !is_spare(source) && !opens_a_window(source)) {
        imported.extend(source.imports().filter(|&word| word != source.stem()));
    }
    sources.iter().max_by_key(|source| {
        let depth = source.path.matches('/').count();
        (likelihood(source, imported.contains(source.stem())), Reverse(depth), source.text.len())
    })
}

fn likelihood(source: &Source, is_imported: bool) -> i32 {
    let stem = source.stem().to_lowercase();
    let is_script = matches!(source.language, Language::Python | Language::JavaScript | Language::Other);
    let signs = [
        (source.language == Language::Cargo, 100),
        (!is_script && !source.has_main, -50),
        (source.language == Language::Other, -20),
        (is_spare(source), -10),
        (is_script && is_imported, -8),
        (opens_a_window(source), -5),
        (["main", "__main__", "index"].contains(&stem.as_str()), 4),
        (source.has_main, 3),
        (INPUT_WORDS.iter().any(|&word| source.words.contains(word)), 3),
        (["life", "game", "conway"].iter().any(|word| stem.contains(word)), 2),
    ];
    signs.into_iter().filter(|&(is_seen, _)| is_seen).map(|(_, points)| points).sum()
}

fn is_spare(source: &Source) -> bool {
    let mut words = source.path.split(|symbol: char| !symbol.is_alphabetic());
    words.any(|word| SPARE_WORDS.contains(&word.to_lowercase().as_str()) || word.ends_with("Test"))
}

fn opens_a_window(source: &Source) -> bool {
    WINDOW_WORDS.iter().any(|&word| source.words.contains(word))
}

/// Returns `main` and the other files that a compiler must be given with it.
pub fn compiled_with<'a>(main: &'a Source, sources: &'a [Source]) -> Vec<&'a Source> {
    let mut others: Vec<&Source> = sources.iter().filter(|other| other.language == main.language).collect();
    others.retain(|other| other.path != main.path);
    // Where a file has several copies, the one that comes first is used.
    others.sort_by_cached_key(|other| {
        (is_spare(other), folder_of(&other.path) != folder_of(&main.path), Reverse(other.text.len()))
    });
    let mut chosen = vec![main];
    match main.language {
        Language::C | Language::Cpp => {
            for other in others {
                let is_included = sources.iter().any(|source| {
                    source
                        .text
                        .lines()
                        .any(|line| line.trim_start().starts_with('#') && line.contains(&format!("{}\"", other.name())))
                });
                let is_a_copy = chosen.iter().any(|source| source.name() == other.name());
                if !other.has_main && !is_included && !is_a_copy && (is_spare(main) || !is_spare(other)) {
                    chosen.push(other);
                }
            }
        }
        Language::Java => add_used_classes(&mut chosen, &others),
        _ => {}
    }
    chosen
}

/// Adds each of `others` that declares a class which a chosen file names, and which no chosen file declares.
fn add_used_classes<'a>(chosen: &mut Vec<&'a Source>, others: &[&'a Source]) {
    let outlines: Vec<JavaOutline> = others.iter().map(|other| JavaOutline::of(other)).collect();
    let mut declared: FxHashSet<String> = chosen.iter().flat_map(|source| JavaOutline::of(source).classes).collect();
    let mut next = 0;
    while let Some(&user) = chosen.get(next) {
        next += 1;
        for (&other, JavaOutline { classes, .. }) in others.iter().zip(&outlines) {
            let is_used = classes.iter().any(|class| user.words.contains(class));
            if is_used && !classes.iter().any(|class| declared.contains(class)) {
                declared.extend(classes.iter().cloned());
                chosen.push(other);
            }
        }
    }
}
