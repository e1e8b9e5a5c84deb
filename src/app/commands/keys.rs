//! Turns key presses and clipboard events into actions.

use std::mem;

use egui::{Context, Event, Id, Key, Modifiers};

use super::action::Action;
use super::command::{Command, EditCommand, RunCommand, ViewCommand};
use super::keymap::{KeyTarget, Keymap};
use super::trigger::shift;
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

impl Focus {
    /// Returns whether the widget with this focus keeps a key for itself, even if that key is a shortcut.
    fn keeps(self, key: Key, modifiers: Modifiers) -> bool {
        match self {
            Self::Canvas => false,
            Self::Widget => matches!(key, Key::Enter | Key::Space) && !modifiers.command,
            Self::Text => match key {
                Key::F1 | Key::F11 => false,
                Key::A
                | Key::C
                | Key::V
                | Key::X
                | Key::Y
                | Key::Z
                | Key::Space
                | Key::Backspace
                | Key::Delete
                | Key::Home
                | Key::End => true,
                _ => !modifiers.command,
            },
        }
    }
}

/// Removes the events that are Petri's shortcuts from egui's input, and returns the actions that they ask for.
pub fn take_key_actions(ctx: &Context, canvas: Id, keymap: &Keymap, has_selection: bool) -> Vec<Action> {
    let focus = match ctx.memory(egui::Memory::focused) {
        _ if ctx.text_edit_focused() => Focus::Text,
        Some(id) if id != canvas => Focus::Widget,
        _ => Focus::Canvas,
    };
    // The key that is marked Delete on a Mac sends Backspace.
    let is_backspace_delete = has_selection && focus != Focus::Text && ctx.os().is_mac();
    let mut actions = Vec::new();
    ctx.input_mut(|input| {
        for event in &mut input.events {
            if is_backspace_delete && let Event::Key { key: key @ Key::Backspace, .. } = event {
                *key = Key::Delete;
            }
        }
        let held = input.modifiers;
        let mut follows_shortcut = false;
        input.events.retain(|event| {
            // The character that a shortcut types must not also reach a field that the shortcut brings up.
            if mem::take(&mut follows_shortcut) && matches!(event, Event::Text(_)) {
                return false;
            }
            let Some(action) = action_for(event, held, focus, keymap) else { return true };
            follows_shortcut = matches!(event, Event::Key { .. });
            let is_page = matches!(action, Action::Command(Command::View(ViewCommand::Page(_))));
            actions.push(action);
            if is_page {
                actions.push(Action::FocusPage);
            }
            false
        });
    });
    actions
}

/// Returns the action that `event` asks for, or `None` if the event is left for egui. `held` is the modifier keys that
/// are down, which clipboard events do not carry.
fn action_for(event: &Event, held: Modifiers, focus: Focus, keymap: &Keymap) -> Option<Action> {
    match *event {
        Event::Key { key, modifiers, pressed: true, repeat, .. } => {
            if let Some(step) = arrow(key) {
                return (focus == Focus::Canvas).then_some(Action::Arrow(step, modifiers.shift));
            }
            let target = keymap.target_of(event)?;
            if focus.keeps(key, modifiers) || (repeat && !repeats(target)) {
                return None;
            }
            Some(match (key, target) {
                (Key::Escape, _) => Action::Escape,
                (
                    Key::PageDown | Key::PageUp,
                    &KeyTarget::Command(Command::Run(usual @ (RunCommand::Step | RunCommand::Back))),
                ) => Action::Clicker(usual),
                _ => target.action(),
            })
        }
        _ if focus == Focus::Text => None,
        Event::Paste(ref text) if held.command && held.shift => Some(Action::PastedInPlace(text.clone())),
        Event::Paste(ref text) => Some(Action::Pasted(text.clone())),
        Event::Copy => Some(Action::command(EditCommand::Copy)),
        // Windows sends Shift+Delete as a cut.
        Event::Cut if held.shift && !held.command => keymap.owner_of(shift(Key::Delete)).map(KeyTarget::action),
        Event::Cut => Some(Action::command(EditCommand::Cut)),
        Event::Text(_) => keymap.target_of(event).map(KeyTarget::action),
        _ => None,
    }
}

/// Returns whether `target` is run again and again while its key is held.
///
/// The text size commands are listed for another reason: if Shift is let go first, + is released as =, and egui then
/// takes every later + for a repeat.
fn repeats(target: &KeyTarget) -> bool {
    type E = EditCommand;
    matches!(
        target,
        KeyTarget::Command(
            Command::Run(RunCommand::Step | RunCommand::Back)
                | Command::Edit(E::Undo | E::Redo | E::Advance | E::AdvanceOutside)
                | Command::View(ViewCommand::LargerText | ViewCommand::SmallerText)
        )
    )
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
