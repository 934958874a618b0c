//! A smooth change from an orthographic projection to a perspective one, and back.
//!
//! The lens trades orthographic height for field of view, so the view's height at the focus stays
//! constant.

use serde::Deserialize;

use crate::cues::Condition;
use crate::lens::fov_deg;
use crate::report::Fault;
use crate::stages::check::{SECONDS, numbers};
use crate::stages::{Context, Driven, Input, Shot, Stage};

/// `perspective`: while a state is on, turns an orthographic lens into the perspective one that
/// shows the focus at the same size. The further away the camera is, the narrower that lens is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Perspective {
    /// The state or condition that turns it on.
    pub when: Condition,
    /// How long the change takes. Too low and the scene seems to warp; too high goes unnoticed.
    pub seconds: f64,
}

impl Default for Perspective {
    fn default() -> Self {
        Self { when: "long_lens".into(), seconds: 1.0 }
    }
}

impl Stage for Perspective {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let depth = shot.focus_depth()?;
        let converted = shot.lens.ortho_height * cx.weight();
        if converted > 0.0 {
            shot.lens.vfov_deg = fov_deg(shot.lens.slope() + converted / 2.0 / depth);
            shot.lens.ortho_height -= converted;
        }
        Ok(())
    }

    fn weight(&self) -> Option<Driven> {
        Some(Driven::new(Input::State(self.when.clone())).ramped(self.seconds, self.seconds))
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(seconds: SECONDS);
}
