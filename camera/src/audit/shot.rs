//! The stretch of one shot that the motion detectors can see: a little past and a little future.

use std::collections::VecDeque;

use glam::{DQuat, DVec2, DVec3};

use super::finding::Kinds;
use crate::lens::slope;
use crate::trace::TraceLine;

/// A frame at the slowest rate for which verdicts are promised to agree. Faster traces are also
/// judged over this span, so that a fault cannot hide by being spread over several short frames.
pub(super) const SLOW_FRAME_S: f64 = 1.0 / 30.0;

/// How far detectors may look each way, in time and (for very slow traces) in frames.
const REACH_S: f64 = 0.25;
const REACH_FRAMES: usize = 3;

/// A stick that moves this far in a frame was moved on purpose.
const STICK_MOVE: f64 = 0.02;

/// What the player did during a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Steering {
    /// The trace does not say.
    Unknown,
    /// Nothing, or held a stick still.
    Steady,
    /// Moved a mouse, a stick or their head, which may turn the view as abruptly as they like.
    Abrupt,
}

/// A trace line, before effects, reduced to what the motion detectors read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) t: f64,
    pub(super) position: DVec3,
    pub(super) rotation: DQuat,
    pub(super) forward: DVec3,
    pub(super) vfov_deg: f64,
    pub(super) ortho_height: f64,
    /// The first subject.
    pub(super) subject: Option<DVec3>,
    /// From the first subject to the last.
    pub(super) spread_m: f64,
    pub(super) steering: Steering,
    /// The player zoomed or pitched, either of which may change the boom's length.
    pub(super) boom_input: bool,
    pub(super) stick: DVec2,
    pub(super) mouse: DVec2,
    pub(super) zoomed: bool,
    dragged: bool,
    pub(super) tracked: bool,
    /// A blend is running, or the camera or its list of subjects has just changed.
    pub(super) in_transition: bool,
    pub(super) exempt: Kinds,
}

impl Sample {
    pub(super) fn new(
        line: &TraceLine,
        last: Option<&Sample>,
        changed: bool,
        exempt: Kinds,
    ) -> Self {
        let pose = line.steady_pose();
        let look = line.look.unwrap_or_default();
        let stick_moved = last.is_some_and(|last| last.stick.distance(look.stick) > STICK_MOVE);
        let steering = match line.look {
            _ if line.tracked || stick_moved || look.mouse != DVec2::ZERO => Steering::Abrupt,
            Some(_) => Steering::Steady,
            None => Steering::Unknown,
        };
        let ends = line.subjects.first().zip(line.subjects.last());
        Self {
            t: line.t,
            position: pose.position,
            rotation: pose.rotation,
            forward: pose.rotation * DVec3::NEG_Z,
            vfov_deg: line.lens.vfov_deg,
            ortho_height: line.lens.ortho_height,
            subject: line.subjects.first().copied(),
            spread_m: ends.map_or(0.0, |(first, last)| first.distance(*last)),
            steering,
            boom_input: look.zoom != 0.0 || look.mouse.y != 0.0 || look.stick.y.abs() > 0.5,
            stick: look.stick,
            mouse: look.mouse,
            zoomed: look.zoom != 0.0,
            dragged: line.dragged,
            tracked: line.tracked,
            in_transition: line.blending || changed,
            exempt,
        }
    }

    /// The player moved the camera itself, by the wheel or a drag.
    pub(super) fn is_moved_by_hand(&self) -> bool {
        self.zoomed || self.dragged
    }

    /// From the camera to its first subject.
    pub(super) fn boom_m(&self) -> Option<f64> {
        self.subject.map(|subject| subject.distance(self.position))
    }

    /// Half the height of what is seen at this depth.
    pub(super) fn half_height_m(&self, depth_m: f64) -> f64 {
        self.ortho_height / 2.0 + depth_m * slope(self.vfov_deg)
    }
}

/// A queue of samples with a cursor: each is judged once enough of what follows it has arrived.
#[derive(Debug, Default)]
pub(super) struct Shot {
    samples: VecDeque<Sample>,
    judged: usize,
    steered: bool,
    zoomed: bool,
    dragged: bool,
}

impl Shot {
    pub(super) fn push(&mut self, mut sample: Sample) {
        sample.zoomed |= std::mem::take(&mut self.zoomed);
        sample.dragged |= std::mem::take(&mut self.dragged);
        if std::mem::take(&mut self.steered) {
            sample.steering = Steering::Abrupt;
        }
        while self.judged > REACH_FRAMES + 1
            && self.samples[self.judged - 1].t - self.samples[1].t > REACH_S
        {
            self.samples.pop_front();
            self.judged -= 1;
        }
        self.samples.push_back(sample);
    }

    /// Keeps what the player did in a frame too short to be a sample, for the next that is one.
    pub(super) fn absorb(&mut self, skipped: &Sample) {
        self.steered |= skipped.steering == Steering::Abrupt;
        self.zoomed |= skipped.zoomed;
        self.dragged |= skipped.dragged;
    }

    /// The next sample that can be judged. Once the shot has `ended`, they all can.
    pub(super) fn next(&mut self, ended: bool) -> Option<Moment<'_>> {
        let (next, newest) = (self.samples.get(self.judged)?, self.samples.back()?);
        let ready = newest.t - next.t >= REACH_S && self.samples.len() - self.judged > REACH_FRAMES;
        if !(ready || ended) {
            return None;
        }
        self.judged += 1;
        Some(Moment { samples: &self.samples, index: self.judged - 1 })
    }

    pub(super) fn clear(&mut self) {
        self.samples.clear();
        self.judged = 0;
    }
}

/// One sample among its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    samples: &'a VecDeque<Sample>,
    index: usize,
}

impl<'a> Moment<'a> {
    pub(super) fn now(self) -> &'a Sample {
        &self.samples[self.index]
    }

    /// The sample this many frames later (or earlier, if negative), if the shot reaches it.
    pub(super) fn at(self, frames: isize) -> Option<&'a Sample> {
        self.samples.get(self.index.checked_add_signed(frames)?)
    }

    /// The same, or the nearest to it that the shot reaches.
    pub(super) fn toward(self, frames: isize) -> &'a Sample {
        &self.samples[self.index.saturating_add_signed(frames).min(self.samples.len() - 1)]
    }

    /// How many whole frames fit in the last [`SLOW_FRAME_S`]; at least one.
    pub(super) fn slow_frame(self) -> isize {
        let earliest_t = self.now().t - SLOW_FRAME_S * 1.01;
        (2..).find(|&back| self.at(-back).is_none_or(|sample| sample.t < earliest_t)).unwrap_or(2)
            - 1
    }

    /// Whether `test` holds for any of the last `frames` samples, this one included.
    pub(super) fn any_of_last(self, frames: isize, test: impl Fn(&Sample) -> bool) -> bool {
        (0..frames).filter_map(|back| self.at(-back)).any(test)
    }
}
