//! What a player, or a bot, asks of a soldier.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use sightline_camera::math::{Angles, wrap_deg};

/// One tick's wishes, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Where to go, as (x, z), with a length of 1 for a full run.
    pub(crate) movement: DVec2,
    /// The yaw and the pitch to face. With none, the soldier faces as before.
    pub(crate) aim_deg: Option<DVec2>,
    pub(crate) sprint: bool,
    pub(crate) crouch: bool,
    pub(crate) sights: bool,
    /// The trigger is held; and it has been pulled since the last tick, however briefly.
    pub(crate) trigger: bool,
    pub(crate) pull: bool,
    pub(crate) jump: bool,
    pub(crate) reload: bool,
    pub(crate) swap: bool,
}

/// A recording can be edited, so none of its numbers is trusted.
impl Command {
    pub(super) fn heading(&self) -> DVec3 {
        let level = self.movement.clamp_length_max(1.0);
        if level.is_finite() { DVec3::new(level.x, 0.0, level.y) } else { DVec3::ZERO }
    }

    pub(super) fn aim(&self) -> Option<Angles> {
        let aim = self.aim_deg.filter(|aim| aim.is_finite())?;
        Some(Angles::new(wrap_deg(aim.x % 360.0), aim.y.clamp(-90.0, 90.0)))
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        (self.pull, self.jump, self.reload, self.swap) = Default::default();
    }
}
