//! Platform snapping: follows the ground that the target stands on, and ignores its jumps.
//!
//! In the air, the goal's height moves only when the target leaves a vertical window. On landing, a
//! spring absorbs the difference in height.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `platform_snap`: holds the goal at the height where its target left the ground, and eases to the
/// new height when it lands.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlatformSnap {
    /// How far the target may rise in the air before the goal follows. Lower than a jump and the
    /// view bobs with each one; too high and the target leaves the screen.
    pub above: f64,
    /// How far the target may drop before the goal follows. At 0 it follows every fall at once; too
    /// high and the landing is unseen.
    pub below: f64,
    /// How long the move to a new platform takes. Too low jolts on landing; too high and the view
    /// lags on a climb.
    pub damping_s: f64,
    /// A point at the held height, and whether the target was in the air.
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
        let goal = *shot.goal()?;
        let up = cx.up();
        let (held, was_airborne) = self.held.unwrap_or((goal.position, false));
        let mut rise = (goal.position - held).dot(up).clamp(-self.below, self.above);
        if goal.grounded {
            // Only a landing is eased. Lifts and slopes are followed with no lag.
            let landed = if was_airborne { rise } else { 0.0 };
            self.snap.set_gap(self.snap.gap() - landed);
            rise = 0.0;
        }
        let held = goal.position - up * rise;
        self.held = Some((held, !goal.grounded));
        let remaining = self.snap.trail(0.0, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(up * (remaining - rise));
        cx.draw(Shape::Line(held - up * self.below, held + up * self.above), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.held = None;
        self.snap = Damper::default();
    }

    fn shift(&mut self, by: DVec3) {
        if let Some((held, _)) = &mut self.held {
            *held += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        self.held = old.held;
        self.snap = old.snap;
    }

    numbers!(above, below: LENGTH; damping_s: SECONDS);
}
