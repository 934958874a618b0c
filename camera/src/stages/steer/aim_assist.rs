//! Aim assist for a gamepad: friction (slowdown) and adhesion (rotational assist).
//!
//! The visible target nearest to the crosshair gets a weight from its angular distance. Friction
//! scales the stick's speed by that weight. Adhesion adds a fraction of the change in the target's
//! bearing.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Condition, CueKind, Name, Target};
use crate::math::{Angles, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, HALF_TURN, LENGTH, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// A stick deflection above this is player input, and not drift.
const STICK_DEAD_ZONE: f64 = 0.2;
/// The aim point on a target, as a fraction of its height.
const CHEST: f64 = 0.65;

/// `aim_assist`: slows the stick over a target, and tracks part of that target's movement while the
/// player walks with the look stick at rest. It never pulls toward a target, and never affects a
/// mouse.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AimAssist {
    /// The group of targets.
    pub group: Name,
    /// The state or condition that turns it on. With none, it is always on.
    pub when: Option<Condition>,
    /// The greatest distance to a target. Too low gives no help at long range; too high and distant
    /// enemies catch the aim.
    pub range: f64,
    /// The angle from a target's edge over which the assist fades out. Too low and it is rarely
    /// felt; too high and the aim drags in empty space.
    pub within_deg: f64,
    /// The fraction of the stick's speed that is lost over a target. Too low and the aim
    /// overshoots; too high and it sticks when changing targets.
    pub friction: f64,
    /// The fraction of a target's movement across the screen that the camera tracks. Too low and
    /// strafing loses it; too high and the game aims for the player.
    pub follow: f64,
    /// Whether the last look input came from the stick.
    #[serde(skip)]
    by_stick: bool,
    /// The id and the bearing of the last step's target.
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
        let look = cx.look();
        let last = self.last.take();
        let eye = shot.goal()?.position;
        self.by_stick =
            look.mouse.length() == 0.0 && (self.by_stick || look.stick.length() > STICK_DEAD_ZONE);
        let is_on = self.when.as_ref().is_none_or(|when| when.is_true(cx.cues()));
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
            .filter(|target| target.is_valid() && target.position.distance(eye) < self.range)
            .map(|target| (nearness(target), target))
            .filter(|(weight, target)| *weight > 0.0 && target.is_visible_from(eye, cx.world()));
        let Some((weight, target)) = near.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(()) };
        cx.draw(Shape::Sphere(target.point(CHEST), target.radius), Meaning::Guide);

        shot.steering.stick_scale *= 1.0 - self.friction * weight * amount;
        let bearing = cx.angles_toward(target.point(CHEST) - eye);
        self.last = Some((target.id, bearing));
        // With both sticks at rest there is no input, so the view must not move.
        if let Some((_, before)) = last.filter(|(id, _)| *id == target.id)
            && look.movement.length() > STICK_DEAD_ZONE
            && cx.dt > 0.0
        {
            let share = self.follow * weight * (cx.assist_dt(0.0) / cx.dt).min(1.0);
            shot.steering.turn += (bearing.nearest_to(before) - before) * share;
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Group, &self.group);
        reads.condition(&self.when);
    }

    fn reset(&mut self) {
        self.last = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.by_stick = old.by_stick;
        self.last = old.last;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(range: LENGTH; within_deg: HALF_TURN; friction: 0.0..=0.9; follow: FRACTION);
}
