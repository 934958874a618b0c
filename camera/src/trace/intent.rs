//! What a brain's live camera intends, which its view alone does not show: which way is up, and
//! whether the player may turn it.

use glam::{DQuat, DVec3};

use super::TraceLine;
use crate::math::wrap_deg;
use crate::rig::Camera;
use crate::{Brain, View};

/// A target that leans further than this (45°) and is slower than this has rolled over, so a camera
/// should not lean with it.
const UPRIGHT_COS: f64 = std::f64::consts::FRAC_1_SQRT_2;
const MOVING_MPS: f64 = 2.0;

impl TraceLine {
    /// As [`Self::set_view`], with the camera's name, its subjects, `up` and `look_locked` taken from
    /// the brain that made `view`.
    pub fn set_from_brain(&mut self, view: &View, brain: &Brain) {
        self.set_view(view, brain.camera(), brain.subjects());
        let rig = brain.rig();
        let Some(camera) = rig.find(brain.camera()).map(|index| &rig.cameras()[index]) else {
            return;
        };
        self.up = Some(intended_up(view.unshaken.rotation, camera, brain));
        self.look_locked =
            !camera.look.enabled || !camera.stages.iter().any(|entry| entry.stage.uses_control());
    }
}

/// The game's up direction, rolled by as much of the view's tilt as is intended: an authored dutch
/// angle, the player's own roll, or the bank of the target that the camera follows.
fn intended_up(rotation: DQuat, camera: &Camera, brain: &Brain) -> DVec3 {
    let has_stage = |name: &str| brain.stages().any(|stage| stage.name == name);
    let up = brain.cues().up();
    let tilt_from = |up: DVec3| {
        let on_screen = rotation.conjugate() * up;
        on_screen.x.atan2(on_screen.y)
    };
    let mut roll = brain.intended_roll_deg().to_radians();
    if let Some(target) = camera.follow.as_ref().and_then(|name| brain.cues().target(name)) {
        let target_up = target.rotation * DVec3::Y;
        // A camera that is mounted on its target, as on a spacecraft, turns with it at any angle.
        let is_mounted = has_stage("align") && !has_stage("horizon");
        let may_lean =
            is_mounted || target_up.dot(up) > UPRIGHT_COS || target.velocity.length() > MOVING_MPS;
        if may_lean && !target_up.abs_diff_eq(up, 1e-9) {
            let bank = wrap_deg((tilt_from(up) - tilt_from(target_up)).to_degrees());
            let tilt = wrap_deg((tilt_from(up) - roll).to_degrees());
            // Near half a turn, either sign is the same bank.
            let tilt = bank + wrap_deg(tilt - bank);
            roll += tilt.max(bank.min(0.0)).min(bank.max(0.0)).to_radians();
        }
    }
    if roll == 0.0 { up } else { DQuat::from_axis_angle(rotation * DVec3::Z, roll) * up }
}
