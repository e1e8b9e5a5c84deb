//! Colours live cells by their age, and leaves fading trails where cells have died.
//!
//! Both effects come from comparing each frame with the one before, so they know only about the cells that were in
//! view.
//!
//! A block is a square of cells that is drawn in one colour.

use serde::{Deserialize, Serialize};

use super::colour::{CellColours, Colour};
use super::viewport::Blocks;
use crate::life::WidePoint;

/// The number of generations over which a live cell fades from the newborn colour to the old colour.
const AGES: u8 = 12;
/// The number of generations over which a dead cell's trail fades to nothing.
const TRAIL: u8 = 14;
/// How far a fresh trail's colour is from the dead colour towards the old colour, out of 255.
const TRAIL_STRENGTH: u16 = 64;
/// The most generations that may pass between two frames. A longer gap is a jump, after which every cell's past is
/// forgotten.
const LONGEST_GAP: u128 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    #[default]
    Plain,
    Age,
    Trails,
    AgeAndTrails,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Past {
    /// The cell had been alive for this many generations before the one shown, up to `AGES`. The age is `None` if the
    /// cell has only just come into view or its past was forgotten.
    Alive(Option<u8>),
    /// The cell has been dead for this many generations, up to `TRAIL`.
    Dead(u8),
}

/// The recent past of each block that was in view in the last frame.
#[derive(Default)]
pub struct Afterglow {
    blocks: Blocks,
    generation: u128,
    pasts: Vec<Past>,
}

impl Afterglow {
    /// The number of frames after which the colours no longer depend on the first frame.
    pub const MEMORY: u32 = 16;

    /// Updates each block's past from a new frame. `densities` has an entry for each of `blocks`, which is 0 if the
    /// block is empty.
    pub(super) fn observe(&mut self, blocks: Blocks, generation: u128, densities: &[u8]) {
        let gap = generation
            .checked_sub(self.generation)
            .filter(|&gap| gap <= LONGEST_GAP && blocks.level == self.blocks.level);
        let gap = gap.and_then(|gap| u8::try_from(gap).ok());
        let places = (0..blocks.rows)
            .flat_map(|row| (0..blocks.columns).map(move |column| WidePoint::new(column as i128, row as i128)));
        let is_in_place = blocks == self.blocks;
        let next = places.zip(densities).enumerate().map(|(index, (place, &density))| {
            let index = if is_in_place { Some(index) } else { self.blocks.index(blocks.first + place) };
            let last_seen = match (gap, index) {
                (Some(gap), Some(index)) => Some((gap, self.pasts[index])),
                _ => None,
            };
            let is_alive = density > 0;
            // A gap of 0 means that the world was edited or redrawn. An erased cell gets `Dead(TRAIL)`, and so no
            // trail.
            match (last_seen, is_alive) {
                (None, true) => Past::Alive(None),
                (None | Some((0, Past::Alive(_))), false) => Past::Dead(TRAIL),
                (Some((_, Past::Dead(_))), true) => Past::Alive(Some(0)),
                (Some((0, alive)), true) => alive,
                (Some((gap, Past::Alive(age))), true) => Past::Alive(Some((age.unwrap_or(0) + gap).min(AGES))),
                (Some((gap, Past::Alive(_))), false) => Past::Dead((gap - 1).min(TRAIL)),
                (Some((gap, Past::Dead(since))), false) => Past::Dead((since + gap).min(TRAIL)),
            }
        });
        self.pasts = next.collect();
        self.blocks = blocks;
        self.generation = generation;
    }

    /// Applies the age and trail colours to `fills`, which holds the plain colour of each block.
    pub(super) fn apply(&self, fills: &mut [Colour], colouring: Colouring, colours: CellColours) {
        let share = |part: u8, whole: u8, most: u16| (u16::from(part) * most / u16::from(whole)).to_le_bytes()[0];
        let by_age: Vec<Colour> =
            (0..=AGES).map(|age| colours.newborn.towards(colours.old, share(age, AGES, 255))).collect();
        let by_time: Vec<Colour> = (0..TRAIL)
            .map(|since| colours.dead.towards(colours.old, share(TRAIL - since, TRAIL, TRAIL_STRENGTH)))
            .collect();
        let shows_age = matches!(colouring, Colouring::Age | Colouring::AgeAndTrails);
        let shows_trails = matches!(colouring, Colouring::Trails | Colouring::AgeAndTrails);
        for (fill, past) in fills.iter_mut().zip(&self.pasts) {
            match *past {
                Past::Alive(Some(age)) if shows_age => *fill = by_age[usize::from(age)],
                Past::Dead(since @ ..TRAIL) if shows_trails => *fill = by_time[usize::from(since)],
                _ => {}
            }
        }
    }
}
