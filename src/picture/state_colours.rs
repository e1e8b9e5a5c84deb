//! Gives each state of a rule a colour that can be seen in both the dark and the light theme.
//!
//! The ground is the background, which has the colour of dead cells.

use std::array;

use super::colour::{CellColours, Colour};
use crate::life::{Arrow, ArrowKind, Family, Marking, Rule, State};

/// The least difference in brightness, out of 255, that `standing_out` leaves between a colour and the ground.
const LEAST_CONTRAST: u8 = 56;
const LEAST_CONTRAST_OF_TEXT: u8 = 110;
/// A colour counts as a grey if its red and blue each differ from its green by less than this.
const GREY_TOLERANCE: u8 = 24;

const RED: Colour = Colour::hex(0xd9_5048);
const YELLOW: Colour = Colour::hex(0xe8_c94a);
const BLUE: Colour = Colour::hex(0x3b_6fe0);
const PURPLE: Colour = Colour::hex(0x7a_4fd0);
const ORANGE: Colour = Colour::hex(0xff_7a1a);
const BLACK: Colour = Colour::hex(0);
const GREY: Colour = Colour::hex(0x7b_8494);
/// The colours for states that have no meaning of their own. They are ordered so that neighbours in the list differ
/// most.
const ASSORTED: [u32; 12] = [
    0x3b_82f6, 0xef_5350, 0xe8_c94a, 0xab_6bf0, 0xf2_8c38, 0x38_bdf8, 0xec_6fb4, 0x8b_c34a, 0x9a_a5b8, 0xb0_7d5a,
    0x6b_74f0, 0x2a_a198,
];

/// The states whose colours the user has changed, each with its red, green and blue.
pub type ChangedColours = Vec<(State, [u8; 3])>;

#[derive(Clone)]
pub struct StateColours([Colour; 256]);

impl StateColours {
    pub fn new(rule: Rule, theme: CellColours) -> Self {
        Self(array::from_fn(|state| match state.to_le_bytes()[0] {
            0 => theme.dead,
            state if state > rule.last_state() => theme.alive,
            state if theme.is_black_on_white() => grey_of(rule, state),
            state => colour_of(rule, state, theme),
        }))
    }

    /// Returns these colours with the user's changes. State 0 always keeps the colour of the ground.
    #[must_use]
    pub fn with(mut self, chosen: &[(State, [u8; 3])]) -> Self {
        for &(state, colour) in chosen.iter().filter(|(state, _)| *state != 0) {
            self.0[usize::from(state)] = Colour::opaque(colour);
        }
        self
    }

    pub fn of(&self, state: State) -> Colour {
        self.0[usize::from(state)]
    }

    /// Returns the colour of `state`, moved far enough from the ground's for an icon's thin lines to show.
    pub fn for_thin_lines(&self, state: State) -> Colour {
        apart_from_the_ground(self.of(state), self.of(0), LEAST_CONTRAST_OF_TEXT)
    }
}

fn colour_of(rule: Rule, state: State, theme: CellColours) -> Colour {
    let chosen = match rule.family() {
        Family::File(file) => match file.styles.colours[usize::from(state)] {
            Some(own) => for_the_ground(own, file.styles.colours[0].unwrap_or_default(), theme),
            None => assorted(state, theme),
        },
        Family::VonNeumann(_) => von_neumann(state),
        Family::Marked(marked) if marked.marking == Marking::Investigator => assorted(state, theme),
        Family::Marked(_) => return with_history(state, theme),
        Family::Binary(_) | Family::Generations { .. } | Family::Range(_) => {
            return fading(state, rule.last_state(), theme);
        }
    };
    standing_out(chosen, theme)
}

/// Returns the grey of a state in print. State 1 is black, and each later state is lighter. Under a rule that keeps
/// history, all the live states are dark and all the dead ones are light.
fn grey_of(rule: Rule, state: State) -> Colour {
    let (first, last) = match (rule.keeps_history(), rule.is_alive(state)) {
        (false, _) => (0, 200),
        (true, true) => (0, 100),
        (true, false) => (225, 170),
    };
    let share = u16::from(state - 1) * 255 / u16::from(rule.last_state() - 1).max(1);
    let grey = |level: u8| Colour([level, level, level, 255]);
    grey(first).towards(grey(last), share.to_le_bytes()[0])
}

fn assorted(state: State, theme: CellColours) -> Colour {
    let Some(index) = state.checked_sub(2) else { return theme.alive };
    // Each pass through the list is a little darker than the one before, and the fifth starts again at full brightness.
    Colour::hex(ASSORTED[usize::from(index % 12)]).towards(BLACK, index / 12 % 4 * 36)
}

/// Returns the colour of a state under a rule whose cells die through the states 2 to `last`, from blue to dim purple.
fn fading(state: State, last: State, theme: CellColours) -> Colour {
    let Some(age) = state.checked_sub(2) else { return theme.alive };
    let share = u16::from(age) * 255 / u16::from(last - 2).max(1);
    theme.dead.towards(BLUE, 235).towards(theme.dead.towards(PURPLE, 95), share.to_le_bytes()[0])
}

/// Returns the colour of a state of a History or Super rule. States 2 to 6 are a trail, a marked live cell, a marked
/// dead cell, a cell of the starting pattern and a wall.
fn with_history(state: State, theme: CellColours) -> Colour {
    match state {
        1 => theme.alive,
        2 => theme.dead.towards(BLUE, 70),
        3 => ink(theme.dead),
        4 => RED,
        5 => standing_out(YELLOW, theme),
        6 => GREY,
        // An even state is a dead cell, and is a faint form of the live state before it.
        _ if state.is_multiple_of(2) => theme.dead.towards(assorted(state / 2 + 1, theme), 110),
        _ => standing_out(assorted(state / 2 + 2, theme), theme),
    }
}

/// Returns the colour of a state of von Neumann's rule. For an arrow, the kind and whether it is excited give the hue,
/// and the heading gives the shade.
fn von_neumann(state: State) -> Colour {
    let Some(arrow) = Arrow::of(state) else {
        // The states below 9 are cells that are being built. Those from 25 up are confluent cells and crossings.
        return if state < 9 { RED.towards(YELLOW, state * 16) } else { YELLOW.towards(ORANGE, (state - 25) * 42) };
    };
    let hue = match (arrow.kind, arrow.is_excited) {
        (ArrowKind::Ordinary, false) => Colour::hex(0x5b_8cf5),
        (ArrowKind::Ordinary, true) => Colour::hex(0x4c_f0a0),
        (ArrowKind::Special, false) => Colour::hex(0xe0_5a78),
        (ArrowKind::Special, true) => Colour::hex(0xe8_7cff),
    };
    hue.towards(BLACK, arrow.heading * 28)
}

/// Returns how bright a colour looks, out of 255. The weights are those of Rec. 601, in 256ths.
fn brightness(Colour([red, green, blue, _]): Colour) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8).to_le_bytes()[0]
}

fn is_dark(colour: Colour) -> bool {
    brightness(colour) < 128
}

/// Returns black or white, whichever is easier to read on `fill`.
pub fn ink_on(fill: Colour) -> Colour {
    if is_dark(fill) { Colour::hex(0xff_ffff) } else { BLACK }
}

/// Returns the colour in which to draw a label or an arrow. Its author chose the colour `own`, if any, for a black
/// ground.
pub fn annotation_colour(own: Option<[u8; 3]>, theme: CellColours) -> Colour {
    match own {
        _ if theme.is_black_on_white() => BLACK,
        Some(own) => apart_from_the_ground(for_the_ground(own, [0; 3], theme), theme.dead, LEAST_CONTRAST_OF_TEXT),
        None => ink(theme.dead),
    }
}

/// Returns white for a dark ground, and nearly black for a light one.
fn ink(ground: Colour) -> Colour {
    Colour::hex(if is_dark(ground) { 0xff_ffff } else { 0x10_141a })
}

/// Adapts the colour `own` from a rule file to `theme`. A grey is inverted if the file's `ground` is dark and the
/// theme's is light, or the other way round.
fn for_the_ground(own: [u8; 3], ground: [u8; 3], theme: CellColours) -> Colour {
    let is_grey = own.iter().all(|part| part.abs_diff(own[1]) < GREY_TOLERANCE);
    let is_opposite = is_dark(Colour::opaque(ground)) != is_dark(theme.dead);
    Colour::opaque(if is_grey && is_opposite { own.map(|part| 255 - part) } else { own })
}

fn standing_out(colour: Colour, theme: CellColours) -> Colour {
    apart_from_the_ground(colour, theme.dead, LEAST_CONTRAST)
}

/// Moves `colour` towards black or white until its brightness differs from the ground's by `contrast`.
fn apart_from_the_ground(colour: Colour, ground: Colour, contrast: u8) -> Colour {
    let mut nudged = (0..=255).step_by(5).map(|amount| colour.towards(ink(ground), amount));
    nudged.find(|&nudged| brightness(nudged).abs_diff(brightness(ground)) >= contrast).unwrap_or(colour)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{MemoryBudget, NAMED_RULES, Progress, RuleFile};

    #[test]
    fn a_pale_colour_is_darkened_for_thin_lines_on_a_light_ground() {
        let colours = StateColours::new(Rule::LIFE, CellColours::LIGHT).with(&[(1, [255, 255, 120])]);
        assert!(brightness(colours.for_thin_lines(1)).abs_diff(brightness(colours.of(0))) >= LEAST_CONTRAST_OF_TEXT);
    }

    #[test]
    fn every_state_of_every_named_rule_differs_from_the_ground_in_both_themes() {
        let text = "@RULE Ink\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 0 0 0\n2 255 255 255\n3 0 0 90";
        let file = RuleFile::parse(text, MemoryBudget::default(), &Progress::default()).unwrap();
        for rule in NAMED_RULES.iter().map(|named| named.notation.parse().unwrap()).chain([Rule::from(file)]) {
            for theme in [CellColours::DARK, CellColours::LIGHT] {
                let colours = StateColours::new(rule, theme);
                for state in 1..=rule.last_state() {
                    let least = if rule.is_alive(state)
                        && (state == 1 || !matches!(rule.family(), Family::Generations { .. }))
                    {
                        LEAST_CONTRAST
                    } else {
                        20
                    };
                    assert!(brightness(colours.of(state)).abs_diff(brightness(theme.dead)) >= least, "{rule}: {state}");
                }
            }
        }
    }
}
