//! Following the ground that the target stands on, and not its jumps.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `platform_snap`: holds the goal at the height from which its target left the ground, and eases
/// to the new height when it lands.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlatformSnap {
    /// How far the target may rise in the air before it lifts the goal: more than a jump.
    pub above: f64,
    /// How far it may sink before it drags the goal down.
    pub below: f64,
    /// How long the move to a new platform takes.
    pub damping_s: f64,
    /// A point at the height that is held, and whether the target was in the air.
    #[serde(skip)]
    held: Option<(DVec3, bool)>,
    #[serde(skip)]
    snap: Damper<f64>,
}

impl Default for PlatformSnap {
    fn default() -> Self {
        Self { above: 4.0, below: 0.0, damping_s: 0.8, held: None, snap: Damper::default() }
    }
}

impl Stage for PlatformSnap {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (goal, up) = (*shot.goal()?, cx.up());
        let (held, was_airborne) = self.held.unwrap_or((goal.position, false));
        let mut rise = (goal.position - held).dot(up).clamp(-self.below, self.above);
        if goal.grounded {
            // Only a landing is eased. A lift or a slope is followed as it goes.
            let landed = if was_airborne { rise } else { 0.0 };
            self.snap.set_gap(self.snap.gap() - landed);
            rise = 0.0;
        }
        let held = goal.position - up * rise;
        self.held = Some((held, !goal.grounded));
        let left = self.snap.trail(0.0, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(up * (left - rise));
        cx.draw(Shape::Line(held - up * self.below, held + up * self.above), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        (self.held, self.snap) = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.held.iter_mut().for_each(|(held, _)| *held += by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, above, below: LENGTH; damping_s: SECONDS);
        Ok(())
    }
}
