//! Keeping an enemy and the avatar in one picture.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::{Angles, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, PITCH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// An enemy nearer than this across the ground has no bearing worth turning to.
const UNDERFOOT: f64 = 0.3;
/// The enemy becomes a subject of the shot once the camera has come this near to its goal.
const ACQUIRED_DEG: f64 = 10.0;
/// It is none while it outruns the turn, or the pitch limit, by this much.
const LOST_DEG: f64 = 30.0;

/// `hard_lock`: turns the camera to frame an enemy beside the avatar, at a capped rate. When the
/// enemy is gone, out of range or long hidden, its camera gives way to the next. Give that
/// camera `look = { enabled = false }`, and choose the enemy with
/// [`LockOn`](crate::directors::LockOn).
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HardLock {
    /// The enemy.
    pub target: Name,
    /// How many metres left of the enemy the camera faces, so that the avatar does not hide it.
    pub offset: f64,
    /// The pitch for an enemy level with the goal.
    pub pitch_deg: f64,
    /// How far behind the goal the enemy's height is judged from: about the boom's length.
    pub setback: f64,
    /// The distance at which it lets go.
    pub range: f64,
    /// How long the enemy may be hidden before it lets go.
    pub hidden_s: f64,
    /// The fastest turn.
    pub max_turn_deg_s: f64,
    /// How long the turn takes.
    pub damping_s: f64,
    #[serde(skip)]
    swing: Damper<Angles>,
    /// The enemy's id, and whether it has been brought into the picture.
    #[serde(skip)]
    held: Option<(u64, bool)>,
    #[serde(skip)]
    unseen_s: f64,
}

impl Default for HardLock {
    fn default() -> Self {
        Self {
            target: "enemy".into(),
            offset: 0.8,
            pitch_deg: -12.0,
            setback: 3.5,
            range: 28.0,
            hidden_s: 1.2,
            max_turn_deg_s: 240.0,
            damping_s: 0.5,
            swing: Damper::default(),
            held: None,
            unseen_s: 0.0,
        }
    }
}

impl HardLock {
    fn framing(&self, from: DVec3, enemy: &Target, cx: &Context<'_>) -> Option<Angles> {
        let toward = enemy.point(0.6) - from;
        let (across, rise) = (cx.horizontal(toward).length(), toward.dot(cx.up()));
        let pitch_deg = self.pitch_deg + rise.atan2(across + self.setback).to_degrees();
        let yaw_deg = cx.angles_toward(toward).yaw_deg + self.offset.atan2(across).to_degrees();
        (across > UNDERFOOT).then_some(Angles::new(yaw_deg, pitch_deg))
    }
}

impl Stage for HardLock {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let from = shot.goal()?.position;
        // An enemy that goes has died. One that was never there is a mistake.
        let enemy = cx
            .target(&self.target)
            .map_err(|fault| self.held.is_none().then(|| cx.report(fault)))
            .ok();
        let player = shot.pivot.unwrap_or(from);
        let enemy = enemy.filter(|enemy| enemy.position.distance(player) <= self.range);
        let seen = enemy.is_some_and(|enemy| enemy.is_seen_from(player, cx.world()));
        self.unseen_s = if seen { 0.0 } else { self.unseen_s + cx.dt };
        shot.status.resigns = enemy.is_none() || self.unseen_s > self.hidden_s;

        let wanted = enemy.and_then(|enemy| self.framing(from, enemy, cx));
        let wanted = wanted.map_or(shot.control, |wanted| wanted.nearest_to(shot.control));

        if cx.previous_pose().is_none() {
            // The very first frame has no view to turn from.
            shot.control = wanted;
        }

        let same = self.held.filter(|(id, _)| enemy.is_some_and(|enemy| enemy.id == *id));
        let goal_before = self.swing.value() - self.swing.gap();
        let goal_before = if same.is_some() { goal_before.nearest_to(wanted) } else { wanted };
        self.swing.retarget(goal_before);
        self.swing.set_gap(shot.control - goal_before);
        let damping = Response::Spring.over(self.damping_s);
        let turn = self.swing.follow(wanted, damping, cx.dt) - shot.control;
        shot.steering.turn += turn.at_most(self.max_turn_deg_s * cx.dt);

        let off_deg = (wanted - shot.control).length_deg();
        let acquired = off_deg < ACQUIRED_DEG || same.is_some_and(|(_, acquired)| acquired);
        self.held = enemy.map(|enemy| (enemy.id, acquired)).or(self.held);
        if let Some(enemy) = enemy.filter(|_| acquired && seen && off_deg < LOST_DEG) {
            cx.add_subject(enemy.point(0.6));
            cx.draw(Shape::Sphere(enemy.point(0.6), enemy.radius), Meaning::Subject);
        }
        Ok(())
    }

    fn reset(&mut self) {
        (self.swing, self.held, self.unseen_s) = Default::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE; pitch_deg: PITCH; setback, range: LENGTH; max_turn_deg_s: POSITIVE; hidden_s, damping_s: SECONDS);
        Ok(())
    }
}
