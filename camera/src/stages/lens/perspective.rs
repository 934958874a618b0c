//! A smooth change from an orthographic projection to a perspective one, and back.
//!
//! The lens trades orthographic height for field of view, so the view's height at the focus stays
//! constant.

use serde::Deserialize;

use crate::cues::Name;
use crate::lens::fov_deg;
use crate::math::Ramp;
use crate::report::Fault;
use crate::stages::check::{SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `perspective`: while a state is on, turns an orthographic lens into the perspective one that
/// shows the focus at the same size. The further away the camera is, the narrower that lens is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Perspective {
    /// The state that turns it on.
    pub when: Name,
    /// How long the change takes. Too low and the scene seems to warp; too high goes unnoticed.
    pub seconds: f64,
    #[serde(skip)]
    ramp: Ramp,
}

impl Default for Perspective {
    fn default() -> Self {
        Self { when: "long_lens".into(), seconds: 1.0, ramp: Ramp::default() }
    }
}

impl Stage for Perspective {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let depth = shot.focus_depth()?;
        let weight = self.ramp.step(cx.cues().state(&self.when), self.seconds, cx.dt);
        let converted = shot.lens.ortho_height * weight;
        if converted > 0.0 {
            shot.lens.vfov_deg = fov_deg(shot.lens.slope() + converted / 2.0 / depth);
            shot.lens.ortho_height -= converted;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.ramp = Ramp::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.ramp = old.ramp;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, seconds: SECONDS);
        Ok(())
    }
}
