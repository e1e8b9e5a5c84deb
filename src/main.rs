//! The `petri` program. It runs a command if one is given, and otherwise opens the window.

// This attribute stops Windows from opening a console when the program is double-clicked.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::process::ExitCode;

use petri::CountingAllocator;
use petri::cli::Invocation;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    match petri::cli::invoke() {
        Invocation::Finished(code) => code,
        Invocation::Window(files) => petri::app::launch(files),
    }
}
