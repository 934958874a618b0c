//! A target group: follows the weighted centre of several targets, and their bounding sphere.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{SECONDS, in_range};
use crate::stages::toolkit::GroupMembers;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `group`: replaces the goal with the weighted centre of a group, and a sphere that contains its
/// members. A body's `fit` then frames that sphere. While the group is empty, the camera holds its
/// pose.
#[doc(alias("TargetGroup"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Group {
    /// The group's name.
    pub name: Name,
    /// How long a member takes to join or leave. Too low and the camera jumps; too high and a new
    /// member stays off screen.
    pub ramp_s: f64,
    #[serde(skip)]
    members: GroupMembers,
}

impl Default for Group {
    fn default() -> Self {
        Self { name: "party".into(), ramp_s: 0.8, members: GroupMembers::default() }
    }
}

impl Stage for Group {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let published = GroupMembers::eligible(cx.cues().group(&self.name));
        if published.clone().next().is_none() {
            return Err(Fault::EmptyGroup(self.name.clone()));
        }
        self.members.update(published, self.ramp_s, cx.dt);
        self.members.add_subjects(cx);

        let center = self.members.mean(|target| target.point(0.5));
        let extents = self.members.iter().map(|(target, ramp)| {
            (target.point(0.5).distance(center) + target.radius.max(target.height / 2.0)) * ramp
        });
        let radius = extents.fold(0.0, f64::max);
        cx.draw(Shape::Sphere(center, radius), Meaning::Guide);
        let goal = Target::at(center).moving(self.members.mean(|target| target.velocity));
        let rotation = self.members.first().unwrap_or(&goal).rotation;
        shot.goal = Some(goal.rotated(rotation).sized(0.0, radius));
        shot.focus = Some(center);
        shot.pivot = Some(self.members.pivot(center, cx));
        Ok(())
    }

    fn reset(&mut self) {
        self.members.clear();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.shift(by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.members.clone_from(&old.members);
    }

    fn gives_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, ramp_s: SECONDS);
        Ok(())
    }
}
