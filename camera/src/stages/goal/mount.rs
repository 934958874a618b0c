//! Attaches the camera to a point on the target, as for a cockpit or bonnet view.

use glam::DVec3;
use serde::Deserialize;

use crate::math::TurnSmoother;
use crate::report::Fault;
use crate::stages::check::{COORDINATE, numbers};
use crate::stages::toolkit::ease_turn;
use crate::stages::{Context, Shot, Stage};

/// `mount`: moves the goal to a point on the target, so that later stages rotate the view about the
/// eye. The shot has no focus, and collision starts from the target's centre.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mount {
    /// The eye's position in the target's local space: right, up and back. Low feels fast but hides
    /// the road; high shows more but feels slow.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    #[serde(skip)]
    jumps: TurnSmoother,
}

impl Stage for Mount {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?;
        let goal = goal.rotated(ease_turn(&mut self.jumps, goal.rotation, cx));
        shot.goal = Some(goal);
        shot.move_goal(goal.rotation * self.offset);
        shot.pivot = Some(goal.point(0.5));
        shot.focus = None;
        shot.hearing.toward_subject = 0.0;
        Ok(())
    }

    fn reset(&mut self) {
        self.jumps = TurnSmoother::default();
    }

    fn shift(&mut self, _by: DVec3) {
        // A warp is a cut, so a turn that comes with it needs no easing.
        self.jumps = TurnSmoother::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.jumps = old.jumps;
    }

    numbers!(offset: COORDINATE);
}
