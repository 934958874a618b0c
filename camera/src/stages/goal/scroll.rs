//! Setting the pace for the player.

use glam::DVec3;
use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `scroll`: from when its camera goes live, moves the goal at a steady velocity, whatever its
/// target does. Across that direction the goal follows as usual.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scroll {
    /// In metres a second, along the world's axes.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub velocity: DVec3,
    /// How far ahead of the target the goal starts.
    pub lead: f64,
    /// The least and greatest lead. At these the scroll hurries or waits, and keeps its subject.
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
        let (at, way) = (shot.goal()?.position, self.velocity.normalize());
        let lead =
            self.scrolled.map_or(self.lead, |last| (last + self.velocity * cx.dt - at).dot(way));
        let lead = way * lead.clamp(self.range[0], self.range[1]);
        self.scrolled = Some(at + lead);
        shot.move_goal(lead);
        let [ahead, behind] = self.range.map(|limit| at + lead - way * limit);
        cx.draw(Shape::Line(behind, ahead), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.scrolled = None;
    }

    fn shift(&mut self, by: DVec3) {
        self.scrolled = self.scrolled.map(|scrolled| scrolled + by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, velocity, lead, range: COORDINATE);
        Invalid::unless(self.velocity.length() > 1e-6, "velocity", "must have a length")
    }
}
