//! Blending: the transition from one camera to the next.
//!
//! When the live camera changes, [`BlendManager::start_transition`] looks up the rig's blend table
//! and does one of three things:
//!
//! - **Cut**, if the blend takes no time or would pass through a wall. The stack is emptied.
//! - **Reverse** the newest blend, if the change goes back to the camera that it started from.
//! - **Push** a new blend on the [`BlendStack`]. Blends that it interrupts keep running under it.
//!
//! In one-shot mode nothing cuts: a cut becomes a blend, and `walls` routes it round obstacles.

mod rig_transition;
mod stack;
mod walls;

use glam::DVec3;

pub(super) use rig_transition::RigTransition;
use stack::{ActiveBlend, Base, BlendStack};
use walls::BlendPath;

use super::pipeline::{BlendHints, CameraSet, ControlSource, VirtualCamera};
use super::selection::Selection;
use crate::cues::Clock;
use crate::math::BlendCurve;
use crate::rig::{Camera, Path, Switch};
use crate::stages::{FrameContext, FrameReport, Shot};

/// The shortest duration of the blend that replaces a cut in one-shot mode.
const ONE_SHOT_S: f64 = 1.2;
/// That blend is made longer if it would turn faster than this on average.
const ONE_SHOT_MAX_DEG_S: f64 = 80.0;
const ONE_SHOT_HINTS: BlendHints = BlendHints { path: Path::Spherical, keep_screen: true };
/// A blend between two of the player's booms is made longer if it would close on the pivot faster
/// than this, in metres a second, and faster than this many boom lengths a second.
const MAX_CLOSING_SPEED: f64 = 15.0;
const MAX_CLOSING_RATE: f64 = 2.5;
/// A blend shorter than this is a cut.
const MIN_BLEND_S: f64 = 1e-6;

/// The result of blending, for the brain's output.
pub(super) struct Blended<'a> {
    /// The shot before the rig's own limits and effects.
    pub(super) shot: &'a Shot,
    /// The live camera, which during a blend is the incoming one, and its settings.
    pub(super) live: &'a VirtualCamera,
    pub(super) camera: &'a Camera,
    /// Whether the live camera changed in this frame.
    pub(super) went_live: bool,
    pub(super) is_blending: bool,
    pub(super) one_shot: &'a Switch,
    /// From 0, clear, to 1, black.
    pub(super) fade: f64,
}

/// What blending needs from the rest of the brain in one frame.
pub(super) struct BlendContext<'a> {
    pub(super) cameras: &'a mut CameraSet,
    pub(super) frame: &'a FrameContext<'a>,
    pub(super) report: &'a mut FrameReport,
}

impl BlendContext<'_> {
    fn is_one_shot(&self) -> bool {
        self.cameras.rig.parts().one_shot.is_on(self.frame.cues)
    }

    #[inline(always)]
    fn step_live(&mut self, live: usize) -> &Shot {
        &self.cameras.step(live, ControlSource::Player, self.frame, self.report).shot
    }

    /// Plans an eased blend from `from` to a camera that has already stepped.
    fn plan_blend(
        &self,
        from: &Shot,
        camera: usize,
        seconds: f64,
        hints: BlendHints,
        shares_control: bool,
    ) -> ActiveBlend {
        let to = &self.cameras.get(camera).shot;
        let path = BlendPath::plan(from, to, hints, shares_control, self.is_one_shot(), self.frame);
        let seconds = seconds.max(path.min_seconds(from, to));
        ActiveBlend::new(seconds, self.cameras.rig.cameras()[camera].clock, hints, path)
    }

    /// Plans the blend that replaces a cut in one-shot mode.
    fn plan_one_shot_blend(&self, from: &Shot, camera: usize, shares_control: bool) -> ActiveBlend {
        let turn = from.pose.rotation.angle_between(self.cameras.get(camera).shot.pose.rotation);
        let seconds = ONE_SHOT_S.max(turn.to_degrees() / ONE_SHOT_MAX_DEG_S);
        self.plan_blend(from, camera, seconds, ONE_SHOT_HINTS, shares_control)
    }
}

#[derive(Clone, Debug)]
pub(super) struct BlendManager {
    /// The last frame's selection. It is `None` before the first frame.
    pub(super) selection: Option<Selection>,
    stack: BlendStack,
    /// The last frame's result, or `None` if that was simply the live camera's shot.
    shot: Option<Shot>,
    fade: f64,
}

impl BlendManager {
    pub(super) fn new() -> Self {
        Self { selection: None, stack: BlendStack::new(), shot: None, fade: 0.0 }
    }

    /// Continues another rig's blends. If the new rig lacks one of their cameras, they end.
    pub(super) fn inherit_state(
        &mut self,
        old: &Self,
        new_index: &impl Fn(usize) -> Option<usize>,
    ) {
        let selection = old.selection.and_then(|selection| selection.reindexed(new_index));
        if let (Some(_), Some(stack)) = (selection, old.stack.reindexed(new_index)) {
            *self = Self { selection, stack, ..*old };
        }
    }

    pub(super) fn live(&self) -> Option<usize> {
        self.selection.map(|selection| selection.live)
    }

    /// The blended shot, or `None` if it is the live camera's own.
    pub(super) fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref()
    }

    pub(super) fn fade(&self) -> f64 {
        self.fade
    }

    /// The progress of the newest blend toward the live camera, from 0 to 1.
    pub(super) fn progress(&self) -> Option<f64> {
        self.stack.progress()
    }

    /// Makes `next` live, steps every camera that contributes to the frame, and blends their shots.
    #[inline(always)]
    pub(super) fn update(&mut self, next: Selection, cx: &mut BlendContext<'_>) {
        if self.live() == Some(next.live) && self.progress().is_none() && !cx.is_one_shot() {
            // The common case: one camera, whose shot is used without a copy.
            cx.step_live(next.live);
            self.shot = None;
            self.fade = 0.0;
        } else {
            self.update_blends(next, cx);
        }
        self.selection = Some(next);
    }

    #[inline(never)]
    fn update_blends(&mut self, next: Selection, cx: &mut BlendContext<'_>) {
        let cut = if let Some(last) = self.selection {
            let on_screen = self.shot.unwrap_or(*cx.cameras.get(last.live).shot);
            if last.live != next.live {
                self.start_transition(last, next, on_screen, cx)
            } else {
                if cx.step_live(next.live).cut && cx.is_one_shot() {
                    self.blend_over_stage_cut(next.live, on_screen, cx);
                }
                false
            }
        } else {
            cx.step_live(next.live);
            self.cut_to(next.live)
        };
        let mut result = self.stack.evaluate(next.live, cx);
        result.shot.cut |= cut;
        self.shot = Some(result.shot);
        self.fade = result.fade;
    }

    /// Starts the transition that the blend table gives for this change of camera. `on_screen` is
    /// the last frame's shot. Returns whether the transition is a cut.
    fn start_transition(
        &mut self,
        last: Selection,
        next: Selection,
        on_screen: Shot,
        cx: &mut BlendContext<'_>,
    ) -> bool {
        let rig = cx.cameras.rig.clone();
        let (outgoing, incoming) = (last.live, next.live);
        let settings = rig.blend([outgoing, last.selected], [incoming, next.selected]);
        let one_shot = cx.is_one_shot();
        let is_instant = settings.speed.is_none() && settings.seconds < MIN_BLEND_S;
        let is_eased = !is_instant || one_shot;
        // A camera that is still part of a blend is on screen, so a change to its state would show.
        let is_on_screen = self.progress().is_some()
            && cx.cameras.ran_last_frame(incoming)
            && !rig.cameras()[incoming].standby;
        let is_changed =
            is_on_screen && next.control_restored && cx.cameras.get(incoming).is_turned();
        let reversed = is_eased && !is_changed && self.stack.try_reverse_to(incoming);
        let freezes = settings.freeze || is_changed;
        let keeps_its_view = reversed || (is_on_screen && is_eased && !freezes);

        // `inherit` passes on the control rotation if both cameras have one, and otherwise the pose.
        let shares_control = settings.inherit
            && cx.cameras.get(outgoing).takes_look_input
            && cx.cameras.get(incoming).takes_look_input;
        if settings.inherit && !next.control_restored {
            if shares_control {
                let mut control = cx.cameras.get(outgoing).control;
                if keeps_its_view {
                    control.angles = cx.cameras.get(incoming).control.angles;
                }
                cx.cameras.get_mut(incoming).control = control;
            } else if !keeps_its_view {
                cx.cameras.get_mut(incoming).pose_to_adopt = Some(on_screen.pose);
            }
        }
        let distance = cx.step_live(incoming).pose.position.distance(on_screen.pose.position);
        if reversed {
            return false;
        }

        let seconds = settings.speed.map_or(settings.seconds, |speed| distance / speed);
        let mut blend = if one_shot && (seconds < MIN_BLEND_S || settings.fade) {
            cx.plan_one_shot_blend(&on_screen, incoming, shares_control)
        } else if seconds < MIN_BLEND_S {
            return self.cut_to(incoming);
        } else {
            let hints = BlendHints::of(settings);
            let to = &cx.cameras.get(incoming).shot;
            let closing_s = min_closing_seconds(&on_screen, to, &settings.curve);
            let seconds =
                if shares_control && !settings.fade { seconds.max(closing_s) } else { seconds };
            let mut blend = cx.plan_blend(&on_screen, incoming, seconds, hints, shares_control);
            blend.curve = settings.curve.clone();
            blend.fades = settings.fade;
            blend
        };
        if matches!(blend.path, BlendPath::Blocked) && !blend.fades && !one_shot {
            return self.cut_to(incoming);
        }
        // Leaving a camera that runs during a pause must also work during that pause.
        if rig.cameras()[outgoing].clock == Clock::Real {
            blend.clock = Clock::Real;
        }
        blend.start_delay_s = next.start_delay_s;
        if freezes {
            self.stack.clear(Base::Frozen(on_screen));
        }
        self.stack.push(incoming, blend, &on_screen);
        false
    }

    fn cut_to(&mut self, live: usize) -> bool {
        self.stack.clear(Base::Camera(live));
        true
    }

    /// In one-shot mode, a cut that a stage makes becomes a blend from the last frame's shot.
    fn blend_over_stage_cut(&mut self, live: usize, on_screen: Shot, cx: &mut BlendContext<'_>) {
        cx.cameras.get_mut(live).shot.cut = false;
        self.stack.clear(Base::Frozen(on_screen));
        self.stack.push(live, cx.plan_one_shot_blend(&on_screen, live, false), &on_screen);
    }

    /// Moves every stored world position, after a warp or an origin shift.
    pub(super) fn shift(&mut self, by: DVec3) {
        self.stack.shift(by);
        if let Some(shot) = &mut self.shot {
            shot.shift(by);
        }
    }
}

/// The shortest blend in which the boom shortens without a snap.
fn min_closing_seconds(from: &Shot, to: &Shot, curve: &BlendCurve) -> f64 {
    const SAMPLES: u32 = 16;
    let length = |shot: &Shot| Some(shot.pivot?.distance(shot.pose.position));
    let Some((start, end)) = length(from).zip(length(to)) else { return 0.0 };
    let length_at =
        |sample| start + (end - start) * curve.apply(f64::from(sample) / f64::from(SAMPLES));
    let seconds = (0..SAMPLES).map(|sample| {
        let (before, after) = (length_at(sample), length_at(sample + 1));
        (before - after) * f64::from(SAMPLES) / MAX_CLOSING_SPEED.max(MAX_CLOSING_RATE * after)
    });
    seconds.fold(0.0, f64::max)
}
