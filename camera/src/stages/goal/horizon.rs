//! Horizon lock for a camera on a vehicle that rolls and pitches.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Angles, Ramp, smoothstep};
use crate::report::Fault;
use crate::stages::check::{FRACTION, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// The cosine of the largest tilt at which the lock has its full effect: 60°.
const FULL_LOCK_COS: f64 = 0.5;

/// `horizon`: removes roll and pitch from the goal's rotation. It fades out between 60° and 90°
/// from upright, where it would otherwise flip the view.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Horizon {
    /// The fraction of the roll to remove. Too low can cause motion sickness; at 1 the player
    /// cannot feel banking.
    pub roll: f64,
    /// The fraction of the pitch to remove. Too low and bumps nod the view; too high and the road
    /// leaves the screen on hills.
    pub pitch: f64,
    /// The state that turns it on. With none, it is always on.
    pub when: Option<Name>,
    /// How long it takes to turn on and off. Too low snaps the horizon; too high and the switch
    /// seems not to work.
    pub seconds: f64,
    #[serde(skip)]
    ramp: Ramp,
}

impl Default for Horizon {
    fn default() -> Self {
        Self { roll: 1.0, pitch: 0.0, when: None, seconds: 0.5, ramp: Ramp::default() }
    }
}

impl Stage for Horizon {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let rotation = cx.up_frame().conjugate() * shot.goal()?.rotation;
        let on = self.when.as_ref().is_none_or(|state| cx.cues().state(state));
        let upright = smoothstep(0.0, FULL_LOCK_COS, (rotation * DVec3::Y).y);
        let weight = self.ramp.step(on, self.seconds, cx.dt) * upright;
        if weight > 0.0 {
            let (mut angles, roll_deg) = Angles::with_roll(rotation);
            angles.pitch_deg *= 1.0 - self.pitch * weight;
            shot.turn_goal(
                rotation.inverse() * angles.rolled(roll_deg * (1.0 - self.roll * weight)),
            );
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.ramp = Ramp::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.ramp = old.ramp;
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, roll, pitch: FRACTION; seconds: SECONDS);
        Ok(())
    }
}
