//! The `petri check` command, which checks the logs that Life programs print, and `petri kit`, which writes starting
//! grids for testing such programs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::arguments::{CheckArguments, KitArguments};
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::{is_piped, name_of, open, read};
use crate::analysis::log::{self, Assignment, Checked, CsvTable, Diagnosis, Fault, Grade, LogReport};
use crate::formats::RulePlaces;
use crate::formats::drawing::Choices;
use crate::life::numbers::printable;
use crate::life::{MemoryBudget, Progress};

/// One line of `petri check --json`, for a log that could be read.
#[derive(Serialize)]
struct LogAnswer<'a> {
    log: &'a str,
    ok: bool,
    grids: usize,
    steps: usize,
    restarts: &'a [usize],
    edges: Vec<&'static str>,
    rows: usize,
    columns: usize,
    alive: &'a str,
    dead: &'a str,
    generation: Option<String>,
    line: Option<usize>,
    diagnosis: Option<&'static str>,
    also: Option<&'static str>,
    untested: Vec<&'static str>,
    warnings: &'a [String],
    cells: Vec<WrongCell>,
}

/// One line of `petri check --json`, for a log that could not be read.
#[derive(Serialize)]
struct Unread<'a> {
    log: &'a str,
    ok: bool,
    error: String,
}

#[derive(Serialize)]
struct WrongCell {
    row: i64,
    column: i64,
    expected: bool,
}

enum CheckOutput {
    /// A full report in words, used when there is only one log.
    Words,
    /// A line for each log, with its name in a column of this width.
    Lines(usize),
    Json,
    Csv(Box<CsvTable<io::Stdout>>),
}

pub fn check(arguments: &CheckArguments) -> Result<(), Failure> {
    let budget = MemoryBudget::of_machine();
    let start_files = match &arguments.start {
        Some(path) => log::start_files(path).map_err(|error| Failure::new(error).about(name_of(path)))?,
        None => Vec::new(),
    };
    let read_start = |path: &PathBuf| Ok(read(path, &Choices::default(), &RulePlaces::default(), budget)?.as_drawn());
    let assignment = Assignment {
        edges: arguments.edges,
        starts: start_files.iter().map(read_start).collect::<Result<_, Failure>>()?,
        steps: arguments.steps,
        layout: arguments.layout.choices()?,
    };
    let logs = log::logs_among(&arguments.logs, &start_files).map_err(Failure::new)?;
    // A log is alone if it is the only one and was named directly, not found in a folder.
    let is_alone = logs.len() == 1 && logs == arguments.logs;
    let mut output = if arguments.json {
        CheckOutput::Json
    } else if arguments.csv {
        CheckOutput::Csv(Box::new(CsvTable::new(io::stdout())?))
    } else if is_alone {
        CheckOutput::Words
    } else {
        CheckOutput::Lines(logs.iter().map(|path| name_of(path).chars().count()).max().unwrap_or_default())
    };

    let mut worst = Grade::Right;
    let mut printed = Ok(());
    let mut lone_answer = None;
    let mut record = |path: &Path, answer| {
        let checked = Checked { name: path.display().to_string(), answer };
        worst = worst.max(checked.grade());
        // Checking goes on after printing fails, since a grading script needs the exit status even if it has stopped
        // reading the output.
        if printed.is_ok() {
            printed = output.print(&checked);
        }
        if is_alone {
            lone_answer = Some(checked.answer);
        }
    };
    // Neighbouring files are checked as one batch. Standard input (`-`) is always a batch by itself.
    for paths in logs.chunk_by(|one, next| !is_piped(one) && !is_piped(next)) {
        if is_alone || is_piped(&paths[0]) {
            record(
                &paths[0],
                with_progress("Checking", |progress| log::check(open(&paths[0])?, &assignment, budget, progress)),
            );
        } else {
            // No progress bar is needed here, since each answer is printed as it arrives.
            log::check_files(paths, &assignment, budget, &Progress::default(), &mut record)?;
        }
    }
    match lone_answer {
        Some(Ok(report)) => report.warnings.iter().for_each(warn),
        Some(Err(error)) => return Err(Failure::new(error).about(name_of(&logs[0]))),
        None => {}
    }
    match worst {
        Grade::Right | Grade::RightSoFar => printed,
        Grade::Wrong => Err(Failure::Negative),
        Grade::Unread => Err(Failure::new("not every log could be checked")),
    }
}

impl CheckOutput {
    fn print(&mut self, checked: &Checked) -> Result<(), Failure> {
        let text = match (self, &checked.answer) {
            (Self::Csv(table), _) => return Ok(table.add(checked)?),
            (Self::Json, _) => json(checked).map_err(Failure::new)?,
            (Self::Words, Ok(report)) => words(report),
            (Self::Words, Err(_)) => return Ok(()),
            (Self::Lines(width), _) => {
                format!(
                    "{:width$}  {:14}  {}",
                    printable(&checked.name),
                    checked.result(),
                    checked.reason(),
                    width = *width
                )
            }
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

fn json(Checked { name, answer }: &Checked) -> serde_json::Result<String> {
    let report = match answer {
        Ok(report) => report,
        Err(error) => return serde_json::to_string(&Unread { log: name, ok: false, error: error.to_string() }),
    };
    let cells = report.fault().map(Fault::cells).unwrap_or_default().into_iter();
    serde_json::to_string(&LogAnswer {
        log: name,
        ok: report.grade() != Grade::Wrong,
        grids: report.grids,
        steps: report.steps,
        restarts: &report.restarts,
        edges: report.edges.iter().map(|edges| edges.name()).collect(),
        rows: report.first.rows(),
        columns: report.first.columns(),
        alive: &report.marks.alive,
        dead: &report.marks.dead,
        generation: report.generation().map(|generation| generation.to_string()),
        line: report.fault().map(|fault| fault.line),
        diagnosis: report.diagnosis().map(Diagnosis::key),
        also: report.also().map(Diagnosis::key),
        untested: report.untested().iter().map(|diagnosis| diagnosis.key()).collect(),
        warnings: &report.warnings,
        cells: cells.map(|(cell, expected)| WrongCell { row: cell.y, column: cell.x, expected }).collect(),
    })
}

fn words(report: &LogReport) -> String {
    let mut lines = report.in_full();
    if !report.untested().is_empty() {
        lines.insert(lines.len() - 1, "`petri kit FOLDER` writes starting grids that would tell.".into());
    }
    lines.join("\n")
}

pub fn kit(KitArguments { folder, edges }: &KitArguments) -> Result<(), Failure> {
    let paths = log::write_kit(folder, *edges, &Progress::default())
        .map_err(|error| Failure::new(error).about(name_of(folder)))?;
    Ok(paths.iter().try_for_each(|path| writeln!(io::stdout(), "{}", name_of(path)))?)
}
