//! The `petri grade` command, which gives a mark and feedback to each student in a class's download.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::arguments::GradeArguments;
use super::failure::{Failure, warn};
use super::progress_bar::with_progress;
use super::setup::name_of;
use super::test::outcome;
use crate::formats::WriteError;
use crate::grading::{
    Class, CommandsByLanguage, GradedRow, Language, TestResult, class_summary, commonest_mistake, end_runs_with_petri,
    write_feedback, write_marks,
};
use crate::life::numbers::counted;
use crate::life::{MemoryBudget, Progress};

const HOW_TO_RUN: &str = "give --run auto, or --run with a command, to run the programs with your own rights";

pub fn grade(arguments: &GradeArguments) -> Result<(), Failure> {
    let GradeArguments { download, running, .. } = arguments;
    running.check()?;
    let class = with_progress("Opening", |progress| Class::open(download, progress));
    let class = class.map_err(|error| Failure::new(error).about(name_of(download)))?;
    let has_programs = !class.languages().is_empty();
    let mut commands: CommandsByLanguage =
        Language::ALL.into_iter().filter_map(|language| Some((language, running.commands_for(language)?))).collect();
    // With no programs to run, `--run auto` checks the logs.
    if !has_programs && commands.get(&Language::Other).is_some_and(|commands| commands.run.is_empty()) {
        commands.clear();
    }
    let about_feedback = |error: WriteError| Failure::from(error).about("--feedback");
    // Writing no files makes the folder, so that a bad name is found before the slow work and not after it.
    if let Some(folder) = &arguments.feedback {
        write_feedback([], folder, &Progress::default()).map_err(about_feedback)?;
    }

    end_runs_with_petri();
    let mut rows = BTreeMap::new();
    with_progress("Grading", |progress| {
        class.grade(&commands, &running.terms(), MemoryBudget::of_machine(), progress, |index, row| {
            rows.insert(index, row);
        })
    })?;
    let rows: Vec<GradedRow> = rows.into_values().collect();
    let unread = rows.iter().filter(|row| row.result() == TestResult::Unread).count();
    if commands.is_empty() && has_programs {
        if unread == rows.len() {
            return Err(Failure::new(format_args!(
                "there are programs but no logs, so nothing was checked; {HOW_TO_RUN}"
            )));
        }
        warn(format_args!("only logs were checked; {HOW_TO_RUN}"));
    }

    let mut text = Vec::new();
    if arguments.csv { write_marks(&rows, &mut text) } else { write_table(&rows, &mut text) }?;
    let printed = io::stdout().write_all(&text);
    if let Some(folder) = &arguments.feedback {
        write_feedback(&rows, folder, &Progress::default()).map_err(about_feedback)?;
    }
    let worst = rows.iter().map(GradedRow::result).max().unwrap_or(TestResult::Right);
    outcome(worst, &format!("Petri could give no mark to {}", counted(unread, "student")))?;
    Ok(printed?)
}

fn write_table(rows: &[GradedRow], mut out: impl Write) -> io::Result<()> {
    let name = |row: &GradedRow| format!("{}{}", row.student.name, if row.student.is_late { " (late)" } else { "" });
    let width = rows.iter().map(|row| name(row).width()).max().unwrap_or_default();
    for row in rows {
        let padding = " ".repeat(width - name(row).width());
        let mark = row.mark().map(|mark| mark.to_string()).unwrap_or_default();
        let line = format!("{}{padding}  {:9}  {mark:>3}  {}", name(row), row.result().title(), row.reason());
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out, "\n{}", class_summary(rows))?;
    if let Some((diagnosis, count)) = commonest_mistake(rows) {
        writeln!(out, "The commonest mistake, made by {}: {}.", counted(count, "student"), diagnosis.title())?;
    }
    Ok(())
}
