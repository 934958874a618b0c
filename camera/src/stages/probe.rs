//! Questions about solid geometry that several stages, and the brain, ask.

use glam::DVec3;

use crate::lens::Lens;
use crate::query::{Hit, Layer, WorldQuery};

/// Upright things up to this wide are poles, unless a stage is told otherwise.
pub(crate) const POLE_WIDTH: f64 = 0.75;
/// The gap left after pushing out of something, so that the next sweep does not start in contact.
const SKIN: f64 = 1e-3;
/// A probe that a sweep left on a wall may be this far into it. Swept along that wall at its full
/// size, it would hit or miss at random.
const TOUCHING: f64 = 2e-3;
/// Room round the near plane for a physics engine's `f32` rounding.
const NEAR_SLACK: f64 = 5e-3;
/// A corner of three walls takes three pushes; slanted ones take more.
const MAX_PUSHES: usize = 12;

/// A sphere that the camera's near plane fits in.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub(crate) world: &'a dyn WorldQuery,
    pub(crate) radius: f64,
}

impl<'a> Probe<'a> {
    /// The smallest probe that is safe for this lens.
    pub(crate) fn for_lens(world: &'a dyn WorldQuery, lens: &Lens, aspect: f64) -> Self {
        // An orthographic near plane is as big as the picture; only its middle is kept clear.
        let point_lens = Lens { ortho_height: 0.0, ..*lens };
        Self { world, radius: point_lens.near_radius(aspect) + NEAR_SLACK }
    }

    pub(crate) fn at_least(self, radius: f64) -> Self {
        Self { radius: self.radius.max(radius), ..self }
    }

    pub(crate) fn sweep(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        self.world.sweep(from, to, self.radius, Layer::Solid)
    }

    /// How far toward `to` the probe gets, from a place where it may be touching a wall.
    pub(crate) fn reach(&self, from: DVec3, to: DVec3) -> DVec3 {
        let hit = self.world.sweep(from, to, self.radius - TOUCHING, Layer::Solid);
        hit.map_or(to, |hit| from.move_towards(to, (hit.distance - TOUCHING).max(0.0)))
    }

    /// Moves toward `to`, sliding along whatever is in the way.
    pub(crate) fn slide(&self, mut from: DVec3, mut to: DVec3) -> DVec3 {
        for _ in 0..3 {
            let Some(hit) = self.sweep(from, to) else { return to };
            from = from.move_towards(to, (hit.distance - SKIN).max(0.0));
            to = from + (to - from).reject_from_normalized(hit.normal);
        }
        from
    }

    /// Whether the probe fits here. One that a sweep has left touching a wall does.
    pub(crate) fn fits(&self, at: DVec3) -> bool {
        self.world.overlap(at, self.radius - TOUCHING, Layer::Solid).is_none()
    }

    /// A place near `point` where the probe fits, if it can be pushed to one.
    pub(crate) fn freed(&self, mut point: DVec3) -> Option<DVec3> {
        for _ in 0..MAX_PUSHES {
            // Pushing from a skin's width away keeps the result continuous as a wall comes near.
            let overlap = self.world.overlap(point, self.radius + SKIN, Layer::Solid);
            match overlap.filter(|overlap| overlap.depth > SKIN / 2.0) {
                Some(overlap) => point += overlap.normal * overlap.depth,
                None => return Some(point),
            }
        }
        None
    }

    /// A probe of `radius`, or where that does not fit this one, and its place near `point`.
    pub(crate) fn seat(self, radius: f64, point: DVec3) -> Option<(Self, DVec3)> {
        [self.at_least(radius), self]
            .into_iter()
            .find_map(|probe| Some((probe, probe.freed(point)?)))
    }

    /// If what a sweep hit is an upright thing no more than `width` across, such as a pole, gives
    /// the distance along the sweep at which the probe is past it.
    pub(crate) fn past_pole(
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
