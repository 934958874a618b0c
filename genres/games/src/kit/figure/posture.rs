//! Procedural locomotion: idle, walk, run and jump poses computed from a walker's motion.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec3, FloatExt, Quat, Vec3, vec3};

use super::MODEL_HEIGHT_M;
use crate::kit::walker::Walker;

/// The sign of X on the left and on the right.
pub(super) const SIDES: [f32; 2] = [-1.0, 1.0];
/// The rest pose: the height of the hips, and the positions of the right ankle and hand.
const HIPS_M: f32 = 0.9;
const ANKLE: Vec3 = vec3(0.13, 0.1, 0.0);
const HAND: Vec3 = vec3(0.35, -0.08, -0.08);
/// The speed of a full run, for a figure of the modelled height.
const RUN_SPEED: f32 = 5.0;

/// A figure's pose. Rotations are axis-angle vectors in radians. Pairs are left, then right.
#[derive(Clone, Copy)]
pub(crate) struct Posture {
    /// From model space to world axes, with the origin at the feet.
    pub(super) root: Affine3A,
    /// From 1 on the ground to 0 in the air.
    pub(super) groundedness: f32,
    pub(super) hips: Vec3,
    pub(super) hips_rotation: Vec3,
    pub(super) chest_rotation: Vec3,
    pub(super) head_rotation: Vec3,
    /// The ankle positions, in model space.
    pub(super) feet: [Vec3; 2],
    /// Each foot's pitch, in radians.
    pub(super) toes: [f32; 2],
    /// The hand positions, in chest space.
    pub(super) hands: [Vec3; 2],
    /// The rotation of each hand's item from upright, in chest space.
    pub(super) grips: [Quat; 2],
    /// Whether each hand's item is shown.
    pub(super) shows_item: [bool; 2],
    pub(super) cape: [Vec3; 3],
}

impl Posture {
    /// The idle pose, with breathing.
    pub(crate) fn standing(height_m: f32, yaw_deg: f64, time_s: f64) -> Self {
        let breath = (1.9 * time_s).sin() as f32;
        let breeze = |fold: f64| 0.04 * (2.3 * time_s - fold).sin() as f32;
        let facing = Quat::from_rotation_y(yaw_deg.to_radians() as f32);
        Self {
            root: Affine3A::from_quat(facing)
                * Affine3A::from_scale(Vec3::splat(height_m / MODEL_HEIGHT_M)),
            groundedness: 1.0,
            hips: Vec3::Y * (HIPS_M - 0.012 + 0.006 * breath),
            hips_rotation: Vec3::ZERO,
            chest_rotation: Vec3::X * 0.015 * breath,
            head_rotation: Vec3::ZERO,
            feet: SIDES.map(|side| (ANKLE * vec3(1.2 * side, 1.0, 1.0)).with_z(0.06 * side)),
            toes: [0.0; 2],
            hands: SIDES.map(|side| HAND * vec3(side, 1.0, 1.0) + Vec3::Y * 0.008 * breath),
            grips: [
                Quat::from_rotation_x(-0.25),
                Quat::from_rotation_y(-0.5) * Quat::from_rotation_x(-1.9),
            ],
            shows_item: [true; 2],
            cape: [0.0, 1.0, 2.0].map(|fold| vec3(breeze(fold) - 0.06, 0.0, breeze(fold + 1.0))),
        }
    }

    /// The same pose, turned as a whole about its feet.
    pub(crate) fn tilted(self, rotation: Quat) -> Self {
        let groundedness = self.groundedness * (rotation * Vec3::Y).y.max(0.0).powi(16);
        Self { root: Affine3A::from_quat(rotation) * self.root, groundedness, ..self }
    }

    /// The same pose, with nothing in its hands.
    pub(crate) fn empty_handed(self) -> Self {
        Self { shows_item: [false; 2], ..self }
    }

    /// The pose for the motion of `walker`, which may strafe or walk backwards.
    pub(crate) fn walking(walker: &Walker, height_m: f32, time_s: f64) -> Self {
        let mut posture = Self::standing(height_m, walker.yaw_deg, time_s);
        let to_model = posture.root.inverse();
        let local = |vector: DVec3| to_model.transform_vector3(vector.as_vec3());
        let carriage = walker.animation;
        let velocity = local(walker.velocity);
        let phase = TAU * carriage.cycles.fract() as f32;
        posture.walk_cycle(velocity.with_y(0.0), phase);
        posture.lean(local(carriage.lean), velocity);
        posture.jump(carriage.airborne as f32, velocity.y, phase);
        posture.trail_cape(local(carriage.drag), phase);
        posture.hips.y -= (0.024 * carriage.impact as f32).min(0.3);
        posture
    }

    /// The walk and run cycle. `phase` is in radians, and one turn is two steps.
    fn walk_cycle(&mut self, velocity: Vec3, phase: f32) {
        let direction = velocity.normalize_or_zero();
        let speed = velocity.length();
        let moving = (speed / 0.6).min(1.0);
        let running = (speed / RUN_SPEED).min(1.35);
        // Sideways steps are shorter, or the legs would cross.
        let reach = direction * vec3(0.55, 0.0, 1.0) * (0.24 + 0.24 * running);
        for (index, side) in SIDES.into_iter().enumerate() {
            let ahead = side * phase.cos();
            let lifted = (-side * (phase + 0.5 * running).sin()).max(0.0);
            let ankle = ANKLE * vec3(0.85 * side, 1.0, 1.0) + reach * (ahead - 0.15 * running);
            let ankle = ankle
                + Vec3::Y * (lifted * (0.1 + 0.26 * running) + 0.06 * running * ahead * ahead);
            self.feet[index] = self.feet[index].lerp(ankle, moving);
            self.toes[index] = moving * (0.3 * ahead - 0.9 * lifted * running.min(1.0));

            let swing = ahead * -direction.z * (0.14 + 0.13 * running);
            self.hands[index] +=
                moving * vec3(0.0, 0.17 * running - 0.35 * swing.min(0.0), swing - 0.04 * running);
            self.grips[index] =
                Quat::from_rotation_x(moving * (0.35 * running - 1.3 * swing)) * self.grips[index];
        }
        self.hips.y += moving * running * (0.035 * (2.0 * phase).cos() - 0.05);
        self.hips_rotation.y = moving * 0.14 * phase.cos();
        self.chest_rotation.y = -2.2 * self.hips_rotation.y;
        self.head_rotation.y = 1.1 * self.hips_rotation.y;
    }

    /// Leans into acceleration, which includes turns, and into velocity.
    fn lean(&mut self, acceleration: Vec3, velocity: Vec3) {
        let tilt = Vec3::Y.cross((0.012 * acceleration).clamp_length_max(0.3) + 0.032 * velocity);
        self.hips_rotation += 0.6 * tilt;
        self.chest_rotation += 0.4 * tilt;
        self.head_rotation -= 0.6 * tilt;
        self.hips += 0.2 * tilt.cross(Vec3::Y);
        self.cape[0] -= 0.5 * tilt;
    }

    /// The jump pose: one knee up while rising, and legs down and arms out while falling.
    fn jump(&mut self, airborne: f32, climb: f32, phase: f32) {
        self.groundedness = (1.0 - 2.0 * airborne).max(0.0);
        let falling = (0.5 - climb / 12.0).clamp(0.0, 1.0);
        for (index, side) in SIDES.into_iter().enumerate() {
            let lead = 0.3 * side * phase.cos() + 0.7 * side;
            let tucked = vec3(ANKLE.x * side, 0.34 + 0.12 * lead, -0.26 * lead);
            let reaching = vec3(1.3 * ANKLE.x * side, 0.2, -0.14 * lead);
            self.feet[index] = self.feet[index].lerp(tucked.lerp(reaching, falling), airborne);
            self.toes[index] = self.toes[index].lerp(-0.5, airborne);
            let hand = vec3((0.45 + 0.2 * falling) * side, 0.12 + 0.3 * falling, 0.15 * lead);
            self.hands[index] = self.hands[index].lerp(hand, airborne);
        }
    }

    pub(super) fn trail_cape(&mut self, wind: Vec3, phase: f32) {
        let lift = (-0.14 * wind.z - 0.1 * wind.y).clamp(0.0, 1.3);
        for (bend, fold) in self.cape.iter_mut().zip([0.0, 1.0, 2.0]) {
            let ripple = 0.22 * lift.min(0.7) * (2.0 * phase - 1.5 * fold).sin();
            *bend += vec3(
                ripple * (0.4 + 0.5 * fold) - lift * (0.62 - 0.22 * fold),
                0.0,
                -0.03 * wind.x,
            );
        }
    }
}
