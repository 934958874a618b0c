//! Helping a thumb to stay on a target.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::{Angles, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, HALF_TURN, LENGTH, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A stick that is pushed further than this is in a hand, and is not just drifting.
const PUSHED: f64 = 0.2;
/// The height on a target that it helps toward, as a part of the whole.
const CHEST: f64 = 0.65;

/// `aim_assist`: slows the stick over a target, and keeps up with part of that target's movement
/// while the player walks with the look stick at rest. It never pulls toward a target, and never
/// acts for a mouse.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AimAssist {
    /// The group of targets.
    pub group: Name,
    /// It acts only while this state is on.
    pub when: Option<Name>,
    /// A target further away than this gets no help.
    pub range: f64,
    /// The help fades to nothing this far from a target's edge.
    pub within_deg: f64,
    /// The part of the stick's speed that is lost over a target.
    pub friction: f64,
    /// The part of a target's movement across the view that the camera keeps up with.
    pub follow: f64,
    /// Whether the stick has turned the camera since the mouse last did.
    #[serde(skip)]
    by_stick: bool,
    /// The target that was helped toward in the last step, and its bearing.
    #[serde(skip)]
    last: Option<(u64, Angles)>,
}

impl Default for AimAssist {
    fn default() -> Self {
        Self {
            group: "enemies".into(),
            when: None,
            range: 50.0,
            within_deg: 4.0,
            friction: 0.5,
            follow: 0.6,
            by_stick: false,
            last: None,
        }
    }
}

impl Stage for AimAssist {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (look, last, eye) = (cx.look(), self.last.take(), shot.goal()?.position);
        self.by_stick =
            look.mouse.length() == 0.0 && (self.by_stick || look.stick.length() > PUSHED);
        let is_on = self.when.as_ref().is_none_or(|state| cx.cues().state(state));
        let amount = cx.comfort().assists.min(1.0);
        if !(self.by_stick && is_on && amount > 0.0) {
            return Ok(());
        }

        let forward = cx.rotation(shot.control) * DVec3::NEG_Z;
        let nearness = |target: &Target| {
            let toward = target.point(CHEST) - eye;
            let edge_deg = target.radius.atan2(toward.length()).to_degrees();
            let off_deg = toward.angle_between(forward).to_degrees();
            1.0 - smoothstep(edge_deg, edge_deg + self.within_deg, off_deg)
        };
        let targets = cx.cues().group(&self.group).iter();
        let near = targets
            .filter(|target| target.is_sound() && target.position.distance(eye) < self.range)
            .map(|target| (nearness(target), target))
            .filter(|(weight, target)| *weight > 0.0 && target.is_seen_from(eye, cx.world()));
        let Some((weight, target)) = near.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(()) };
        cx.draw(Shape::Sphere(target.point(CHEST), target.radius), Meaning::Guide);

        shot.steering.stick_scale *= 1.0 - self.friction * weight * amount;
        let bearing = cx.angles_toward(target.point(CHEST) - eye);
        self.last = Some((target.id, bearing));
        // With both thumbs at rest the player has asked for nothing, so nothing moves.
        if let Some((_, before)) = last.filter(|(id, _)| *id == target.id)
            && look.movement.length() > PUSHED
            && cx.dt > 0.0
        {
            let share = self.follow * weight * (cx.assist_dt(0.0) / cx.dt).min(1.0);
            shot.steering.turn += (bearing.nearest_to(before) - before) * share;
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.last = None;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, range: LENGTH; within_deg: HALF_TURN; friction: 0.0..=0.9; follow: FRACTION);
        Ok(())
    }
}
