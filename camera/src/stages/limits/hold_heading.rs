//! Keeps camera-relative movement straight while a fixed camera pans.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::report::Fault;
use crate::stages::{Context, Shot, Stage};

/// `hold_heading`: keeps the movement direction while the stick is held, however the camera turns.
/// Without it, holding right in front of a panning camera walks in a circle around it. The heading
/// is sampled again when the stick is released or turned by 30°, as it is after a cut.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HoldHeading {
    /// The stick and the heading when the hold began.
    #[serde(skip)]
    held: Option<(DVec2, DVec3)>,
}

impl Stage for HoldHeading {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let look = cx.look();
        let kept = self.held.filter(|(stick, _)| look.is_movement_held(*stick));
        let fresh = (look.movement, shot.heading.unwrap_or(shot.pose.forward()));
        shot.heading = Some(self.held.insert(kept.unwrap_or(fresh)).1);
        Ok(())
    }

    fn reset(&mut self) {
        self.held = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.held = old.held;
    }
}
