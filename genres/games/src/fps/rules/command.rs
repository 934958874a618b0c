//! The command that a player or a bot sends on each tick. Recordings store its field names.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use sightline_camera::math::{Angles, wrap_deg};

/// One player's input for one tick, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// Movement direction as (x, z). A length of 1 is full speed.
    pub(crate) movement: DVec2,
    /// The yaw and pitch to face. `None` keeps the current direction.
    pub(crate) aim_deg: Option<DVec2>,
    pub(crate) sprint: bool,
    pub(crate) crouch: bool,
    pub(crate) sights: bool,
    /// Whether the trigger is held.
    pub(crate) trigger: bool,
    /// Whether the trigger was pressed since the last tick, however briefly.
    pub(crate) pull: bool,
    pub(crate) jump: bool,
    pub(crate) reload: bool,
    pub(crate) swap: bool,
}

/// These validate the command's numbers, because a recording can be edited.
impl Command {
    pub(super) fn heading(&self) -> DVec3 {
        let movement = self.movement.clamp_length_max(1.0);
        if movement.is_finite() { DVec3::new(movement.x, 0.0, movement.y) } else { DVec3::ZERO }
    }

    pub(super) fn aim(&self) -> Option<Angles> {
        let aim = self.aim_deg.filter(|aim| aim.is_finite())?;
        Some(Angles::new(wrap_deg(aim.x % 360.0), aim.y.clamp(-90.0, 90.0)))
    }
}

impl sightline_sim::tick::Command for Command {
    fn clear_presses(&mut self) {
        self.pull = false;
        self.jump = false;
        self.reload = false;
        self.swap = false;
    }
}
