//! Showing more of where the player points.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `cursor_lead`: leads the goal over the ground toward the cursor, or the way that the look stick
/// is pushed.
///
/// It reads where the cursor is in the picture, and not what it rests on. That ground point moves
/// with the camera, which would chase it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CursorLead {
    /// The lead with the cursor at the picture's edge, in metres.
    pub max: f64,
    /// The radius about the middle, as a part of the way to the edge, within which there is none.
    pub dead_zone: f64,
    /// How long the lead takes to change.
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
    /// The part of the whole lead that a pointer asks for, across and up the picture.
    fn pull(&self, pointer: DVec2) -> Option<DVec2> {
        let past = (pointer.length().min(1.0) - self.dead_zone) / (1.0 - self.dead_zone);
        Some(pointer.try_normalize()? * past).filter(|_| past > 0.0)
    }
}

impl Stage for CursorLead {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let from = shot.goal()?.position;
        let pull = self.pull(cx.look().stick).or_else(|| self.pull(cx.look().cursor?));
        // The player pointed into the last picture, so its axes say which way that is.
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

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, max: LENGTH; dead_zone: 0.0..=0.95; damping_s: SECONDS);
        Ok(())
    }
}
