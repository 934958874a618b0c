//! Lock-on (Z-targeting): keeps an enemy and the player's character on screen together.
//!
//! 1. `turn` swings the boom round behind the character, but never down to the ground.
//! 2. The boom lengthens for an enemy that is too high to fit the lens.
//! 3. After collision, `framing` tilts the view and widens the lens for whatever still does not fit.

mod framing;
mod turn;

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{CueKind, Name, Target};
use crate::lens::fov_deg;
use crate::math::{Angles, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, PITCH, POSITIVE, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};
use framing::{FILL, Framing, Request};
use turn::{Aim, Turn};

/// The point on the enemy that the camera turns to, as a fraction of its height.
const ENEMY_CENTER: f64 = 0.6;
/// The enemy becomes a subject of the shot once the yaw is within this angle of its framing.
const ACQUIRED_DEG: f64 = 10.0;
/// It also becomes one after this long, whether or not the camera has reached it.
const ACQUIRED_S: f64 = 1.0;
/// An enemy that moves further than this in one frame, plus its travel at [`MAX_SPEED`], has been
/// teleported, and is acquired again.
const TELEPORT_DISTANCE: f64 = 2.0;
const MAX_SPEED: f64 = 100.0;
/// How long a new lock waits for its enemy to be published.
const FIRST_WAIT_S: f64 = 1.0;
/// How long a lock waits for the next enemy, when one has gone.
const NEXT_WAIT_S: f64 = 0.1;
/// Looking up may lower the camera by this fraction of the goal's height above the character's feet.
const MAX_DROP: f64 = 0.5;
/// How long the boom takes to lengthen, and to shorten again.
const PULL_BACK_S: [f64; 2] = [0.8, 2.5];
/// The tilt and the lens take this fraction of `damping_s`, and at least [`MIN_FRAMING_S`].
const FRAMING_TIME_RATIO: f64 = 0.5;
const MIN_FRAMING_S: f64 = 0.12;

/// `hard_lock`: turns the camera to frame an enemy beside the player's character, at a capped rate.
/// For a flyer or a giant it also lengthens the boom, tilts the view and widens the lens.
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
    /// The longest boom, as a multiple of its own length, for an enemy that is high above. Too low
    /// leaves the work to the lens, which distorts; too high and the character is hard to read.
    pub max_pull_back: f64,
    /// The widest field of view, across the screen's shorter side, that it may use to show both.
    /// Too low loses an enemy overhead; too high stretches the screen's edges.
    pub max_fov_deg: f64,
    #[serde(skip)]
    state: LockState,
}

#[derive(Clone, Copy, Debug, Default)]
struct LockState {
    lock: Option<Lock>,
    has_locked: bool,
    /// How much longer to wait for an enemy. `None` is a full first wait.
    wait_s: Option<f64>,
    unseen_s: f64,
    turn: Turn,
    /// This step's proposal.
    turned: Angles,
    /// The boom's scale, damped fast and slowly. The larger is used.
    pull_back: [Damper<f64>; 2],
    framing: Framing,
}

#[derive(Clone, Copy, Debug)]
struct Lock {
    id: u64,
    /// From the goal to the enemy, in the up frame.
    toward: DVec3,
    /// The control rotation that frames it.
    wanted: Angles,
    steered_s: f64,
    is_acquired: bool,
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
            max_pull_back: 2.0,
            max_fov_deg: 110.0,
            state: LockState::default(),
        }
    }
}

impl HardLock {
    /// The enemy, if it is published and in range.
    fn find_enemy<'a>(&self, player: DVec3, cx: &mut Context<'a>) -> Option<&'a Target> {
        match cx.target(&self.target) {
            Ok(enemy) => Some(enemy).filter(|enemy| enemy.position.distance(player) <= self.range),
            // An enemy that disappears has died. One that was never published is a fault.
            Err(_) if self.state.has_locked => None,
            Err(fault) => {
                cx.report(fault);
                None
            }
        }
    }

    /// Whether the enemy has been missing or hidden for too long.
    fn has_lost(&mut self, is_present: bool, is_seen: bool, dt: f64) -> bool {
        let state = &mut self.state;
        let wait_s =
            if is_present { NEXT_WAIT_S } else { state.wait_s.unwrap_or(FIRST_WAIT_S) - dt };
        state.wait_s = Some(wait_s);
        state.unseen_s = if is_present && !is_seen { state.unseen_s + dt } else { 0.0 };
        state.has_locked |= is_present;
        let has_lost = wait_s < 0.0 || state.unseen_s > self.hidden_s;
        if has_lost {
            // The player may lock on again before this camera has blended out and been reset.
            state.wait_s = None;
            state.unseen_s = 0.0;
        }
        has_lost
    }

    /// Lengthens the boom until the character's feet and the top of the enemy fit the lens.
    fn pull_back(
        &mut self,
        feet: DVec3,
        enemy: Option<&Target>,
        shot: &mut Shot,
        cx: &Context<'_>,
    ) {
        let length = self.setback * shot.boom.scale;
        let enemy =
            enemy.filter(|_| cx.can_steer() && length > 0.0 && !shot.lens.is_orthographic());
        let wanted = enemy.map_or(1.0, |enemy| {
            let top = enemy.point(1.0) - feet;
            let view_deg = fov_deg(shot.lens.slope() * FILL.y).min(90.0);
            let needed =
                top.dot(cx.up()) / view_deg.to_radians().tan() - cx.horizontal(top).length();
            (needed / length).min(self.max_pull_back / shot.boom.scale).max(1.0)
        });
        let dt = if cx.can_steer() { cx.dt } else { 0.0 };
        let mut scale: f64 = 1.0;
        for (damper, seconds) in self.state.pull_back.iter_mut().zip(PULL_BACK_S) {
            scale = scale.max(damper.follow(wanted, Response::Spring.over(seconds), dt));
        }
        shot.boom.scale *= scale;
    }

    fn aim(&self, goal_height: f64, boom_scale: f64, enemy_velocity: DVec3) -> Aim {
        let drop = MAX_DROP * goal_height.max(0.0);
        let length = self.setback * boom_scale;
        let floor_deg = if drop < length { (drop / length).asin().to_degrees() } else { 90.0 };
        Aim {
            offset: self.offset,
            pitch_deg: self.pitch_deg,
            setback: self.setback,
            max_pitch_deg: floor_deg.max(self.pitch_deg),
            max_turn_deg_s: self.max_turn_deg_s,
            damping_s: self.damping_s,
            enemy_velocity,
        }
    }

    /// Follows an enemy at `toward` for one step. Returns its path during the step.
    fn track(
        &mut self,
        id: u64,
        toward: DVec3,
        aim: &Aim,
        control: Angles,
        cx: &Context<'_>,
    ) -> [DVec3; 2] {
        let max_move = TELEPORT_DISTANCE + MAX_SPEED * cx.dt;
        let last = (self.state.lock)
            .filter(|last| last.id == id && last.toward.distance(toward) <= max_move);
        let steered = last.filter(|_| cx.can_steer());
        let steered_s = steered.map_or(0.0, |last| last.steered_s + cx.dt);
        let (wanted, confidence) = aim.wanted(toward, control);
        let is_facing = (wanted.yaw_deg - control.yaw_deg).abs() * confidence < ACQUIRED_DEG;
        let is_acquired =
            is_facing || steered_s > ACQUIRED_S || steered.is_some_and(|last| last.is_acquired);
        self.state.lock = Some(Lock { id, toward, wanted, steered_s, is_acquired });
        [last.map_or(toward, |last| last.toward), toward]
    }
}

/// The point on the ground that the character stands on.
fn feet(pivot: DVec3, cx: &Context<'_>) -> DVec3 {
    let height = cx.followed().map_or(0.0, |player| (pivot - player.position).dot(cx.up()));
    pivot - cx.up() * height.max(0.0)
}

impl Stage for HardLock {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Target { position: goal, velocity, .. } = *shot.goal()?;
        let player = shot.pivot.unwrap_or(goal);
        let enemy = self.find_enemy(player, cx);
        let is_seen = enemy.is_some_and(|enemy| enemy.is_visible_from(player, cx.world()));
        shot.status.resigns = self.has_lost(enemy.is_some(), is_seen, cx.dt);

        let feet = feet(player, cx);
        self.pull_back(feet, enemy, shot, cx);
        let is_new =
            |enemy: &&Target| self.state.lock.is_none_or(|it| it.id != enemy.id || !it.is_acquired);
        let enemy_velocity =
            enemy.filter(is_new).map_or(DVec3::ZERO, |it| cx.to_up_frame(it.velocity - velocity));
        let aim = self.aim((goal - feet).dot(cx.up()), shot.boom.scale, enemy_velocity);
        let path = enemy.map(|enemy| {
            let toward = cx.to_up_frame(enemy.point(ENEMY_CENTER) - goal);
            if cx.previous_pose().is_none() {
                // The first frame has no earlier view to turn from.
                shot.control = aim.wanted(toward, shot.control).0;
            }
            self.track(enemy.id, toward, &aim, shot.control, cx)
        });
        let state = &mut self.state;
        state.lock = state.lock.filter(|_| enemy.is_some());
        state.turned = state.turn.step(shot.control, path, &aim, cx.dt);
        shot.steering.turn += state.turned;

        let is_acquired = state.lock.is_some_and(|lock| lock.is_acquired);
        if let Some(enemy) = enemy.filter(|_| is_acquired && is_seen) {
            cx.add_subject(enemy.point(ENEMY_CENTER));
            cx.draw(Shape::Sphere(enemy.point(ENEMY_CENTER), enemy.radius), Meaning::Subject);
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Target, &self.target);
    }

    fn reframe(&mut self, shot: &mut Shot, cx: &mut Context<'_>) {
        let Some(pivot) = shot.pivot.filter(|_| !shot.lens.is_orthographic()) else { return };
        let state = &mut self.state;
        let enemy = state.lock.zip(cx.target(&self.target).ok()).map(|(lock, enemy)| {
            let wanted = if lock.is_acquired { shot.control } else { lock.wanted };
            let turn_left = cx.rotation(shot.control) * cx.rotation(wanted).conjugate();
            [1.0, ENEMY_CENTER].map(|height| pivot + turn_left * (enemy.point(height) - pivot))
        });
        // The tilt gets what the boom's turn leaves of `max_turn_deg_s`.
        let max_turn_deg = self.max_turn_deg_s * cx.dt;
        let spare_deg = (max_turn_deg.powi(2) - state.turned.yaw_deg.powi(2)).max(0.0).sqrt();
        let pitched_deg = state.turned.pitch_deg;
        let request = Request {
            pivot,
            feet: feet(pivot, cx),
            enemy,
            is_acquired: state.lock.is_some_and(|lock| lock.is_acquired),
            tilt_step_deg: [
                (-spare_deg - pitched_deg).min(0.0),
                (spare_deg - pitched_deg).max(0.0),
            ],
            max_fov_deg: self.max_fov_deg,
            damping_s: (self.damping_s * FRAMING_TIME_RATIO).max(MIN_FRAMING_S),
        };
        state.framing.step(&request, shot, cx);
    }

    fn reset(&mut self) {
        self.state = LockState::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(offset: COORDINATE; pitch_deg: PITCH; setback, range: LENGTH;
        max_turn_deg_s: POSITIVE; hidden_s, damping_s: SECONDS; max_pull_back: 1.0..=100.0;
        max_fov_deg: 0.0..=170.0);
}
