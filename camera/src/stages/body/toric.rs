//! Putting two subjects at exact places on the screen, after Lino and Christie's Toric space.

use glam::{DMat3, DQuat, DVec2, DVec3};
use serde::Deserialize;

use crate::cues::Name;
use crate::math::Pose;
use crate::report::Fault;
use crate::stages::check::{FRACTION, PITCH, SCREEN, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `toric`: stands where two targets appear at the screen positions asked for. It needs no aim
/// stage. The horizon rolls if those positions leave it no choice.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Toric {
    /// The two targets.
    pub between: [Name; 2],
    /// Where each belongs, from −1 to 1 with y up.
    #[cfg_attr(feature = "schema", schemars(with = "[[f64; 2]; 2]"))]
    pub screen: [DVec2; 2],
    /// The point on each that is placed: 0 is the feet, and 1 the top of the head.
    pub height: f64,
    /// The place on the arc: near 0 is behind the first, 0.5 is side on, near 1 behind the second.
    pub around: f64,
    /// How far the arc is tipped up about the line between them.
    pub elevation_deg: f64,
}

impl Default for Toric {
    fn default() -> Self {
        Self {
            between: ["player".into(), "npc".into()],
            screen: [DVec2::new(-1.0 / 3.0, 1.0 / 3.0), DVec2::splat(1.0 / 3.0)],
            height: 0.9,
            around: 0.5,
            elevation_deg: 0.0,
        }
    }
}

/// Two world points, and the directions in the camera's own axes along which they must appear.
pub(super) struct Pair {
    pub(super) points: [DVec3; 2],
    pub(super) rays: [DVec3; 2],
}

impl Pair {
    /// Every place that sees the pair at the angle between the rays lies on an arc through both,
    /// spun about the line between them. There is none if the points or the rays coincide.
    pub(super) fn pose(&self, around: f64, elevation_deg: f64, up: DVec3) -> Option<Pose> {
        let ([first, second], [first_ray, second_ray]) = (self.points, self.rays);
        let along = (second - first).try_normalize()?;
        let level = along.cross(up).try_normalize()?;
        let (sin, cos) = elevation_deg.to_radians().sin_cos();
        let out =
            level * cos * (second_ray.x / -second_ray.z - first_ray.x / -first_ray.z).signum()
                + level.cross(along) * sin;

        let at_camera = first_ray.angle_between(second_ray);
        let at_second = (std::f64::consts::PI - at_camera) * around;
        let from_second = first.distance(second) * (at_camera + at_second).sin() / at_camera.sin();
        let position = second + (out * at_second.sin() - along * at_second.cos()) * from_second;
        let rotation =
            axes(first - position, second - position)? * axes(first_ray, second_ray)?.conjugate();
        Some(Pose::new(position, rotation))
    }
}

/// Axes with x along `first`, and `second` in the xy plane.
fn axes(first: DVec3, second: DVec3) -> Option<DQuat> {
    let (x, z) = (first.try_normalize()?, first.cross(second).try_normalize()?);
    Some(DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)))
}

impl Stage for Toric {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let targets = [cx.target(&self.between[0])?, cx.target(&self.between[1])?];
        let points = targets.map(|target| target.point(self.height));
        let pair = Pair { points, rays: self.screen.map(|at| shot.lens.ray(at, cx.aspect())) };
        shot.pose = pair.pose(self.around, self.elevation_deg, cx.up()).ok_or(Fault::Undrawable)?;
        (shot.focus, shot.pivot) = (Some(points[1]), Some(points[1]));
        cx.add_subject(points[0]);
        Ok(())
    }

    fn gives_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        let [first, second] = self.screen;
        in_range!(self, screen: SCREEN; height: FRACTION; around: 0.01..=0.99; elevation_deg: PITCH);
        Invalid::unless(first != second, "screen", "must be two different places")
    }
}
