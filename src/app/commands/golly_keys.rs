//! The preset that gives Golly's default keys to the matching commands in Petri.

use egui::{Key, Modifiers};

use super::command::{Command, EditCommand, FileCommand, RunCommand, Tool, ViewCommand};
use super::trigger::{CONTROL_SPACE, Trigger, ctrl, ctrl_shift, key, shift};
use crate::app::preferences::Page;

/// Returns the keys of `command` under Golly's preset, or `None` if they are Petri's usual ones.
pub fn of(command: Command) -> Option<Vec<Trigger>> {
    type E = EditCommand;
    type V = ViewCommand;
    Some(match command {
        Command::Edit(E::Undo) => vec![ctrl(Key::Z), key(Key::Z)],
        Command::Edit(E::Redo) => vec![ctrl_shift(Key::Z), shift(Key::Z)],
        Command::Edit(E::Paste) => vec![key(Key::V)],
        Command::Edit(E::SelectAll) => vec![ctrl(Key::A), key(Key::A)],
        Command::Edit(E::Deselect) => vec![key(Key::K), ctrl(Key::K)],
        Command::Edit(E::FillAtRandom) => vec![ctrl(Key::Num5)],
        Command::Edit(E::Shift) => vec![shift(Key::S)],
        Command::Edit(E::History) => vec![Trigger::Key(Modifiers::ALT, Key::H)],
        Command::Edit(E::ReplaceState) => vec![Trigger::Key(Modifiers::ALT, Key::K)],
        Command::Edit(E::Tool(Tool::Pick)) => vec![key(Key::F3)],
        // In Golly, a full stop only shows the states, so it must not change cells.
        Command::Edit(E::Advance) => vec![CONTROL_SPACE],
        Command::View(V::Fit) => vec![key(Key::F), ctrl(Key::F)],
        Command::View(V::FitSelection) => vec![shift(Key::F), ctrl_shift(Key::F)],
        Command::View(V::Middle) => vec![key(Key::M), ctrl(Key::M)],
        Command::View(V::Follow) => vec![key(Key::T), ctrl(Key::T)],
        Command::View(V::GridLines) => vec![key(Key::L), ctrl(Key::L)],
        Command::View(V::Page(Page::Notes)) => vec![key(Key::I), ctrl(Key::I)],
        Command::View(V::Keys) => vec![Trigger::Symbol(',')],
        Command::View(V::Help) => vec![key(Key::F1), key(Key::H), Trigger::Symbol('?')],
        Command::Run(RunCommand::Slower) => vec![Trigger::Symbol('-'), Trigger::Symbol('_')],
        // These commands have given their usual keys to those above, and take keys that Golly leaves free.
        Command::File(FileCommand::NewTab) => vec![ctrl_shift(Key::T)],
        Command::Edit(E::Tool(Tool::Erase)) => vec![shift(Key::F2)],
        Command::View(V::Identify) => vec![shift(Key::I)],
        _ => return None,
    })
}
