//! Runs a world by the clock, or jumps it to a generation. Either can take many requests to the worker.
//!
//! The *worker* is the thread that owns the world. A *slice* is the time that one request of a run may take, and the
//! *stride* is the number of generations between pictures.

use std::time::Duration;

use super::frame_timer::{Due, FrameTimer};
use super::queue::RequestQueue;
use crate::app::background::Background;
use crate::app::preferences::Speed;
use crate::document::{Effect, Request, RunId};

/// The most time that a request at a set speed may take before the picture is updated.
const LONGEST_SLICE: Duration = Duration::from_millis(50);

#[derive(Default)]
enum Mode {
    #[default]
    Paused,
    Running {
        timer: FrameTimer,
        began_at: u128,
    },
    /// The target is asked for whenever the worker is free, until it is reached. So a jump can be interrupted for an
    /// edit and then go on, and the rewind slider skips the places that it passes while the worker is busy.
    Jumping {
        target: u128,
    },
}

#[derive(Default)]
pub struct Playback {
    mode: Mode,
    /// Names the current run or jump, so that all its requests make one undo step.
    run: RunId,
}

impl Playback {
    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running { .. })
    }

    pub fn jump_target(&self) -> Option<u128> {
        if let Mode::Jumping { target } = self.mode { Some(target) } else { None }
    }

    /// Returns the measured speed of the run, in generations a second.
    pub fn reached_speed(&self) -> Option<f64> {
        if let Mode::Running { timer, .. } = &self.mode { timer.reached() } else { None }
    }

    pub fn run(&mut self, queue: &RequestQueue) {
        self.pause(queue);
        let generation = queue.snapshot().state.generation;
        self.run.0 += 1;
        self.mode = Mode::Running { timer: FrameTimer::start(queue.now(), generation), began_at: generation };
    }

    pub fn jump(&mut self, target: u128, queue: &RequestQueue) {
        // A run or a slow jump is cancelled. A quick jump finishes, or the picture would stand still while the slider is
        // dragged.
        if self.is_running() || queue.is_overdue() {
            self.pause(queue);
        }
        self.run.0 += 1;
        self.mode = Mode::Jumping { target };
    }

    pub fn pause(&mut self, queue: &RequestQueue) {
        self.mode = Mode::Paused;
        queue.cancel_where(|request| request.effect() == Effect::Playback);
    }

    /// Pauses or interrupts the playback as a request with `effect` requires, so that the request never waits behind a
    /// jump.
    pub fn make_way_for(&mut self, effect: Effect, queue: &RequestQueue) {
        match effect {
            Effect::Refill if self.is_running() => {}
            Effect::Refill | Effect::Replace | Effect::Step | Effect::Retrace => self.pause(queue),
            Effect::Edit | Effect::Reshape | Effect::Bookkeeping | Effect::Playback => {
                queue.cancel_where(|request| matches!(request, Request::GoTo { .. }));
            }
        }
    }

    /// Sends the worker whatever request is due. With a `stride` over 1, `speed` counts strides instead of generations.
    /// A run pauses on reaching `stop_at`.
    ///
    /// Returns the seconds until the next call is due, or `None` if there is nothing to do until the window is woken.
    pub fn tick(
        &mut self,
        queue: &mut RequestQueue,
        speed: Speed,
        stride: u128,
        stop_at: Option<u128>,
        background: &Background,
    ) -> Option<f64> {
        let generation = queue.snapshot().state.generation;
        match &mut self.mode {
            Mode::Paused => None,
            Mode::Jumping { .. } if !queue.is_empty() => None,
            Mode::Jumping { target } => {
                let snapshot = queue.snapshot();
                let reach = snapshot.furthest.saturating_add(background.most_generations());
                let next = (*target).clamp(snapshot.start, reach);
                if next == generation {
                    self.mode = Mode::Paused;
                } else {
                    queue.push(Request::GoTo { run: self.run, generation: next });
                }
                None
            }
            Mode::Running { timer, began_at } => {
                // A run that began at or after `stop_at` ignores it, so that the user can carry on from there.
                let stop_at = stop_at.filter(|&stop| *began_at < stop && generation <= stop);
                if stop_at == Some(generation) {
                    self.pause(queue);
                    return Some(0.0);
                }
                timer.observe(queue.now(), generation);
                // At Max speed, a second request waits behind the current one, so that the worker never idles while a
                // frame is drawn.
                let in_flight = queue.requests().filter(|request| request.effect() == Effect::Playback).count();
                let may_queue_behind = speed.is_max() && stride == 1 && in_flight == 1;
                if in_flight > 0 && !may_queue_behind {
                    return None;
                }
                let (generations, slice) = match timer.due(queue.now(), speed) {
                    Due::Wait(seconds) => return Some(seconds),
                    Due::Generations(count) => (Some(count), LONGEST_SLICE),
                    Due::Time(seconds) => (None, Duration::from_secs_f64(seconds)),
                };
                // With a stride, each frame is a jump to the next whole number of strides from the start of the run.
                // The generations in between are not shown.
                if stride > 1 {
                    let next = generation.saturating_add(stride - generation.saturating_sub(*began_at) % stride);
                    let reach = generation.saturating_add(background.most_generations());
                    queue.push(Request::GoTo {
                        run: self.run,
                        generation: next.min(reach).min(stop_at.unwrap_or(next)),
                    });
                    return None;
                }
                let (generations, slice) = background.limit_slice(generations, slice);
                queue.push(Request::Run { run: self.run, generations, slice, stop_at });
                (speed.is_max() && in_flight == 0).then_some(0.0)
            }
        }
    }
}
