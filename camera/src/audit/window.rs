//! The sliding window of samples that the motion detectors read. It holds a little of the past and
//! of the future, and never spans a cut.

use std::collections::VecDeque;

use glam::{DQuat, DVec2, DVec3};

use super::finding::KindSet;
use crate::lens::slope;
use crate::trace::TraceLine;

/// One frame at 30 Hz, the slowest rate at which results agree. Faster traces are also checked over
/// this span, so a fault is found even when it is spread over several short frames.
pub(super) const SLOW_FRAME_S: f64 = 1.0 / 30.0;

/// How far the window reaches each way: in time and, for very slow traces, in frames.
const WINDOW_S: f64 = 0.25;
const WINDOW_FRAMES: usize = 3;

/// A smaller stick movement within one frame is treated as noise.
const STICK_MOVE: f64 = 0.02;

/// The player's look input during a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LookInput {
    /// The trace does not say.
    Unknown,
    /// No input, or a stick that is held still.
    Steady,
    /// A mouse, a stick or the head moved. The view may turn at any speed.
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
    /// The distance from the first subject to the last.
    pub(super) spread_m: f64,
    pub(super) look_input: LookInput,
    /// The player zoomed or pitched, either of which may change the boom's length.
    pub(super) boom_input: bool,
    pub(super) stick: DVec2,
    pub(super) mouse: DVec2,
    pub(super) zoomed: bool,
    dragged: bool,
    pub(super) tracked: bool,
    /// A blend is running, or the camera or its list of subjects has just changed.
    pub(super) in_transition: bool,
    pub(super) exempt: KindSet,
}

impl Sample {
    pub(super) fn new(
        line: &TraceLine,
        last: Option<&Sample>,
        changed: bool,
        exempt: KindSet,
    ) -> Self {
        let pose = line.steady_pose();
        let look = line.look.unwrap_or_default();
        let stick_moved = last.is_some_and(|last| last.stick.distance(look.stick) > STICK_MOVE);
        let look_input = match line.look {
            _ if line.tracked || stick_moved || look.mouse != DVec2::ZERO => LookInput::Abrupt,
            Some(_) => LookInput::Steady,
            None => LookInput::Unknown,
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
            look_input,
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

    /// Whether the player moved the camera directly, with the wheel or a drag.
    pub(super) fn is_moved_by_player(&self) -> bool {
        self.zoomed || self.dragged
    }

    /// The distance from the camera to its first subject.
    pub(super) fn boom_m(&self) -> Option<f64> {
        self.subject.map(|subject| subject.distance(self.position))
    }

    /// Half the height of the view at this depth.
    pub(super) fn half_height_m(&self, depth_m: f64) -> f64 {
        self.ortho_height / 2.0 + depth_m * slope(self.vfov_deg)
    }
}

/// A queue of samples. Each is processed once enough later samples have arrived.
#[derive(Debug, Default)]
pub(super) struct SampleWindow {
    samples: VecDeque<Sample>,
    processed: usize,
    had_abrupt_input: bool,
    zoomed: bool,
    dragged: bool,
}

impl SampleWindow {
    pub(super) fn push(&mut self, mut sample: Sample) {
        sample.zoomed |= std::mem::take(&mut self.zoomed);
        sample.dragged |= std::mem::take(&mut self.dragged);
        if std::mem::take(&mut self.had_abrupt_input) {
            sample.look_input = LookInput::Abrupt;
        }
        while self.processed > WINDOW_FRAMES + 1
            && self.samples[self.processed - 1].t - self.samples[1].t > WINDOW_S
        {
            self.samples.pop_front();
            self.processed -= 1;
        }
        self.samples.push_back(sample);
    }

    /// Carries the input of a frame that is too short to be a sample over to the next sample.
    pub(super) fn carry_input(&mut self, skipped: &Sample) {
        self.had_abrupt_input |= skipped.look_input == LookInput::Abrupt;
        self.zoomed |= skipped.zoomed;
        self.dragged |= skipped.dragged;
    }

    /// The next sample that is ready to be processed. Once the shot has `ended`, all are ready.
    pub(super) fn next(&mut self, ended: bool, clock_tick_s: f64) -> Option<Cursor<'_>> {
        let next = self.samples.get(self.processed)?;
        let newest = self.samples.back()?;
        let ready =
            newest.t - next.t >= WINDOW_S && self.samples.len() - self.processed > WINDOW_FRAMES;
        if !(ready || ended) {
            return None;
        }
        self.processed += 1;
        Some(Cursor { samples: &self.samples, index: self.processed - 1, clock_tick_s })
    }

    pub(super) fn clear(&mut self) {
        self.samples.clear();
        self.processed = 0;
    }
}

/// One sample in the window, with access to its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    samples: &'a VecDeque<Sample>,
    index: usize,
    /// The tick that the trace's times are rounded to, or 0 if they are precise enough.
    pub(super) clock_tick_s: f64,
}

impl<'a> Cursor<'a> {
    pub(super) fn now(self) -> &'a Sample {
        &self.samples[self.index]
    }

    /// The sample this many frames later (or earlier, if negative), if it is in the window.
    pub(super) fn at(self, frames: isize) -> Option<&'a Sample> {
        self.samples.get(self.index.checked_add_signed(frames)?)
    }

    /// As [`Self::at`], but clamped to the ends of the window.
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
