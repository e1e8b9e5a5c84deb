//! Von Neumann's rule of 29 states, and Nobili's and Hutton's extensions of it.
//!
//! Arrows carry pulses, and confluent cells join, delay and split them. A pulse into empty ground starts a cell, and
//! the next few pulses and gaps spell what it becomes. Ordinary and special arrows destroy each other.

use super::block::Block;
use crate::life::cells::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VonNeumannRule {
    JvN29,
    Nobili32,
    Hutton32,
}

/// The states below this one are empty ground (0) and the stages of a cell that is being built (1 to 8).
const FIRST_ARROW: State = 9;
/// The number of arrow states. An arrow's state is `FIRST_ARROW`, plus its heading, plus the offsets below that apply.
const ARROW_STATES: u8 = 16;
const EXCITED_OFFSET: u8 = 4;
const SPECIAL_OFFSET: u8 = 8;
/// The state of a confluent cell at rest. Add 1 if the cell is charged, and 2 if it is emitting.
const CONFLUENT: State = 25;
const CHARGED: State = 26;
const EMITTING: State = 27;
const CHARGED_AND_EMITTING: State = 28;
/// The state of a crossing that emits east and west. The next state emits north and south.
const CROSSING: State = 29;
const CROSSING_ALL_WAYS: State = 31;
/// The mask that [`axes`] returns for headings that lie along both axes.
const BOTH_AXES: u8 = 0b11;
/// The next state of a cell in each of the states 0 to 8: first without a pulse, and then with one.
const GROWTH: [[State; 2]; 9] = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
/// Where the cells to the east, north, west and south are in a block.
const PLACES: [usize; 4] = [5, 1, 3, 7];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArrowKind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy)]
pub struct Arrow {
    /// The direction that the arrow points in, as quarter turns anticlockwise from east.
    pub heading: u8,
    pub kind: ArrowKind,
    pub is_excited: bool,
}

impl Arrow {
    pub fn of(state: State) -> Option<Self> {
        let index = state.checked_sub(FIRST_ARROW).filter(|&index| index < ARROW_STATES)?;
        let kind = if index < SPECIAL_OFFSET { ArrowKind::Ordinary } else { ArrowKind::Special };
        Some(Self { heading: index % 4, kind, is_excited: index % SPECIAL_OFFSET >= EXCITED_OFFSET })
    }

    /// Returns the state of an arrow that has this arrow's heading, but the given `kind` and `is_excited`.
    fn becoming(self, kind: ArrowKind, is_excited: bool) -> State {
        FIRST_ARROW
            + self.heading % 4
            + EXCITED_OFFSET * u8::from(is_excited)
            + SPECIAL_OFFSET * u8::from(kind == ArrowKind::Special)
    }
}

/// The states of the four cells beside a cell, in the order east, north, west, south.
#[derive(Clone, Copy)]
struct ArrowSides([State; 4]);

impl ArrowSides {
    fn at(self, side: u8) -> State {
        self.0[usize::from(side % 4)]
    }

    /// Returns the arrows that point at the cell, starting with the one to its west and going anticlockwise.
    fn inputs(self) -> impl Iterator<Item = Arrow> {
        (0..4).filter_map(move |heading| Arrow::of(self.at(heading + 2)).filter(|arrow| arrow.heading == heading))
    }

    /// Returns the sides that hold an arrow which does not point at the cell.
    fn outputs(self) -> impl Iterator<Item = u8> {
        (0..4).filter(move |&side| Arrow::of(self.at(side)).is_some_and(|arrow| arrow.heading != (side + 2) % 4))
    }

    fn pulses(self, kind: ArrowKind) -> impl Iterator<Item = Arrow> {
        self.inputs().filter(move |input| input.is_excited && input.kind == kind)
    }

    fn has_pulse(self, kind: ArrowKind) -> bool {
        self.pulses(kind).next().is_some()
    }

    /// Tells whether a pulse of `kind` reaches `arrow`. An arrow takes no pulse from an arrow of its own kind that it
    /// meets head on.
    fn has_pulse_for(self, arrow: Arrow, kind: ArrowKind) -> bool {
        self.pulses(kind).any(|pulse| kind != arrow.kind || pulse.heading != (arrow.heading + 2) % 4)
    }

    /// Tells whether a confluent cell or a crossing emits towards `arrow`, from a side that `arrow` does not point at.
    fn feeds(self, arrow: Arrow) -> bool {
        (0..4).any(|side| {
            side != arrow.heading
                && [EMITTING, CHARGED_AND_EMITTING, CROSSING_ALL_WAYS, CROSSING + side % 2].contains(&self.at(side))
        })
    }

    /// Returns the next state of a confluent cell in `state` that acts as an AND gate. The cell is charged if it has
    /// ordinary inputs and all are excited, and it emits a generation later.
    fn gated(self, state: State) -> State {
        let ordinary = || self.inputs().filter(|input| input.kind == ArrowKind::Ordinary);
        let is_charged = ordinary().next().is_some() && ordinary().all(|input| input.is_excited);
        CONFLUENT + u8::from(is_charged) + 2 * u8::from(matches!(state, CHARGED | CHARGED_AND_EMITTING))
    }

    /// Returns the next state of a confluent cell that acts as a crossing, which passes each pulse straight on.
    fn crossed(self) -> State {
        match axes(self.pulses(ArrowKind::Ordinary).map(|pulse| pulse.heading)) {
            0 => CONFLUENT,
            axes => CROSSING + axes - 1,
        }
    }
}

/// Returns the axes that `headings` lie along, as a mask: 1 for east or west, and 2 for north or south.
fn axes(headings: impl Iterator<Item = u8>) -> u8 {
    headings.fold(0, |axes, heading| axes | 1 << (heading % 2))
}

impl VonNeumannRule {
    /// Each rule with its current name and an older name.
    pub const NAMES: [(Self, [&str; 2]); 3] = [
        (Self::JvN29, ["JvN29", "JvN-29"]),
        (Self::Nobili32, ["Nobili32", "JvN-32"]),
        (Self::Hutton32, ["Hutton32", "modJvN-32"]),
    ];

    pub fn name(self) -> &'static str {
        let (_, [current, _]) = Self::NAMES[self as usize];
        current
    }

    pub fn last_state(self) -> State {
        if self == Self::JvN29 { CHARGED_AND_EMITTING } else { CROSSING_ALL_WAYS }
    }

    pub fn next(self, block: Block) -> State {
        let state = block.centre();
        let sides = ArrowSides(PLACES.map(|place| block.0[place]));
        match (Arrow::of(state), self) {
            (Some(arrow), Self::Hutton32) => hutton_arrow(arrow, sides),
            (Some(arrow), _) => plain_arrow(arrow, sides),
            _ if state >= CONFLUENT => self.confluent(state, sides),
            (_, Self::Hutton32) => hutton_growth(state, sides),
            _ => GROWTH[usize::from(state)][usize::from(sides.inputs().any(|input| input.is_excited))],
        }
    }

    /// Returns the next state of a confluent cell or a crossing.
    fn confluent(self, state: State, sides: ArrowSides) -> State {
        let gated = sides.gated(state);
        let ordinary_inputs =
            sides.inputs().filter(|input| input.kind == ArrowKind::Ordinary).map(|input| input.heading);
        let is_junction = axes(ordinary_inputs) == BOTH_AXES && axes(sides.outputs()) == BOTH_AXES;
        let is_cut_off = state < CROSSING && sides.outputs().next().is_none() && matches!(gated, CONFLUENT | EMITTING);
        let has_two_each = sides.inputs().count() == 2 && sides.outputs().count() == 2;
        match self {
            _ if sides.has_pulse(ArrowKind::Special) => 0,
            Self::Nobili32 if is_junction => sides.crossed(),
            Self::Nobili32 if is_cut_off => state,
            Self::Hutton32 if state >= CROSSING || (state == CONFLUENT && has_two_each) => sides.crossed(),
            _ => gated,
        }
    }
}

/// Returns the next state of an arrow under `JvN29` and `Nobili32`.
fn plain_arrow(arrow: Arrow, sides: ArrowSides) -> State {
    let other_kind = if arrow.kind == ArrowKind::Ordinary { ArrowKind::Special } else { ArrowKind::Ordinary };
    if sides.has_pulse(other_kind) {
        return 0;
    }
    arrow.becoming(arrow.kind, sides.feeds(arrow) || sides.has_pulse_for(arrow, arrow.kind))
}

/// Returns the next state of an arrow under Hutton32, where an arrow also retracts by itself once it has written the
/// cell ahead.
fn hutton_arrow(arrow: Arrow, sides: ArrowSides) -> State {
    let ahead = sides.at(arrow.heading);
    let has_ordinary_pulse = sides.has_pulse_for(arrow, ArrowKind::Ordinary);
    let has_special_pulse = sides.has_pulse_for(arrow, ArrowKind::Special);
    if arrow.kind == ArrowKind::Ordinary {
        let is_driven = has_ordinary_pulse || sides.feeds(arrow);
        // The cell ahead is empty ground (0), a cell that is being built (1 to 8), or a resting special arrow (17 to
        // 20).
        return match (ahead, arrow.is_excited) {
            _ if has_special_pulse => 0,
            (8 | 17..=20, _) | (4, true) | (5, false) if is_driven => 0,
            (7, true) => is_driven.into(),
            _ if is_driven => arrow.becoming(ArrowKind::Ordinary, true),
            (0..=3, true) => arrow.becoming(ArrowKind::Special, true),
            _ => arrow.becoming(ArrowKind::Ordinary, false),
        };
    }
    let is_writing = arrow.is_excited && sides.inputs().any(|input| input.kind == ArrowKind::Ordinary);
    match ahead {
        1..=4 if is_writing => {
            arrow.becoming(if has_ordinary_pulse { ArrowKind::Ordinary } else { ArrowKind::Special }, true)
        }
        5..=8 if is_writing && !has_ordinary_pulse => arrow.becoming(ArrowKind::Ordinary, false),
        0 if arrow.is_excited => arrow.becoming(ArrowKind::Special, has_special_pulse),
        _ if has_ordinary_pulse => 0,
        _ => arrow.becoming(ArrowKind::Special, has_special_pulse || sides.feeds(arrow)),
    }
}

/// Returns the next state of a cell in states 0 to 8 under Hutton32, where the heading of a new arrow is relative to
/// the arrow that writes it.
fn hutton_growth(state: State, sides: ArrowSides) -> State {
    let writer = sides.inputs().find(|input| input.is_excited);
    let has_pulse = sides.has_pulse(ArrowKind::Ordinary);
    let grown = GROWTH[usize::from(state)][usize::from(has_pulse)];
    match (Arrow::of(grown), writer) {
        (_, Some(writer)) if state == 0 && !has_pulse => writer.becoming(ArrowKind::Ordinary, false),
        (None, _) => grown,
        // No arrow supplies a heading, so each of the states 5 to 8 has a fixed result.
        (Some(_), None) => [7, 17, 15, 8][usize::from(state - 5)],
        (Some(_), Some(writer)) if grown == 17 && writer.kind == ArrowKind::Special => CONFLUENT + writer.heading,
        (Some(made), Some(writer)) => {
            Arrow { heading: made.heading + writer.heading, ..made }.becoming(made.kind, false)
        }
    }
}
