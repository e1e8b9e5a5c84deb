//! Turns key presses and clipboard events into actions.

use egui::{Context, Event, Id, Key, Modifiers};

use super::action::Action;
use super::command::{Command, EditCommand, RunCommand, ViewCommand};
use super::spec::Trigger;
use crate::life::Point;

/// The kind of widget that has the keyboard focus, and so has the first claim on a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Canvas,
    /// A widget that was reached with Tab. The widget keeps Enter, Space and the arrows for itself.
    Widget,
    /// A text field. The field keeps for itself every key that could edit text.
    Text,
}

/// Removes the events that are Petri's shortcuts from egui's input, and returns the actions that they ask for.
pub fn take_key_actions(ctx: &Context, canvas: Id) -> Vec<Action> {
    let focus = match ctx.memory(egui::Memory::focused) {
        _ if ctx.text_edit_focused() => Focus::Text,
        Some(id) if id != canvas => Focus::Widget,
        _ => Focus::Canvas,
    };
    let mut actions = Vec::new();
    ctx.input_mut(|input| {
        let held = input.modifiers;
        input.events.retain(|event| {
            let action = action_for(event, held, focus);
            let is_left_for_egui = action.is_none();
            let is_page = matches!(action, Some(Action::Command(Command::View(ViewCommand::Page(_)))));
            actions.extend(action);
            if is_page {
                actions.push(Action::FocusPage);
            }
            is_left_for_egui
        });
    });
    actions
}

/// Returns the action that `event` asks for, or `None` if the event is left for egui. `held` is the modifier keys that
/// are down, which clipboard events do not carry.
fn action_for(event: &Event, held: Modifiers, focus: Focus) -> Option<Action> {
    let is_typing = focus == Focus::Text;
    let command = match *event {
        Event::Paste(ref text) if !is_typing && held.command && held.shift => {
            return Some(Action::PastedInPlace(text.clone()));
        }
        Event::Paste(ref text) if !is_typing => return Some(Action::Pasted(text.clone())),
        Event::Copy if !is_typing => EditCommand::Copy.into(),
        // Windows sends Shift+Delete as a cut.
        Event::Cut if !is_typing && held.shift && !held.command => EditCommand::ClearOutside.into(),
        Event::Cut if !is_typing => EditCommand::Cut.into(),
        Event::Text(ref text) if !is_typing => {
            command_with_trigger(|trigger| matches!(trigger, Trigger::Symbol(symbol) if text.chars().eq([symbol])))?
        }
        Event::Key { key, modifiers, pressed: true, repeat, .. } => {
            if let Some(step) = arrow(key) {
                return (focus == Focus::Canvas).then_some(Action::Arrow(step, modifiers.shift));
            }
            let command = command_with_trigger(
                |trigger| matches!(trigger, Trigger::Key(wanted, own) if own == key && modifiers.matches_exact(wanted)),
            )?;
            let belongs_to_focus = match focus {
                Focus::Canvas => false,
                Focus::Widget => matches!(key, Key::Enter | Key::Space) && !modifiers.command,
                Focus::Text => {
                    !matches!(key, Key::F1 | Key::F11)
                        && (!modifiers.command
                            || matches!(key, Key::Space | Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z))
                }
            };
            // Only these commands repeat while their key is held. The text size commands are listed for another reason:
            // if Shift is let go first, + is released as =, and egui then takes every later + for a repeat.
            let repeats = matches!(
                command,
                Command::Run(RunCommand::Step | RunCommand::Back)
                    | Command::Edit(
                        EditCommand::Undo | EditCommand::Redo | EditCommand::Advance | EditCommand::AdvanceOutside
                    )
                    | Command::View(ViewCommand::LargerText | ViewCommand::SmallerText)
            );
            if belongs_to_focus || (repeat && !repeats) {
                return None;
            }
            if let (Key::PageDown | Key::PageUp, Command::Run(usual)) = (key, command) {
                return Some(Action::Clicker(usual));
            }
            command
        }
        _ => return None,
    };
    Some(if command == Command::Edit(EditCommand::Deselect) { Action::Escape } else { Action::Command(command) })
}

fn command_with_trigger(is_match: impl Fn(Trigger) -> bool) -> Option<Command> {
    Command::all().into_iter().find(|command| command.spec().triggers.into_iter().any(&is_match))
}

fn arrow(key: Key) -> Option<Point> {
    match key {
        Key::ArrowLeft => Some(Point::new(-1, 0)),
        Key::ArrowRight => Some(Point::new(1, 0)),
        Key::ArrowUp => Some(Point::new(0, -1)),
        Key::ArrowDown => Some(Point::new(0, 1)),
        _ => None,
    }
}
