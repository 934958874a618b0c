//! Raises the camera's pivot from the target's feet to its chest or head.
//!
//! An upward sphere cast finds low ceilings. The pivot drops at once under one, holds, and then
//! eases back up, in the same way as the boom does.

use glam::DVec3;
use serde::Deserialize;

use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, in_range};
use crate::stages::probe::Probe;
use crate::stages::toolkit::BoomLength;
use crate::stages::{Context, Invalid, Shot, Stage};

/// The gap kept between the pivot and a ceiling, so that the camera can still look down a little.
const HEADROOM: f64 = 0.5;
/// The radius of the ceiling probe. It is smaller than a character's, so it does not hit walls.
const PROBE_RADIUS: f64 = 0.2;
/// How long the pivot stays low after it leaves a ceiling.
const HOLD_S: f64 = 0.2;
/// How long it then takes to rise.
const RISE_S: f64 = 0.8;

/// `pivot`: raises the goal, the focus and the root of the boom. It stays below any low ceiling.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pivot {
    /// The height above the target's position, in metres. Too low and the character blocks the view
    /// ahead; too high and its feet leave the screen.
    pub height: f64,
    #[serde(skip)]
    extension: BoomLength,
}

impl Default for Pivot {
    fn default() -> Self {
        Self { height: 1.5, extension: BoomLength::default() }
    }
}

impl Pivot {
    /// The fraction of `height` that fits under the ceiling. It is at least a half.
    fn headroom(&self, feet: DVec3, cx: &Context<'_>) -> f64 {
        let probe = Probe { world: cx.world(), radius: PROBE_RADIUS };
        let spare = HEADROOM - PROBE_RADIUS;
        let at = |height| feet + cx.up() * height;
        let tall = self.height > 2.0 * HEADROOM;
        let hit =
            tall.then(|| probe.sweep(at(self.height / 2.0), at(self.height + spare))).flatten();
        // Ignore walls that the probe grazes. Only a surface that faces down limits the height.
        let ceiling = hit.filter(|hit| hit.normal.dot(cx.up()) < -0.1);
        ceiling.map_or(1.0, |hit| 0.5 + (hit.distance - spare).max(0.0) / self.height)
    }
}

impl Stage for Pivot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let free = shot.pivot.map_or(1.0, |feet| self.headroom(feet, cx));
        let rise = cx.up() * (self.height * self.extension.step(free, HOLD_S, RISE_S, cx.dt));
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
            cx.draw(Shape::Sphere(*point, 0.06), Meaning::Subject);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.extension = BoomLength::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.extension = old.extension;
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height: COORDINATE);
        Ok(())
    }
}
