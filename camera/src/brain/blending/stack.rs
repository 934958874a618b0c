//! The stack of blends in progress, which is how an interrupted blend stays smooth.
//!
//! Each blend goes from the result of everything under it to its own camera. If A → B is interrupted
//! by a change to C, the shot is `blend(blend(A, B), C)`. A → B keeps running, and so do A and B, so
//! the position and the velocity are both continuous. When a blend finishes, it and everything under
//! it are replaced by its camera.
//!
//! A change back to A pushes nothing: A → B runs backward along the same path.

use glam::DVec3;

use super::BlendContext;
use super::walls::{BlendPath, probe_for};
use crate::brain::pipeline::{BlendHints, ControlSource, Winding, interpolate};
use crate::cues::{Clock, Name};
use crate::math::{BlendCurve, Easing, smoothstep};
use crate::report::Fault;
use crate::stages::{FrameContext, FrameReport, Shot};

/// With more blends than this at once, the older ones are frozen.
const MAX_BLENDS: usize = 8;
/// Makes a blend of a whole number of frames end on that frame, whatever the rounding.
const PROGRESS_EPSILON: f64 = 1e-9;
/// A blend that a wall has pushed off its path may run this much longer, to return to it.
const MAX_OVERTIME_S: f64 = 0.5;

/// The shot under the oldest blend.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "boxing the shot would allocate in play")]
pub(super) enum Base {
    Camera(usize),
    Frozen(Shot),
}

/// A shot, and how far it is faded to black, from 0 to 1.
pub(super) struct FadedShot {
    pub(super) shot: Shot,
    pub(super) fade: f64,
}

#[derive(Clone, Debug)]
pub(super) struct BlendStack {
    base: Base,
    /// Oldest first.
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// The camera that it blends to.
    camera: usize,
    blend: ActiveBlend,
}

impl BlendStack {
    pub(super) fn new() -> Self {
        Self { base: Base::Camera(0), entries: Vec::with_capacity(MAX_BLENDS) }
    }

    /// The same stack in another rig, if that has all of its cameras.
    pub(super) fn reindexed(&self, new_index: &impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let mut stack = Self::new();
        stack.base = match self.base {
            Base::Camera(camera) => Base::Camera(new_index(camera)?),
            frozen @ Base::Frozen(_) => frozen,
        };
        for entry in &self.entries {
            stack.entries.push(Entry { camera: new_index(entry.camera)?, ..entry.clone() });
        }
        Some(stack)
    }

    pub(super) fn clear(&mut self, base: Base) {
        self.base = base;
        self.entries.clear();
    }

    /// Starts a blend to `camera`. `on_screen` is the last frame's shot.
    pub(super) fn push(&mut self, camera: usize, blend: ActiveBlend, on_screen: &Shot) {
        if self.entries.len() == MAX_BLENDS {
            self.clear(Base::Frozen(*on_screen));
        }
        self.entries.push(Entry { camera, blend });
    }

    /// The progress of the newest blend toward the live camera, from 0 to 1.
    pub(super) fn progress(&self) -> Option<f64> {
        let blend = &self.entries.last()?.blend;
        Some(if blend.reversed { 1.0 - blend.progress } else { blend.progress })
    }

    /// Reverses the newest blend if that leads to `camera`, and returns whether it did.
    pub(super) fn try_reverse_to(&mut self, camera: usize) -> bool {
        let Some((newest, older)) = self.entries.split_last_mut() else { return false };
        let source = match (older.last(), self.base) {
            (Some(entry), _) => (!entry.blend.reversed).then_some(entry.camera),
            (None, Base::Camera(base)) => Some(base),
            (None, Base::Frozen(_)) => None,
        };
        let other_end = if newest.blend.reversed { Some(newest.camera) } else { source };
        let reverses = other_end == Some(camera);
        if reverses {
            newest.blend.reversed = !newest.blend.reversed;
        }
        reverses
    }

    /// Advances the blends, steps their cameras, and blends the shots from the bottom up. `live` has
    /// already stepped.
    pub(super) fn evaluate(&mut self, live: usize, cx: &mut BlendContext<'_>) -> FadedShot {
        let passed_black = self.advance(cx.frame);
        let one_shot = cx.is_one_shot();
        // Look input turns every camera in the stack, or the blend would seem to resist it.
        let source = ControlSource::Copied(cx.cameras.get(live).control_turn);
        let shot = match self.base {
            Base::Camera(camera) => *cx.cameras.step(camera, source, cx.frame, cx.report).shot,
            Base::Frozen(shot) => Shot { cut: false, ..shot },
        };
        let mut result = FadedShot { shot, fade: 0.0 };
        for Entry { camera, blend } in &mut self.entries {
            let to = *cx.cameras.step(*camera, source, cx.frame, cx.report).shot;
            let name = &cx.cameras.rig.cameras()[live].name;
            if blend.apply(&mut result, &to, one_shot, name, cx.frame, cx.report).is_err() {
                let is_on_boom = matches!(blend.path, BlendPath::OnBoom(_));
                self.clear(Base::Camera(live));
                result.shot = Shot { cut: true, ..*cx.cameras.get(live).shot };
                result.shot.status.forced_cut = is_on_boom;
                return result;
            }
        }
        if passed_black {
            result.fade = 1.0;
            result.shot.cut = true;
        }
        result
    }

    /// Advances every blend, and removes those that have finished. Returns whether a fade passed its
    /// midpoint, where it cuts.
    fn advance(&mut self, frame: &FrameContext<'_>) -> bool {
        let mut passed_black = false;
        for Entry { blend, .. } in &mut self.entries {
            let was_in_first_half = blend.progress < 0.5;
            blend.advance(frame);
            passed_black |= blend.fades && was_in_first_half != (blend.progress < 0.5);
        }
        self.entries
            .retain(|Entry { blend, .. }| !blend.reversed || blend.progress > PROGRESS_EPSILON);
        if let Some(finished) = self.entries.iter().rposition(|entry| entry.blend.is_finished()) {
            self.base = Base::Camera(self.entries[finished].camera);
            self.entries.drain(..=finished);
        }
        passed_black
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        if let Base::Frozen(shot) = &mut self.base {
            shot.shift(by);
        }
        for entry in &mut self.entries {
            entry.blend.path.shift(by);
        }
    }
}

/// One blend in progress.
#[derive(Clone, Debug)]
pub(super) struct ActiveBlend {
    pub(super) curve: BlendCurve,
    pub(super) path: BlendPath,
    /// It fades to black and back instead of moving.
    pub(super) fades: bool,
    pub(super) clock: Clock,
    /// The part of its first frame that passes before it starts.
    pub(super) start_delay_s: f64,
    /// From 0 at the outgoing shot to 1 at the incoming one, before the curve.
    pub(super) progress: f64,
    seconds: f64,
    /// How long it has run past its end.
    overtime_s: f64,
    hints: BlendHints,
    /// It is running backward, toward 0.
    reversed: bool,
    winding: Winding,
}

/// A blend has run into a wall, and must be replaced by a cut.
pub(super) struct HitWall;

impl ActiveBlend {
    pub(super) fn new(seconds: f64, clock: Clock, hints: BlendHints, path: BlendPath) -> Self {
        Self {
            curve: Easing::EaseInOutSine.into(),
            path,
            fades: false,
            clock,
            start_delay_s: 0.0,
            progress: 0.0,
            seconds,
            overtime_s: 0.0,
            hints,
            reversed: false,
            winding: Winding::default(),
        }
    }

    pub(super) fn advance(&mut self, frame: &FrameContext<'_>) {
        let mut dt = (frame.dt(self.clock) - std::mem::take(&mut self.start_delay_s)).max(0.0);
        if let BlendPath::Searching(search) = &mut self.path {
            let Some(result) = search.advance(frame.world, dt) else { return };
            let ends = search.ends;
            self.path = result.detour.map_or(BlendPath::Blocked, BlendPath::Detour);
            self.seconds = self.seconds.max(self.path.min_seconds_between(ends));
            dt = result.spare_s;
        }
        self.progress += if self.reversed { -dt } else { dt } / self.seconds;
        self.overtime_s = (self.overtime_s + (self.progress - 1.0) * self.seconds).max(0.0);
        self.progress = self.progress.min(1.0);
    }

    pub(super) fn is_finished(&self) -> bool {
        let is_returning = self.path.is_displaced() && self.overtime_s < MAX_OVERTIME_S;
        self.progress >= 1.0 - PROGRESS_EPSILON && !is_returning
    }

    /// Blends `result` toward `to`, keeping it out of walls. Faults are reported against `camera`.
    pub(super) fn apply(
        &mut self,
        result: &mut FadedShot,
        to: &Shot,
        one_shot: bool,
        camera: &Name,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> Result<(), HitWall> {
        let FadedShot { shot, fade } = result;
        // This is 0 at both ends of the blend, and 1 at its midpoint.
        let triangle = 1.0 - (2.0 * self.progress - 1.0).abs();
        if self.fades {
            *fade = fade.max(smoothstep(0.0, 1.0, triangle));
            if self.progress >= 0.5 {
                *shot = *to;
            }
            return Ok(());
        }

        let ends = [shot.pose.position, to.pose.position];
        let weight = self.curve.apply(self.progress);
        *shot = interpolate(shot, to, weight, self.hints, &mut self.winding, frame);
        let probe = probe_for(shot, frame);
        if matches!(self.path, BlendPath::Blocked) {
            report.add_fault(camera, Fault::NoRoute);
            *fade = fade.max(smoothstep(0.0, 0.3, triangle));
        } else if !self.path.constrain(shot, ends, weight, frame.dt(self.clock), frame) {
            // One-shot mode may not cut, so it slides along the wall from the last frame's position.
            let last = frame.previous.filter(|_| one_shot).ok_or(HitWall)?;
            // The probe may have grown with the lens since then.
            let start = probe.depenetrate(last.position).unwrap_or(last.position);
            shot.pose.position = probe.slide(start, shot.pose.position);
        }
        // In one-shot mode, fade to black while the blend passes through geometry.
        if !probe.fits(shot.pose.position) {
            *fade = 1.0;
        }
        Ok(())
    }
}
