//! Look-at: keeps the focus at the centre of the screen.
//!
//! Damping acts on yaw and pitch instead of on the rotation, so the horizon never rolls.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Angles, Damper, Pose, ReferenceFrame, Response, look_rotation};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// A focus nearer than this has no direction.
const COINCIDENT: f64 = 1e-6;

/// `look_at`: faces the focus, with no roll.
#[doc(alias("HardLookAt"))]
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookAt {
    /// An offset of the point to look at, on the world's axes. Too low shows mostly ground; too
    /// high and the subject leaves the bottom of the screen.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// How long it takes to catch up. At 0 the subject is pinned, and its every bump shakes the
    /// world; too high and it leaves the screen.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    /// The last undamped rotation, in the up frame.
    #[serde(skip)]
    last: DQuat,
    #[serde(skip)]
    turn: Damper<Angles>,
}

impl LookAt {
    #[inline(never)]
    fn aim(&mut self, shot: &mut Shot, cx: &Context<'_>) -> Result<(), Fault> {
        let focus = shot.focus()? + cx.up_frame() * self.offset;
        let direction = cx.to_up_frame(focus - shot.pose.position);
        self.last = look_rotation(direction).unwrap_or_else(|| self.degenerate(direction));
        shot.focus = Some(focus);
        if shot.cut {
            // The body has jumped, so the old angles point away from the focus.
            self.turn = Damper::default();
        }
        shot.pose.rotation =
            if self.damping_s > 0.0 { self.damped(cx) } else { cx.up_frame() * self.last };
        Ok(())
    }

    fn damped(&mut self, cx: &Context<'_>) -> DQuat {
        let before = self.turn.value() - self.turn.gap();
        let wanted = Angles::with_roll(self.last).0.nearest_to(before);
        cx.rotation(self.turn.follow(wanted, cx.smoothing(self.response, self.damping_s), cx.dt))
    }

    /// Keeps the last yaw when the focus is straight above or below, and the whole last rotation
    /// when the focus is at the camera.
    #[cold]
    fn degenerate(&self, direction: DVec3) -> DQuat {
        if direction.length() < COINCIDENT {
            return self.last;
        }
        let yaw_deg = Angles::with_roll(self.last).0.yaw_deg;
        Angles::new(yaw_deg, 90.0_f64.copysign(direction.y)).rotation()
    }
}

impl Stage for LookAt {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // A separate fast path, so that the most common case stays in registers and skips the up
        // frame.
        if matches!(cx.up_frame(), ReferenceFrame::World) && self.damping_s == 0.0 {
            let focus = shot.focus()? + self.offset;
            if let Some(rotation) = look_rotation(focus - shot.pose.position) {
                self.last = rotation;
                shot.pose.rotation = rotation;
                shot.focus = Some(focus);
                return Ok(());
            }
        }
        self.aim(shot, cx)
    }

    fn reset(&mut self) {
        self.last = DQuat::IDENTITY;
        self.turn = Damper::default();
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(focus) = shot.focus else { return };
        let wanted = cx.angles_toward(focus + cx.up_frame() * self.offset - shot.pose.position);
        self.turn = Damper::at(cx.angles_toward(pose.forward()).nearest_to(wanted));
        self.turn.retarget(wanted);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.last = old.last;
        // With no damping, the old stage did not keep its damper up to date.
        if old.damping_s > 0.0 {
            self.turn = old.turn;
        }
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(offset: COORDINATE; damping_s: SECONDS);
}
