//! The script functions that examine the world without changing it: `verdict`, `census` and `rle`.

use rhai::{Array, Dynamic};

use super::allocator::counted;
use super::values::map;
use crate::analysis::{NO_CENSUS, census, judge};
use crate::engine::Settings;
use crate::formats::{self, Format, Notes};
use crate::life::{MemoryBudget, Progress, WorldState};

pub const USUAL_LOOK_AHEAD: i64 = 100_000;
const MOST_CELLS_AS_TEXT: u128 = 10_000_000;

/// A copy of the world for one script function to examine, with the limits on that work.
pub struct Study {
    pub state: WorldState,
    pub budget: MemoryBudget,
    pub progress: Progress,
}

/// Converts `value` to a Rhai integer, or to `()` if it is `None` or does not fit an `i64`.
fn number(value: Option<impl TryInto<i64>>) -> Dynamic {
    value.and_then(|value| value.try_into().ok()).map_or(Dynamic::UNIT, Dynamic::from_int)
}

fn text(value: Option<&str>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Into::into)
}

impl Study {
    /// Looks up to `generations` ahead, and returns a map that says what becomes of the pattern.
    pub fn verdict(self, generations: i64) -> Result<Dynamic, String> {
        let most = u128::try_from(generations).map_err(|_| "verdict cannot look backwards")?;
        let (finding, outcome) = judge(&self.state, most, Settings::new(self.budget), &self.progress);
        outcome.map_err(|error| error.to_string())?;
        let motion = finding.motion();
        Ok(counted(|| {
            map([
                ("kind", finding.emitter.as_ref().map_or(finding.verdict.key(), |emitter| emitter.kind.name()).into()),
                ("generation", number(Some(finding.state.generation))),
                ("period", number(motion.map(|motion| motion.period).or(finding.verdict.period()))),
                ("dx", motion.map_or(0, |motion| motion.shift.x).into()),
                ("dy", motion.map_or(0, |motion| motion.shift.y).into()),
                ("text", finding.in_words(self.state.generation).into()),
            ])
        }))
    }

    /// Returns a map for each kind of object in the world, with its count. An `apgcode` is an object's standard
    /// identifier, and an emitter is an object, such as a gun, that keeps producing others.
    pub fn census(self) -> Result<Array, String> {
        let world = self.state.as_two_states().ok_or(NO_CENSUS)?;
        let found = census(&world, self.budget, &self.progress).map_err(|error| error.to_string())?;
        let row = |name, apgcode, period: Option<u32>, count: u128| {
            map([
                ("name", text(name)),
                ("apgcode", text(apgcode)),
                ("period", number(period)),
                ("count", number(Some(count))),
            ])
        };
        let kinds = found.kinds.iter().map(|kind| {
            row(kind.name, Some(&kind.object().apgcode), Some(kind.object().motion.period), kind.members.len() as u128)
        });
        let emitters = found.emitters.iter().map(|alike| {
            row(
                alike.name.or(Some(alike.emitter.kind.name())),
                None,
                Some(alike.emitter.motion.period),
                alike.members.len() as u128,
            )
        });
        let others = || (found.other_cells > 0).then(|| row(Some("other cells"), None, None, found.other_cells));
        Ok(counted(|| kinds.chain(emitters).chain(others()).collect()))
    }

    pub fn rle(self) -> Result<String, String> {
        if self.state.cells.occupied().population() > MOST_CELLS_AS_TEXT {
            return Err("rle() takes up to ten million cells".into());
        }
        let mut bytes = Vec::new();
        formats::write(&self.state, &Notes::default(), Format::Rle, &mut bytes, &self.progress)
            .map_err(|error| error.to_string())?;
        let text = str::from_utf8(&bytes).map_err(|error| error.to_string())?;
        Ok(counted(|| text.to_owned()))
    }
}
