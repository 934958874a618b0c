//! Turning as the target turns.

use serde::Deserialize;

use crate::math::{Angles, Response, RotationDamper};
use crate::report::Fault;
use crate::stages::check::{ANGLE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `align`: takes the goal's whole rotation, so it follows a loop or a barrel roll.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Align {
    /// A turn to the left of where the goal faces.
    pub yaw_deg: f64,
    /// A turn up from where the goal faces.
    pub pitch_deg: f64,
    /// How long it takes to catch up.
    pub damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    #[serde(skip)]
    turn: RotationDamper,
}

impl Stage for Align {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let damping = cx.smoothing(self.response, self.damping_s);
        let rotation = self.turn.follow(shot.goal()?.rotation.normalize(), damping, cx.dt);
        shot.pose.rotation = rotation * Angles::new(self.yaw_deg, self.pitch_deg).rotation();
        Ok(())
    }

    fn reset(&mut self) {
        self.turn = RotationDamper::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, yaw_deg, pitch_deg: ANGLE; damping_s: SECONDS);
        Ok(())
    }
}
