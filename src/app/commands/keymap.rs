//! Decides which command or script each key runs.
//!
//! Keys come from four places. Where two of them claim the same key, the earlier wins: the keys that are fixed, the
//! user's changes, the chosen preset, and the usual keys in `spec.rs`.

use std::sync::Arc;

use egui::{Context, Event};

use super::action::Action;
use super::command::Command;
use super::golly_keys;
use super::trigger::Trigger;
use crate::app::preferences::{KeyPreset, KeySettings};

/// The start of a script's stored name, which sets it apart from the commands' names.
const SCRIPT_PREFIX: &str = "script:";

/// Something that can be given a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyTarget {
    Command(Command),
    /// One of the user's own scripts, by its name.
    Script(Arc<str>),
}

impl<C: Into<Command>> From<C> for KeyTarget {
    fn from(command: C) -> Self {
        Self::Command(command.into())
    }
}

impl KeyTarget {
    pub fn label(&self) -> String {
        match self {
            Self::Command(command) => [command.context(), command.spec().label.trim_end_matches('…')].concat(),
            Self::Script(name) => name.to_string(),
        }
    }

    pub fn action(&self) -> Action {
        match self {
            Self::Command(command) => Action::Command(*command),
            Self::Script(name) => Action::RunOwnScript(Arc::clone(name)),
        }
    }

    fn stored(&self) -> String {
        match self {
            Self::Command(command) => command.stored_name().into(),
            Self::Script(name) => format!("{SCRIPT_PREFIX}{name}"),
        }
    }

    fn from_stored(name: &str) -> Option<Self> {
        match name.strip_prefix(SCRIPT_PREFIX) {
            Some(script) => Some(Self::Script(script.into())),
            None => Command::all().into_iter().find(|command| command.stored_name() == name).map(Self::Command),
        }
    }
}

pub struct Keymap {
    settings: KeySettings,
    /// Each key appears once. A target's keys are in the order in which they are shown.
    bindings: Vec<(Trigger, KeyTarget)>,
}

impl Keymap {
    /// Works out the keys that `settings` give. Names and keys that this release does not know are passed over.
    pub fn new(settings: KeySettings) -> Self {
        let mut fixed = Vec::new();
        let mut changed = Vec::new();
        let mut preset = Vec::new();
        let mut usual = Vec::new();
        for (name, keys) in &settings.changes {
            let Some(target) = KeyTarget::from_stored(name) else { continue };
            let triggers = keys.iter().filter_map(|key| Trigger::from_stored(key));
            changed.extend(triggers.filter(|key| key.why_fixed().is_none()).map(|key| (key, target.clone())));
        }
        for command in Command::all() {
            let bind = |trigger| (trigger, KeyTarget::Command(command));
            let usual_keys = command.spec().usual_keys;
            fixed.extend(usual_keys.iter().copied().filter(|key| key.why_fixed().is_some()).map(bind));
            if settings.changes.contains_key(command.stored_name()) {
                continue;
            }
            match golly_keys::of(command).filter(|_| settings.preset == KeyPreset::Golly) {
                Some(keys) => preset.extend(keys.into_iter().map(bind)),
                None => usual.extend(usual_keys.into_iter().map(bind)),
            }
        }
        let mut keymap = Self { settings, bindings: Vec::new() };
        for (trigger, target) in [fixed, changed, preset, usual].into_iter().flatten() {
            if keymap.owner_of(trigger).is_none() {
                keymap.bindings.push((trigger, target));
            }
        }
        keymap
    }

    pub fn settings(&self) -> &KeySettings {
        &self.settings
    }

    pub fn keys_of(&self, target: impl Into<KeyTarget>) -> Vec<Trigger> {
        let target = target.into();
        self.bindings.iter().filter(|(_, owner)| *owner == target).map(|&(trigger, _)| trigger).collect()
    }

    /// Returns the name of the first key of `target`, which is the one that menus and tooltips show.
    pub fn text(&self, ctx: &Context, target: impl Into<KeyTarget>) -> Option<String> {
        self.keys_of(target).first().map(|trigger| trigger.text(ctx))
    }

    pub fn owner_of(&self, trigger: Trigger) -> Option<&KeyTarget> {
        self.bindings.iter().find(|&&(bound, _)| bound == trigger).map(|(_, target)| target)
    }

    pub fn target_of(&self, event: &Event) -> Option<&KeyTarget> {
        self.bindings.iter().find(|(trigger, _)| trigger.is_set_off_by(event)).map(|(_, target)| target)
    }

    /// Returns the name of the script for each key that runs one.
    pub fn scripts(&self) -> impl Iterator<Item = &Arc<str>> {
        self.bindings.iter().filter_map(|(_, target)| match target {
            KeyTarget::Script(name) => Some(name),
            KeyTarget::Command(_) => None,
        })
    }

    /// Gives `trigger` to `target`, and takes it from whatever had it.
    pub fn give(&mut self, trigger: Trigger, target: &KeyTarget) {
        let mut keys = self.keys_of(target.clone());
        keys.retain(|&key| key != trigger);
        keys.push(trigger);
        for others in self.settings.changes.values_mut() {
            others.retain(|key| Trigger::from_stored(key) != Some(trigger));
        }
        self.set_keys(target, &keys);
    }

    pub fn take(&mut self, trigger: Trigger, target: &KeyTarget) {
        let mut keys = self.keys_of(target.clone());
        keys.retain(|&key| key != trigger);
        self.set_keys(target, &keys);
    }

    fn set_keys(&mut self, target: &KeyTarget, keys: &[Trigger]) {
        let mut settings = self.settings.clone();
        let changeable = keys.iter().filter(|key| key.why_fixed().is_none());
        settings.changes.insert(target.stored(), changeable.map(|key| key.stored()).collect());
        *self = Self::new(settings);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers};

    use super::super::command::{EditCommand, RunCommand, ViewCommand};
    use super::super::trigger::{ctrl, ctrl_shift, key};
    use super::*;

    #[test]
    fn version_1_keys_open_whole() {
        let stored = r#"{"version": 1, "preset": "golly", "changes": {"step": ["Ctrl+Shift+J", "*", "Hyper+J"],
            "undo": [], "script:Tidy up": ["Alt+F7", "M"], "copy": ["C", "Escape"], "from-a-later-release": ["F"]}}"#;
        let keymap = Keymap::new(serde_json::from_str(stored).unwrap());
        assert_eq!(keymap.keys_of(RunCommand::Step), [ctrl_shift(Key::J), Trigger::Symbol('*')]);
        assert_eq!(keymap.keys_of(EditCommand::Undo), []);
        let script_keys = [Trigger::Key(Modifiers::ALT, Key::F7), key(Key::M)];
        assert_eq!(keymap.keys_of(KeyTarget::Script("Tidy up".into())), script_keys);
        assert_eq!(keymap.keys_of(ViewCommand::Middle), [ctrl(Key::M)]);
        assert_eq!(keymap.keys_of(EditCommand::Copy), [ctrl(Key::C), key(Key::C)]);
        assert_eq!(keymap.keys_of(ViewCommand::Fit), [key(Key::F), ctrl(Key::F)]);
        let written = serde_json::to_value(keymap.settings()).unwrap();
        assert_eq!(written, serde_json::from_str::<serde_json::Value>(stored).unwrap());
    }

    #[test]
    fn no_two_commands_share_a_key_in_gollys_preset() {
        let mut settings = KeySettings::default();
        settings.preset = KeyPreset::Golly;
        let keymap = Keymap::new(settings);
        for command in Command::all() {
            for trigger in golly_keys::of(command).unwrap_or_default() {
                assert_eq!(keymap.owner_of(trigger), Some(&command.into()));
            }
        }
    }

    #[test]
    fn a_key_belongs_to_whatever_was_given_it_last() {
        let mut keymap = Keymap::new(KeySettings::default());
        let targets = [ViewCommand::Fit.into(), RunCommand::Step.into(), KeyTarget::Script("a".into())];
        for target in targets.iter().chain(&targets) {
            keymap.give(key(Key::M), target);
            assert_eq!(keymap.owner_of(key(Key::M)), Some(target));
        }
        assert_eq!(keymap.keys_of(ViewCommand::Fit), [key(Key::F)]);
        assert_eq!(keymap.keys_of(EditCommand::Mark), []);
    }
}
