//! Finding what a shot from the avatar would hit.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `crosshair`: gives the view's `aim_point`: what is under the middle of the picture, beyond the
/// avatar, or whatever stands between the pivot and that.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Crosshair {
    /// How far ahead the point is when it is on nothing.
    pub range: f64,
}

impl Default for Crosshair {
    fn default() -> Self {
        Self { range: 100.0 }
    }
}

impl Stage for Crosshair {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let first_on = |from: DVec3, to| {
            cx.world()
                .ray(from, to, Layer::Aim)
                .map_or(to, |hit| from.move_towards(to, hit.distance))
        };
        let pivot = shot.pivot.unwrap_or(shot.pose.position);
        let beside = (-shot.pose.to_local(pivot).z).max(0.0);
        let ahead =
            |depth| shot.pose.to_world(shot.lens.unproject(DVec2::ZERO, depth, cx.aspect()));
        let point = first_on(pivot, first_on(ahead(beside), ahead(beside + self.range)));
        shot.display.aim_point = Some(point);
        cx.draw(Shape::Sphere(point, 0.1), Meaning::Guide);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, range: POSITIVE);
        Ok(())
    }
}
