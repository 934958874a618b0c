//! A camera on a tripod.

use glam::DVec3;
use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `fixed`: stays in one place.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fixed {
    /// Where, in the world.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub position: DVec3,
}

impl Fixed {
    /// At `position`.
    pub fn at(position: DVec3) -> Self {
        Self { position }
    }
}

impl Stage for Fixed {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.pose.position = cx.authored(self.position);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, position: COORDINATE);
        Ok(())
    }
}
