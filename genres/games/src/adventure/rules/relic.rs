//! The relics that the heroes collect.

use glam::DVec3;
use sightline_camera::math::Easing;

/// How long a released relic takes to float down.
const DESCENT_S: f64 = 2.2;

/// A relic's state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RelicState {
    /// Only an arrow breaks the seal.
    Sealed,
    /// The colossus holds it, and drops it on death.
    InColossus,
    Free,
    Collected,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Relic {
    pub(crate) state: RelicState,
    /// Its position until it is released, and the ground below that.
    anchor: DVec3,
    pub(crate) ground: DVec3,
    released_at_s: f64,
}

impl Relic {
    /// The height of a released relic above the ground.
    const HOVER_M: f64 = 1.0;
    /// An arrow that passes within this distance breaks the seal.
    pub(crate) const SEAL_RADIUS_M: f64 = 0.85;

    pub(super) fn new(state: RelicState, anchor: DVec3, ground: DVec3) -> Self {
        Self { state, anchor, ground, released_at_s: f64::MIN }
    }

    pub(super) fn release(&mut self, time_s: f64) {
        self.state = RelicState::Free;
        self.released_at_s = time_s;
    }

    pub(crate) fn position(&self, time_s: f64) -> DVec3 {
        let is_released = self.state != RelicState::Sealed && self.released_at_s > f64::MIN;
        let progress = if is_released { (time_s - self.released_at_s) / DESCENT_S } else { 0.0 };
        self.anchor
            .lerp(self.ground + DVec3::Y * Self::HOVER_M, Easing::EaseInOutSine.apply(progress))
    }
}
