//! The sliding window of samples that the motion detectors read. It holds a little of the past and
//! of the future, and never spans a cut.

use std::collections::VecDeque;

use glam::{DQuat, DVec2, DVec3};

use super::kind::KindSet;
use crate::lens::slope;
use crate::trace::TraceLine;

/// One frame at 30 Hz, the slowest rate at which results agree. Faster traces are also checked over
/// this span, so a fault is found even when it is spread over several short frames.
pub(super) const SLOW_FRAME_S: f64 = 1.0 / 30.0;

/// How far the window reaches each way: in time and, for very slow traces, in frames.
const WINDOW_S: f64 = 0.25;
const WINDOW_FRAMES: usize = 3;

pub(super) const HALF_SCREEN_PX: f64 = 540.0;
/// The depth at which movement is converted to pixels when there is no subject.
const ASSUMED_DEPTH_M: f64 = 4.0;
/// A nearer subject, as in first person, does not show how much the scene moves on screen.
const MIN_DEPTH_M: f64 = 2.0;
/// The slope of a 60° lens, which angular limits are given for.
const NORMAL_LENS_SLOPE: f64 = 0.577_350_269_189_625_7;

/// A subject that moves further in one frame is another subject, or has been teleported.
const SAME_SUBJECT_M: f64 = 0.5;
const MAX_SUBJECT_MPS: f64 = 15.0;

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
    /// The second subject, if the first is only the centre of the others.
    pub(super) member: Option<DVec3>,
    /// From the first subject to the last.
    pub(super) spread: DVec3,
    pub(super) up: Option<DVec3>,
    pub(super) look_locked: bool,
    pub(super) look_input: LookInput,
    /// The player zoomed or pitched, either of which may change the boom's length.
    pub(super) boom_input: bool,
    pub(super) stick: DVec2,
    pub(super) mouse: DVec2,
    pub(super) zoomed: bool,
    dragged: bool,
    pub(super) tracked: bool,
    pub(super) blending: bool,
    /// The camera or its list of subjects has just changed.
    pub(super) changed: bool,
    /// Either of those.
    pub(super) in_transition: bool,
    pub(super) exempt: KindSet,
}

/// The second of `subjects`, if the first is near the mean of the rest, as a group's centre is.
fn first_member(subjects: &[DVec3]) -> Option<DVec3> {
    let (&center, members) = subjects.split_first().filter(|(_, members)| members.len() >= 2)?;
    let mean = members.iter().sum::<DVec3>() / members.len() as f64;
    let radius_m = members.iter().map(|member| member.distance(mean)).fold(0.0, f64::max);
    (center.distance(mean) < radius_m / 4.0).then_some(members[0])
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
            member: first_member(&line.subjects),
            spread: ends.map_or(DVec3::ZERO, |(first, last)| last - first),
            up: line.up.and_then(DVec3::try_normalize),
            look_locked: line.look_locked,
            look_input,
            boom_input: look.zoom != 0.0 || look.mouse.y != 0.0 || look.stick.y.abs() > 0.5,
            stick: look.stick,
            mouse: look.mouse,
            zoomed: look.zoom != 0.0,
            dragged: line.dragged,
            tracked: line.tracked,
            blending: line.blending,
            changed,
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

    /// The depth at which the camera's movement is converted to pixels.
    pub(super) fn depth_m(&self) -> f64 {
        self.boom_m().map_or(ASSUMED_DEPTH_M, |boom_m| boom_m.max(MIN_DEPTH_M))
    }

    /// How many pixels a metre covers at that depth.
    pub(super) fn px_per_m(&self) -> f64 {
        HALF_SCREEN_PX / self.half_height_m(self.depth_m())
    }

    /// The factor that makes an angle cover as much of the screen as it would through a 60° lens. It
    /// is never over 1.
    pub(super) fn lens_scale(&self) -> f64 {
        if self.ortho_height > 0.0 {
            return 1.0;
        }
        let scale = slope(self.vfov_deg) / NORMAL_LENS_SLOPE;
        if scale > 0.999 { 1.0 } else { scale }
    }

    pub(super) fn up_or_default(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }

    /// Whether the player is turning the view, or the trace shows that they might be.
    pub(super) fn has_turn_input(&self) -> bool {
        self.look_input == LookInput::Abrupt || self.stick.length() > STICK_MOVE
    }

    /// How far the view has turned left since `earlier`, unless it is too steep to have a heading.
    pub(super) fn heading_change_deg(&self, earlier: &Sample) -> Option<f64> {
        turn_deg(earlier.forward, self.forward, self.up_or_default())
    }

    /// Whether its first subject is where that of the frame before could have moved to.
    pub(super) fn has_subject_of(&self, last: &Sample) -> bool {
        let reach_m = SAME_SUBJECT_M + MAX_SUBJECT_MPS * (self.t - last.t);
        self.subject.zip(last.subject).is_some_and(|(is, was)| is.distance(was) <= reach_m)
    }
}

/// The turn to the left about `up` from one direction to another, unless either is within about 10°
/// of vertical or has no length.
pub(super) fn turn_deg(from: DVec3, to: DVec3, up: DVec3) -> Option<f64> {
    let level = |direction: DVec3| {
        let level = direction.reject_from_normalized(up);
        (level.length_squared() > 0.03 * direction.length_squared()).then_some(level)
    };
    let (from, to) = level(from).zip(level(to))?;
    Some(from.cross(to).dot(up).atan2(from.dot(to)).to_degrees())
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
