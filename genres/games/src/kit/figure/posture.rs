//! Standing, walking, running and jumping, worked out from how a walker moves.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec3, FloatExt, Quat, Vec3, vec3};

use super::MODEL_HEIGHT_M;
use crate::kit::walker::Walker;

/// The sign of X on the left and on the right.
pub(super) const SIDES: [f32; 2] = [-1.0, 1.0];
/// The height of the hips, and the right ankle and hand, at rest.
const HIPS_M: f32 = 0.9;
const ANKLE: Vec3 = vec3(0.13, 0.1, 0.0);
const HAND: Vec3 = vec3(0.35, -0.08, -0.08);
/// The speed at which the gait is a full run, in a figure of the modelled height.
const RUN_SPEED: f32 = 5.0;

/// Where a figure's parts are. Turns are axes scaled by radians; pairs are left, then right.
#[derive(Clone, Copy)]
pub(crate) struct Posture {
    /// From the model's space to the world's, about the feet.
    pub(super) root: Affine3A,
    /// From 1 on the ground to 0 in the air.
    pub(super) planted: f32,
    pub(super) hips: Vec3,
    pub(super) hips_turn: Vec3,
    pub(super) chest_turn: Vec3,
    pub(super) head_turn: Vec3,
    /// The ankles, in the model's space.
    pub(super) feet: [Vec3; 2],
    /// How far each foot tips up.
    pub(super) toes: [f32; 2],
    /// The hands, in the chest's space.
    pub(super) hands: [Vec3; 2],
    /// How each hand's load is turned from upright, in the chest's space.
    pub(super) grips: [Quat; 2],
    /// Whether each hand's load is shown.
    pub(super) armed: [bool; 2],
    pub(super) cape: [Vec3; 3],
}

impl Posture {
    /// At ease, breathing.
    pub(crate) fn standing(height_m: f32, yaw_deg: f64, time_s: f64) -> Self {
        let breath = (1.9 * time_s).sin() as f32;
        let breeze = |fold: f64| 0.04 * (2.3 * time_s - fold).sin() as f32;
        let facing = Quat::from_rotation_y(yaw_deg.to_radians() as f32);
        Self {
            root: Affine3A::from_quat(facing)
                * Affine3A::from_scale(Vec3::splat(height_m / MODEL_HEIGHT_M)),
            planted: 1.0,
            hips: Vec3::Y * (HIPS_M - 0.012 + 0.006 * breath),
            hips_turn: Vec3::ZERO,
            chest_turn: Vec3::X * 0.015 * breath,
            head_turn: Vec3::ZERO,
            feet: SIDES.map(|side| (ANKLE * vec3(1.2 * side, 1.0, 1.0)).with_z(0.06 * side)),
            toes: [0.0; 2],
            hands: SIDES.map(|side| HAND * vec3(side, 1.0, 1.0) + Vec3::Y * 0.008 * breath),
            grips: [
                Quat::from_rotation_x(-0.25),
                Quat::from_rotation_y(-0.5) * Quat::from_rotation_x(-1.9),
            ],
            armed: [true; 2],
            cape: [0.0, 1.0, 2.0].map(|fold| vec3(breeze(fold) - 0.06, 0.0, breeze(fold + 1.0))),
        }
    }

    /// Moving as `walker` does, in any direction from the way that it faces.
    pub(crate) fn walking(walker: &Walker, height_m: f32, time_s: f64) -> Self {
        let mut posture = Self::standing(height_m, walker.yaw_deg, time_s);
        let to_model = posture.root.inverse();
        let local = |vector: DVec3| to_model.transform_vector3(vector.as_vec3());
        let (carriage, velocity) = (walker.carriage, local(walker.velocity));
        let phase = TAU * carriage.cycles.fract() as f32;
        posture.stride(velocity.with_y(0.0), phase);
        posture.lean(local(carriage.lean), velocity);
        posture.leap(carriage.airborne as f32, velocity.y, phase);
        posture.trail_cape(local(carriage.drag), phase);
        posture.hips.y -= (0.024 * carriage.impact as f32).min(0.3);
        posture
    }

    fn stride(&mut self, velocity: Vec3, phase: f32) {
        let (way, speed) = (velocity.normalize_or_zero(), velocity.length());
        let (going, running) = ((speed / 0.6).min(1.0), (speed / RUN_SPEED).min(1.35));
        // Sideways steps are shorter, or the legs would cross.
        let reach = way * vec3(0.55, 0.0, 1.0) * (0.24 + 0.24 * running);
        for (index, side) in SIDES.into_iter().enumerate() {
            let (ahead, lifted) =
                (side * phase.cos(), (-side * (phase + 0.5 * running).sin()).max(0.0));
            let ankle = ANKLE * vec3(0.85 * side, 1.0, 1.0) + reach * (ahead - 0.15 * running);
            let ankle = ankle
                + Vec3::Y * (lifted * (0.1 + 0.26 * running) + 0.06 * running * ahead * ahead);
            self.feet[index] = self.feet[index].lerp(ankle, going);
            self.toes[index] = going * (0.3 * ahead - 0.9 * lifted * running.min(1.0));

            let swing = ahead * -way.z * (0.14 + 0.13 * running);
            self.hands[index] +=
                going * vec3(0.0, 0.17 * running - 0.35 * swing.min(0.0), swing - 0.04 * running);
            self.grips[index] =
                Quat::from_rotation_x(going * (0.35 * running - 1.3 * swing)) * self.grips[index];
        }
        self.hips.y += going * running * (0.035 * (2.0 * phase).cos() - 0.05);
        self.hips_turn.y = going * 0.14 * phase.cos();
        self.chest_turn.y = -2.2 * self.hips_turn.y;
        self.head_turn.y = 1.1 * self.hips_turn.y;
    }

    /// Into acceleration, so into turns too, and into speed.
    fn lean(&mut self, acceleration: Vec3, velocity: Vec3) {
        let tilt = Vec3::Y.cross((0.012 * acceleration).clamp_length_max(0.3) + 0.032 * velocity);
        self.hips_turn += 0.6 * tilt;
        self.chest_turn += 0.4 * tilt;
        self.head_turn -= 0.6 * tilt;
        self.hips += 0.2 * tilt.cross(Vec3::Y);
        self.cape[0] -= 0.5 * tilt;
    }

    /// One knee up on the way up; legs reaching and arms wide on the way down.
    fn leap(&mut self, airborne: f32, climb: f32, phase: f32) {
        self.planted = (1.0 - 2.0 * airborne).max(0.0);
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
