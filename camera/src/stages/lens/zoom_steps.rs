//! Discrete zoom levels on the mouse wheel.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::check::{SECONDS, numbers};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `zoom_steps`: the wheel steps through a list of zoom levels, and the camera rests only on those.
/// It starts on the level nearest to 1, and keeps the player's choice while it is not live.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ZoomSteps {
    /// The view's size at each level, as a multiple of the camera's own, closest first. Too close
    /// together and a step seems to do nothing; too far apart is disorienting.
    pub scales: Vec<f64>,
    /// How long a step takes. Too low looks like a cut; too high feels sluggish.
    pub damping_s: f64,
    /// The index in `scales`. A touchpad sends fractions of a step, which accumulate here.
    #[serde(skip)]
    chosen: Option<f64>,
    /// The logarithm of the scale, so that every step looks equally fast.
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
    /// The index of the level that is nearest to `wanted`, by ratio.
    fn nearest_level(&self, wanted: f64) -> f64 {
        let errors = self.scales.iter().map(|scale| (scale / wanted).ln().abs()).enumerate();
        errors.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(index, _)| index as f64)
    }
}

impl Stage for ZoomSteps {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(last) = self.scales.len().checked_sub(1) else { return Ok(()) };
        let chosen = self.chosen.unwrap_or_else(|| self.nearest_level(1.0)) - cx.look().zoom;
        let chosen = *self.chosen.insert(chosen.clamp(0.0, last as f64));
        let wanted = self.scales[chosen.round() as usize].ln();
        let zoom = self.zoom.approach(wanted, Response::Spring.over(self.damping_s), cx.real_dt());
        shot.lens = shot.lens.scaled(zoom.exp());
        Ok(())
    }

    fn reset(&mut self) {
        self.zoom = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.zoom = old.zoom;
        self.chosen = old.chosen;
        // An index means something else in a list of another length, so keep the nearest scale.
        if self.scales.len() != old.scales.len() {
            let scale = old.chosen.and_then(|index| old.scales.get(index.round() as usize));
            self.chosen = scale.map(|scale| self.nearest_level(*scale));
        }
    }

    fn runs_on_real_time(&self) -> bool {
        true
    }

    numbers!(scales: 0.01..=100.0; damping_s: SECONDS);

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(!self.scales.is_empty(), "scales", "must list at least one")?;
        Invalid::unless(self.scales.is_sorted(), "scales", "must give the closest first")
    }
}
