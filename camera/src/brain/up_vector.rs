//! The reference frame that follows the game's up vector.
//!
//! The frame is parallel-transported to each new up, which avoids a singularity at the poles. An up
//! that turns continuously, as on a planet, is followed with no lag. One that jumps is eased.
//!
//! When gravity reverses, the shortest turn has no definite axis. The frame then rolls about the
//! view's heading, so that the player still faces the same way.

use glam::{DQuat, DVec3};

use crate::math::{JumpThreshold, Pose, ReferenceFrame, TurnSmoother};

/// In degrees. It is low, because a turn of 2° moves a camera on a 4 m boom by 14 cm.
const JUMP: JumpThreshold = JumpThreshold { speed: 45.0, size: 0.5 };
/// A change of up by more than this is a reversal.
const REVERSAL_DEG: f64 = 135.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UpVector {
    /// The eased frame, which the cameras use.
    pub(super) frame: ReferenceFrame,
    /// The last up that the game published, once it has differed from +Y.
    up: Option<DVec3>,
    /// The frame whose +Y is that up.
    goal: DQuat,
    smoother: TurnSmoother,
}

impl UpVector {
    /// `view` is the last frame's pose. It is `None` if this frame is a cut, which needs no easing.
    #[inline(never)]
    pub(super) fn follow(&mut self, up: DVec3, view: Option<&Pose>, dt: f64) {
        if self.up.is_none() {
            if up == DVec3::Y {
                return;
            }
            self.smoother.step(self.goal, JUMP, 1.0, 0.0);
        }
        if self.up.replace(up) != Some(up) {
            self.transport(up, view);
        }
        if view.is_none() {
            self.smoother = TurnSmoother::default();
        }
        self.frame = ReferenceFrame::Rotated(self.smoother.step(self.goal, JUMP, 1.0, dt));
    }

    fn transport(&mut self, up: DVec3, view: Option<&Pose>) {
        let is_reversal = (self.goal * DVec3::Y).dot(up) < REVERSAL_DEG.to_radians().cos();
        if let Some(view) = view.filter(|_| is_reversal) {
            // The view's right axis gives its heading even when it looks straight down.
            let right = self.frame.conjugate() * view.right();
            let heading = DVec3::Y.cross(right).normalize_or(DVec3::NEG_Z);
            self.goal *= DQuat::from_axis_angle(heading, std::f64::consts::PI);
        }
        self.goal = (DQuat::from_rotation_arc(self.goal * DVec3::Y, up) * self.goal).normalize();
    }
}
