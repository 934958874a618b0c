//! Picking: the ray through a screen point, and its intersections with planes, terrain and spheres.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Layer, WorldQuery};
use crate::lens::Lens;
use crate::math::{Pose, bisect};

/// Bisection steps that refine a terrain hit.
const BISECTION_STEPS: u32 = 32;
/// The limit on ray-marching steps, however short the step is.
const MAX_STEPS: f64 = 65_536.0;

/// A ray in world space.
///
/// ```
/// use glam::{DVec2, DVec3};
/// use sightline_camera::{Lens, Pose, View};
///
/// let pose = Pose::looking_at(DVec3::new(0.0, 10.0, 10.0), DVec3::ZERO);
/// let view = View::new(pose, Lens::orthographic(8.0), 2.0);
/// let ground = view.ray(DVec2::new(0.5, 0.0)).level(0.0).unwrap();
/// assert!(ground.distance(DVec3::new(4.0, 0.0, 0.0)) < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Its unit direction.
    pub direction: DVec3,
}

impl Ray {
    /// The ray through the point `screen`, which runs from −1 to 1 with y up. A perspective lens's
    /// rays share one origin, and an orthographic lens's rays share one direction.
    pub fn through(pose: Pose, lens: &Lens, aspect: f64, screen: DVec2) -> Self {
        Self {
            origin: pose.to_world(lens.unproject(screen, 0.0, aspect)),
            direction: pose.rotation * lens.ray(screen, aspect).normalize(),
        }
    }

    /// The point `distance` metres along it.
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Its intersection with the horizontal plane at the height `y`, unless it points away.
    pub fn level(&self, y: f64) -> Option<DVec3> {
        let distance = (y - self.origin.y) / self.direction.y;
        (0.0..f64::INFINITY).contains(&distance).then(|| self.at(distance).with_y(y))
    }

    /// As [`level`](Self::level), but a ray that has not hit after `range` metres drops straight to
    /// the plane. So a cursor over the sky still picks a point, and there is no jump at the
    /// horizon.
    pub fn level_within(&self, y: f64, range: f64) -> DVec3 {
        let near = self.level(y).filter(|point| point.distance(self.origin) <= range);
        near.unwrap_or(self.at(range).with_y(y))
    }

    /// Its first intersection with a heightfield, within `range` metres. `height` gives the y at an
    /// (x, z). It marches along the ray and then bisects, so it may miss a ridge narrower than
    /// `step`.
    pub fn terrain(&self, height: impl Fn(DVec2) -> f64, range: f64, step: f64) -> Option<DVec3> {
        let is_above = |distance: f64| {
            let point = self.at(distance);
            point.y > height(point.xz())
        };
        let steps = (range / step).ceil().clamp(1.0, MAX_STEPS);
        let step = range / steps;
        let mut starts = (0..steps as u32).map(|index| f64::from(index) * step);
        let start = starts.find(|start| !is_above(start + step))?;
        Some(
            self.at(start
                + step * bisect(BISECTION_STEPS, |fraction| is_above(start + step * fraction))),
        )
    }

    /// Its first hit in the world, within `range` metres.
    pub fn cast(&self, world: &dyn WorldQuery, range: f64, layer: Layer) -> Option<DVec3> {
        world.ray(self.origin, self.at(range), layer).map(|hit| self.at(hit.distance))
    }

    /// The distance at which it enters a sphere, if it does. From inside, that is 0.
    pub fn sphere(&self, center: DVec3, radius: f64) -> Option<f64> {
        let nearest = (center - self.origin).dot(self.direction);
        let half_chord = (radius * radius - self.at(nearest).distance_squared(center)).sqrt();
        (nearest + half_chord >= 0.0).then(|| (nearest - half_chord).max(0.0))
    }
}
