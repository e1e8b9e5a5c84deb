//! The commands as a console program, for Windows. A shell there neither waits for a windowed program nor hears its exit
//! status. Packages name this `petri.com`, which a shell prefers to the `petri.exe` beside it.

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

/// It is left to run by itself, so that closing the terminal does not close it.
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
