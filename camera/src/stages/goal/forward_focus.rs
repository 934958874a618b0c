//! Showing more on the side that the target is heading for, without swinging at every step back.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `forward_focus`: keeps the goal a fixed way ahead along one axis. When the target turns back the
/// goal rests, and changes sides only once it has come back far enough.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ForwardFocus {
    /// The line of travel, in the world.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub axis: DVec3,
    /// How far ahead the goal is, in metres.
    pub lead: f64,
    /// How far the target must come back before the lead changes sides.
    pub threshold: f64,
    /// How long changing sides takes.
    pub damping_s: f64,
    #[serde(skip)]
    progress: Option<Progress>,
    /// What is left of a change of sides.
    #[serde(skip)]
    swing: Damper<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    /// Where the target was.
    last: DVec3,
    /// 1 along the axis, or −1 against it.
    side: f64,
    /// How far it had come back from the furthest that it went.
    back: f64,
}

impl Default for ForwardFocus {
    fn default() -> Self {
        let (progress, swing) = Default::default();
        Self { axis: DVec3::X, lead: 3.0, threshold: 2.0, damping_s: 1.8, progress, swing }
    }
}

impl Stage for ForwardFocus {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (goal, axis) = (*shot.goal()?, self.axis.normalize());
        let Progress { last, mut side, back: was_back } = self.progress.unwrap_or_else(|| {
            // One who faces across the axis is about to go along it, whatever the rounding.
            let faces_back = (goal.rotation * DVec3::NEG_Z).dot(axis) < -0.1;
            Progress { last: goal.position, side: if faces_back { -1.0 } else { 1.0 }, back: 0.0 }
        });
        let mut back = (was_back - side * (goal.position - last).dot(axis)).max(0.0);
        let (damping, mut dt) = (Response::Spring.over(self.damping_s), cx.dt);
        if back > self.threshold {
            // The step is split where the threshold was crossed, so that no frame rate is later.
            let before_s = dt * (self.threshold - was_back) / (back - was_back);
            let gap = self.swing.trail(0.0, damping, before_s);
            self.swing.set_gap(gap + side * (2.0 * self.lead + self.threshold));
            // The goal was at rest, and sets off from rest although the target is in full stride.
            self.swing.push(-goal.velocity.dot(axis));
            (side, back, dt) = (-side, 0.0, dt - before_s);
        }
        self.progress = Some(Progress { last: goal.position, side, back });
        shot.move_goal(axis * (side * (back + self.lead) + self.swing.trail(0.0, damping, dt)));

        let turn = goal.position + axis * side * (back - self.threshold);
        cx.draw(Shape::Line(turn - cx.up(), turn + cx.up()), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        (self.progress, self.swing) = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.progress.iter_mut().for_each(|progress| progress.last += by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, axis: COORDINATE; lead, threshold: LENGTH; damping_s: SECONDS);
        Invalid::unless(self.axis.length() > 1e-6, "axis", "must have a length")
    }
}
