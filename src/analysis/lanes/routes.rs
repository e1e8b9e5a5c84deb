//! Follows ships from one meeting to the next.
//!
//! A *leg* is the straight flight between two meetings, and a *lap* is one period of that flight.

use std::collections::VecDeque;

use super::flight::Flight;
use super::lane::{Lane, LaneEnd, MOST_LANES};
use super::traffic::Traffic;
use crate::analysis::probe::Probe;
use crate::life::{Error, Point};

#[derive(Clone)]
pub struct Leg {
    pub(super) flight: Flight,
    /// The last lap and what happens there, or `None` if the ship flies for ever.
    pub(super) end: Option<(i64, LaneEnd)>,
    pub lane: Lane,
}

impl Leg {
    /// Returns the lap of `flight` in which it reaches this leg, if it flies along the same line and is not past it.
    /// It must also be in step, for oscillators of the given `period`.
    fn lap_joined_by(&self, flight: &Flight, period: u32) -> Option<i64> {
        let is_in_line = self.flight.is_in_step_with(&flight.cells(flight.start), flight.start, period);
        let own_lap = self.flight.lap_nearest(flight.sweep(0).centre());
        (is_in_line && self.end.is_none_or(|(last, _)| own_lap <= last)).then_some(-own_lap)
    }
}

impl Traffic {
    /// Follows each of `flights` until its ships are eaten, crash, fly away or join a leg that is already known.
    pub fn follow<'a>(
        &self,
        flights: impl Iterator<Item = &'a Flight>,
        probe: &mut Probe<'_>,
    ) -> Result<Vec<Leg>, Error> {
        let period = self.period();
        let mut legs: Vec<Leg> = Vec::new();
        // Each flight waits with the place from which its lane is to be drawn.
        let mut waiting: VecDeque<(Flight, Point)> =
            flights.take(MOST_LANES).map(|flight| (flight.clone(), flight.sweep(0).centre())).collect();
        while legs.len() < MOST_LANES
            && let Some((flight, origin)) = waiting.pop_front()
        {
            let joins_at = legs.iter().filter_map(|leg| leg.lap_joined_by(&flight, period)).min();
            let first_lap = flight.lap_nearest(origin).min(0);
            if joins_at.is_some_and(|lap| lap <= first_lap) {
                continue;
            }
            let mut end = joins_at.map(|lap| (lap, LaneEnd::Continues));
            let mut last_cell = joins_at.map(|lap| flight.sweep(lap).centre());
            if let Some(meeting) = self.meeting_of(&flight, probe)?
                && joins_at.is_none_or(|lap| meeting.lap < lap)
            {
                let contact = flight.sweep(meeting.lap + 1).centre();
                end = Some((meeting.lap, meeting.end));
                // A lane with one continuation is drawn as far as the corner that the two make.
                last_cell = Some(match &meeting.outputs[..] {
                    [only] => only.sweep(only.lap_nearest(contact).min(0)).centre(),
                    _ => contact,
                });
                // A ship's own route comes first, so that the ships ahead of it add no second lane.
                for output in meeting.outputs {
                    waiting.push_front((output, contact));
                }
            }
            let lane = Lane {
                start: flight.sweep(first_lap),
                direction: flight.motion().shift,
                end: last_cell.zip(end.map(|(_, end)| end)),
            };
            legs.push(Leg { flight, end, lane });
        }
        Ok(legs)
    }
}
