//! A constant camera rotation.

use serde::Deserialize;

use crate::math::Angles;
use crate::report::Fault;
use crate::stages::check::{ANGLE, numbers};
use crate::stages::{Context, Shot, Stage};

/// `fixed`: always faces the same direction.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fixed {
    /// The yaw: 0 faces −Z, and positive turns left.
    pub yaw_deg: f64,
    /// The pitch: positive looks up, and −90 looks straight down.
    pub pitch_deg: f64,
}

impl Stage for Fixed {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.pose.rotation = cx.rotation(Angles::new(self.yaw_deg, self.pitch_deg));
        shot.heading = None;
        Ok(())
    }

    numbers!(yaw_deg, pitch_deg: ANGLE);
}
