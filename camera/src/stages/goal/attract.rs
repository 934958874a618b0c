//! Drawing the eye to what matters nearby.

use glam::DVec4;
use serde::Deserialize;

use super::anchor::shared_pull;
use crate::cues::Name;
use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{AMOUNT, FRACTION, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `attract`: pulls the goal toward the members of a group as it comes near them, each by its
/// weight, and can stand the camera back to show both.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attract {
    /// The group. While it is empty, nothing changes.
    pub group: Name,
    /// The distances up to which a member counts in full, and beyond which it does not count. Its
    /// own radius is added to both.
    pub range: [f64; 2],
    /// How much of the way to a member the goal is moved.
    pub pull: f64,
    /// The furthest that the goal is moved, so that the target stays in the picture.
    pub max: f64,
    /// The camera's distance grows by this fraction.
    pub push: f64,
    /// How long the change takes, as when a member is taken away.
    pub damping_s: f64,
    /// The goal's offset, and then the weight of it all.
    #[serde(skip)]
    drawn: Damper<DVec4>,
}

impl Default for Attract {
    fn default() -> Self {
        Self {
            group: "attractors".into(),
            range: [7.0, 14.0],
            pull: 0.5,
            max: 5.0,
            push: 0.0,
            damping_s: 1.0,
            drawn: Damper::default(),
        }
    }
}

impl Stage for Attract {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (at, [inner, outer]) = (shot.goal()?.position, self.range);
        let members = cx.cues().group(&self.group).iter().filter(|member| member.is_sound());
        let (offset, weight) = shared_pull(members.map(|member| {
            let middle = member.point(0.5);
            cx.draw(Shape::Sphere(middle, inner + member.radius), Meaning::Clear);
            cx.draw(Shape::Sphere(middle, outer + member.radius), Meaning::Guide);
            let nearness = smoothstep(outer, inner, middle.distance(at) - member.radius);
            (middle - at, member.weight * nearness)
        }));
        let wanted = (offset * self.pull).clamp_length_max(self.max).extend(weight);
        let drawn = self.drawn.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(drawn.truncate());
        shot.boom.scale *= 1.0 + self.push * drawn.w;
        Ok(())
    }

    fn reset(&mut self) {
        self.drawn = Damper::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, range, max: LENGTH; pull: FRACTION; push: AMOUNT; damping_s: SECONDS);
        Ok(())
    }
}
