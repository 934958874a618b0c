//! A zoom lens on the mouse wheel. It works in logarithms, so every step looks the same size.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{POSITIVE, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `zoom`: the wheel changes the focal length. The f-number stays the same, so a longer lens blurs
/// more.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Zoom {
    /// The minimum and maximum focal length, as multiples of the camera's own. Too low a minimum
    /// distorts; too high a maximum is hard to aim.
    pub range: [f64; 2],
    /// Each wheel step multiplies the focal length by this. Too near 1 needs a lot of scrolling;
    /// too high makes framing coarse.
    pub step: f64,
    /// How long a step takes. Too low looks like a cut; too high feels sluggish.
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
        let [min, max] = self.range.map(f64::ln);
        self.chosen = (self.chosen + cx.look().zoom * self.step.ln()).clamp(min, max);
        let damping = Response::Spring.over(self.damping_s);
        let multiple = self.zoom.approach(self.chosen, damping, cx.real_dt()).exp();
        shot.lens = shot.lens.scaled(multiple.recip());
        shot.lens.aperture *= multiple;
        Ok(())
    }

    fn reset(&mut self) {
        self.chosen = 0.0;
        self.zoom = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.chosen = old.chosen;
        self.zoom = old.zoom;
    }

    fn runs_on_real_time(&self) -> bool {
        true
    }

    numbers!(range, step: POSITIVE; damping_s: SECONDS);
}
