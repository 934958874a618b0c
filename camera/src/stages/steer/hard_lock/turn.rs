//! The turn of the boom toward the enemy: a spring with a capped rate.
//!
//! The spring restarts from the actual control rotation on each frame, so limits and other stages
//! cannot wind it up. An enemy that passes close by swings its bearing through 180° within a few
//! frames, so each frame is divided into short steps along the enemy's path. Every frame rate then
//! turns the same way round.

use glam::DVec3;

use crate::math::{Angles, Damper, Response, smoothstep, wrap_deg};

const MAX_STEP_S: f64 = 1.0 / 240.0;
const MAX_STEPS: f64 = 64.0;
/// An enemy exactly behind is reached by turning left, by this margin, and not as rounding decides.
const LEFT_BIAS_DEG: f64 = 1.0;
/// The enemy's motion may decide the way round when the two ways are within this of half a turn.
const MAX_LEAD_DEG: f64 = 40.0;
/// The bearing is followed in full beyond this horizontal distance, plus [`OVERHEAD_SLOPE`] for each
/// metre of height. Inside that cone the yaw slows, and near its axis it stops.
const CLOSE_DISTANCE: f64 = 0.6;
const OVERHEAD_SLOPE: f64 = 0.2;
const STOPPED_FRACTION: f64 = 0.25;

/// The settings of [`HardLock`](super::HardLock) that shape the turn in one frame.
pub(super) struct Aim {
    pub(super) offset: f64,
    pub(super) pitch_deg: f64,
    pub(super) setback: f64,
    /// The highest pitch that keeps the boom off the ground.
    pub(super) max_pitch_deg: f64,
    pub(super) max_turn_deg_s: f64,
    pub(super) damping_s: f64,
    /// The enemy's velocity relative to the character, in the up frame. It is zero once the turn has
    /// reached the enemy.
    pub(super) enemy_velocity: DVec3,
}

impl Aim {
    /// The rotation that frames an enemy at `toward` in the up frame, and the confidence in its yaw,
    /// from 0 to 1.
    pub(super) fn wanted(&self, toward: DVec3, from: Angles) -> (Angles, f64) {
        let across = toward.x.hypot(toward.z);
        let pitch_deg = self.pitch_deg + toward.y.atan2(across + self.setback).to_degrees();
        let bearing_deg = Angles::toward(toward).yaw_deg;
        let yaw_deg = bearing_deg + self.offset.atan2(across).to_degrees();
        // Take the way round that meets the enemy sooner, and do not chase it past half a turn.
        let later = toward + self.enemy_velocity * (180.0 / self.max_turn_deg_s);
        let lead_deg = wrap_deg(Angles::toward(later).yaw_deg - bearing_deg);
        let bias_deg = LEFT_BIAS_DEG - lead_deg.clamp(-MAX_LEAD_DEG, MAX_LEAD_DEG);
        let turn_deg = wrap_deg(yaw_deg - from.yaw_deg - bias_deg) + bias_deg;
        let close = CLOSE_DISTANCE + OVERHEAD_SLOPE * toward.y.abs();
        let confidence = smoothstep(close * STOPPED_FRACTION, close, across);
        let yaw_deg = if confidence > 0.0 { from.yaw_deg + turn_deg } else { from.yaw_deg };
        (Angles::new(yaw_deg, pitch_deg.min(self.max_pitch_deg)), confidence)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    yaw: Damper<f64>,
    pitch: Damper<f64>,
}

impl Turn {
    /// The turn from `control` in one frame, during which the enemy moved along `path`. With no
    /// enemy, the turn slows to a stop.
    pub(super) fn step(
        &mut self,
        control: Angles,
        path: Option<[DVec3; 2]>,
        aim: &Aim,
        dt: f64,
    ) -> Angles {
        // The small margin keeps rounding from adding a step to a whole number of them.
        let steps = (dt / MAX_STEP_S - 1e-6).ceil().clamp(1.0, MAX_STEPS);
        let step_s = dt / steps;
        let mut angles = control;
        for step in 0..steps as u32 {
            // The midpoint rule is accurate to second order.
            let fraction = (f64::from(step) + 0.5) / steps;
            let (wanted, confidence) = path
                .map_or((angles, 1.0), |[from, to]| aim.wanted(from.lerp(to, fraction), angles));
            if confidence == 0.0 {
                self.yaw = Damper::default();
            }
            let gap = angles - wanted;
            let turn = Angles::new(
                spring_turn(&mut self.yaw, gap.yaw_deg, aim, step_s * confidence),
                spring_turn(&mut self.pitch, gap.pitch_deg, aim, step_s),
            );
            angles += turn.clamp_length_max(aim.max_turn_deg_s * step_s);
        }
        angles - control
    }
}

/// How far a spring moves from `gap_deg` in `dt`. Its speed is capped afterwards.
fn spring_turn(spring: &mut Damper<f64>, gap_deg: f64, aim: &Aim, dt: f64) -> f64 {
    spring.set_gap(gap_deg);
    let turn_deg = spring.trail(0.0, Response::Spring.over(aim.damping_s), dt) - gap_deg;
    let speed = spring.velocity();
    spring.add_velocity(speed.clamp(-aim.max_turn_deg_s, aim.max_turn_deg_s) - speed);
    turn_deg
}
