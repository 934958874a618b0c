//! Following several targets as one.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{SECONDS, in_range};
use crate::stages::roster::Roster;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `group`: makes the goal the weighted middle of a group, as big as the sphere that holds its
/// members. A body's `fit` then frames that sphere. With nobody in it, the pose holds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Group {
    /// The group's name.
    pub name: Name,
    /// How long a member takes to join or leave.
    pub ramp_s: f64,
    #[serde(skip)]
    roster: Roster,
}

impl Default for Group {
    fn default() -> Self {
        Self { name: "party".into(), ramp_s: 0.8, roster: Roster::default() }
    }
}

impl Stage for Group {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let published = Roster::counted(cx.cues().group(&self.name));
        if published.clone().next().is_none() {
            return Err(Fault::EmptyGroup(self.name.clone()));
        }
        self.roster.take_roll(published, self.ramp_s, cx.dt);
        self.roster.add_subjects(cx);

        let middle = self.roster.mean(|target| target.point(0.5));
        let reaches = self.roster.members().map(|(target, ramp)| {
            (target.point(0.5).distance(middle) + target.radius.max(target.height / 2.0)) * ramp
        });
        let radius = reaches.fold(0.0, f64::max);
        cx.draw(Shape::Sphere(middle, radius), Meaning::Guide);
        let goal = Target::at(middle).moving(self.roster.mean(|target| target.velocity));
        shot.goal = Some(goal.rotated(self.roster.first().rotation).sized(0.0, radius));
        (shot.focus, shot.pivot) = (Some(middle), Some(self.roster.pivot(middle, cx)));
        Ok(())
    }

    fn reset(&mut self) {
        self.roster.clear();
    }

    fn shift(&mut self, by: DVec3) {
        self.roster.shift(by);
    }

    fn gives_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, ramp_s: SECONDS);
        Ok(())
    }
}
