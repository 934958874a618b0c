//! Dual forward focus, as in Super Mario World: shows more in the direction of travel.
//!
//! The goal leads the target by a fixed distance. When the target turns back, the goal stands
//! still, and the lead changes sides only after a threshold (hysteresis). A spring then absorbs the
//! jump.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `forward_focus`: keeps the goal a fixed distance ahead along one axis. When the target turns
/// back, the goal stands still until the target has come back far enough, and then changes sides.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ForwardFocus {
    /// The axis of travel, in world space.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub axis: DVec3,
    /// How far ahead the goal is, in metres. Too low and hazards appear late; too high and each
    /// change of sides is a long swing.
    pub lead: f64,
    /// How far the target must come back before the lead changes sides. Too low and the view swings
    /// at every step back; too high and the player runs blind after turning.
    pub threshold: f64,
    /// How long changing sides takes. Too low whips across; too high and the player outruns it.
    pub damping_s: f64,
    #[serde(skip)]
    progress: Option<Progress>,
    /// The remaining offset from a change of sides.
    #[serde(skip)]
    transition: Damper<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    /// The target's position in the last step.
    last: DVec3,
    /// 1 along the axis, or −1 against it.
    side: f64,
    /// How far the target has come back from its furthest point.
    back: f64,
}

impl Default for ForwardFocus {
    fn default() -> Self {
        Self {
            axis: DVec3::X,
            lead: 3.0,
            threshold: 2.0,
            damping_s: 1.8,
            progress: None,
            transition: Damper::default(),
        }
    }
}

impl Stage for ForwardFocus {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let axis = self.axis.normalize();
        let Progress { last, mut side, back: was_back } = self.progress.unwrap_or_else(|| {
            // A target that faces across the axis counts as facing along it, whatever the rounding.
            let faces_back = (goal.rotation * DVec3::NEG_Z).dot(axis) < -0.1;
            Progress { last: goal.position, side: if faces_back { -1.0 } else { 1.0 }, back: 0.0 }
        });
        let mut back = (was_back - side * (goal.position - last).dot(axis)).max(0.0);
        let damping = Response::Spring.over(self.damping_s);
        let mut dt = cx.dt;
        if back > self.threshold {
            // Split the step where the threshold was crossed, so that all frame rates agree.
            let before_s = dt * (self.threshold - was_back) / (back - was_back);
            let gap = self.transition.trail(0.0, damping, before_s);
            self.transition.set_gap(gap + side * (2.0 * self.lead + self.threshold));
            // The goal was standing still. Cancel the target's velocity, so that it starts from
            // rest.
            self.transition.add_velocity(-goal.velocity.dot(axis));
            side = -side;
            back = 0.0;
            dt -= before_s;
        }
        self.progress = Some(Progress { last: goal.position, side, back });
        shot.move_goal(
            axis * (side * (back + self.lead) + self.transition.trail(0.0, damping, dt)),
        );

        let turn = goal.position + axis * side * (back - self.threshold);
        cx.draw(Shape::Line(turn - cx.up(), turn + cx.up()), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.progress = None;
        self.transition = Damper::default();
    }

    fn shift(&mut self, by: DVec3) {
        if let Some(progress) = &mut self.progress {
            progress.last += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        if self.axis == old.axis {
            // `step` assumes that the target has not yet passed the threshold.
            self.progress = old
                .progress
                .map(|progress| Progress { back: progress.back.min(self.threshold), ..progress });
            self.transition = old.transition;
        }
    }

    numbers!(axis: COORDINATE; lead, threshold: LENGTH; damping_s: SECONDS);

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(self.axis.length() > 1e-6, "axis", "must have a length")
    }
}
