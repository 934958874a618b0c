//! Auto-scroll: the camera sets the pace, within a window around the target.

use glam::DVec3;
use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, numbers};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `scroll`: moves the goal at a constant velocity from when its camera goes live, whatever the
/// target does. Across that direction, the goal follows as usual.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scroll {
    /// The velocity in metres a second, on the world's axes. Too low and the player waits; too high
    /// and they cannot keep up.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub velocity: DVec3,
    /// How far ahead of the target the goal starts. Too low hides what is coming; too high and the
    /// player starts at the trailing edge.
    pub lead: f64,
    /// The minimum and maximum lead. At these, the scroll speeds up or waits. Too narrow feels like
    /// ordinary following; too wide and the target leaves the screen.
    pub range: [f64; 2],
    #[serde(skip)]
    scrolled: Option<DVec3>,
}

impl Default for Scroll {
    fn default() -> Self {
        Self { velocity: DVec3::X * 4.0, lead: 0.0, range: [-5.0, 5.0], scrolled: None }
    }
}

impl Stage for Scroll {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let at = shot.goal()?.position;
        let direction = self.velocity.normalize_or_zero();
        let lead = self
            .scrolled
            .map_or(self.lead, |last| (last + self.velocity * cx.dt - at).dot(direction));
        let lead = direction * lead.clamp(self.range[0], self.range[1]);
        self.scrolled = Some(at + lead);
        shot.move_goal(lead);
        let [ahead, behind] = self.range.map(|limit| at + lead - direction * limit);
        cx.draw(Shape::Line(behind, ahead), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.scrolled = None;
    }

    fn shift(&mut self, by: DVec3) {
        self.scrolled = self.scrolled.map(|scrolled| scrolled + by);
    }

    fn inherit_state(&mut self, old: &Self) {
        // `lead` applies only at the start, so a new one starts the scroll again.
        if self.lead == old.lead {
            self.scrolled = old.scrolled;
        }
    }

    numbers!(velocity, lead, range: COORDINATE);

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(self.velocity.length() > 1e-6, "velocity", "must have a length")
    }
}
