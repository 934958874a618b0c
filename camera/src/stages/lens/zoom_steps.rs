//! A few authored framings on the wheel.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `zoom_steps`: the wheel steps through a list of picture sizes, and the camera rests only on
/// those. It starts on the one nearest to 1, and keeps the player's choice while it is not live.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ZoomSteps {
    /// How much each step shows, as multiples of the camera's own picture, the closest first.
    pub scales: Vec<f64>,
    /// How long a step takes.
    pub damping_s: f64,
    /// The place in the list. A touchpad sends parts of steps, which add up here.
    #[serde(skip)]
    chosen: Option<f64>,
    /// The logarithm of the scale, so that each step looks as quick as the last.
    #[serde(skip)]
    zoom: Damper<f64>,
}

impl Default for ZoomSteps {
    fn default() -> Self {
        let scales = vec![0.65, 0.8, 1.0, 1.25, 1.5];
        Self { scales, damping_s: 0.5, chosen: None, zoom: Damper::default() }
    }
}

impl ZoomSteps {
    fn plainest(&self) -> f64 {
        let from_plain = self.scales.iter().map(|scale| scale.ln().abs()).enumerate();
        from_plain.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(index, _)| index as f64)
    }
}

impl Stage for ZoomSteps {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(last) = self.scales.len().checked_sub(1) else { return Ok(()) };
        let chosen = self.chosen.unwrap_or_else(|| self.plainest()) - cx.look().zoom;
        let chosen = *self.chosen.insert(chosen.clamp(0.0, last as f64));
        let wanted = self.scales[chosen.round() as usize].ln();
        let zoom = self.zoom.approach(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.lens = shot.lens.scaled(zoom.exp());
        Ok(())
    }

    fn reset(&mut self) {
        self.zoom = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, scales: 0.01..=100.0; damping_s: SECONDS);
        Invalid::unless(!self.scales.is_empty(), "scales", "must list at least one")?;
        Invalid::unless(self.scales.is_sorted(), "scales", "must give the closest first")
    }
}
