//! The product from outside: the commands as a process, and the window through its widgets.
//!
//! They are one test program, since each one takes long to link.
#![cfg(test)]

mod asking_scripts;
mod building;
mod cell_shapes;
mod challenges;
mod changing_keys;
mod checking;
mod class_commands;
mod commands;
mod discovering;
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
mod labelling;
mod layout;
mod learning;
mod monkey;
mod off_thread;
mod opening_pictures;
mod pictures;
mod presenting;
mod public_api;
mod reading;
mod rules;
mod running;
mod saving;
mod sharing;
mod tabs;
mod tools;
mod typed_edits;
mod typing;
mod waiting;
mod words;
mod worksheets;

#[global_allocator]
static ALLOCATOR: petri::CountingAllocator = petri::CountingAllocator;
