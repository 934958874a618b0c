//! A headset and its controllers, as plain data.

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::vr::Head;

/// A player's predicted poses at this frame's display time, in tracking space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tracking {
    /// The headset. While tracking is lost, this is its last known pose.
    pub head: Head,
    /// Left, then right. `None` while that controller is off or not tracked.
    pub hands: [Option<Hand>; 2],
    /// Whether height 0 is the real floor. If not, treat the player as seated.
    pub has_floor: bool,
    /// The player has just recentred, through the headset's own menu.
    pub recentred: bool,
}

impl Tracking {
    /// Floor-level tracking of a head, with no controllers.
    pub const fn new(head: Head) -> Self {
        Self { head, hands: [None; 2], has_floor: true, recentred: false }
    }
}

/// One controller.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// The grip pose: the centre of the closed hand.
    pub grip: Pose,
    /// The aim pose, which points along −Z.
    pub aim: Pose,
    /// The grip's velocity, in metres per second.
    pub velocity: DVec3,
    /// The stick or touch pad: x right, y forward.
    pub stick: DVec2,
    /// Whether the trigger is pulled.
    pub trigger: bool,
    /// Whether the grip button is squeezed.
    pub squeeze: bool,
    /// Whether the menu button is down.
    pub menu: bool,
}

/// One haptic pulse on a controller or pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pulse {
    pub(crate) strength: f32,
    pub(crate) seconds: f64,
}
