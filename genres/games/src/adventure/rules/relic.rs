//! What the heroes came for.

use glam::DVec3;
use sightline_camera::math::Easing;

/// How long a relic that has been set free takes to float down.
const DESCENT_S: f64 = 2.2;

/// What keeps a relic from the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keeping {
    /// Only an arrow breaks the seal.
    Sealed,
    /// It is the heart of the colossus.
    InColossus,
    Free,
    Gathered,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Relic {
    pub(crate) keeping: Keeping,
    /// Where it is kept, and the ground under that.
    perch: DVec3,
    pub(crate) ground: DVec3,
    freed_at_s: f64,
}

impl Relic {
    /// How high a free relic hovers.
    const HOVER_M: f64 = 1.0;
    /// An arrow that passes this near breaks a seal.
    pub(crate) const SEAL_RADIUS_M: f64 = 0.85;

    pub(super) fn new(keeping: Keeping, perch: DVec3, ground: DVec3) -> Self {
        Self { keeping, perch, ground, freed_at_s: f64::MIN }
    }

    pub(super) fn set_free(&mut self, time_s: f64) {
        (self.keeping, self.freed_at_s) = (Keeping::Free, time_s);
    }

    pub(crate) fn position(&self, time_s: f64) -> DVec3 {
        let has_come_down = self.keeping != Keeping::Sealed && self.freed_at_s > f64::MIN;
        let progress = if has_come_down { (time_s - self.freed_at_s) / DESCENT_S } else { 0.0 };
        self.perch
            .lerp(self.ground + DVec3::Y * Self::HOVER_M, Easing::EaseInOutSine.apply(progress))
    }
}
