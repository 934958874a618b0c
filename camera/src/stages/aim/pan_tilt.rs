//! Facing where the player looks.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::{Context, Shot, Stage};

/// `pan_tilt`: faces the way that the player has turned it, with no lag. Its shot has no subject.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PanTilt {
    /// When the goal's `id` changes, as on a respawn, faces the way that the new one does.
    pub face_new_goal: bool,
    /// It outlasts a reset, because the goal may change while the camera sleeps.
    #[serde(skip)]
    goal_id: Option<u64>,
}

impl Stage for PanTilt {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if let Some(goal) = shot.goal.filter(|_| self.face_new_goal)
            && self.goal_id.replace(goal.id).is_some_and(|last| last != goal.id)
        {
            (shot.control, shot.cut) = (cx.facing(&goal), true);
        }
        shot.pose.rotation = cx.rotation(shot.control);
        (shot.focus, shot.heading) = (None, None);
        Ok(())
    }

    fn uses_control(&self) -> bool {
        true
    }
}
