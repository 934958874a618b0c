//! A 3D confiner: keeps the camera's position inside a zone.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `confine_volume`: moves the camera to the nearest point of a zone's boxes.
#[doc(alias("Confiner3D"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConfineVolume {
    /// The zone. Until the game publishes it, the camera is unconfined.
    pub zone: Name,
    /// The gap to keep from a box's faces. Boxes that join must overlap by twice this. Too low and
    /// the near plane can cross a wall; too high and the camera jumps between boxes.
    pub margin: f64,
}

impl Default for ConfineVolume {
    fn default() -> Self {
        Self { zone: "level".into(), margin: 0.0 }
    }
}

impl Stage for ConfineVolume {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let wanted = shot.pose.position;
        let inside = cx.cues().zone(&self.zone).iter().map(|cuboid| {
            cx.draw(Shape::Cuboid(*cuboid), Meaning::Guide);
            let half = (cuboid.size / 2.0 - self.margin).max(DVec3::ZERO);
            let local = cuboid.pose().to_local(wanted);
            wanted + cuboid.rotation * (local.clamp(-half, half) - local)
        });
        let nearest = inside.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
        shot.pose.position = nearest.unwrap_or(wanted);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, margin: LENGTH);
        Ok(())
    }
}
