//! Aiming down sights (ADS).
//!
//! It is one weight instead of a second camera, so releasing the button halfway simply reverses it.

use glam::FloatExt;
use serde::Deserialize;

use crate::cues::Condition;
use crate::report::Fault;
use crate::stages::check::{AMOUNT, FRACTION, SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

/// `sights`: while a state is on, magnifies the view, slows look input to match, and reduces sway
/// and bob.
#[doc(alias("ADS"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sights {
    /// The state or condition that turns it on.
    pub when: Condition,
    /// The magnification. Too low gives no benefit; too high gives tunnel vision.
    pub zoom: f64,
    /// How long raising the sights takes. Too low pops; too high loses fights.
    pub in_s: f64,
    /// How long lowering them takes. Too low pops; too high and the player feels stuck.
    pub out_s: f64,
    /// An extra scale on the look speed. At 1, the same input moves the aim as far on screen as it
    /// does without sights. Too low cannot track a target; too high overshoots.
    pub sensitivity: f64,
    /// The fraction of the sway and the bob to remove. Too low and the sights wander; at 1 they
    /// look frozen.
    pub steady: f64,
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
        }
    }
}

impl Stage for Sights {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let weight = cx.weight();
        if weight > 0.0 {
            // Zoom is perceived as a ratio, so interpolate it geometrically.
            let width = self.zoom.powf(-weight);
            let speed = width * 1.0.lerp(self.sensitivity, weight);
            let sway_scale = 1.0 - self.steady * weight;
            shot.lens = shot.lens.scaled(width);
            shot.display.sights = shot.display.sights.max(weight);
            shot.steering.mouse_scale *= speed;
            shot.steering.stick_scale *= speed;
            shot.amounts.sway *= sway_scale;
            shot.amounts.bob *= sway_scale;
        }
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::State(self.when.clone())).ramped(self.in_s, self.out_s))
    }

    numbers!(zoom: 1.0..=100.0; in_s, out_s: SECONDS; sensitivity: AMOUNT; steady: FRACTION);
}
