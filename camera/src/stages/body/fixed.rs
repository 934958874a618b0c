//! A static camera position.

use glam::DVec3;
use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{COORDINATE, numbers};
use crate::stages::{Context, Shot, Stage};

/// `fixed`: stays at one position.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fixed {
    /// The world position. Too near the action needs fast pans; too far and the subject is small.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub position: DVec3,
}

impl Fixed {
    /// A body at `position`.
    pub fn at(position: DVec3) -> Self {
        Self { position }
    }
}

impl Stage for Fixed {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.pose.position = cx.authored(self.position);
        Ok(())
    }

    numbers!(position: COORDINATE);
}
