//! Widens the field of view with speed, which increases the sense of speed.

use serde::Deserialize;

use crate::math::{Damper, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{LENGTH, PITCH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `speed_widen`: widens the lens as the goal speeds up, to a limit.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpeedWiden {
    /// The speeds at which it starts widening, and stops. Too low and top speed feels like
    /// cruising; too high and it is never seen.
    pub speed: [f64; 2],
    /// The most that is added to the vertical field of view. Too low feels slow; too high shrinks
    /// the road ahead, and can cause motion sickness.
    pub by_deg: f64,
    /// How long the lens takes to follow. Too low and a crash snaps it back; too high and it no
    /// longer shows acceleration.
    pub damping_s: f64,
    #[serde(skip)]
    weight: Damper<f64>,
}

impl Default for SpeedWiden {
    fn default() -> Self {
        Self { speed: [5.0, 45.0], by_deg: 12.0, damping_s: 1.0, weight: Damper::default() }
    }
}

impl Stage for SpeedWiden {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let wanted = smoothstep(self.speed[0], self.speed[1], shot.goal()?.velocity.length());
        let weight = self.weight.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.lens.widen(self.by_deg * weight * cx.comfort().fov_effects);
        Ok(())
    }

    fn reset(&mut self) {
        self.weight = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.weight = old.weight;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, speed: LENGTH; by_deg: PITCH; damping_s: SECONDS);
        Ok(())
    }
}
