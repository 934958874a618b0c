//! Hides the jump when a rig is swapped during play, by inertialization.
//!
//! In the first frame after a swap, both rigs run. The difference between their poses is stored as
//! an offset from the new one, and is blended out. Since only the difference is blended, following
//! and look input gain no lag, and swapping in an identical rig changes nothing.
//!
//! A further swap adds its own difference to what is left, and does not ease in again. So a slider
//! that swaps the rig on every frame moves the camera steadily.

use super::Blended;
use super::stack::{ActiveBlend, FadedShot};
use super::walls::BlendPath;
use crate::brain::pipeline::BlendHints;
use crate::cues::Clock;
use crate::lens::Lens;
use crate::math::{Easing, Pose};
use crate::stages::{Display, FrameContext, FrameReport, Shot};

const TRANSITION_S: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(in crate::brain) struct RigTransition {
    offset: Option<Offset>,
    /// The last frame's result.
    shot: Shot,
}

/// What was on screen at the swap, and the blend away from it.
#[derive(Clone, Debug)]
struct Offset {
    /// In the local space of the new rig's pose.
    pose: Pose,
    lens: Lens,
    display: Display,
    blend: ActiveBlend,
}

impl RigTransition {
    pub(in crate::brain) fn progress(&self) -> Option<f64> {
        self.offset.as_ref().map(|offset| offset.blend.progress)
    }

    pub(in crate::brain) fn cancel(&mut self) {
        self.offset = None;
    }

    /// Adds what is left of the offset to `blended`. In the first frame after a swap, `old` is the
    /// shot that the previous rig gives for this frame.
    #[cold]
    pub(in crate::brain) fn apply<'a>(
        &'a mut self,
        old: Option<Shot>,
        blended: &mut Blended<'a>,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let mut new = *blended.shot;
        if let Some(old) = old.filter(|old| !old.cut) {
            // A camera that the previous rig lacked starts with a cut, which this blend replaces.
            new.cut = false;
            if old.pose != new.pose || old.lens != new.lens {
                let on_screen = self.step(&old, blended, frame, &mut FrameReport::default()).shot;
                new.cut = !self.start(&on_screen, &new, blended, frame);
            }
        }
        let result = self.step(&new, blended, frame, report);
        self.shot = result.shot;
        blended.is_blending |= self.offset.is_some();
        blended.fade = blended.fade.max(result.fade);
        blended.shot = &self.shot;
    }

    /// Starts to blend out the difference between two shots. Returns false if a wall prevents it.
    fn start(
        &mut self,
        from: &Shot,
        to: &Shot,
        blended: &Blended<'_>,
        frame: &FrameContext<'_>,
    ) -> bool {
        let one_shot = blended.one_shot.is_on(frame.cues);
        let path = BlendPath::plan(from, to, BlendHints::NONE, true, one_shot, frame);
        // An ease-out of half the length is the second half of the ease-in-out.
        let (curve, seconds) = match self.offset {
            None => (Easing::EaseInOutSine, TRANSITION_S),
            Some(_) => (Easing::EaseOutSine, TRANSITION_S / 2.0),
        };
        let seconds = seconds.max(path.min_seconds(from, to));
        let mut blend = ActiveBlend::new(seconds, Clock::Real, BlendHints::NONE, path);
        blend.curve = curve.into();
        // `from` already belongs to this frame, so the blend starts to move in the next one.
        blend.start_delay_s = frame.real_dt;
        let pose = Pose::new(
            to.pose.to_local(from.pose.position),
            to.pose.rotation.conjugate() * from.pose.rotation,
        );
        self.offset = Some(Offset { pose, lens: from.lens, display: from.display, blend });
        one_shot || !matches!(path, BlendPath::Blocked)
    }

    /// Advances the blend, and returns `to` with the remaining offset added. A cut ends it.
    fn step(
        &mut self,
        to: &Shot,
        blended: &Blended<'_>,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> FadedShot {
        let mut result = FadedShot { shot: *to, fade: 0.0 };
        let Some(Offset { pose, lens, display, blend }) = &mut self.offset else { return result };
        blend.advance(frame);
        if to.cut || blend.is_finished() {
            self.cancel();
            return result;
        }
        let pose = Pose::new(to.pose.to_world(pose.position), to.pose.rotation * pose.rotation);
        result.shot = Shot { pose, lens: *lens, display: *display, ..*to };
        let one_shot = blended.one_shot.is_on(frame.cues);
        if blend.apply(&mut result, to, one_shot, &blended.camera.name, frame, report).is_err() {
            self.cancel();
            result.shot = Shot { cut: true, ..*to };
        }
        result
    }
}
