//! A headset and its controllers, as plain data.

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::vr::Head;

/// Where a player will be when this frame is shown, in their room's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tracking {
    /// The headset. While it is lost, this is where it was last seen.
    pub head: Head,
    /// Left, then right; `None` while that controller is off or out of sight.
    pub hands: [Option<Hand>; 2],
    /// Whether height 0 is the real floor. If not, treat the player as seated.
    pub has_floor: bool,
    /// The player has just recentred, through the headset's own menu.
    pub recentred: bool,
}

impl Tracking {
    /// A head over a real floor, with no hands.
    pub const fn new(head: Head) -> Self {
        Self { head, hands: [None; 2], has_floor: true, recentred: false }
    }
}

/// One controller.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// The middle of the fist.
    pub grip: Pose,
    /// Where it points from, along −Z.
    pub aim: Pose,
    /// How fast the fist moves, in metres a second.
    pub velocity: DVec3,
    /// The stick or touch pad: x right, y forward.
    pub stick: DVec2,
    /// Whether the trigger is pulled.
    pub trigger: bool,
    /// Whether the handle is squeezed.
    pub squeeze: bool,
    /// Whether the menu button is down.
    pub menu: bool,
}

/// A buzz of one controller or pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pulse {
    pub(crate) strength: f32,
    pub(crate) seconds: f64,
}
