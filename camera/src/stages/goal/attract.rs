//! Attractors (points of interest) that pull the camera toward them.
//!
//! Each member's weight fades from an inner radius to an outer one. The weighted offsets are
//! combined, clamped, and smoothed by a spring.

use glam::DVec4;
use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{AMOUNT, FRACTION, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::combine_pulls;
use crate::stages::{Context, Reads, Shot, Stage};

/// `attract`: pulls the goal toward nearby members of a group, each by its weight. It can also move
/// the camera back to show both.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attract {
    /// The group of attractors. While it is empty, the stage has no effect.
    pub group: Name,
    /// The distances at which a member has its full effect, and none. Its radius is added to both.
    /// Too close together and the pull starts abruptly; too large and off-screen members tug the
    /// camera.
    pub range: [f64; 2],
    /// The fraction of the way to a member that the goal moves. Too low goes unnoticed; too high
    /// and the attractor takes the centre from the player.
    pub pull: f64,
    /// The furthest that the goal moves, in metres. Too low and the attractor stays at the screen's
    /// edge; too high and the player leaves the screen.
    pub max: f64,
    /// The fraction by which the camera's distance grows. Too low and both may not fit; too high
    /// and the player looks tiny.
    pub push: f64,
    /// How long a change takes, as when a member is removed. Too low jerks; too high and the pull
    /// comes late.
    pub damping_s: f64,
    /// The goal's offset in xyz, and the total weight in w.
    #[serde(skip)]
    damped: Damper<DVec4>,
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
            damped: Damper::default(),
        }
    }
}

impl Stage for Attract {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let at = shot.goal()?.position;
        let [inner, outer] = self.range;
        let members = cx.cues().group(&self.group).iter().filter(|member| member.is_valid());
        let (offset, weight) = combine_pulls(members.map(|member| {
            let center = member.point(0.5);
            cx.draw(Shape::Sphere(center, inner + member.radius), Meaning::Clear);
            cx.draw(Shape::Sphere(center, outer + member.radius), Meaning::Guide);
            let nearness = smoothstep(outer, inner, center.distance(at) - member.radius);
            (center - at, member.weight * nearness)
        }));
        let wanted = (offset * self.pull).clamp_length_max(self.max).extend(weight);
        let damped = self.damped.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.move_goal(damped.truncate());
        shot.boom.scale *= 1.0 + self.push * damped.w;
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Group, &self.group);
    }

    fn reset(&mut self) {
        self.damped = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.damped = old.damped;
    }

    numbers!(range, max: LENGTH; pull: FRACTION; push: AMOUNT; damping_s: SECONDS);
}
