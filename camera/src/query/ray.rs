//! Picking: the line that a point of the picture stands for, and what lies on it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Layer, WorldQuery};
use crate::lens::Lens;
use crate::math::{Pose, largest};

/// A hillside is found to one part in two to this power of a step.
const HALVINGS: u32 = 32;
/// However short the step, a search for terrain ends after this many.
const MOST_STEPS: f64 = 65_536.0;

/// A half line in the world.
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
    /// The unit direction in which it goes.
    pub direction: DVec3,
}

impl Ray {
    /// All that a camera shows at `screen`, which runs from −1 to 1 with y up. A perspective lens's
    /// rays share their origin, and an orthographic one's their direction.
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

    /// Where it meets level ground at the height `y`, unless it points away from that.
    pub fn level(&self, y: f64) -> Option<DVec3> {
        let distance = (y - self.origin.y) / self.direction.y;
        (0.0..f64::INFINITY).contains(&distance).then(|| self.at(distance).with_y(y))
    }

    /// As [`level`](Self::level), but a ray that has gone `range` metres drops to the ground there.
    /// So the sky too stands for a place, and one that is next to the horizon's.
    pub fn level_within(&self, y: f64, range: f64) -> DVec3 {
        let near = self.level(y).filter(|point| point.distance(self.origin) <= range);
        near.unwrap_or(self.at(range).with_y(y))
    }

    /// Where it first goes under hills whose `height` at each (x, z) is known, within `range`
    /// metres. It may pass through a crest that is narrower than `step`.
    pub fn terrain(&self, height: impl Fn(DVec2) -> f64, range: f64, step: f64) -> Option<DVec3> {
        let is_above = |distance: f64| {
            let point = self.at(distance);
            point.y > height(point.xz())
        };
        let steps = (range / step).ceil().clamp(1.0, MOST_STEPS);
        let step = range / steps;
        let mut starts = (0..steps as u32).map(|index| f64::from(index) * step);
        let start = starts.find(|start| !is_above(start + step))?;
        Some(self.at(start + step * largest(HALVINGS, |part| is_above(start + step * part))))
    }

    /// The first point of the world that it touches, within `range` metres.
    pub fn cast(&self, world: &dyn WorldQuery, range: f64, layer: Layer) -> Option<DVec3> {
        world.ray(self.origin, self.at(range), layer).map(|hit| self.at(hit.distance))
    }

    /// How far along it a sphere begins, if it meets it: 0 from inside.
    pub fn sphere(&self, center: DVec3, radius: f64) -> Option<f64> {
        let nearest = (center - self.origin).dot(self.direction);
        let half_chord = (radius * radius - self.at(nearest).distance_squared(center)).sqrt();
        (nearest + half_chord >= 0.0).then(|| (nearest - half_chord).max(0.0))
    }
}
