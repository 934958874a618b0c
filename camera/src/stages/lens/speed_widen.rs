//! Widens the field of view with speed, which increases the sense of speed.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{LENGTH, PITCH, SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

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
}

impl Default for SpeedWiden {
    fn default() -> Self {
        Self { speed: [5.0, 45.0], by_deg: 12.0, damping_s: 1.0 }
    }
}

impl Stage for SpeedWiden {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.lens.widen(self.by_deg * cx.weight() * cx.comfort().fov_effects);
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::Speed).smoothstep(self.speed).trailing(self.damping_s))
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(speed: LENGTH; by_deg: PITCH; damping_s: SECONDS);
}
