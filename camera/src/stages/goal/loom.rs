//! Making room in the picture for a giant.

use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Damper, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `loom`: while a big target is near, pushes the camera back, raises it and widens the lens.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loom {
    /// The target that may be big. While it is missing, nothing changes.
    pub target: Name,
    /// The heights at which it starts to count, and counts in full.
    pub height: [f64; 2],
    /// The distances up to which it counts in full, and beyond which it does not count.
    pub range: [f64; 2],
    /// The boom grows by this fraction.
    pub push: f64,
    /// The goal rises by this many metres.
    pub raise: f64,
    /// The lens opens by this much.
    pub widen_deg: f64,
    /// How long the change takes.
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
        let wanted = cx.target(&self.target).map_or(0.0, |giant| {
            let near =
                1.0 - smoothstep(self.range[0], self.range[1], giant.position.distance(position));
            near * smoothstep(self.height[0], self.height[1], giant.height)
        });
        let weight = self.weight.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.boom.scale *= 1.0 + self.push * weight;
        shot.move_goal(cx.up() * (self.raise * weight));
        shot.lens.widen(self.widen_deg * weight * cx.comfort().fov_effects);
        Ok(())
    }

    fn reset(&mut self) {
        self.weight = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, height, range, raise: LENGTH; push: AMOUNT; widen_deg: HALF_TURN; damping_s: SECONDS);
        Ok(())
    }
}
