//! A target group: follows the weighted centre of several targets, and their bounding sphere.
//!
//! When the members are too far apart for one screen, their mean may show none of them. So a member
//! loses its weight as it gets a screen away from the weighted median, which is always among the
//! majority. The sphere still contains everyone, so a camera that can zoom out does that first.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{SECONDS, numbers};
use crate::stages::toolkit::GroupMembers;
use crate::stages::{Context, Shot, Stage, Warp};

/// The distances from the median, in half screens, at which a member starts to lose its weight and
/// has none. Two members fit on one screen up to 2.
const OUTLIER_RANGE: [f64; 2] = [1.5, 2.2];
/// How long the centre takes to move to the majority.
const MAJORITY_S: f64 = 0.6;
/// How long the view's widest size is remembered, so that a boom that pulls in drops nobody.
const WIDEST_VIEW_S: f64 = 8.0;
/// Each member's weight in the median is this much of the last one's, which breaks a tie.
const TIE_BREAK: f64 = 1.0 - 1e-6;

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
}

/// Moves a group's centre toward the majority of its members.
#[derive(Clone, Debug, Default)]
struct Majority {
    offset: Damper<DVec3>,
    /// The recent maximum of half the view's height at its focus.
    widest_view: Damper<f64>,
    /// A reusable buffer of coordinates, each with its weight.
    sorted: Vec<(f64, f64)>,
}

impl Majority {
    /// The offset from the mean of all members to the point to follow.
    fn offset(&mut self, members: &GroupMembers, mean: DVec3, cx: &Context<'_>) -> DVec3 {
        let wanted = self.wanted_offset(members, mean, cx).unwrap_or(DVec3::ZERO);
        self.offset.follow(wanted, Response::Spring.over(MAJORITY_S), cx.dt)
    }

    fn wanted_offset(
        &mut self,
        members: &GroupMembers,
        mean: DVec3,
        cx: &Context<'_>,
    ) -> Option<DVec3> {
        let last_shot = cx.last_shot?;
        let half_view = self.half_view(last_shot, cx)?;
        let to_view = last_shot.pose.rotation.conjugate();
        let in_view = |target: &Target| to_view * (target.point(0.5) - mean) / half_view;
        let is_near_mean = |target| separation(in_view(target) * 2.0) <= OUTLIER_RANGE[0];
        if members.iter().all(|(target, _)| is_near_mean(target)) {
            return None;
        }
        let median =
            DVec3::from([0, 1, 2].map(|axis| self.median(members, |it| in_view(it)[axis])));
        let weighted = members.iter().map(|(target, ramp)| {
            let distance = separation(in_view(target) - median);
            // Everyone keeps a trace of weight, in case no member is near the median.
            (target, ramp * smoothstep(OUTLIER_RANGE[1], OUTLIER_RANGE[0], distance).max(1e-9))
        });
        Some(GroupMembers::mean_of(weighted, |target| target.point(0.5) - mean))
    }

    /// Half of the view's width and height at its focus, and the distance to where its sides meet.
    fn half_view(&mut self, shot: &Shot, cx: &Context<'_>) -> Option<DVec3> {
        let now = shot.lens.half_height(shot.focus_depth().ok()?);
        self.widest_view.approach(now, Response::Exponential.over(WIDEST_VIEW_S), cx.dt);
        self.widest_view.set_gap(self.widest_view.gap().max(0.0));
        let half_height = self.widest_view.value();
        Some(DVec3::new(half_height * cx.aspect(), half_height, half_height / shot.lens.slope()))
    }

    fn median(&mut self, members: &GroupMembers, value: impl Fn(&Target) -> f64) -> f64 {
        self.sorted.clear();
        let mut preference = 1.0;
        for (target, ramp) in members.iter() {
            self.sorted.push((value(target), target.weight * ramp * preference));
            preference *= TIE_BREAK;
        }
        self.sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut remaining = self.sorted.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
        let middle = self.sorted.iter().find(|(_, weight)| {
            remaining -= weight;
            remaining <= 0.0
        });
        middle.map_or(0.0, |(value, _)| *value)
    }
}

/// How many half screens two members need, if the camera is centred between them. `offset` is from
/// one to the other, in units of [`Majority::half_view`]. The nearer one has less room.
fn separation(offset: DVec3) -> f64 {
    let nearer_by = offset.z.abs() / 2.0;
    offset.truncate().abs().max_element().max(nearer_by) / (1.0 - nearer_by).max(1e-9)
}

impl Default for Group {
    fn default() -> Self {
        Self {
            name: "party".into(),
            ramp_s: 0.8,
            members: GroupMembers::default(),
            majority: Majority::default(),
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
        self.members.add_subjects(cx);

        let center = self.members.mean(|target| target.point(0.5));
        let extents = self.members.iter().map(|(target, ramp)| {
            (target.point(0.5).distance(center) + target.radius.max(target.height / 2.0)) * ramp
        });
        let radius = extents.fold(0.0, f64::max);
        cx.draw(Shape::Sphere(center, radius), Meaning::Guide);
        let center = center + self.majority.offset(&self.members, center, cx);
        let velocity =
            self.members.mean(|target| target.velocity) + self.majority.offset.velocity();
        let goal = Target::at(center).moving(velocity);
        let rotation = self.members.first().unwrap_or(&goal).rotation;
        shot.goal = Some(goal.rotated(rotation).sized(0.0, radius));
        shot.focus = Some(center);
        shot.pivot = Some(self.members.pivot(center, cx));
        Ok(())
    }

    fn reset(&mut self) {
        self.members.clear();
        self.majority.offset = Damper::default();
        self.majority.widest_view = Damper::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.shift(by);
    }

    fn share_warp(&mut self, warp: &Warp<'_>) -> Option<f64> {
        self.members.share_group_warp(warp, &self.name)
    }

    fn inherit_state(&mut self, old: &Self) {
        self.members.clone_from(&old.members);
        self.majority.clone_from(&old.majority);
    }

    fn gives_target(&self) -> bool {
        true
    }

    numbers!(ramp_s: SECONDS);
}
