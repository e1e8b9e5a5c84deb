//! Moves a document through time: runs, jumps, rewinding and Reset.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::history::{History, Moment};
use super::request::{Report, RunId};
use super::stride::MaxSpeedStride;
use super::timeline::Change;
use super::{Document, EditGesture};
use crate::life::{Error, Progress};

/// The longest that a request at Max speed goes on while it has gained no generation. An edit may wait this long.
const LONGEST_UNSEEN: Duration = Duration::from_millis(200);

impl Document {
    /// Carries out one request of a run. With no count of `generations`, the run is at Max speed, and `stride` chooses
    /// how many generations to ask for at a time.
    pub(super) fn run(
        &mut self,
        run: RunId,
        generations: Option<u128>,
        slice: Duration,
        stop_at: Option<u128>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let started = Instant::now();
        if self.gesture != Some(EditGesture::Run(run)) || generations.is_some() {
            self.stride = MaxSpeedStride::default();
        }
        self.advance("Run", Some(EditGesture::Run(run)), |history, stride| {
            let room = |history: &History| stop_at.map_or(u128::MAX, |stop| stop.saturating_sub(history.generation()));
            if let Some(generations) = generations {
                return history.advance(generations.min(room(history)), progress, Some(started + slice));
            }
            // A request that has nothing to show goes on for longer, since drawing the same picture again wastes time.
            let first = history.generation();
            loop {
                let (start, began) = (history.generation(), Instant::now());
                // At the last possible generation, asking for one more makes `advance` report the limit.
                let wanted = stride.wanted().min(u128::MAX - start).max(1);
                let until = if start > first { started + slice } else { began + slice };
                history.advance(wanted.min(room(history)), progress, Some(until))?;
                let may_go_on = stride.record(history.generation() - start, began.elapsed());
                let has_moved = history.generation() > first;
                let is_over = if has_moved {
                    !may_go_on || started.elapsed() >= slice
                } else {
                    started.elapsed() >= LONGEST_UNSEEN
                };
                if is_over || room(history) == 0 {
                    return Ok(());
                }
            }
        })
    }

    pub(super) fn go_to(&mut self, run: RunId, target: u128, progress: &Progress) -> Result<(), Error> {
        if target <= self.history.timeline().furthest {
            return self.rewind(target, progress);
        }
        self.advance("Go to generation", Some(EditGesture::Run(run)), |history, _| {
            history.go_to(Moment { generation: history.timeline().furthest, ..history.moment() }, progress)?;
            history.advance(target - history.generation(), progress, None)
        })
    }

    /// Moves forwards by calling `go`. Any generations that `go` covers become an undo step, even if it then fails.
    pub(super) fn advance(
        &mut self,
        name: &'static str,
        gesture: Option<EditGesture>,
        go: impl FnOnce(&mut History, &mut MaxSpeedStride) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.undo_point();
        let outcome = self.travel(go);
        if self.history.generation() != before.moment.generation {
            self.add_step(name, gesture, before, 0);
        }
        outcome
    }

    /// Goes to a generation that has been reached before. Like scrolling, this changes nothing, so it adds no undo
    /// step.
    pub(super) fn rewind(&mut self, generation: u128, progress: &Progress) -> Result<(), Error> {
        self.gesture = None;
        let generation = generation.max(self.history.timeline().start);
        self.travel(|history, _| history.go_to(Moment { generation, ..history.moment() }, progress))
    }

    /// Moves along the timeline by calling `go`, and reports it if the move changes the rule or the topology.
    fn travel(&mut self, go: impl FnOnce(&mut History, &mut MaxSpeedStride) -> Result<(), Error>) -> Result<(), Error> {
        let rule = self.history.rule();
        let topology = self.history.topology();
        let outcome = go(&mut self.history, &mut self.stride);
        if self.history.rule() != rule || self.history.topology() != topology {
            self.reports.push(Report::OtherSetting);
        }
        outcome
    }

    /// Returns to the starting cells and drops later edits, then applies the current rule and topology to those cells.
    pub(super) fn reset(&mut self, progress: &Progress) -> Result<(), Error> {
        let before = self.undo_point();
        let settings_to_keep = self.snapshot().settings_to_keep();
        let mut timeline = before.moment.timeline.clone();
        let generation = timeline.start;
        if let Some(start) = self.recovered_start().cloned() {
            self.history.carry_on_from(start);
        } else if timeline.last.generation > generation {
            timeline = timeline.ending_with(Arc::clone(timeline.event_at(generation)));
            self.history.go_to(Moment { timeline, generation }, progress)?;
        } else if before.moment.generation > generation {
            self.history.go_to(Moment { timeline, generation }, progress)?;
        } else {
            return Ok(());
        }
        let mut dropped = 0;
        for edit in settings_to_keep {
            let start = self.history.state();
            let applied = edit.apply(&start, self.budget, progress)?;
            if applied.state != start {
                let previous = Arc::clone(self.history.applied());
                let need = self.save_need_of(&edit);
                self.history.record(&previous, Change::Edit(edit), applied.state, need);
                dropped += applied.dropped;
            }
        }
        self.add_step("Reset", None, before, 0);
        if dropped > 0 {
            self.reports.push(Report::Dropped { cells: dropped, step: self.last_step() });
        }
        Ok(())
    }
}
