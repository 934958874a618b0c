//! Keeping the focus in the middle of the picture.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Angles, Damper, Pose, ReferenceFrame, Response, level_rotation};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A focus nearer than this is in no direction.
const COINCIDENT: f64 = 1e-6;

/// `look_at`: faces the focus, with a level horizon.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookAt {
    /// Moves the point that is looked at, along the world's axes.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// How long it takes to catch up.
    pub damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    /// The last undamped rotation, measured from the game's up.
    #[serde(skip)]
    last: DQuat,
    /// Yaw and pitch are damped, and not the rotation, so that the horizon cannot roll.
    #[serde(skip)]
    turn: Damper<Angles>,
}

impl LookAt {
    #[inline(never)]
    fn aim(&mut self, shot: &mut Shot, cx: &Context<'_>) -> Result<(), Fault> {
        let focus = shot.focus()? + cx.up_frame() * self.offset;
        let direction = cx.to_up_frame(focus - shot.pose.position);
        self.last = level_rotation(direction).unwrap_or_else(|| self.degenerate(direction));
        shot.focus = Some(focus);
        shot.pose.rotation =
            if self.damping_s > 0.0 { self.damped(cx) } else { cx.up_frame() * self.last };
        Ok(())
    }

    fn damped(&mut self, cx: &Context<'_>) -> DQuat {
        let before = self.turn.value() - self.turn.gap();
        let wanted = Angles::with_roll(self.last).0.nearest_to(before);
        cx.rotation(self.turn.follow(wanted, cx.smoothing(self.response, self.damping_s), cx.dt))
    }

    /// Straight up or down there is no yaw to find, and at the camera no pitch either: they hold.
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
        // Written apart, so that the commonest case stays in registers and turns by nothing.
        if matches!(cx.up_frame(), ReferenceFrame::World) && self.damping_s == 0.0 {
            let focus = shot.focus()? + self.offset;
            if let Some(rotation) = level_rotation(focus - shot.pose.position) {
                (self.last, shot.pose.rotation, shot.focus) = (rotation, rotation, Some(focus));
                return Ok(());
            }
        }
        self.aim(shot, cx)
    }

    fn reset(&mut self) {
        (self.last, self.turn) = Default::default();
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(focus) = shot.focus else { return };
        let wanted = cx.angles_toward(focus + cx.up_frame() * self.offset - shot.pose.position);
        self.turn = Damper::at(cx.angles_toward(pose.forward()).nearest_to(wanted));
        self.turn.retarget(wanted);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE; damping_s: SECONDS);
        Ok(())
    }
}
