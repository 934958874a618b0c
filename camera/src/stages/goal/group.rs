//! A target group: follows the weighted centre of several targets, and their bounding sphere.
//!
//! When the members are too far apart for one screen, it follows their [`Majority`]. The sphere still
//! contains everyone, so a camera that can zoom out does that first.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Cue, CueKind, Name, Target};
use crate::math::OffsetSmoother;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{SECONDS, numbers};
use crate::stages::toolkit::{GroupMembers, Majority};
use crate::stages::{Context, Reads, Shot, Stage, Warp};

/// `group`: replaces the goal with the weighted centre of a group, and a sphere that contains its
/// members. A body's `fit` then frames that sphere. If not all of them fit on the screen, it follows
/// the majority by weight. While the group is empty, the camera holds its pose.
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
    #[serde(skip)]
    majority: Majority,
    /// Eases the mean offset from the members' feet to their middles, when one crouches or falls.
    #[serde(skip)]
    stance: OffsetSmoother,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            name: "party".into(),
            ramp_s: 0.8,
            members: GroupMembers::default(),
            majority: Majority::default(),
            stance: OffsetSmoother::default(),
        }
    }
}

impl Stage for Group {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let published = GroupMembers::eligible(cx.cues().group(&self.name));
        if published.clone().next().is_none() {
            return Err(Fault::EmptyGroup(self.name.clone()));
        }
        self.members.update(published, self.ramp_s, cx.dt);

        let feet = self.members.mean(|target| target.position);
        let center = self.members.mean(|target| target.point(0.5));
        let center = feet + self.stance.step(center - feet, cx.dt);
        let extents = self.members.iter().map(|(target, ramp)| {
            (target.point(0.5).distance(center) + target.radius.max(target.height / 2.0)) * ramp
        });
        let radius = extents.fold(0.0, f64::max);
        cx.draw(Shape::Sphere(center, radius), Meaning::Guide);
        let center = center + self.majority.step(&self.members, center, false, cx);
        self.majority.add_subjects(&self.members, cx);
        let velocity = self.members.mean(|target| target.velocity) + self.majority.velocity();
        let goal = Target::at(center).moving(velocity);
        let rotation = self.members.first().unwrap_or(&goal).rotation;
        shot.goal = Some(goal.rotated(rotation).sized(0.0, radius));
        shot.focus = Some(center);
        shot.pivot = Some(self.members.pivot(center, cx));
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Group, &self.name);
    }

    fn reset(&mut self) {
        self.members.clear();
        self.majority.clear();
        self.stance = OffsetSmoother::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.shift(by);
    }

    fn share_warp(&mut self, warp: &Warp<'_>) -> Option<f64> {
        let share = self.members.share_group_warp(warp, &self.name)?;
        // A cut for another member's sake would make those who stayed jump on screen.
        let warps = warp.cues.events().iter().filter(|event| matches!(event, Cue::Warp { .. }));
        let is_alone = share < 1.0 && warps.take(2).count() == 1;
        if is_alone && (!warp.is_followed || self.majority.is_split()) {
            self.majority.absorb(warp.by * share);
            return Some(0.0);
        }
        Some(share)
    }

    fn inherit_state(&mut self, old: &Self) {
        self.members.clone_from(&old.members);
        self.majority.clone_from(&old.majority);
        self.stance = old.stance;
    }

    fn gives_target(&self) -> bool {
        true
    }

    numbers!(ramp_s: SECONDS);
}
