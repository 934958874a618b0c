//! The members of a target group, which fade in as they join and out as they leave.
//!
//! Each update matches the published targets to the known members by id. Members that share an id
//! are matched in order. A game usually publishes them in the same order on every frame, so the next
//! unmatched member is tried first. If that fails, a small group is scanned and a large one is
//! indexed by a hash map, which keeps an update linear in the number of members.

use std::collections::HashMap;

use glam::DVec3;

use crate::cues::{Name, Target};
use crate::math::Ramp;
use crate::stages::probe::Probe;
use crate::stages::{Context, Warp};

/// Up to this many members, a scan is faster than hashing.
const MAX_SCANNED: usize = 16;
/// A member has been warped if it is this near to where the warp would put it, plus its travel in
/// [`LONG_FRAME_S`].
const WARP_TOLERANCE: f64 = 2.0;
const LONG_FRAME_S: f64 = 0.1;

/// The members of a group that a stage frames, each with a weight that fades in and out.
#[doc(alias("TargetGroup", "CinemachineTargetGroup"))]
#[derive(Clone, Debug, Default)]
pub struct GroupMembers {
    /// In the order that they joined.
    members: Vec<Member>,
    index: UnmatchedIndex,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// As it was last published.
    target: Target,
    /// Whether it was published in the last update.
    present: bool,
    /// Whether the matching in progress has found it.
    matched: bool,
    /// Its position in the update before the last.
    previous: DVec3,
    ramp: Ramp,
}

/// The members that an update has not matched yet, as a linked list for each id. Its buffers are
/// reused, so a steady frame does not allocate.
#[derive(Clone, Debug, Default)]
struct UnmatchedIndex {
    is_built: bool,
    first: HashMap<u64, Option<usize>>,
    /// For each member, the next one with the same id.
    next: Vec<Option<usize>>,
}

impl UnmatchedIndex {
    fn build(&mut self, members: &[Member]) {
        self.is_built = true;
        self.first.clear();
        self.next.resize(members.len(), None);
        for (index, member) in members.iter().enumerate().rev() {
            if !member.matched {
                self.next[index] = self.first.insert(member.target.id, Some(index)).flatten();
            }
        }
    }

    /// Removes and returns the first unmatched member with this id.
    fn take(&mut self, id: u64) -> Option<usize> {
        let first = self.first.get_mut(&id)?;
        let index = (*first)?;
        *first = self.next[index];
        Some(index)
    }
}

impl GroupMembers {
    /// The targets of a published group that can be framed: those that are finite and have a weight.
    pub fn eligible(group: &[Target]) -> impl Iterator<Item = Target> + Clone {
        group.iter().copied().filter(|target| target.is_valid() && target.weight > 0.0)
    }

    /// Takes this frame's members. Joining and leaving take `ramp_s`, except that the first members
    /// of an empty group have their full weight at once.
    pub fn update(&mut self, published: impl Iterator<Item = Target>, ramp_s: f64, dt: f64) {
        let known = self.members.len();
        let new_ramp = if known == 0 { Ramp::default() } else { Ramp::OFF };
        for member in &mut self.members {
            member.previous = member.target.position;
            member.matched = false;
        }
        self.index.is_built = false;
        let mut matched_in_order = 0;
        for target in published {
            match self.find_unmatched(target.id, known, &mut matched_in_order) {
                Some(index) => {
                    self.members[index].target = target;
                    self.members[index].matched = true;
                }
                None => self.members.push(Member {
                    target,
                    present: true,
                    matched: true,
                    previous: target.position,
                    ramp: new_ramp,
                }),
            }
        }
        self.members.retain_mut(|member| {
            member.present = member.matched;
            member.ramp.step(member.present, ramp_s, dt) > 0.0 || member.present
        });
    }

    /// Moves the members that a warp has moved `by`, judging from their `published` positions.
    /// Returns their share of the group's weight, or `None` if it has none.
    pub fn share_warp(
        &mut self,
        published: impl Iterator<Item = Target>,
        by: DVec3,
    ) -> Option<f64> {
        let known = self.members.len();
        for member in &mut self.members {
            member.matched = false;
        }
        self.index.is_built = false;
        let mut matched_in_order = 0;
        let mut total_weight = 0.0;
        let mut warped_weight = 0.0;
        for target in published {
            let Some(index) = self.find_unmatched(target.id, known, &mut matched_in_order) else {
                continue;
            };
            let member = &mut self.members[index];
            member.matched = true;
            let weight = member.target.weight * member.ramp.weight();
            total_weight += weight;
            let tolerance = WARP_TOLERANCE + target.velocity.length() * LONG_FRAME_S;
            let error = (member.target.position + by).distance(target.position);
            if error <= tolerance.min(by.length() / 2.0) {
                member.target.position += by;
                warped_weight += weight;
            }
        }
        let share = (total_weight > 0.0).then(|| warped_weight / total_weight)?;
        // Members that are leaving go with the centre.
        for member in self.members.iter_mut().filter(|member| !member.matched) {
            member.target.position += by * share;
        }
        Some(share)
    }

    /// [`Self::share_warp`] for a published group. Call it from
    /// [`Stage::share_warp`](crate::stages::Stage::share_warp).
    pub fn share_group_warp(&mut self, warp: &Warp<'_>, group: &Name) -> Option<f64> {
        let published = Self::eligible(warp.cues.group(group));
        let is_outsider =
            |warped: &Target| published.clone().all(|member| member.position != warped.position);
        if !warp.is_followed && warp.cues.target(warp.target).is_some_and(is_outsider) {
            return None;
        }
        self.share_warp(published, warp.by)
    }

    /// The first of the `known` members that has this id, and that this update has not matched yet.
    fn find_unmatched(&mut self, id: u64, known: usize, in_order: &mut usize) -> Option<usize> {
        let members = &self.members[..known];
        if !self.index.is_built {
            let is_match = |member: &Member| member.target.id == id && !member.matched;
            if is_match(members.get(*in_order)?) {
                *in_order += 1;
                return Some(*in_order - 1);
            }
            if known <= MAX_SCANNED {
                return members.iter().position(is_match);
            }
            self.index.build(members);
        }
        self.index.take(id)
    }

    /// Each member, and how far it has faded in, from 0 to 1.
    pub fn iter(&self) -> impl Iterator<Item = (&Target, f64)> + Clone {
        self.members.iter().map(|member| (&member.target, member.ramp.weight()))
    }

    /// As [`Self::iter`], without the members that are leaving.
    pub fn present(&self) -> impl Iterator<Item = (&Target, f64)> + Clone {
        let present = self.members.iter().filter(|member| member.present);
        present.map(|member| (&member.target, member.ramp.weight()))
    }

    /// As [`Self::present`], with each member at `fraction` of its way from the update before.
    pub fn present_at(&self, fraction: f64) -> impl Iterator<Item = (Target, f64)> + Clone {
        self.members.iter().filter(|member| member.present).map(move |member| {
            let mut target = member.target;
            target.position += (member.previous - target.position) * (1.0 - fraction);
            (target, member.ramp.weight())
        })
    }

    /// The member that joined first.
    pub fn first(&self) -> Option<&Target> {
        self.members.first().map(|member| &member.target)
    }

    /// The mean of a value over all members. See [`Self::mean_of`].
    pub fn mean(&self, value: impl Fn(&Target) -> DVec3) -> DVec3 {
        Self::mean_of(self.iter(), value)
    }

    /// The mean of a value over some members, weighted by each one's `weight` and by how far it has
    /// faded in. It is zero if the total weight is.
    pub fn mean_of<'a>(
        members: impl Iterator<Item = (&'a Target, f64)>,
        value: impl Fn(&Target) -> DVec3,
    ) -> DVec3 {
        let mut sum = DVec3::ZERO;
        let mut total_weight = 0.0;
        for (target, ramp) in members {
            sum += value(target) * (target.weight * ramp);
            total_weight += target.weight * ramp;
        }
        sum / total_weight.max(f64::MIN_POSITIVE)
    }

    /// A pivot for collision. The group's `center` may be inside a wall, so this is as near to it as
    /// a sphere cast from the first member gets.
    pub fn pivot(&self, center: DVec3, cx: &Context<'_>) -> DVec3 {
        let Some(first) = self.first() else { return center };
        let probe = Probe { world: cx.world(), radius: first.radius.min(first.height / 2.0) * 0.9 };
        probe.move_toward(first.point(0.5), center)
    }

    /// Removes every member. Call it from [`Stage::reset`](crate::stages::Stage::reset).
    pub fn clear(&mut self) {
        self.members.clear();
    }

    /// Moves every member. Call it from [`Stage::shift`](crate::stages::Stage::shift).
    pub fn shift(&mut self, by: DVec3) {
        for member in &mut self.members {
            member.target.position += by;
        }
    }
}
