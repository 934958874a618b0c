//! Keeping the horizon level on a target that is not.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Angles, Ramp, smoothstep};
use crate::report::Fault;
use crate::stages::check::{FRACTION, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// The cosine of the tilt up to which the horizon is held in full: 60°.
const HELD: f64 = 0.5;

/// `horizon`: takes roll and pitch out of the goal's rotation. It lets go between 60° and 90° from
/// upright, where holding on would flip the picture.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Horizon {
    /// The part of the roll that is taken out.
    pub roll: f64,
    /// The part of the pitch that is taken out.
    pub pitch: f64,
    /// It acts only while the game holds this state.
    pub when: Option<Name>,
    /// How long it takes to come on and to go off.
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
        let upright = smoothstep(0.0, HELD, (rotation * DVec3::Y).y);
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

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, roll, pitch: FRACTION; seconds: SECONDS);
        Ok(())
    }
}
