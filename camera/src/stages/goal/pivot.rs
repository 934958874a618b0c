//! Following the chest, not the feet.

use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::probe::Probe;
use crate::stages::{Context, Invalid, Shot, Stage};

/// The room kept between a pivot and a ceiling, so that a boom can still look a little down.
const HEADROOM: f64 = 0.5;
/// The radius that feels for the ceiling: less than an avatar's, so that it clears walls.
const FEELER: f64 = 0.2;

/// `pivot`: raises the point that is followed, looked at and collided from. It ducks under a
/// ceiling that is lower than that.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pivot {
    /// Metres above the target's position.
    pub height: f64,
}

impl Default for Pivot {
    fn default() -> Self {
        Self { height: 1.5 }
    }
}

impl Stage for Pivot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let mut rise = cx.up() * self.height;
        if let Some(feet) = shot.pivot.filter(|_| self.height > 2.0 * HEADROOM) {
            let (probe, spare) = (Probe { world: cx.world(), radius: FEELER }, HEADROOM - FEELER);
            let hit = probe.sweep(feet + rise / 2.0, feet + rise + cx.up() * spare);
            // Only a ceiling: a wall that the probe brushes has nothing to say about height.
            if let Some(hit) = hit.filter(|hit| hit.normal.dot(cx.up()) < -0.1) {
                rise = rise / 2.0 + cx.up() * (hit.distance - spare).max(0.0);
            }
        }
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
            cx.draw(Shape::Sphere(*point, 0.06), Meaning::Subject);
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height: COORDINATE);
        Ok(())
    }
}
