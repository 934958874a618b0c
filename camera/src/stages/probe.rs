//! The collision probe: sphere casts and overlap tests against solid geometry.
//!
//! The camera collides as a sphere that contains its near plane. While that sphere is in free
//! space, no wall can be clipped, whichever way the camera faces.

use glam::DVec3;

use crate::lens::Lens;
use crate::query::{Hit, Layer, WorldQuery};

/// The default width, in metres, up to which an upright obstacle counts as a pole.
pub const POLE_WIDTH: f64 = 0.75;
/// The gap that depenetration leaves, so that the next sphere cast does not start in contact.
const SKIN: f64 = 1e-3;
/// How far a probe that rests against a wall may overlap it. Casts from such a position use a
/// radius that is smaller by this much. At full radius, a cast along the wall would hit or miss at
/// random.
const CONTACT_TOLERANCE: f64 = 2e-3;
/// Extra radius around the near plane, for a physics engine's `f32` rounding.
const NEAR_PLANE_MARGIN: f64 = 5e-3;
/// The limit on depenetration steps. A corner of three walls takes three, and slanted walls take
/// more.
const MAX_PUSHES: usize = 12;
/// Two walls whose normals are this near to opposite form a gap, and not a corner.
const OPPOSITE_COS: f64 = -0.9;
/// A probe that shrinks to fit a gap fills this much of it, which leaves it room to move.
const GAP_FILL: f64 = 0.8;
/// The near plane comes no closer than this fraction of its distance, to keep depth precision.
const MIN_NEAR_SCALE: f64 = 0.25;

/// A sphere that is tested against [`Layer::Solid`].
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// The geometry to test against.
    pub world: &'a dyn WorldQuery,
    /// The sphere's radius, in metres.
    pub radius: f64,
}

impl<'a> Probe<'a> {
    /// The smallest probe that contains this lens's near plane.
    pub fn for_lens(world: &'a dyn WorldQuery, lens: &Lens, aspect: f64) -> Self {
        // An orthographic near plane is as large as the whole view, so only its centre is kept
        // clear.
        let point_lens = Lens { ortho_height: 0.0, ..*lens };
        Self { world, radius: point_lens.near_radius(aspect) + NEAR_PLANE_MARGIN }
    }

    /// This probe, enlarged to `radius` if it is smaller.
    pub fn at_least(self, radius: f64) -> Self {
        Self { radius: self.radius.max(radius), ..self }
    }

    /// The first hit of a sphere cast from `from` to `to`.
    pub fn sweep(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        self.world.sweep(from, to, self.radius, Layer::Solid)
    }

    /// As [`Self::sweep`], for a probe that may start in contact with a wall.
    pub fn sweep_touching(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        let hit = self.world.sweep(from, to, self.radius - CONTACT_TOLERANCE, Layer::Solid)?;
        Some(Hit { distance: (hit.distance - CONTACT_TOLERANCE).max(0.0), ..hit })
    }

    /// Moves toward `to`, and returns where the probe stops. It may start in contact with a wall.
    pub fn move_toward(&self, from: DVec3, to: DVec3) -> DVec3 {
        self.sweep_touching(from, to).map_or(to, |hit| from.move_towards(to, hit.distance))
    }

    /// Moves toward `to` with collide-and-slide, along up to three surfaces. Returns the end
    /// position.
    pub fn slide(&self, mut from: DVec3, mut to: DVec3) -> DVec3 {
        for _ in 0..3 {
            let Some(hit) = self.sweep(from, to) else { return to };
            // Stepping off the wall, and not back along the cast, keeps the next cast from grazing it.
            let contact = from.move_towards(to, hit.distance);
            from = contact + hit.normal * SKIN;
            to = from + (to - contact).reject_from_normalized(hit.normal);
        }
        from
    }

    /// Whether the probe is in free space at `at`. Touching a wall counts as free.
    pub fn fits(&self, at: DVec3) -> bool {
        self.world.overlap(at, self.radius - CONTACT_TOLERANCE, Layer::Solid).is_none()
    }

    /// Pushes the probe out of any geometry at `point`. Returns `None` if it finds no free
    /// position.
    pub fn depenetrate(&self, mut point: DVec3) -> Option<DVec3> {
        for _ in 0..MAX_PUSHES {
            // Testing with the skin added keeps the result continuous as a wall approaches.
            let overlap = self.world.overlap(point, self.radius + SKIN, Layer::Solid);
            match overlap.filter(|overlap| overlap.depth > SKIN / 2.0) {
                Some(overlap) => point += overlap.normal * overlap.depth,
                None => return Some(point),
            }
        }
        None
    }

    /// Finds a free position near `point` for a probe of `radius`, or failing that, for this probe.
    /// Returns the probe that fitted, and its position.
    pub fn find_room(self, radius: f64, point: DVec3) -> Option<(Self, DVec3)> {
        self.at_least(radius).squeeze(self.radius, point)
    }

    /// As [`Self::find_room`], for the camera with this `lens`. In a gap that is too narrow even for
    /// the near plane, it moves the near plane closer.
    pub fn fit_camera(
        world: &'a dyn WorldQuery,
        lens: &mut Lens,
        aspect: f64,
        radius: f64,
        point: DVec3,
    ) -> Option<(Self, DVec3)> {
        let for_lens = Self::for_lens(world, lens, aspect);
        let near_radius = for_lens.radius - NEAR_PLANE_MARGIN;
        let min_radius = near_radius * MIN_NEAR_SCALE + NEAR_PLANE_MARGIN;
        let (probe, position) = for_lens.at_least(radius).squeeze(min_radius, point)?;
        if probe.radius < for_lens.radius {
            lens.near *= (probe.radius - NEAR_PLANE_MARGIN) / near_radius;
        }
        Some((probe, position))
    }

    /// Depenetrates, and shrinks to no less than `min_radius` where walls press from opposite sides.
    fn squeeze(mut self, min_radius: f64, mut point: DVec3) -> Option<(Self, DVec3)> {
        let mut last_normal = DVec3::ZERO;
        for push in 1..=2 * MAX_PUSHES {
            let overlap = self.world.overlap(point, self.radius + SKIN, Layer::Solid);
            let Some(overlap) = overlap.filter(|overlap| overlap.depth > SKIN / 2.0) else {
                return Some((self, point));
            };
            let is_pinched = overlap.normal.dot(last_normal) < OPPOSITE_COS;
            if !is_pinched && push != MAX_PUSHES {
                point += overlap.normal * overlap.depth;
                last_normal = overlap.normal;
            } else if self.radius > min_radius {
                // The last push left it touching one wall, so half of this depth centres it.
                let half_gap = if is_pinched { self.radius - overlap.depth / 2.0 } else { 0.0 };
                point += overlap.normal * (overlap.depth / 2.0);
                self.radius = (half_gap * GAP_FILL).max(min_radius);
                last_normal = DVec3::ZERO;
            } else {
                return None;
            }
        }
        None
    }

    /// Tests whether a sphere cast hit a pole: an upright obstacle at most `width` across. If so,
    /// returns the distance along the cast at which the probe is past it.
    ///
    /// An obstacle is a pole if a ray passes on each side of it, and the probe fits behind it.
    pub fn distance_past_pole(
        &self,
        from: DVec3,
        direction: DVec3,
        hit: Hit,
        width: f64,
        up: DVec3,
    ) -> Option<f64> {
        let side = direction.cross(up).try_normalize().filter(|_| width > 0.0)?;
        let inside = from + direction * hit.distance - hit.normal * (self.radius + width / 8.0);
        let open_beside = [-width, width].into_iter().all(|across| {
            let beside = inside + side * across;
            let beyond = beside + (beside - from).normalize_or_zero() * width;
            self.world.ray(from, beyond, Layer::Solid).is_none()
        });
        let past = hit.distance + 2.0 * self.radius + width;
        (open_beside && self.fits(from + direction * past)).then_some(past)
    }
}
