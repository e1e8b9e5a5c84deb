//! The small pattern that a search is about, and the reasons why a search cannot start.

use crate::analysis::{CellList, Object, Patience, Traffic};
use crate::life::{BinaryRule, Error, WorldState};

const MOST_CELLS: u128 = 1000;
const LONGEST_SIDE: u64 = 200;
const LONGEST_PERIOD: u32 = 400;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchRefusal {
    #[error("this search needs a two-state rule in which empty space stays empty")]
    NotTwoStates,
    #[error("this search needs an isotropic rule, which treats every turn and flip of eight neighbours alike")]
    NotIsotropic,
    #[error("there are no live cells to start from")]
    Empty,
    #[error("this search takes at most {MOST_CELLS} cells, within a square of {LONGEST_SIDE} cells a side")]
    TooLarge,
    #[error("these cells are too far from the origin for this search")]
    TooFar,
    #[error(
        "under this rule, these cells are not a still life, an oscillator or a spaceship of period {LONGEST_PERIOD} or less"
    )]
    NotAnObject,
    #[error("this rule does not have the glider")]
    NoGlider,
    #[error("these cells do not settle by themselves, so there is no outcome to change")]
    Unsettled,
    #[error("that catalyst is not a still life under this rule")]
    NotStill,
    #[error("a catalyst may have at most {0} cells")]
    CatalystTooLarge(usize),
    #[error(transparent)]
    Stopped(#[from] Error),
}

/// A few live cells on the unlimited plane.
pub struct Subject {
    pub cells: CellList,
    pub rule: BinaryRule,
}

/// Returns the two-state rule that the live cells of `state` follow.
pub fn two_state_rule(state: &WorldState) -> Result<BinaryRule, SearchRefusal> {
    Ok(state.as_two_states().ok_or(SearchRefusal::NotTwoStates)?.rule)
}

impl Subject {
    /// Takes the live cells of `state`, and ignores its edges.
    pub fn of(state: &WorldState) -> Result<Self, SearchRefusal> {
        let rule = two_state_rule(state)?;
        let bounds = state.alive().bounds().ok_or(SearchRefusal::Empty)?;
        if state.population() > MOST_CELLS || bounds.longest_side() > LONGEST_SIDE {
            return Err(SearchRefusal::TooLarge);
        }
        if !Traffic::RANGE.encloses(bounds) {
            return Err(SearchRefusal::TooFar);
        }
        let mut cells: CellList = state.alive().cells().collect();
        cells.sort_unstable();
        Ok(Self { cells, rule })
    }

    pub fn as_object(&self) -> Result<Object, SearchRefusal> {
        Object::of(&self.cells, self.rule, Patience::up_to(LONGEST_PERIOD)).ok_or(SearchRefusal::NotAnObject)
    }
}
