//! Following several targets as one.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::Ramp;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{SECONDS, in_range};
use crate::stages::probe::Probe;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `group`: makes the goal the weighted middle of a group, as big as the sphere that holds its
/// members. A body's `fit` then frames that sphere. With nobody in it, the pose holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Group {
    /// The group's name.
    pub name: Name,
    /// How long a member takes to join or leave.
    pub ramp_s: f64,
    #[serde(skip)]
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// Where it is, or was last seen.
    target: Target,
    present: bool,
    ramp: Ramp,
}

impl Member {
    fn pull(&self) -> f64 {
        self.target.weight * self.ramp.weight()
    }
}

impl Default for Group {
    fn default() -> Self {
        Self { name: "party".into(), ramp_s: 0.8, members: Vec::new() }
    }
}

impl Group {
    fn take_roll(&mut self, published: impl Iterator<Item = Target>, dt: f64) {
        let newcomer = if self.members.is_empty() { Ramp::default() } else { Ramp::OFF };
        self.members.iter_mut().for_each(|member| member.present = false);
        for target in published {
            // Members that share an id are told apart by their order.
            match self.members.iter_mut().find(|m| m.target.id == target.id && !m.present) {
                Some(member) => (member.target, member.present) = (target, true),
                None => self.members.push(Member { target, present: true, ramp: newcomer }),
            }
        }
        self.members.retain_mut(|m| m.ramp.step(m.present, self.ramp_s, dt) > 0.0 || m.present);
    }

    fn mean(&self, of: impl Fn(&Target) -> DVec3) -> DVec3 {
        let total: f64 = self.members.iter().map(Member::pull).sum();
        self.members.iter().map(|member| of(&member.target) * (member.pull() / total)).sum()
    }
}

impl Stage for Group {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let published = cx.cues().group(&self.name).iter().copied();
        let published = published.filter(|target| target.is_sound() && target.weight > 0.0);
        if published.clone().next().is_none() {
            return Err(Fault::EmptyGroup(self.name.clone()));
        }
        self.take_roll(published, cx.dt);

        let middle = self.mean(|target| target.point(0.5));
        let mut radius = 0.0_f64;
        for Member { target, present, ramp } in &self.members {
            let reach = target.point(0.5).distance(middle) + target.radius.max(target.height / 2.0);
            radius = radius.max(reach * ramp.weight());
            if *present && ramp.weight() == 1.0 {
                cx.add_subject(target.point(0.5));
            }
        }
        cx.draw(Shape::Sphere(middle, radius), Meaning::Guide);
        let goal = Target::at(middle).moving(self.mean(|target| target.velocity));
        shot.goal = Some(goal.rotated(self.members[0].target.rotation).sized(0.0, radius));
        // The middle may be inside a wall, so collision starts from as near it as a member can see.
        let first = self.members[0].target;
        let probe = Probe { world: cx.world(), radius: first.radius.min(first.height / 2.0) * 0.9 };
        (shot.focus, shot.pivot) = (Some(middle), Some(probe.reach(first.point(0.5), middle)));
        Ok(())
    }

    fn reset(&mut self) {
        self.members.clear();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.iter_mut().for_each(|member| member.target.position += by);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, ramp_s: SECONDS);
        Ok(())
    }
}
