//! Lock-on (Z-targeting): keeps an enemy and the player's character on screen together.
//!
//! The stage computes the yaw and pitch that frame the enemy, follows them with a spring, and caps
//! the turn rate. The spring restarts from the actual control rotation on each step, so limits and
//! other stages cannot wind it up.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::{Angles, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, PITCH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// Below this horizontal distance, the enemy's bearing is unstable and is ignored.
const MIN_DISTANCE: f64 = 0.3;
/// The enemy becomes a subject of the shot once the camera is within this angle of its framing.
const ACQUIRED_DEG: f64 = 10.0;
/// It is not a subject while the turn cap or the pitch limit leaves the camera this far off.
const LOST_DEG: f64 = 30.0;

/// `hard_lock`: turns the camera to frame an enemy beside the player's character, at a capped rate.
/// When the enemy is gone, out of range or hidden for too long, the next camera takes over. Give
/// this camera `look = { enabled = false }`, and choose the enemy with
/// `LockOn`.
#[doc(alias("ZTargeting"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HardLock {
    /// The enemy.
    pub target: Name,
    /// How far to the left of the enemy the camera faces, in metres. Too low and the character
    /// hides the enemy; too high and forward no longer leads to it.
    pub offset: f64,
    /// The pitch when the enemy is level with the goal. Too steep hides the background; too flat
    /// makes distance hard to judge.
    pub pitch_deg: f64,
    /// How far behind the goal the enemy's elevation is measured from: about the boom's length. Too
    /// low pitches wildly up close; too high and tall enemies are cropped.
    pub setback: f64,
    /// The distance at which the lock breaks. Too low and a retreat breaks it; too high and it
    /// holds on to a distant enemy.
    pub range: f64,
    /// How long the enemy may be hidden before the lock breaks. Too low and any pillar breaks it;
    /// too high and the camera stares at a wall.
    pub hidden_s: f64,
    /// The fastest turn. Too low loses a fast enemy; too high whips around when it passes close by.
    pub max_turn_deg_s: f64,
    /// How long the turn takes. Too low copies the enemy's every twitch; too high and it drifts off
    /// centre.
    pub damping_s: f64,
    #[serde(skip)]
    turn: Damper<Angles>,
    /// The enemy's id, and whether it has been acquired.
    #[serde(skip)]
    locked: Option<(u64, bool)>,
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
            turn: Damper::default(),
            locked: None,
            unseen_s: 0.0,
        }
    }
}

impl HardLock {
    fn framing(&self, from: DVec3, enemy: &Target, cx: &Context<'_>) -> Option<Angles> {
        let toward = enemy.point(0.6) - from;
        let across = cx.horizontal(toward).length();
        let rise = toward.dot(cx.up());
        let pitch_deg = self.pitch_deg + rise.atan2(across + self.setback).to_degrees();
        let yaw_deg = cx.angles_toward(toward).yaw_deg + self.offset.atan2(across).to_degrees();
        (across > MIN_DISTANCE).then_some(Angles::new(yaw_deg, pitch_deg))
    }
}

impl Stage for HardLock {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let from = shot.goal()?.position;
        // An enemy that disappears has died. One that was never published is a fault.
        let enemy = match cx.target(&self.target) {
            Ok(enemy) => Some(enemy),
            Err(fault) => {
                if self.locked.is_none() {
                    cx.report(fault);
                }
                None
            }
        };
        let player = shot.pivot.unwrap_or(from);
        let enemy = enemy.filter(|enemy| enemy.position.distance(player) <= self.range);
        let seen = enemy.is_some_and(|enemy| enemy.is_visible_from(player, cx.world()));
        self.unseen_s = if seen { 0.0 } else { self.unseen_s + cx.dt };
        shot.status.resigns = enemy.is_none() || self.unseen_s > self.hidden_s;

        let wanted = enemy.and_then(|enemy| self.framing(from, enemy, cx));
        let wanted = wanted.map_or(shot.control, |wanted| wanted.nearest_to(shot.control));

        if cx.previous_pose().is_none() {
            // The first frame has no earlier view to turn from.
            shot.control = wanted;
        }

        let same = self.locked.filter(|(id, _)| enemy.is_some_and(|enemy| enemy.id == *id));
        let goal_before = self.turn.value() - self.turn.gap();
        let goal_before = if same.is_some() { goal_before.nearest_to(wanted) } else { wanted };
        self.turn.retarget(goal_before);
        self.turn.set_gap(shot.control - goal_before);
        let damping = Response::Spring.over(self.damping_s);
        let turn = self.turn.follow(wanted, damping, cx.dt) - shot.control;
        shot.steering.turn += turn.clamp_length_max(self.max_turn_deg_s * cx.dt);

        let off_deg = (wanted - shot.control).length_deg();
        let acquired = off_deg < ACQUIRED_DEG || same.is_some_and(|(_, acquired)| acquired);
        self.locked = enemy.map(|enemy| (enemy.id, acquired)).or(self.locked);
        if let Some(enemy) = enemy.filter(|_| acquired && seen && off_deg < LOST_DEG) {
            cx.add_subject(enemy.point(0.6));
            cx.draw(Shape::Sphere(enemy.point(0.6), enemy.radius), Meaning::Subject);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.turn = Damper::default();
        self.locked = None;
        self.unseen_s = 0.0;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.turn = old.turn;
        self.locked = old.locked;
        self.unseen_s = old.unseen_s;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE; pitch_deg: PITCH; setback, range: LENGTH; max_turn_deg_s: POSITIVE; hidden_s, damping_s: SECONDS);
        Ok(())
    }
}
