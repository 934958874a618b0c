//! The aim point for a third-person shooter, corrected for parallax.
//!
//! One ray goes through the screen's centre. It starts level with the character, so that nothing
//! behind the character is hit. A second ray from the pivot to that hit finds any cover in between.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::{Context, Shot, Stage};

/// `crosshair`: sets the view's `aim_point` to what is at the screen's centre beyond the character,
/// or to any obstacle between the pivot and that point.
#[doc(alias("ThirdPersonAim"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Crosshair {
    /// The distance to the aim point when the ray hits nothing. Too low and long shots miss the
    /// crosshair; too high only lengthens the ray cast.
    pub range: f64,
}

impl Default for Crosshair {
    fn default() -> Self {
        Self { range: 100.0 }
    }
}

impl Stage for Crosshair {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let first_hit = |from: DVec3, to| {
            cx.world()
                .ray(from, to, Layer::Aim)
                .map_or(to, |hit| from.move_towards(to, hit.distance))
        };
        let pivot = shot.pivot.unwrap_or(shot.pose.position);
        let pivot_depth = (-shot.pose.to_local(pivot).z).max(0.0);
        let ahead =
            |depth| shot.pose.to_world(shot.lens.unproject(DVec2::ZERO, depth, cx.aspect()));
        let point =
            first_hit(pivot, first_hit(ahead(pivot_depth), ahead(pivot_depth + self.range)));
        shot.display.aim_point = Some(point);
        cx.draw(Shape::Sphere(point, 0.1), Meaning::Guide);
        Ok(())
    }

    numbers!(range: POSITIVE);
}
