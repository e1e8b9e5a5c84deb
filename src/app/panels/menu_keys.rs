//! Opening the menus from the keyboard: Alt with a menu's first letter, or Alt alone for the first menu.

use egui::{Context, Event, Key, Modifiers};

use crate::app::commands::MENUS;

#[derive(Default)]
pub struct MenuKeys {
    /// Alt is down, and nothing else has happened since it was pressed.
    is_alt_alone: bool,
}

impl MenuKeys {
    /// The menu that this frame's keys ask for, by its place in the bar.
    pub fn take(&mut self, ctx: &Context) -> Option<usize> {
        // There, Option types letters.
        if ctx.os().is_mac() {
            return None;
        }
        ctx.input_mut(|input| {
            let wanted = input.events.iter().filter_map(|event| self.menu_for(event)).last();
            if wanted.is_some() {
                input.events.retain(|event| !matches!(event, Event::Text(_)));
            }
            wanted
        })
    }

    fn menu_for(&mut self, event: &Event) -> Option<usize> {
        match *event {
            Event::Key { key: Key::AltLeft, pressed: true, modifiers, .. } => {
                self.is_alt_alone = !(modifiers.ctrl || modifiers.shift);
            }
            Event::Key { key: Key::AltLeft, .. } => return std::mem::take(&mut self.is_alt_alone).then_some(0),
            Event::Key { key, pressed, modifiers, .. } => {
                self.is_alt_alone = false;
                let is_asked = pressed && modifiers.matches_exact(Modifiers::ALT);
                return MENUS.iter().position(|(title, _)| is_asked && title[..1] == *key.name());
            }
            Event::PointerButton { .. } | Event::MouseWheel { .. } | Event::WindowFocused(_) => {
                self.is_alt_alone = false;
            }
            _ => {}
        }
        None
    }
}
