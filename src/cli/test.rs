//! The `petri test` command, which tests one Life program by running it.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::arguments::{RunningArguments, TestArguments};
use super::failure::Failure;
use super::progress_bar::with_progress;
use super::setup::name_of;
use crate::analysis::log::Diagnosis;
use crate::engine::Threads;
use crate::formats::disk;
use crate::grading::{
    Commands, Language, Program, TestReport, TestResult, TestTerms, end_runs_with_petri, examine, untested,
};
use crate::life::Progress;

/// As a command, this word stands for the usual one for the program's language.
const AUTO: &str = "auto";

#[derive(Serialize)]
struct TestJson<'a> {
    result: &'static str,
    diagnosis: Option<&'static str>,
    smallest: Option<&'a str>,
    tests: Vec<GroupJson>,
    mark: u32,
    feedback: String,
    errors: &'a str,
}

#[derive(Serialize)]
struct GroupJson {
    name: &'static str,
    passed: bool,
}

#[derive(Serialize)]
struct GradescopeJson {
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: &'static str,
    score: u32,
    max_score: u32,
    status: &'static str,
    output: String,
}

pub fn test(arguments: &TestArguments) -> Result<(), Failure> {
    end_runs_with_petri();
    let report = match examine_as_asked(arguments) {
        // An autograder must leave results even if the student handed in nothing that runs.
        Err(Failure::Message(cause)) if arguments.gradescope.is_some() => untested(cause),
        outcome => outcome?,
    };
    let text = if arguments.json {
        serde_json::to_string(&TestJson::of(&report)).map_err(Failure::new)? + "\n"
    } else {
        format!("{}. {}", report.result.title(), report.in_full())
    };
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(path) = &arguments.gradescope {
        let results = GradescopeJson::of(&report);
        disk::replace(path, None, &Progress::default(), |out| {
            serde_json::to_writer(out, &results).map_err(io::Error::from)
        })
        .map_err(|error| Failure::from(error).about(name_of(path)))?;
    }
    outcome(report.result, "Petri cannot tell whether the program is right")?;
    Ok(printed?)
}

fn examine_as_asked(arguments: &TestArguments) -> Result<TestReport, Failure> {
    if let Some(path) = &arguments.program {
        return test_source(path, &arguments.running);
    }
    let terms = arguments.running.terms();
    let subject = terms.subject(arguments.command.clone(), &std::env::current_dir()?, Threads::new(None).count());
    with_progress("Testing", |progress| examine(&subject, progress)).map_err(Failure::new)
}

fn test_source(path: &Path, running: &RunningArguments) -> Result<TestReport, Failure> {
    let program =
        Program::open(path, &Progress::default()).map_err(|error| Failure::new(error).about(name_of(path)))?;
    let Some(commands) = running.commands_for(program.language) else {
        return Err(Failure::new("nothing was run; give --run auto, or a command with {main} for the main file"));
    };
    running.check()?;
    Ok(with_progress("Testing", |progress| program.test(&commands, &running.terms(), progress))?)
}

/// Turns the worst result into the command's outcome. `doubt` is the error's message if that result is `Unread`.
pub fn outcome(worst: TestResult, doubt: &str) -> Result<(), Failure> {
    match worst {
        TestResult::Right => Ok(()),
        TestResult::Wrong | TestResult::Crashed | TestResult::Timeout => Err(Failure::Negative),
        TestResult::Unread => Err(Failure::new(doubt)),
    }
}

impl RunningArguments {
    pub fn terms(&self) -> TestTerms {
        TestTerms { edges: self.edges, input: self.input.clone(), timeout: Duration::from_secs_f64(self.timeout) }
    }

    /// Returns the commands for a program in `language`, or `None` if the user has not asked for anything to be run.
    pub fn commands_for(&self, language: Language) -> Option<Commands> {
        let usual = language.commands();
        let run = self.run.as_deref()?;
        let build = match self.build.as_deref() {
            Some(AUTO) => usual.build,
            None if run == AUTO => usual.build,
            given => given.unwrap_or_default().into(),
        };
        Some(Commands { build, run: if run == AUTO { usual.run } else { run.into() } })
    }

    /// Fails if the user's own commands cannot be split into words.
    pub fn check(&self) -> Result<(), Failure> {
        let Some(run) = self.run.clone() else { return Ok(()) };
        Commands { build: self.build.clone().unwrap_or_default(), run }.check().map_err(Failure::new)
    }
}

impl<'a> TestJson<'a> {
    fn of(report: &'a TestReport) -> Self {
        Self {
            result: report.result.key(),
            diagnosis: report.diagnosis.map(Diagnosis::key),
            smallest: report.counterexample.as_ref().map(|example| example.file.as_str()),
            tests: report.groups.iter().map(|group| GroupJson { name: group.name, passed: group.is_passed }).collect(),
            mark: report.mark().unwrap_or_default(),
            feedback: report.feedback(),
            errors: &report.errors,
        }
    }
}

impl GradescopeJson {
    /// The first test that fails carries the whole report, and the others only its reason.
    fn of(report: &TestReport) -> Self {
        let mut in_full = Some(report.in_full());
        let mut tests = Vec::new();
        for group in &report.groups {
            // Gradescope adds the scores up, so a program with no mark must earn none.
            let (score, status, output) = if group.is_passed && report.mark().is_some() {
                (group.worth, "passed", String::new())
            } else {
                (0, "failed", in_full.take().unwrap_or_else(|| report.reason.clone()))
            };
            tests.push(GradescopeTest { name: group.name, score, max_score: group.worth, status, output });
        }
        Self { tests }
    }
}
