//! The straight stretches along which spaceships fly.

use crate::analysis::census::census;
use crate::analysis::emitter::EmitterKind;
use crate::analysis::objects::{Motion, Placed};
use crate::analysis::verdict::{Finding, Verdict};
use crate::life::{Error, MemoryBudget, Point, Progress, Rect, WorldState};

pub(super) const MOST_LANES: usize = 64;

/// What happens to a spaceship at the end of its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneEnd {
    /// The ship goes on along one or more other lanes, and leaves everything as it was.
    Continues,
    /// The ship disappears, and leaves everything as it was.
    Eaten,
    /// The ship hits objects that do not recover.
    Crash,
    /// The ship reaches cells that are still changing, so Petri cannot tell.
    Unknown,
}

/// The path of a spaceship: its bounding box, sliding in `direction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub start: Rect,
    pub direction: Point,
    /// The cell at which the lane ends, and what happens there. It is `None` if the lane goes on for ever.
    pub end: Option<(Point, LaneEnd)>,
}

impl Lane {
    /// Returns the lanes of a gun's spaceships, of a world that is one spaceship, or else of the spaceships among the
    /// world's objects. These lanes ignore whatever is in the way. `finding` must be the result of judging `start`.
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
            return Ok(vec![Self { start: bounds, direction: shift, end: None }]);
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
        Some(Self { start: ship.bounds()?, direction: motion.shift, end: None })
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
