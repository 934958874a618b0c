//! Decides when to cut away a roof that hides the subject of a distant camera.
//!
//! A `fade` stage needs each roof to be a separate, marked object. A cutaway works on any geometry,
//! since the renderer discards whatever lies inside a cylinder between the subject and the eye.

use glam::DVec3;

use crate::math::Ramp;
use crate::{Frame, Layer, Target, View};

/// A nearer camera is expected to keep its own line of sight, by collision.
const MIN_DISTANCE_M: f64 = 8.0;
/// The hole stays open for this long after the subject is last hidden, so that it does not flicker.
const HOLD_S: f64 = 0.6;
const OPEN_S: f64 = 0.35;

/// A cylinder from a subject toward the eye. Draw nothing inside it that is over the subject's head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    /// The subject's feet, which are on the cylinder's axis.
    pub feet: DVec3,
    /// In metres.
    pub radius: f64,
}

/// Opens a [`Hole`] while the level hides a subject.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(alias = "see-through")]
pub struct Cutaway {
    /// The radius of the open hole, in metres. Too small shows no room round the subject; too large
    /// takes away walls that help the player to read the level.
    pub radius: f64,
    opening: Ramp,
    hold_s: f64,
}

impl Default for Cutaway {
    fn default() -> Self {
        Self { radius: 5.0, opening: Ramp::OFF, hold_s: 0.0 }
    }
}

impl Cutaway {
    /// Call it on each frame, after the brain. It makes at most one world query.
    pub fn update(&mut self, view: &View, subject: &Target, frame: &Frame<'_>) -> Option<Hole> {
        let chest = subject.point(0.7);
        let eye = view.project(chest).map_or(view.pose.position, |screen| view.ray(screen).at(0.0));
        let is_hidden = eye.distance(chest) > MIN_DISTANCE_M
            && frame.world.ray(chest, eye, Layer::Sight).is_some();
        self.hold_s = if is_hidden { HOLD_S } else { self.hold_s - frame.dt };
        let seconds = if view.cut { 0.0 } else { OPEN_S };
        let weight = self.opening.step(self.hold_s > 0.0, seconds, frame.dt);
        (weight > 0.0).then_some(Hole { feet: subject.position, radius: weight * self.radius })
    }
}
