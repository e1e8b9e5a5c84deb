//! The product from outside: the commands as a process, and the window through its widgets.
//!
//! They are one test program, since each one takes long to link.
#![cfg(test)]

mod building;
mod challenges;
mod checking;
mod class_commands;
mod commands;
mod drawing;
mod driver;
mod editing;
mod experiments;
mod explaining;
mod files;
mod golly;
mod grading_window;
mod guides;
mod keeping;
mod keyboard;
mod layout;
mod learning;
mod monkey;
mod off_thread;
mod pictures;
mod presenting;
mod public_api;
mod reading;
mod rules;
mod running;
mod saving;
mod sharing;
mod tabs;
mod typing;
mod waiting;
mod words;
mod worksheets;

#[global_allocator]
static ALLOCATOR: petri::CountingAllocator = petri::CountingAllocator;
