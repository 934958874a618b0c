//! Leads the camera toward where the player aims, as in a twin-stick shooter.
//!
//! The lead comes from the cursor's screen position, and not from the ground point under it. That
//! point moves with the camera, which would make a feedback loop.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `cursor_lead`: moves the goal over the ground toward the cursor, or in the direction of the look
/// stick.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CursorLead {
    /// The lead with the cursor at the screen's edge, in metres. Too low shows nothing extra; too
    /// high and aiming swings the whole view.
    pub max: f64,
    /// The radius around the screen's centre with no lead, as a fraction of the way to the edge.
    /// Too low and every small aim moves the camera; too high and the lead starts suddenly.
    pub dead_zone: f64,
    /// How long the lead takes to change. Too low and the ground slides under the cursor; too high
    /// and the lead comes late.
    pub damping_s: f64,
    #[serde(skip)]
    lead: Damper<DVec3>,
}

impl Default for CursorLead {
    fn default() -> Self {
        Self { max: 2.5, dead_zone: 0.25, damping_s: 0.9, lead: Damper::default() }
    }
}

impl CursorLead {
    /// The fraction of the full lead for a cursor or stick position, on the screen's axes.
    fn pull(&self, pointer: DVec2) -> Option<DVec2> {
        let past = (pointer.length().min(1.0) - self.dead_zone) / (1.0 - self.dead_zone);
        Some(pointer.try_normalize()? * past).filter(|_| past > 0.0)
    }
}

impl Stage for CursorLead {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let from = shot.goal()?.position;
        let pull = self.pull(cx.look().stick).or_else(|| self.pull(cx.look().cursor?));
        // The player aimed at the last frame's image, so use that frame's axes.
        let wanted = pull.zip(cx.previous_pose()).map_or(DVec3::ZERO, |(pull, seen)| {
            let right = cx.horizontal(seen.right()).normalize_or_zero();
            (right * pull.x + cx.up().cross(right) * pull.y) * self.max
        });
        let lead = self.lead.approach(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(lead);
        cx.draw(Shape::Line(from, from + lead), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.lead = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.lead = old.lead;
    }

    numbers!(max: LENGTH; dead_zone: 0.0..=0.95; damping_s: SECONDS);
}
