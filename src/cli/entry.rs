//! Parses the command line, runs the command, and turns its outcome into an exit status.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use super::arguments::{Arguments, CliCommand};
use super::failure::{Failure, report};
use super::{analyze, check, grade, info, make, render, run, search, test, worksheet};

/// The exit status when a log or a program is found to be wrong, or when no synthesis is found.
const EXIT_NEGATIVE: u8 = 1;
const EXIT_ERROR: u8 = 2;

pub enum Invocation {
    /// No command was given, so the window should open, with a tab for each of these files.
    Window(Vec<PathBuf>),
    Finished(ExitCode),
}

/// Carries out the command on the command line, if there is one.
#[must_use]
pub fn invoke() -> Invocation {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::heap::share_if_capped();
    // macOS may give an app a process serial number, such as `-psn_0_12345`, when it first starts it.
    let mut given: Vec<_> = env::args_os().collect();
    if given.get(1).is_some_and(|first| first.as_encoded_bytes().starts_with(b"-psn_")) {
        given.remove(1);
    }
    let arguments = Arguments::try_parse_from(given);
    // Only commands attach to the terminal. A window that was attached would be closed along with the terminal.
    #[cfg(windows)]
    if !matches!(arguments, Ok(Arguments { command: None, .. })) {
        super::console::attach();
    }
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let outcome = match &arguments.command {
        None => return Invocation::Window(arguments.files),
        Some(CliCommand::Run(arguments)) => run::run(arguments),
        Some(CliCommand::Info(arguments)) => info::info(arguments),
        Some(CliCommand::Analyze(arguments)) => analyze::analyze(arguments),
        Some(CliCommand::Search(arguments)) => search::search(arguments),
        Some(CliCommand::Make(arguments)) => make::make(arguments),
        Some(CliCommand::Render(arguments)) => render::render(arguments),
        Some(CliCommand::Worksheet(arguments)) => worksheet::worksheet(arguments),
        Some(CliCommand::Check(arguments)) => check::check(arguments),
        Some(CliCommand::Test(arguments)) => test::test(arguments),
        Some(CliCommand::Grade(arguments)) => grade::grade(arguments),
        Some(CliCommand::Kit(arguments)) => check::kit(arguments),
    };
    Invocation::Finished(match outcome {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Negative) => ExitCode::from(EXIT_NEGATIVE),
        Err(Failure::Message(message)) => {
            report("error", message);
            ExitCode::from(EXIT_ERROR)
        }
    })
}
