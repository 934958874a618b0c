//! Rotates the camera with its target, including roll.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Angles, Response, RotationDamper, TurnSmoother};
use crate::report::Fault;
use crate::stages::check::{ANGLE, SECONDS, numbers};
use crate::stages::toolkit::ease_turn;
use crate::stages::{Context, Shot, Stage};

/// `align`: copies the goal's full rotation, so it can follow a loop or a barrel roll.
#[doc(alias("RotateWithFollowTarget"))]
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Align {
    /// A yaw offset to the left of the goal's facing. 0 looks ahead, and 180 is a rear view.
    pub yaw_deg: f64,
    /// A pitch offset up from the goal's facing. Too low shows only the ground; too high hides it.
    pub pitch_deg: f64,
    /// How long it takes to catch up. Too low passes on every vibration; too high and the view
    /// points away from a turn.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    turn: RotationDamper,
    #[serde(skip)]
    jumps: TurnSmoother,
}

impl Stage for Align {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let damping = cx.smoothing(self.response, self.damping_s);
        let wanted = ease_turn(&mut self.jumps, shot.goal()?.rotation.normalize(), cx);
        let rotation = self.turn.follow(wanted, damping, cx.dt);
        shot.pose.rotation = rotation * Angles::new(self.yaw_deg, self.pitch_deg).rotation();
        Ok(())
    }

    fn reset(&mut self) {
        self.turn = RotationDamper::default();
        self.jumps = TurnSmoother::default();
    }

    fn shift(&mut self, _by: DVec3) {
        // A warp is a cut, so a turn that comes with it needs no easing.
        self.jumps = TurnSmoother::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.turn = old.turn;
        self.jumps = old.jumps;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(yaw_deg, pitch_deg: ANGLE; damping_s: SECONDS);
}
