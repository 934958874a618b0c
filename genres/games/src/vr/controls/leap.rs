//! The arc along which a teleport is aimed.

use glam::DVec3;
use sightline_camera::{Layer, Pose, WorldQuery};

use crate::vr::rules::Course;

const SPEED: f64 = 13.5;
const FALL: f64 = 9.0;
const LONGEST_S: f64 = 3.0;
/// Short enough that no step passes a deck by.
const STEP_S: f64 = 0.015;

#[derive(Clone, Copy, Default)]
pub(crate) struct Leap {
    aim: Pose,
    pub(crate) seconds: f64,
    /// The deck that it comes down on, if it does.
    pub(crate) landing: Option<DVec3>,
}

impl Leap {
    pub(super) fn cast(aim: Pose, course: &Course, lift: DVec3, world: &dyn WorldQuery) -> Self {
        let mut leap = Self { aim, ..Self::default() };
        while leap.seconds < LONGEST_S && leap.landing.is_none() {
            let [from, to] =
                [leap.seconds, leap.seconds + STEP_S].map(|seconds| leap.point(seconds));
            leap.seconds += STEP_S;
            let footing =
                course.footing(to, lift).filter(|deck| to.y < from.y.min(deck.at.y + 0.05));
            leap.landing = footing.map(|deck| deck.at);
            if world.ray(from, to, Layer::Solid).is_some() {
                break;
            }
        }
        leap
    }

    pub(crate) fn point(&self, seconds: f64) -> DVec3 {
        self.aim.position + (self.aim.forward() * SPEED - DVec3::Y * FALL * seconds / 2.0) * seconds
    }
}
