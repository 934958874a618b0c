//! Riding on the target.

use glam::DVec3;
use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `mount`: moves the goal to a seat on the target, so that the stages after it turn the view about
/// the eye. The shot has no subject, and collides from the target's middle.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mount {
    /// From the target to the seat, along the target's own axes: right, up and back.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
}

impl Stage for Mount {
    fn step(&mut self, shot: &mut Shot, _: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        shot.move_goal(goal.rotation * self.offset);
        (shot.pivot, shot.focus) = (Some(goal.point(0.5)), None);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE);
        Ok(())
    }
}
