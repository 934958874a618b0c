//! Toric space (Lino and Christie, 2015): the camera poses that frame two subjects exactly.

use std::f64::consts::PI;

use glam::{DMat3, DQuat, DVec3};

use crate::math::Pose;

/// Two world points, and where each must appear on screen.
///
/// The two screen positions fix the angle between the points, as seen from the camera. By the
/// inscribed angle theorem, every position with that angle lies on a circular arc through both
/// points. Spinning the arc about the line between them gives a torus, so two angles choose a camera
/// position. The rotation is then the one that maps the rays to the points.
#[derive(Clone, Copy, Debug)]
pub struct ToricPair {
    /// The subjects, in world space.
    pub points: [DVec3; 2],
    /// The camera-space ray for each, from [`Lens::ray`](crate::Lens::ray).
    pub rays: [DVec3; 2],
}

impl ToricPair {
    /// The pose at the fraction `around` of the arc, from behind the first point (0) to behind the
    /// second (1), with the arc tilted up by `elevation_deg`. It is `None` if the points or the rays
    /// coincide, or if one point is directly above the other.
    pub fn pose(&self, around: f64, elevation_deg: f64, up: DVec3) -> Option<Pose> {
        let [first, second] = self.points;
        let [first_ray, second_ray] = self.rays;
        let along = (second - first).try_normalize()?;
        let across = along.cross(up).try_normalize()?;
        let (sin, cos) = elevation_deg.to_radians().sin_cos();
        // Take the side of the line from which the points appear in the same order as the rays.
        let side = (second_ray.x / -second_ray.z - first_ray.x / -first_ray.z).signum();
        let outward = across * cos * side + across.cross(along) * sin;

        // Solve the triangle of the camera and the two points, by the law of sines.
        let at_camera = first_ray.angle_between(second_ray);
        let at_second = (PI - at_camera) * around;
        let from_second = first.distance(second) * (at_camera + at_second).sin() / at_camera.sin();
        let position = second + (outward * at_second.sin() - along * at_second.cos()) * from_second;
        let rotation =
            basis(first - position, second - position)? * basis(first_ray, second_ray)?.conjugate();
        Some(Pose::new(position, rotation))
    }
}

/// The line between two subjects. Its left and right swap when it passes through the vertical, as when
/// one jumps over the other or gravity turns over. A camera that keeps to one side must then cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineOfAction {
    across: DVec3,
}

impl LineOfAction {
    /// Whether the sides have swapped since the last call.
    pub fn has_flipped(&mut self, [first, second]: [DVec3; 2], up: DVec3) -> bool {
        let across = (second - first).cross(up).normalize_or(self.across);
        std::mem::replace(&mut self.across, across).dot(across) < 0.0
    }
}

/// The orthonormal basis with x along `first`, and `second` in the xy plane.
fn basis(first: DVec3, second: DVec3) -> Option<DQuat> {
    let x = first.try_normalize()?;
    let z = first.cross(second).try_normalize()?;
    Some(DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)))
}
