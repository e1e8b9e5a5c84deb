//! Keyboard shortcuts, and how they are shown, stored and recognised.

use egui::{Context, Event, Key, KeyboardShortcut, ModifierNames, Modifiers};

/// The stored name of each modifier. On macOS, `Ctrl` stands for Cmd, and `Control` for the Control key itself.
const STORED_MODIFIERS: [(&str, Modifiers); 4] =
    [("Ctrl", Modifiers::COMMAND), ("Control", Modifiers::CTRL), ("Alt", Modifiers::ALT), ("Shift", Modifiers::SHIFT)];

/// The keys that only change the meaning of other keys.
const MODIFIER_KEYS: [Key; 11] = [
    Key::ShiftLeft,
    Key::ShiftRight,
    Key::ControlLeft,
    Key::ControlRight,
    Key::AltLeft,
    Key::AltRight,
    Key::SuperLeft,
    Key::SuperRight,
    Key::CapsLock,
    Key::NumLock,
    Key::Fn,
];

/// A keyboard shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Key(Modifiers, Key),
    /// A typed character. The character is matched instead of a key, because its key differs between keyboards.
    Symbol(char),
}

pub const fn key(key: Key) -> Trigger {
    Trigger::Key(Modifiers::NONE, key)
}

pub const fn ctrl(key: Key) -> Trigger {
    Trigger::Key(Modifiers::COMMAND, key)
}

pub const fn shift(key: Key) -> Trigger {
    Trigger::Key(Modifiers::SHIFT, key)
}

pub const fn ctrl_shift(key: Key) -> Trigger {
    Trigger::Key(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// The Control key with Space. On macOS this is not Cmd+Space, which opens Spotlight.
pub const CONTROL_SPACE: Trigger =
    if cfg!(target_os = "macos") { Trigger::Key(Modifiers::CTRL, Key::Space) } else { ctrl(Key::Space) };

/// The key for full screen. On macOS, F11 shows the desktop.
pub const FULL_SCREEN: Trigger = if cfg!(target_os = "macos") { ctrl_shift(Key::Enter) } else { key(Key::F11) };

impl Trigger {
    pub fn text(self, ctx: &Context) -> String {
        let shortcut = match self {
            Self::Symbol(symbol) => return symbol.into(),
            Self::Key(modifiers, key) => KeyboardShortcut::new(modifiers, key),
        };
        // Modifiers are spelt out as names, because the font has no ⌘.
        shortcut.format(&ModifierNames::NAMES, ctx.os().is_mac()).replace("Escape", "Esc")
    }

    /// Returns the form in which the settings hold this shortcut, such as `Ctrl+Shift+Z` or `>`.
    pub fn stored(self) -> String {
        let (modifiers, key) = match self {
            Self::Symbol(symbol) => return symbol.into(),
            Self::Key(modifiers, key) => (modifiers, key),
        };
        let held = STORED_MODIFIERS.iter().filter(|&&(_, modifier)| modifiers.plus(modifier) == modifiers);
        held.map(|&(name, _)| name).chain([key.name()]).collect::<Vec<_>>().join("+")
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        if let Some(symbol) = symbol_in(text) {
            return Some(Self::Symbol(symbol));
        }
        let mut names = text.rsplit('+');
        let key = Key::from_name(names.next()?)?;
        let mut modifiers = Modifiers::NONE;
        for name in names {
            let &(_, modifier) = STORED_MODIFIERS.iter().find(|&&(known, _)| known == name)?;
            modifiers = modifiers.plus(modifier);
        }
        Some(Self::Key(modifiers, key))
    }

    /// Returns the shortcut that the user has pressed among one frame's `events`, if there is one.
    pub fn pressed_in(events: &[Event], is_mac: bool) -> Option<Self> {
        let pressed = events.iter().find_map(|event| match *event {
            Event::Key { key, modifiers, pressed: true, repeat: false, .. } if !MODIFIER_KEYS.contains(&key) => {
                Some((portable(modifiers), key))
            }
            // These three shortcuts reach Petri only as clipboard events.
            Event::Cut => Some((Modifiers::COMMAND, Key::X)),
            Event::Copy => Some((Modifiers::COMMAND, Key::C)),
            Event::Paste(_) => Some((Modifiers::COMMAND, Key::V)),
            _ => None,
        });
        let symbol = events.iter().find_map(|event| if let Event::Text(text) = event { symbol_in(text) } else { None });
        let Some((modifiers, key)) = pressed else { return symbol.map(Self::Symbol) };
        let is_letter = matches!(key.name().as_bytes(), [b'A'..=b'Z']);
        // On macOS, Alt is the Option key, with which some keyboards type their symbols.
        let is_chord = modifiers.alt && !is_mac;
        match symbol {
            Some(symbol) if !is_letter && !is_chord => Some(Self::Symbol(symbol)),
            _ => Some(Self::Key(modifiers, key)),
        }
    }

    pub fn is_set_off_by(self, event: &Event) -> bool {
        match (self, event) {
            (Self::Symbol(symbol), Event::Text(text)) => text.chars().eq([symbol]),
            (Self::Key(wanted, own), &Event::Key { key, modifiers, pressed: true, .. }) => {
                own == key && modifiers.matches_exact(wanted)
            }
            _ => false,
        }
    }

    /// Returns the reason why this shortcut always keeps its meaning, or `None` if the user may change it.
    pub fn why_fixed(self) -> Option<&'static str> {
        let Self::Key(modifiers, key) = self else { return None };
        match key {
            Key::Escape => Some("Esc always cancels"),
            Key::Tab => Some("Tab always moves between controls or tabs"),
            Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
                Some("The arrow keys always move the view, the selection or the cursor")
            }
            Key::X | Key::C | Key::V if modifiers.command => Some("The keys that cut, copy and paste are the system's"),
            _ => None,
        }
    }
}

/// Returns the character in `text`, if that is all it holds and it is neither a letter from A to Z nor a space.
fn symbol_in(text: &str) -> Option<char> {
    text.parse().ok().filter(|symbol: &char| !symbol.is_ascii_alphabetic() && !symbol.is_whitespace())
}

/// Returns the modifiers that are `held` in the form that the table of commands uses, which is the same on all systems.
fn portable(held: Modifiers) -> Modifiers {
    let is_control_itself = held.ctrl && (held.mac_cmd || !held.command);
    Modifiers { ctrl: is_control_itself, mac_cmd: false, ..held }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(modifiers: Modifiers, key: Key) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
    }

    #[test]
    fn a_pressed_shortcut_is_stored_and_then_set_off_by_the_same_press() {
        let typed = |text: &str| Event::Text(text.into());
        let presses = [
            (vec![press(Modifiers::SHIFT, Key::ShiftLeft), press(Modifiers::SHIFT, Key::M), typed("M")], "Shift+M"),
            (vec![press(Modifiers::COMMAND | Modifiers::CTRL, Key::Plus)], "Ctrl+Plus"),
            (vec![press(Modifiers::COMMAND | Modifiers::MAC_CMD, Key::K)], "Ctrl+K"),
            (vec![press(Modifiers::CTRL, Key::K)], "Control+K"),
            (vec![press(Modifiers::NONE, Key::Space), typed(" ")], "Space"),
            (vec![press(Modifiers::SHIFT, Key::Plus), typed("+")], "+"),
            // A French keyboard needs Shift for its digits, and a Russian one types its own letter on the F key.
            (vec![press(Modifiers::SHIFT, Key::Num1), typed("1")], "1"),
            (vec![press(Modifiers::NONE, Key::F), typed("а")], "F"),
            (vec![press(Modifiers::ALT, Key::Num1), typed("1")], "Alt+1"),
        ];
        for (events, stored) in presses {
            assert_eq!(Trigger::pressed_in(&events, false).unwrap().stored(), stored);
            let trigger = Trigger::from_stored(stored).unwrap();
            assert_eq!(events.iter().filter(|event| trigger.is_set_off_by(event)).count(), 1, "{stored}");
        }
    }

    #[test]
    fn text_that_names_no_shortcut_is_refused() {
        for text in ["", "Ctrl+", "Hyper+A", "Ctrl+Nothing", "++"] {
            assert_eq!(Trigger::from_stored(text), None, "{text}");
        }
    }
}
