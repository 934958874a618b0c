//! Showing a falling target where it will land.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `fall_look`: lowers the goal once its target has fallen below the ground that it left. It goes by
/// depth and not by speed, since an ordinary jump comes down as fast as a fall does.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FallLook {
    /// How far the goal is lowered.
    pub drop: f64,
    /// The depths of fall at which it starts to count, and counts in full.
    pub depth: [f64; 2],
    /// How long the change takes.
    pub damping_s: f64,
    /// Where the fall is measured from.
    #[serde(skip)]
    ledge: Option<DVec3>,
    #[serde(skip)]
    lowered: Damper<f64>,
}

impl Default for FallLook {
    fn default() -> Self {
        let (ledge, lowered) = Default::default();
        Self { drop: 6.0, depth: [1.0, 5.0], damping_s: 0.7, ledge, lowered }
    }
}

impl Stage for FallLook {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (goal, up) = (*shot.goal()?, cx.up());
        let fallen = |ledge: DVec3| (ledge - goal.position).dot(up);
        // A landing ends a fall, and so does a bounce.
        let ends = |ledge| goal.grounded || (goal.velocity.dot(up) > 0.0 && fallen(ledge) > 0.0);
        let ledge = self.ledge.filter(|ledge| !ends(*ledge)).unwrap_or(goal.position);
        self.ledge = Some(ledge);

        let wanted = self.drop * smoothstep(self.depth[0], self.depth[1], fallen(ledge));
        let drop = up * -self.lowered.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(drop);
        cx.draw(Shape::Line(goal.position, goal.position + drop), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        (self.ledge, self.lowered) = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.ledge = self.ledge.map(|ledge| ledge + by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, drop: LENGTH; depth: POSITIVE; damping_s: SECONDS);
        Ok(())
    }
}
