//! Framing the place that the target is in, in place of the target.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::smoothstep;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `anchor`: moves the goal to the middle of whichever of a zone's boxes it is in. Near the next box
/// it is shared between the two, so there is no threshold to flicker on.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Anchor {
    /// The zone. Away from its boxes, or until the game publishes it, the goal is left alone.
    pub zone: Name,
    /// How much of the way to the middle the goal is moved, along each of the world's axes.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub pull: DVec3,
    /// How far outside a box its pull has faded to nothing.
    pub feather: f64,
}

impl Default for Anchor {
    fn default() -> Self {
        Self { zone: "anchors".into(), pull: DVec3::ONE, feather: 4.0 }
    }
}

/// The sum of offsets that each have a weight, and of those weights. Both are scaled down where
/// the weights come to more than 1, so that several pulls are no stronger than one.
pub(super) fn shared_pull(pulls: impl Iterator<Item = (DVec3, f64)>) -> (DVec3, f64) {
    let (sum, total) = (pulls.filter(|(_, weight)| *weight > 0.0))
        .fold((DVec3::ZERO, 0.0), |(sum, total), (by, weight)| (sum + by * weight, total + weight));
    (sum / total.max(1.0), total.min(1.0))
}

impl Stage for Anchor {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (at, boxes) = (shot.goal()?.position, cx.cues().zone(&self.zone));
        let pulls = boxes.iter().map(|cuboid| {
            cx.draw(Shape::Cuboid(*cuboid), Meaning::Guide);
            (cuboid.center - at, smoothstep(self.feather, 0.0, cuboid.distance(at)))
        });
        shot.move_goal(shared_pull(pulls).0 * self.pull);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, pull: FRACTION; feather: POSITIVE);
        Ok(())
    }
}
