//! First-person mouse look: the camera takes the control rotation directly.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::{Context, Shot, Stage};

/// `pan_tilt`: faces the way that the player has turned it, with no lag. Its shot has no focus.
#[doc(alias("POV", "MouseLook"))]
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PanTilt {
    /// Whether to face the goal's direction when its `id` changes, as on a respawn.
    pub face_new_goal: bool,
    /// A reset keeps this, because the goal may change while the camera is not running.
    #[serde(skip)]
    goal_id: Option<u64>,
}

impl Stage for PanTilt {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if let Some(goal) = shot.goal.filter(|_| self.face_new_goal)
            && self.goal_id.replace(goal.id).is_some_and(|last| last != goal.id)
        {
            shot.control = cx.facing(&goal);
            shot.cut = true;
        }
        shot.pose.rotation = cx.rotation(shot.control);
        shot.focus = None;
        shot.heading = None;
        Ok(())
    }

    fn inherit_state(&mut self, old: &Self) {
        self.goal_id = old.goal_id;
    }

    fn uses_control(&self) -> bool {
        true
    }
}
