//! The ballistic arc that aims a teleport.

use glam::DVec3;
use sightline_camera::{Layer, Pose, WorldQuery};

use crate::vr::rules::Layout;

const SPEED: f64 = 13.5;
const GRAVITY: f64 = 9.0;
const MAX_FLIGHT_S: f64 = 3.0;
/// The sampling step. It is short enough that the arc cannot skip past a deck.
const STEP_S: f64 = 0.015;

#[derive(Clone, Copy, Default)]
pub(crate) struct TeleportArc {
    aim: Pose,
    pub(crate) seconds: f64,
    /// The point where the arc lands on a deck, if it does.
    pub(crate) landing: Option<DVec3>,
}

impl TeleportArc {
    pub(super) fn cast(aim: Pose, layout: &Layout, lift: DVec3, world: &dyn WorldQuery) -> Self {
        let mut arc = Self { aim, ..Self::default() };
        while arc.seconds < MAX_FLIGHT_S && arc.landing.is_none() {
            let [from, to] = [arc.seconds, arc.seconds + STEP_S].map(|seconds| arc.point(seconds));
            arc.seconds += STEP_S;
            let floor_point =
                layout.floor_at(to, lift).filter(|deck| to.y < from.y.min(deck.at.y + 0.05));
            arc.landing = floor_point.map(|deck| deck.at);
            if world.ray(from, to, Layer::Solid).is_some() {
                break;
            }
        }
        arc
    }

    pub(crate) fn point(&self, seconds: f64) -> DVec3 {
        self.aim.position
            + (self.aim.forward() * SPEED - DVec3::Y * GRAVITY * seconds / 2.0) * seconds
    }
}
