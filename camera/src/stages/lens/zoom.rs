//! A zoom lens on the wheel.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `zoom`: the wheel changes the focal length. The f-number stays, so a longer lens blurs more.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Zoom {
    /// The least and greatest focal length, as multiples of the camera's own.
    pub range: [f64; 2],
    /// Each wheel step multiplies the focal length by this.
    pub step: f64,
    /// How long a step takes.
    pub damping_s: f64,
    /// The logarithm of the multiple that the player has chosen.
    #[serde(skip)]
    chosen: f64,
    #[serde(skip)]
    zoom: Damper<f64>,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { range: [0.5, 8.0], step: 1.12, damping_s: 0.4, chosen: 0.0, zoom: Damper::default() }
    }
}

impl Stage for Zoom {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let [least, most] = self.range.map(f64::ln);
        self.chosen = (self.chosen + cx.look().zoom * self.step.ln()).clamp(least, most);
        let damping = Response::Spring.over(self.damping_s);
        let multiple = self.zoom.approach(self.chosen, damping, cx.dt).exp();
        shot.lens = shot.lens.scaled(multiple.recip());
        shot.lens.aperture *= multiple;
        Ok(())
    }

    fn reset(&mut self) {
        (self.chosen, self.zoom) = Default::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, range, step: POSITIVE; damping_s: SECONDS);
        Ok(())
    }
}
