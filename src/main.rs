//! The `petri` program: a command if one is given, and otherwise the window.

// A double-click on Windows opens no console.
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
