//! The simulated player character, who runs along a path.
//!
//! It steers by pure pursuit: it heads for a point on the path a short way ahead. It moves as the
//! hero of `adventure` does, with the same capsule and controller, limited acceleration and turn
//! rate, gravity, and smoothed steps.
//!
//! A run must hold nothing that a camera could be wrongly blamed for. So if the character hits a
//! wall hard, sticks, or falls off its path, the last second is taken back and tried more slowly.
//! If that fails at the lowest speed, the run ends before the mistake.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::wrap_deg;
use sightline_sim::physics::{CharacterPosition, Physics};

use super::ground::probe::{self, BODY};
use super::path::Path;

pub(super) const FRAME_RATE: f64 = 60.0;
const DT: f64 = 1.0 / FRAME_RATE;
/// Accelerations, in m/s². A contact that slows the character faster than `MAX_IMPACT` is a mistake.
const ACCELERATION: f64 = 24.0;
const MAX_IMPACT: f64 = 45.0;
const GRAVITY: f64 = 27.0;
/// The fraction of its acceleration that it has in the air.
const AIR_CONTROL: f64 = 0.5;
const MAX_TURN_DEG_S: f64 = 720.0;
/// Exponential smoothing rates, per second: of the velocity, the facing, and the height on steps.
const VELOCITY_RATE: f64 = 14.0;
const TURN_RATE: f64 = 16.0;
const STEP_RATE: f64 = 11.0;
/// The pursued point is this far ahead, plus the distance covered in `LOOK_AHEAD_S`.
const LOOK_AHEAD_M: f64 = 0.1;
const LOOK_AHEAD_S: f64 = 0.16;
const ARRIVED_M: f64 = 0.03;
/// Durations, in frames.
const REST_FRAMES: usize = 20;
const REWIND_FRAMES: usize = 60;
const STUCK_FRAMES: usize = 30;
/// It is stuck if it gets less far than this along the path in `STUCK_FRAMES`.
const STUCK_STEPS: f64 = 0.1;

/// The character in one frame.
#[derive(Clone, Copy)]
pub(super) struct Character {
    position: CharacterPosition,
    velocity: DVec3,
    pub(super) yaw_deg: f64,
    /// Step smoothing: the height of the displayed feet above the real ones.
    step_offset_m: f64,
    /// The place on the path that it is heading for.
    pub(super) place: f64,
    /// For how many frames it has been trying to move.
    moving_frames: usize,
}

/// Runs along `path` for up to `max_frames`, and stands still during `pause`. Returns the character
/// in each frame, which is nothing if it cannot stand at the start.
pub(super) fn run(
    physics: &Physics,
    mut path: Path,
    max_frames: usize,
    pause: &Range<usize>,
) -> Vec<Character> {
    let Some(first) = Character::at_start(physics, &path) else { return Vec::new() };
    let mut frames = vec![first];
    let mut frames_at_end = 0;
    while frames.len() <= max_frames && frames_at_end < REST_FRAMES {
        let last = frames[frames.len() - 1];
        let has_arrived = last.has_arrived(&path);
        frames_at_end = if has_arrived { frames_at_end + 1 } else { 0 };
        let is_resting = has_arrived || frames.len() < REST_FRAMES || pause.contains(&frames.len());
        let next = last.step(physics, &path, is_resting);

        let impact = (next.velocity - last.velocity).xz().length() / DT;
        let is_stuck = next.moving_frames > STUCK_FRAMES
            && next.place < frames[frames.len() - STUCK_FRAMES].place + STUCK_STEPS;
        if impact <= MAX_IMPACT && !is_stuck && !next.has_left(&path) {
            frames.push(next);
        } else if path.slow_down(next.place) {
            frames.truncate(frames.len().saturating_sub(REWIND_FRAMES).max(1));
        } else {
            let last_grounded = frames.iter().rposition(Character::is_grounded).unwrap_or(0);
            frames.truncate(last_grounded + 1);
            break;
        }
    }
    frames
}

impl Character {
    /// The displayed position of its feet, with steps smoothed.
    pub(super) fn feet(&self) -> DVec3 {
        self.position.feet + DVec3::Y * self.step_offset_m
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.position.ground.is_some()
    }

    fn at_start(physics: &Physics, path: &Path) -> Option<Self> {
        Some(Self {
            position: probe::stand(physics, path.point(0.0))?,
            velocity: DVec3::ZERO,
            yaw_deg: yaw_of((path.point(2.0) - path.point(0.0)).xz()),
            step_offset_m: 0.0,
            place: 0.0,
            moving_frames: 0,
        })
    }

    fn has_arrived(&self, path: &Path) -> bool {
        self.place >= path.end() && self.goal_offset(path).length() < ARRIVED_M
    }

    /// Whether it has walked on to another floor, or is falling where the path does not.
    fn has_left(&self, path: &Path) -> bool {
        let has_slipped = !self.is_grounded() && !path.has_drop_before(self.place);
        has_slipped || !path.is_level_with(self.place, self.position.feet)
    }

    fn goal_offset(&self, path: &Path) -> DVec2 {
        (path.point(self.place) - self.position.feet).xz()
    }

    /// The character one frame later.
    fn step(mut self, physics: &Physics, path: &Path, is_resting: bool) -> Self {
        let wanted_velocity = if is_resting { DVec2::ZERO } else { self.pursue(path) };
        let is_trying = !is_resting && self.is_grounded();
        self.moving_frames = if is_trying { self.moving_frames + 1 } else { 0 };
        self.steer(wanted_velocity);

        let before = self.position;
        self.velocity.y = if self.is_grounded() { 0.0 } else { self.velocity.y - GRAVITY * DT };
        if self.velocity.length() > 1e-3 {
            self.position = BODY.move_by(physics, before, self.velocity * DT);
        }
        let moved = self.position.feet - before.feet;
        self.velocity = (moved / DT).with_y(self.velocity.y);

        // Any change in height that the slope does not explain is a step.
        if let Some(slope) = before.ground.filter(|_| self.is_grounded()) {
            let slope = slope.as_dvec3();
            self.step_offset_m -= moved.y + moved.xz().dot(slope.xz()) / slope.y;
        }
        self.step_offset_m *= 1.0 - smoothing(STEP_RATE);
        self
    }

    /// Moves the pursued point along the path, and returns the velocity that heads for it.
    fn pursue(&mut self, path: &Path) -> DVec2 {
        /// The point moves in steps this small, so that it does not make the heading wobble.
        const PLACE_STEP: f64 = 0.01;
        let look_ahead_m = LOOK_AHEAD_M + LOOK_AHEAD_S * path.speed(self.place);
        // In the air it keeps its goal, so that it lands where the path does.
        while self.is_grounded()
            && self.place < path.end()
            && self.goal_offset(path).length() < look_ahead_m
        {
            self.place = (self.place + PLACE_STEP).min(path.end());
        }
        let speed = path.speed(self.place);
        (self.goal_offset(path) / look_ahead_m).clamp_length_max(1.0) * speed
    }

    fn steer(&mut self, wanted_velocity: DVec2) {
        let acceleration = ACCELERATION * if self.is_grounded() { 1.0 } else { AIR_CONTROL };
        let change = (wanted_velocity - self.velocity.xz()) * smoothing(VELOCITY_RATE);
        let change = change.clamp_length_max(acceleration * DT);
        self.velocity += DVec3::new(change.x, 0.0, change.y);

        if wanted_velocity.length() > 0.3 {
            let turn_deg = wrap_deg(yaw_of(wanted_velocity) - self.yaw_deg) * smoothing(TURN_RATE);
            self.yaw_deg += turn_deg.clamp(-MAX_TURN_DEG_S * DT, MAX_TURN_DEG_S * DT);
        }
    }
}

/// The fraction of a gap that exponential smoothing at `rate` closes in one frame.
fn smoothing(rate: f64) -> f64 {
    1.0 - (-rate * DT).exp()
}

fn yaw_of(direction: DVec2) -> f64 {
    (-direction.x).atan2(-direction.y).to_degrees()
}
