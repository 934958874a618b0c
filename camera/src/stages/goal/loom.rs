//! Makes room on screen for a very large enemy, by a weight from its height and its distance.

use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{Damper, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// `loom`: while a tall target is near, moves the camera back and up, and widens the lens.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loom {
    /// The enemy. While it is missing, the stage has no effect.
    pub target: Name,
    /// The enemy heights at which it starts, and has its full effect. Too low and ordinary enemies
    /// trigger it; too high and bosses are cropped.
    pub height: [f64; 2],
    /// The distances at which it has its full effect, and none. Too low and the view pumps during a
    /// fight; too high and it reacts before the enemy matters.
    pub range: [f64; 2],
    /// The fraction by which the boom grows. Too low crops the enemy; too high and the player is
    /// hard to read.
    pub push: f64,
    /// How far the goal rises, in metres. Too low hides the enemy's head; too high hides the
    /// ground.
    pub raise: f64,
    /// How much the vertical field of view grows. Too low goes unnoticed; too high makes the enemy
    /// look small.
    pub widen_deg: f64,
    /// How long the change takes. Too low lurches; too high and the fight starts badly framed.
    pub damping_s: f64,
    #[serde(skip)]
    weight: Damper<f64>,
}

impl Default for Loom {
    fn default() -> Self {
        Self {
            target: "enemy".into(),
            height: [2.2, 5.0],
            range: [16.0, 28.0],
            push: 0.7,
            raise: 0.9,
            widen_deg: 7.0,
            damping_s: 1.5,
            weight: Damper::default(),
        }
    }
}

impl Stage for Loom {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let position = shot.goal()?.position;
        let wanted = cx.target(&self.target).map_or(0.0, |enemy| {
            let near =
                1.0 - smoothstep(self.range[0], self.range[1], enemy.position.distance(position));
            near * smoothstep(self.height[0], self.height[1], enemy.height)
        });
        let weight = self.weight.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.boom.scale *= 1.0 + self.push * weight;
        shot.move_goal(cx.up() * (self.raise * weight));
        shot.lens.widen(self.widen_deg * weight * cx.comfort().fov_effects);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Target, &self.target);
    }

    fn reset(&mut self) {
        self.weight = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.weight = old.weight;
    }

    numbers!(height, range, raise: LENGTH; push: AMOUNT; widen_deg: HALF_TURN; damping_s: SECONDS);
}
