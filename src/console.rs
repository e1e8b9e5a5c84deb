//! Runs Petri's commands as a console program, for Windows.
//!
//! A Windows shell neither waits for a windowed program nor receives its exit status. Packages install this binary as
//! `petri.com`, which a shell prefers to the `petri.exe` beside it.

use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use petri::CountingAllocator;
use petri::cli::Invocation;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    match petri::cli::invoke() {
        Invocation::Finished(code) => code,
        Invocation::Window(files) => match start_the_window(&files) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: the window's program, which belongs beside this one, could not be started: {error}");
                ExitCode::from(2)
            }
        },
    }
}

/// Starts the windowed program and leaves it to run by itself, so that closing the terminal does not close the window.
fn start_the_window(files: &[PathBuf]) -> io::Result<()> {
    let program = std::env::current_exe()?.with_file_name("petri").with_extension(std::env::consts::EXE_EXTENSION);
    Command::new(program)
        .arg("--")
        .args(files)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map(drop)
}
