//! Aiming down the sights.

use glam::FloatExt;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::Ramp;
use crate::report::Fault;
use crate::stages::check::{AMOUNT, FRACTION, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `sights`: while a state is on, magnifies the picture, slows the look to match, and steadies the
/// hands. It is one weight, not a second camera, so letting go half way simply turns it back.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sights {
    /// The state.
    pub when: Name,
    /// How many times larger things appear.
    pub zoom: f64,
    /// How long the sights take to come up.
    pub in_s: f64,
    /// How long they take to go down.
    pub out_s: f64,
    /// Scales the look speed further. At 1, the same input moves the middle of the picture as far
    /// across the screen as it does without them.
    pub sensitivity: f64,
    /// The part of the sway and the bob that they take away.
    pub steady: f64,
    #[serde(skip)]
    ramp: Ramp,
}

impl Default for Sights {
    fn default() -> Self {
        Self {
            when: "aim".into(),
            zoom: 1.4,
            in_s: 0.18,
            out_s: 0.15,
            sensitivity: 1.0,
            steady: 0.7,
            ramp: Ramp::default(),
        }
    }
}

impl Stage for Sights {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let on = cx.cues().state(&self.when);
        let weight = self.ramp.step(on, if on { self.in_s } else { self.out_s }, cx.dt);
        if weight > 0.0 {
            // Equal ratios look like equal steps, so the weight is the zoom's exponent.
            let width = self.zoom.powf(-weight);
            let (speed, unsteady) =
                (width * 1.0.lerp(self.sensitivity, weight), 1.0 - self.steady * weight);
            (shot.lens, shot.display.sights) =
                (shot.lens.scaled(width), shot.display.sights.max(weight));
            shot.steering.mouse_scale *= speed;
            shot.steering.stick_scale *= speed;
            shot.amounts.sway *= unsteady;
            shot.amounts.bob *= unsteady;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.ramp = Ramp::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, zoom: 1.0..=100.0; in_s, out_s: SECONDS; sensitivity: AMOUNT; steady: FRACTION);
        Ok(())
    }
}
