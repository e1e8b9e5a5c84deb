//! The `petri worksheet` command, which writes puzzles and their answer key as a PDF.

use std::path::Path;

use super::arguments::{WorksheetArguments, WorldArguments};
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::{is_piped, load, name_of};
use crate::formats::disk;
use crate::life::{Edges, Rule, Size};
use crate::termination::clean_up_at_the_end;
use crate::worksheet::{DEFAULT_SIDE, Paper, Puzzle, RandomPuzzles, Worksheet};

pub fn worksheet(arguments: &WorksheetArguments) -> Result<(), Failure> {
    let output = &arguments.output;
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        return Err(Failure::new("the worksheet's name must end in .pdf"));
    }
    let mut puzzles: Vec<Puzzle> =
        arguments.files.iter().map(|file| puzzle_from(file, arguments)).collect::<Result<_, _>>()?;
    let random = arguments.random.map(|count| random_puzzles(count, arguments)).transpose()?;
    if let Some(random) = random {
        let made = with_progress("Making puzzles", |progress| random.make(arguments.steps, progress));
        puzzles.extend(made.map_err(|refusal| Failure::new(refusal).about("--random"))?);
    }
    let worksheet = Worksheet {
        title: arguments.title.clone(),
        paper: arguments.paper.unwrap_or_else(Paper::local),
        puzzles,
        has_key: !arguments.no_key,
        seed: random.map(|random| random.seed),
    };
    let printout = with_progress("Drawing", |progress| worksheet.lay_out(progress)).map_err(Failure::new)?;
    if let Some(warning) = printout.warning() {
        warn(warning);
    }
    clean_up_at_the_end();
    with_progress("Writing", |progress| disk::replace(output, None, progress, |out| printout.write_pdf(out, progress)))
        .map_err(|error| Failure::from(error).about(output.display()))
}

/// Makes a puzzle that is named after the pattern in `file`, or else after the file itself.
fn puzzle_from(file: &Path, arguments: &WorksheetArguments) -> Result<Puzzle, Failure> {
    let is_size_for_random = arguments.random.is_some() && arguments.edges == Some(Edges::Unlimited);
    let input = load(&WorldArguments {
        file: file.into(),
        rule: arguments.rule.clone(),
        edges: arguments.edges,
        size: arguments.size.filter(|_| !is_size_for_random),
        ..WorldArguments::default()
    })?;
    let name = match file.file_prefix() {
        Some(stem) if input.notes.name.is_empty() && !is_piped(file) => stem.display().to_string(),
        _ => input.notes.name,
    };
    let puzzle = Puzzle::new(name, &input.world.state(), arguments.steps);
    puzzle.map_err(|refusal| Failure::new(refusal).about(name_of(file)))
}

fn random_puzzles(count: u8, arguments: &WorksheetArguments) -> Result<RandomPuzzles, Failure> {
    let rule = arguments.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse);
    Ok(RandomPuzzles {
        count,
        seed: arguments.seed.unwrap_or_else(RandomPuzzles::new_seed),
        rule: rule.map_err(|error| Failure::new(error).about("--rule"))?,
        edges: arguments.edges.unwrap_or(Edges::Dead),
        size: arguments.size.unwrap_or(Size::new(DEFAULT_SIDE.into(), DEFAULT_SIDE.into())?),
    })
}
