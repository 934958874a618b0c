//! Several targets, who ramp in as they join and out as they leave.

use glam::DVec3;

use super::Context;
use super::probe::Probe;
use crate::cues::Target;
use crate::math::Ramp;

/// Who is being framed. Its methods but [`take_roll`](Self::take_roll) need somebody in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster(Vec<Member>);

#[derive(Clone, Copy, Debug)]
struct Member {
    /// Where it is, or was last seen.
    target: Target,
    present: bool,
    ramp: Ramp,
}

impl Roster {
    /// The published members of a group that count.
    pub(super) fn counted(group: &[Target]) -> impl Iterator<Item = Target> + Clone {
        group.iter().copied().filter(|target| target.is_sound() && target.weight > 0.0)
    }

    pub(super) fn take_roll(&mut self, here: impl Iterator<Item = Target>, ramp_s: f64, dt: f64) {
        let newcomer = if self.0.is_empty() { Ramp::default() } else { Ramp::OFF };
        self.0.iter_mut().for_each(|member| member.present = false);
        for target in here {
            // Members that share an id are told apart by their order.
            match self.0.iter_mut().find(|m| m.target.id == target.id && !m.present) {
                Some(member) => (member.target, member.present) = (target, true),
                None => self.0.push(Member { target, present: true, ramp: newcomer }),
            }
        }
        self.0.retain_mut(|m| m.ramp.step(m.present, ramp_s, dt) > 0.0 || m.present);
    }

    /// Each member, and how far it has ramped in, from 0 to 1.
    pub(super) fn members(&self) -> impl Iterator<Item = (&Target, f64)> + Clone {
        self.0.iter().map(|member| (&member.target, member.ramp.weight()))
    }

    /// The same, but for those who are leaving.
    pub(super) fn staying(&self) -> impl Iterator<Item = (&Target, f64)> + Clone {
        let present = self.0.iter().filter(|member| member.present);
        present.map(|member| (&member.target, member.ramp.weight()))
    }

    /// The member that has been there longest.
    pub(super) fn first(&self) -> &Target {
        &self.0[0].target
    }

    pub(super) fn mean(&self, of: impl Fn(&Target) -> DVec3) -> DVec3 {
        Self::mean_of(self.members(), of)
    }

    /// The mean of some members, by their weights and ramps. It is zero if none counts yet.
    pub(super) fn mean_of<'a>(
        members: impl Iterator<Item = (&'a Target, f64)> + Clone,
        of: impl Fn(&Target) -> DVec3,
    ) -> DVec3 {
        let total: f64 = members.clone().map(|(target, ramp)| target.weight * ramp).sum();
        let total = total.max(f64::MIN_POSITIVE);
        members.map(|(target, ramp)| of(target) * (target.weight * ramp / total)).sum()
    }

    /// Makes a subject of everyone who has joined in full.
    pub(super) fn add_subjects(&self, cx: &mut Context<'_>) {
        let settled = self.0.iter().filter(|m| m.present && m.ramp.weight() == 1.0);
        settled.for_each(|member| cx.add_subject(member.target.point(0.5)));
    }

    /// The middle may be inside a wall, so collision starts from as near it as a member can see.
    pub(super) fn pivot(&self, middle: DVec3, cx: &Context<'_>) -> DVec3 {
        let first = self.first();
        let probe = Probe { world: cx.world(), radius: first.radius.min(first.height / 2.0) * 0.9 };
        probe.reach(first.point(0.5), middle)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.0.iter_mut().for_each(|member| member.target.position += by);
    }
}
