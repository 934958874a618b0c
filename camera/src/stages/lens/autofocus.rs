//! Autofocus for depth of field.
//!
//! It damps dioptres (1 ÷ distance), because blur is linear in those. A focus pull then looks even,
//! near or far.

use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::query::Layer;
use crate::report::Fault;
use crate::stages::check::{SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `autofocus`: focuses on the shot's focus. With none, it focuses on what is at the screen's
/// centre.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Autofocus {
    /// How long a focus pull takes. Too low pops as objects pass; too high and the subject stays
    /// blurred.
    pub damping_s: f64,
    #[serde(skip)]
    dioptres: Damper<f64>,
}

impl Default for Autofocus {
    fn default() -> Self {
        Self { damping_s: 0.5, dioptres: Damper::default() }
    }
}

impl Stage for Autofocus {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let pose = shot.pose;
        let lens = shot.lens;
        let depth = shot.focus.map(|focus| -pose.to_local(focus).z).unwrap_or_else(|| {
            let far = pose.position + pose.forward() * lens.far;
            cx.world().ray(pose.position, far, Layer::Aim).map_or(lens.far, |hit| hit.distance)
        });
        let damping = Response::Spring.over(if shot.cut { 0.0 } else { self.damping_s });
        let dioptres = self.dioptres.follow(depth.max(lens.near).recip(), damping, cx.dt);
        shot.lens.focus_distance = dioptres.max(lens.far.recip()).recip();
        Ok(())
    }

    fn reset(&mut self) {
        self.dioptres = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.dioptres = old.dioptres;
    }

    numbers!(damping_s: SECONDS);
}
