//! The paths that spaceships will take.

use super::census::census;
use super::emitter::EmitterKind;
use super::objects::{Motion, Placed};
use super::verdict::{Finding, Verdict};
use crate::life::{Error, MemoryBudget, Point, Progress, Rect, WorldState};

const MOST_LANES: usize = 64;

/// The path of a spaceship: its bounding box, sliding in `direction` for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub start: Rect,
    pub direction: Point,
}

impl Lane {
    /// Returns the lanes of a gun's spaceships, of a world that is one spaceship, or else of the spaceships among the
    /// world's objects. `finding` must be the result of judging `start`.
    pub fn all_of(
        start: &WorldState,
        finding: &Finding,
        budget: MemoryBudget,
        progress: &Progress,
    ) -> Result<Vec<Self>, Error> {
        let Some(bounds) = start.alive().bounds() else { return Ok(Vec::new()) };
        if let Some(gun) = finding.emitter.as_ref().filter(|emitter| emitter.kind == EmitterKind::Gun) {
            return Ok(gun.ships.iter().filter_map(Self::of).map(|lane| lane.begun_near(bounds.centre())).collect());
        }
        if let Verdict::Repeats(Motion { shift, .. }) = finding.verdict
            && finding.state.generation == start.generation
        {
            if shift == Point::default() {
                return Ok(Vec::new());
            }
            return Ok(vec![Self { start: bounds, direction: shift }]);
        }
        let Some(world) = start.as_two_states() else { return Ok(Vec::new()) };
        let found = census(&world, budget, progress)?;
        Ok(found.kinds.iter().flat_map(|kind| &kind.members).filter_map(Self::of).take(MOST_LANES).collect())
    }

    fn of(ship: &Placed) -> Option<Self> {
        let motion = ship.object.motion;
        if !motion.is_moving() {
            return None;
        }
        Some(Self { start: ship.bounds()?, direction: motion.shift })
    }

    /// Returns the same lane, with its start moved to where it passes nearest to `place`.
    fn begun_near(self, place: Point) -> Self {
        let (Point { x, y }, from) = (self.direction, self.start.centre());
        let along = |to: i64, from: i64, step: i64| (i128::from(to) - i128::from(from)) * i128::from(step);
        let laps = (along(place.x, from.x, x) + along(place.y, from.y, y)) / i128::from(x * x + y * y);
        let laps = i64::try_from(laps).unwrap_or(0);
        Self { start: self.start.moved(laps.saturating_mul(x), laps.saturating_mul(y)), ..self }
    }
}
