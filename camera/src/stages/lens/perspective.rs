//! From an orthographic lens to a long one, and back.

use serde::Deserialize;

use crate::cues::Name;
use crate::lens::fov_deg;
use crate::math::Ramp;
use crate::report::Fault;
use crate::stages::check::{SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `perspective`: while a state is on, turns an orthographic lens into the perspective one that
/// shows the focus at the same size. The further off the camera stands, the longer that lens is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Perspective {
    /// The state.
    pub when: Name,
    /// How long the change takes.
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
        let given_up = shot.lens.ortho_height * weight;
        if given_up > 0.0 {
            shot.lens.vfov_deg = fov_deg(shot.lens.slope() + given_up / 2.0 / depth);
            shot.lens.ortho_height -= given_up;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.ramp = Ramp::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, seconds: SECONDS);
        Ok(())
    }
}
