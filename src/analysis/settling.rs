//! Proving that a world is separate objects which will never meet again.
//!
//! The world is split into objects, each with a period and a move. Those that move alike form a fleet, and the still
//! lifes and oscillators are the fleet that does not move. A fleet repeats exactly if one run of the common period,
//! with the other fleets taken away, gives it back shifted. Between fleets no running is needed: each object stays in
//! a box that moves in a straight line, and two boxes come within reach only if they do so along both axes at once.
//!
//! Say a blinker stays at x 0 to 2, and a glider at x 20 flies east and south. The common period is 4. Each is back
//! after 4 generations alone, and the gap along x only widens, so the world has settled. Were the glider flying west
//! along the blinker's diagonal, the boxes would be within reach on both axes near generation 65, and nothing is
//! claimed.

use std::collections::BTreeMap;

use super::census::{Placed, separate};
use super::objects::Motion;
use super::probe::Probe;
use super::tracks::{Track, fleets_may_meet};
use crate::life::numbers::greatest_common_divisor;
use crate::life::{Error, Pattern, Point, WorldState};

const LONGEST_COMMON_PERIOD: u64 = 1 << 20;

pub struct Settled {
    /// Objects that move alike, with the motion that they share.
    fleets: Vec<(Vec<Placed>, Motion)>,
    generation: u128,
    /// After this many generations, every object is in the same phase again.
    pub period: u32,
}

impl Settled {
    pub fn prove(state: &WorldState, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let Some(world) = state.as_two_states() else { return Ok(None) };
        let (objects, 0) = separate(&world, probe.budget, probe.progress)? else { return Ok(None) };
        let periods = objects.iter().map(|placed| u64::from(placed.object.motion.period));
        let period = periods
            .fold(1, |all, period| (all / greatest_common_divisor(all, period) * period).min(LONGEST_COMMON_PERIOD));
        let Some(period) = u32::try_from(period).ok().filter(|_| period < LONGEST_COMMON_PERIOD) else {
            return Ok(None);
        };
        let mut by_shift: BTreeMap<Point, Vec<Placed>> = BTreeMap::new();
        for placed in objects {
            let Motion { period: own, shift } = placed.object.motion;
            let laps = i64::from(period / own);
            by_shift.entry(Point::new(shift.x * laps, shift.y * laps)).or_default().push(placed);
        }
        let fleets: Vec<_> = by_shift.into_iter().map(|(shift, members)| (members, Motion { period, shift })).collect();

        // Within a fleet nothing comes closer than it does in one period, so running that period settles it.
        for (members, motion) in &fleets {
            let alone = WorldState { cells: pattern_of(members, 0).into(), ..*state };
            if probe.after(&alone, period.into())?.cells != alone.cells.moved(motion.shift.into()) {
                return Ok(None);
            }
        }
        let tracks: Vec<Vec<Track>> = fleets
            .iter()
            .map(|(members, motion)| members.iter().map(|placed| Track::new(placed, *motion)).collect())
            .collect();
        for (index, fleet) in tracks.iter().enumerate() {
            for others in &tracks[..index] {
                if fleets_may_meet(fleet, others, probe.progress)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Self { fleets, generation: state.generation, period }))
    }

    /// The motion of the whole, if all the objects move alike.
    pub fn as_a_whole(&self) -> Option<Motion> {
        if let [(_, motion)] = self.fleets[..] { Some(motion) } else { None }
    }

    /// Whether `state`, from an earlier generation, was already just these objects.
    pub fn was_true_of(&self, state: &WorldState) -> bool {
        let Ok(ago) = i64::try_from(self.generation - state.generation) else { return false };
        self.fleets.iter().fold(Pattern::default(), |all, (members, _)| all.union(&pattern_of(members, -ago)))
            == *state.alive()
    }
}

fn pattern_of(members: &[Placed], generations: i64) -> Pattern {
    Pattern::from_cells(members.iter().flat_map(|placed| placed.at(generations)))
}
