//! Looks down during a long fall, so that the player can see the landing.
//!
//! It measures the depth below the take-off point. Speed would not work, because an ordinary jump
//! comes down as fast as a fall does.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, POSITIVE, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `fall_look`: lowers the goal once its target has fallen below the ground that it left.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FallLook {
    /// How far the goal is lowered, in metres. Too low and the landing is unseen; too high and the
    /// player leaves the top of the screen.
    pub drop: f64,
    /// The depths of fall at which it starts, and has its full effect. Too low and every step down
    /// dips the view; too high and it comes too late to help.
    pub depth: [f64; 2],
    /// How long the change takes. Too low jolts on landing; too high and the fall is over first.
    pub damping_s: f64,
    /// The take-off point.
    #[serde(skip)]
    take_off: Option<DVec3>,
    #[serde(skip)]
    lowered: Damper<f64>,
}

impl Default for FallLook {
    fn default() -> Self {
        Self {
            drop: 6.0,
            depth: [1.0, 5.0],
            damping_s: 0.7,
            take_off: None,
            lowered: Damper::default(),
        }
    }
}

impl Stage for FallLook {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let up = cx.up();
        let fallen = |take_off: DVec3| (take_off - goal.position).dot(up);
        // A landing ends a fall, and so does a bounce.
        let ends =
            |take_off| goal.grounded || (goal.velocity.dot(up) > 0.0 && fallen(take_off) > 0.0);
        let take_off = self.take_off.filter(|take_off| !ends(*take_off)).unwrap_or(goal.position);
        self.take_off = Some(take_off);

        let wanted = self.drop * smoothstep(self.depth[0], self.depth[1], fallen(take_off));
        let drop = up * -self.lowered.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(drop);
        cx.draw(Shape::Line(goal.position, goal.position + drop), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.take_off = None;
        self.lowered = Damper::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.take_off = self.take_off.map(|take_off| take_off + by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.take_off = old.take_off;
        self.lowered = old.lowered;
    }

    numbers!(drop: LENGTH; depth: POSITIVE; damping_s: SECONDS);
}
