//! Following the chest, not the feet.

use glam::DVec3;
use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::arm::Arm;
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::probe::Probe;
use crate::stages::{Context, Invalid, Shot, Stage};

/// The room kept between a pivot and a ceiling, so that a boom can still look a little down.
const HEADROOM: f64 = 0.5;
/// The radius that feels for the ceiling: less than an avatar's, so that it clears walls.
const FEELER: f64 = 0.2;
/// How long it stays down after a ceiling, and then takes to stand up.
const HOLD_S: f64 = 0.2;
const STAND_S: f64 = 0.8;

/// `pivot`: raises the point that is followed, looked at and collided from. It ducks under a
/// ceiling that is lower than that.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pivot {
    /// Metres above the target's position.
    pub height: f64,
    #[serde(skip)]
    stand: Arm,
}

impl Default for Pivot {
    fn default() -> Self {
        Self { height: 1.5, stand: Arm::default() }
    }
}

impl Pivot {
    /// The part of its height that a ceiling leaves it: at least half.
    fn headroom(&self, feet: DVec3, cx: &Context<'_>) -> f64 {
        let (probe, spare) = (Probe { world: cx.world(), radius: FEELER }, HEADROOM - FEELER);
        let at = |height| feet + cx.up() * height;
        let tall = self.height > 2.0 * HEADROOM;
        let hit =
            tall.then(|| probe.sweep(at(self.height / 2.0), at(self.height + spare))).flatten();
        // Only a ceiling: a wall that the probe brushes has nothing to say about height.
        let ceiling = hit.filter(|hit| hit.normal.dot(cx.up()) < -0.1);
        ceiling.map_or(1.0, |hit| 0.5 + (hit.distance - spare).max(0.0) / self.height)
    }
}

impl Stage for Pivot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let free = shot.pivot.map_or(1.0, |feet| self.headroom(feet, cx));
        let rise = cx.up() * (self.height * self.stand.step(free, HOLD_S, STAND_S, cx.dt));
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
            cx.draw(Shape::Sphere(*point, 0.06), Meaning::Subject);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.stand = Arm::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height: COORDINATE);
        Ok(())
    }
}
