//! Proves that a world is separate objects which will never meet again.
//!
//! Each object has a period and a move. Those that move alike form a fleet, and the still lifes and oscillators are the
//! fleet that does not move. Each object stays in a box that moves in a straight line. Objects of one fleet whose boxes
//! are within reach are run together for their common period, and must leave each other alone. Between fleets no
//! running is needed: two boxes come within reach only if they do so along both axes at once.
//!
//! Say a blinker stays at x 0 to 2, and a glider at x 20 flies east and south. The gap along x only widens, so the
//! world has settled. Were the glider flying west along the blinker's diagonal, the boxes would be within reach on both
//! axes near generation 65, and all that is known is that they stay apart until then.
//!
//! Two boxes are within reach when they are close enough to share a neighbouring cell. A track is an object's box
//! together with its velocity.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::objects::{Motion, Placed};
use super::probe::Probe;
use super::tracks::{Track, crowded, encounters};
use crate::life::numbers::greatest_common_divisor;
use crate::life::{Error, Pattern, Point, Progress, WorldState};

const LONGEST_COMMON_PERIOD: u32 = 1 << 20;
/// The search for pairs of objects that come within reach stops at this many.
const MOST_ENCOUNTERS: usize = 100_000;

/// A world that is nothing but objects, none of which is disturbed by any that moves like it.
pub struct SettledWorld {
    /// The objects of each fleet.
    members: Vec<Vec<Placed>>,
    /// The track of each object in `members`.
    tracks: Vec<Vec<Track>>,
    generation: u128,
}

impl SettledWorld {
    /// Sorts `objects` into fleets. They must make up all of `state`, which must have no edges. Returns `None` if two
    /// objects of one fleet disturb each other, or if a common period is too long.
    pub fn of(objects: Vec<Placed>, state: &WorldState, probe: &mut Probe<'_>) -> Result<Option<Self>, Error> {
        let Some(fleets) = into_fleets(objects) else { return Ok(None) };
        let mut settled = Self { members: Vec::new(), tracks: Vec::new(), generation: state.generation };
        for (members, tracks) in fleets {
            let close =
                members.iter().zip(crowded(&tracks)).filter_map(|(placed, is_close)| is_close.then_some(placed));
            if !keep_apart(&close.collect::<Vec<_>>(), state, probe)? {
                return Ok(None);
            }
            settled.members.push(members);
            settled.tracks.push(tracks);
        }
        Ok(Some(settled))
    }

    pub fn objects(&self) -> impl Iterator<Item = &Placed> {
        self.members.iter().flatten()
    }

    /// Tells whether no two objects of different fleets ever come within reach.
    pub fn never_meet(&self, probe: &Probe<'_>) -> Result<bool, Error> {
        Ok(encounters(&self.tracks, 1, probe.progress)?.is_empty())
    }

    /// Returns the generation before which no two objects touch. Returns `None` if they never do, or if there are too
    /// many pairs to tell.
    pub fn apart_until(&self, probe: &Probe<'_>) -> Result<Option<u128>, Error> {
        let found = encounters(&self.tracks, MOST_ENCOUNTERS, probe.progress)?;
        if found.len() >= MOST_ENCOUNTERS {
            return Ok(None);
        }
        let first = found.iter().map(|times| times.start().unsigned_abs()).min();
        Ok(first.and_then(|first| self.generation.checked_add(first)))
    }

    /// Returns the generations after which every object is in the same phase again, or `None` if that overflows a
    /// `u32`.
    pub fn period(&self) -> Option<u32> {
        common_period(self.objects().map(|placed| placed.object.motion.period))
    }

    /// Returns the motion of the whole world, if all its objects move alike.
    pub fn as_a_whole(&self) -> Option<Motion> {
        let ([members], Some(period)) = (&self.members[..], self.period()) else { return None };
        Some(Motion { period, shift: members.first()?.object.motion.shift_in(period) })
    }

    /// Returns the first state from `start` to `settled` that consists of just these objects, and stays so.
    ///
    /// Bisection finds an early state that consists of them. But two spaceships may then graze, throw sparks and come
    /// out as if nothing had happened. A graze can begin only while their boxes are within reach, so every generation
    /// is checked up to the last in which any boxes are.
    pub fn trace_back(
        &self,
        start: &WorldState,
        settled: &WorldState,
        probe: &mut Probe<'_>,
    ) -> Result<WorldState, Error> {
        let mut first = probe.first(start, settled, |_, state| Ok(self.makes_up(state)))?;
        let distance = self.generation - first.generation;
        let earlier = |fleet: &Vec<Track>| fleet.iter().map(|track| track.earlier(distance.cast_signed())).collect();
        let found = encounters(&self.tracks.iter().map(earlier).collect::<Vec<_>>(), MOST_ENCOUNTERS, probe.progress)?;
        let Some(last) = found.iter().map(|times| times.end().unsigned_abs()).max() else { return Ok(first) };
        let clear_after = first.generation.saturating_add(if found.len() < MOST_ENCOUNTERS { last } else { distance });
        let mut was_disturbed = false;
        probe.walk(&first.clone(), u32::try_from(distance).unwrap_or(u32::MAX), |world| {
            let state = world.state();
            let is_disturbed = !self.makes_up(&state);
            if was_disturbed && !is_disturbed {
                first = state;
            }
            was_disturbed = is_disturbed;
            if is_disturbed || world.generation() <= clear_after {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(first)
    }

    /// Tells whether `state`, which is from an earlier generation, consists of just these objects.
    fn makes_up(&self, state: &WorldState) -> bool {
        let Ok(ago) = i64::try_from(self.generation - state.generation) else { return false };
        Pattern::from_cells(self.objects().flat_map(|placed| placed.at(-ago))) == *state.alive()
    }
}

/// Sorts objects into fleets, each with its tracks. It gives `None` if the spaceships have too long a common period.
fn into_fleets(objects: Vec<Placed>) -> Option<Vec<(Vec<Placed>, Vec<Track>)>> {
    let ships = objects.iter().map(|placed| placed.object.motion).filter(|motion| motion.is_moving());
    let scale = common_period(ships.map(|motion| motion.period)).filter(|&scale| scale <= LONGEST_COMMON_PERIOD)?;
    let mut fleets: BTreeMap<Point, Vec<Placed>> = BTreeMap::new();
    for placed in objects {
        fleets.entry(placed.object.motion.shift_in(scale)).or_default().push(placed);
    }
    let with_tracks = |(shift, members): (Point, Vec<Placed>)| {
        let tracks = members.iter().map(|placed| Track::new(placed, Motion { period: scale, shift })).collect();
        (members, tracks)
    };
    Some(fleets.into_iter().map(with_tracks).collect())
}

/// Returns the objects that may yet disturb another, although all have been seen to run alone for a few generations.
/// These are the objects with a period above two that have a close neighbour, and every spaceship if any two fleets
/// come within reach in the next `generations`.
pub fn possible_colliders(objects: Vec<Placed>, generations: u32, progress: &Progress) -> Result<Vec<Placed>, Error> {
    let (members, tracks): (Vec<_>, Vec<_>) = into_fleets(objects).into_iter().flatten().unzip();
    let meetings = encounters(&tracks, MOST_ENCOUNTERS, progress)?;
    let do_fleets_meet = meetings.iter().any(|times| *times.start() <= generations.into());
    let mut colliders = Vec::new();
    for (members, tracks) in members.into_iter().zip(&tracks) {
        for (placed, is_crowded) in members.into_iter().zip(crowded(tracks)) {
            let motion = placed.object.motion;
            if (is_crowded && motion.period > 2) || (do_fleets_meet && motion.is_moving()) {
                colliders.push(placed);
            }
        }
    }
    Ok(colliders)
}

/// Tells whether `objects`, run together with nothing else, each go on as if alone for their common period.
fn keep_apart(objects: &[&Placed], state: &WorldState, probe: &mut Probe<'_>) -> Result<bool, Error> {
    if objects.is_empty() {
        return Ok(true);
    }
    let period = common_period(objects.iter().map(|placed| placed.object.motion.period));
    let Some(period) = period.filter(|&period| period <= LONGEST_COMMON_PERIOD) else { return Ok(false) };
    let alone =
        WorldState { cells: Pattern::from_cells(objects.iter().flat_map(|placed| placed.at(0))).into(), ..*state };
    let mut is_undisturbed = true;
    let mut elapsed = 0;
    probe.walk(&alone, period, |world| {
        elapsed += 1;
        is_undisturbed = *world.pattern() == Pattern::from_cells(objects.iter().flat_map(|placed| placed.at(elapsed)));
        if is_undisturbed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(is_undisturbed)
}

/// Returns the least common multiple of `periods`, if it fits in a `u32`.
pub fn common_period(periods: impl IntoIterator<Item = u32>) -> Option<u32> {
    periods.into_iter().try_fold(1, |all: u32, period| {
        let divisor = greatest_common_divisor(all.into(), period.into());
        u32::try_from(u64::from(all) / divisor * u64::from(period)).ok()
    })
}
