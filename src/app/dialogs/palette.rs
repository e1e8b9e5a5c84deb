//! The command palette, a dialog in which the user types to find any command, script, built-in pattern or word of Life.

use std::sync::Arc;

use egui::{Button, Context, Key, Modifiers, Ui, vec2};

use crate::app::commands::{Action, Command, Controls, PatternSource, RunCommand};
use crate::app::widgets::{NoReply, Reply, dialog, focus_if_free, text_field};
use crate::library::{CATALOGUE, Entry, WORDS, Word};

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    highlighted: usize,
}

#[derive(Clone, Copy, Debug)]
enum PaletteMatch<'a> {
    Command(Command),
    /// One of the user's own scripts, by its name.
    Script(&'a Arc<str>),
    Pattern(&'static Entry),
    Word(&'static Word),
}

impl<'a> PaletteMatch<'a> {
    fn label_and_help(self) -> [&'a str; 2] {
        match self {
            Self::Command(command) => [command.spec().label, command.spec().help],
            Self::Script(name) => [name, "Run this script of yours"],
            Self::Pattern(entry) => [entry.name, entry.about],
            Self::Word(word) => [word.term, word.meaning],
        }
    }

    fn action(self) -> Action {
        match self {
            Self::Command(command) => Action::Command(command),
            Self::Script(name) => Action::RunOwnScript(Arc::clone(name)),
            Self::Pattern(entry) => Action::Preview(PatternSource::Entry(entry)),
            Self::Word(word) => Action::ShowWord(word),
        }
    }

    fn obstacle(self, controls: &Controls) -> Option<&'static str> {
        match self {
            Self::Command(command) => controls.facts.obstacle(command),
            Self::Script(_) => controls.facts.obstacle(RunCommand::RunScript.into()),
            Self::Pattern(_) | Self::Word(_) => None,
        }
    }

    fn show(self, ui: &mut Ui, controls: &mut Controls, is_highlighted: bool) {
        let size = vec2(ui.available_width(), 0.0);
        let row = |label: String, aside: String| {
            Button::selectable(is_highlighted, label).shortcut_text(aside).min_size(size)
        };
        match self {
            Self::Command(command) => {
                let shortcut = controls.facts.keymap.text(ui.ctx(), command);
                let row = row(
                    format!("{}{}", command.context(), controls.facts.label(command)),
                    shortcut.unwrap_or_default(),
                );
                controls.add(ui, command, |ui| ui.add(row));
            }
            Self::Script(name) => {
                controls.script_entry(ui, name, Button::selectable(is_highlighted, &**name).min_size(size));
            }
            Self::Pattern(_) | Self::Word(_) => {
                let [label, _] = self.label_and_help();
                let kind = if matches!(self, Self::Word(_)) { "Word" } else { "Pattern" };
                if ui.add(row(label.into(), kind.into())).clicked() {
                    controls.push(self.action());
                }
            }
        }
    }
}

impl CommandPalette {
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls) -> Reply<()> {
        let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [is_down, is_up, is_entered] = [Key::ArrowDown, Key::ArrowUp, Key::Enter].map(pressed);
        let asked_before = controls.actions.len();
        dialog(ctx, "Find a command", 460.0, |ui| {
            let field = ui
                .add(text_field(&mut self.query).hint_text("A command, a pattern or a word"))
                .accessible_name("Command to find");
            focus_if_free(&field, &self.query);
            let scripts = Arc::clone(&controls.facts.scripts);
            let found = matching(&self.query, &scripts);
            let last = found.len().saturating_sub(1);
            let moved = (self.highlighted + usize::from(is_down)).saturating_sub(usize::from(is_up));
            self.highlighted = if field.changed() { 0 } else { moved.min(last) };
            ui.spacing_mut().item_spacing.y = 1.0;
            let first = (self.highlighted + 1).saturating_sub(MOST_SHOWN);
            for (index, row) in found.iter().enumerate().skip(first).take(MOST_SHOWN) {
                row.show(ui, controls, index == self.highlighted);
            }
            ui.add_space(8.0);
            match found.get(self.highlighted) {
                Some(&row) => {
                    let obstacle = row.obstacle(controls);
                    let [_, help] = row.label_and_help();
                    ui.weak(obstacle.unwrap_or(help));
                    if is_entered && obstacle.is_none() {
                        controls.push(row.action());
                    }
                }
                None => _ = ui.weak("No command, pattern or word matches."),
            }
            if controls.actions.len() > asked_before { Ok(()) } else { Err(NoReply::Pending) }
        })
    }
}

/// Returns the rows that contain every word of `query`. A match in the label comes before a match in a command's help
/// text. Among equally good matches, the order is the user's scripts, commands, patterns and the words of Life.
fn matching<'a>(query: &str, scripts: &'a [Arc<str>]) -> Vec<PaletteMatch<'a>> {
    let query = query.trim().to_lowercase();
    let has_all = |text: &str| query.split_whitespace().all(|word| text.contains(word));
    let rank = |row: PaletteMatch<'_>| {
        if let PaletteMatch::Word(word) = row {
            // A word never takes the best rank, so that "rule" finds the command before the definition.
            let spellings = || word.spellings.iter().map(|spelling| spelling.to_lowercase());
            let is_started = spellings().any(|spelling| spelling.starts_with(&query));
            return [false, is_started, spellings().any(|spelling| has_all(&spelling))]
                .iter()
                .position(|&is_met| is_met);
        }
        let [label, help] = row.label_and_help().map(str::to_lowercase);
        let is_described = matches!(row, PaletteMatch::Command(_)) && has_all(&format!("{label} {help}"));
        let is_named = is_described && query.split_whitespace().any(|word| word == label);
        // The rank is the index of the first test that the row passes, so a lower rank is a better match.
        let tests = [label == query, label.starts_with(&query), has_all(&label), is_named, is_described];
        tests.iter().position(|&is_met| is_met)
    };
    let commands = Command::all().into_iter().map(PaletteMatch::Command);
    let all =
        scripts.iter().map(PaletteMatch::Script).chain(commands).chain(CATALOGUE.iter().map(PaletteMatch::Pattern));
    let mut found: Vec<_> =
        all.chain(WORDS.iter().map(PaletteMatch::Word)).filter_map(|row| Some((rank(row)?, row))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, row)| row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_that_is_a_word_of_the_query_beats_a_match_in_the_help() {
        let [label, _] = matching("paste mode and", &[])[0].label_and_help();
        assert_eq!(label, "AND");
    }

    #[test]
    fn every_command_is_found_first_by_its_label() {
        for command in Command::all() {
            let first = matching(command.spec().label, &[])[0];
            assert!(matches!(first, PaletteMatch::Command(found) if found == command), "{first:?}");
        }
    }
}
